//! The readout on the control strip: two rows of seven-segment digits, for the generation and the population.
//!
//! ```text
//!  aaa
//! f   b     A digit is a byte with a bit for each lit segment.
//!  ggg      Segment a is bit 0, and g is bit 6.
//! e   c
//!  ddd
//! ```
//!
//! Points are measured as in `control_strip.rs`.

use std::ops::Range;

use super::light::{Light, add_scaled, blend, smoothstep};
use super::shape::{Point, coverage, text_coverage};
use crate::monitor_state::{Lamp, MonitorState};

const PANE_X: f32 = 482.0;
const PANE_HALF_WIDTH: f32 = 210.0;
const PANE_HALF_HEIGHT: f32 = 19.0;
/// The digits in each counter.
const PLACES: u32 = 8;
const DIGIT_PITCH: f32 = 19.0;
const DIGIT_SLANT: f32 = 0.08;

const PANE_GLASS: Light = [0.002, 0.004, 0.003];
const PANE_SHEEN: Light = [0.008, 0.011, 0.009];
const LABEL_PRINT: Light = [0.34, 0.36, 0.32];
const SEGMENT_LIGHT: Light = [0.10, 0.95, 0.30];

const BLANK: u8 = 0;
const NUMERALS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
const LETTER_E: u8 = 0x79;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counter {
    Generation,
    Population,
}

impl Counter {
    const ALL: [Self; 2] = [Self::Generation, Self::Population];

    fn label(self) -> &'static str {
        match self {
            Self::Generation => "GEN",
            Self::Population => "POP",
        }
    }

    /// The left edge of its first digit.
    fn left(self) -> f32 {
        match self {
            Self::Generation => PANE_X - 160.0,
            Self::Population => PANE_X + 46.0,
        }
    }

    fn digit(self, state: &MonitorState, place: u32) -> Digit {
        let number = match self {
            Self::Generation => state.generation.into(),
            Self::Population => state.population,
        };
        let segments = if state.lamp == Lamp::Off { BLANK } else { lit_segments(number, place) };
        Digit { counter: self, place, segments }
    }
}

/// One place of the readout, and what it shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digit {
    counter: Counter,
    /// The leftmost place is 0.
    place: u32,
    segments: u8,
}

impl Digit {
    pub fn x_range(self) -> Range<f32> {
        let left = self.counter.left() + self.place as f32 * DIGIT_PITCH;
        left..left + DIGIT_PITCH
    }

    /// How brightly the digit shines at a point, where 1 is a lit segment.
    fn brightness_at(self, point: Point, pixel_size: f32) -> f32 {
        let middle = self.counter.left() + (self.place as f32 + 0.5) * DIGIT_PITCH;
        let mut distance_to_any = f32::MAX;
        let mut distance_to_lit = f32::MAX;
        for (segment, distance) in
            distances_to_segments(point.relative_to(middle, 0.0)).into_iter().enumerate()
        {
            distance_to_any = distance_to_any.min(distance);
            if self.segments >> segment & 1 == 1 {
                distance_to_lit = distance_to_lit.min(distance);
            }
        }
        // Unlit segments can just be seen, as on a real display.
        let unlit = 0.014 * coverage(distance_to_any, pixel_size);
        let glow = 0.05 * smoothstep(2.8, 0.0, distance_to_lit);
        unlit + coverage(distance_to_lit, pixel_size) + glow
    }
}

/// Every digit of the readout, from left to right.
pub fn digits(state: &MonitorState) -> impl Iterator<Item = Digit> {
    Counter::ALL
        .into_iter()
        .flat_map(move |counter| (0..PLACES).map(move |place| counter.digit(state, place)))
}

/// The signed distance to the pane of dark glass that the digits are behind.
pub fn distance_to_pane(point: Point) -> f32 {
    point.relative_to(PANE_X, 0.0).distance_to_box(PANE_HALF_WIDTH, PANE_HALF_HEIGHT, 4.0)
}

/// The light at a point within the pane.
pub fn shade(point: Point, state: &MonitorState, pixel_size: f32) -> Light {
    let mut light = add_scaled(PANE_GLASS, PANE_SHEEN, smoothstep(6.0, -PANE_HALF_HEIGHT, point.y));
    for counter in Counter::ALL {
        let from_label = point.relative_to(counter.left() - 36.0, -4.5);
        light = blend(light, LABEL_PRINT, text_coverage(from_label, counter.label(), 1.25, pixel_size));

        let place = ((point.x - counter.left()) / DIGIT_PITCH).floor();
        if (0.0..PLACES as f32).contains(&place) {
            let digit = counter.digit(state, place as u32);
            light = add_scaled(light, SEGMENT_LIGHT, digit.brightness_at(point, pixel_size));
        }
    }
    light
}

/// The signed distances to segments a to g, from a point that is measured from the digit's centre.
fn distances_to_segments(point: Point) -> [f32; 7] {
    let upright = Point { x: point.x + DIGIT_SLANT * point.y, y: point.y };
    let horizontal = |y: f32| distance_to_segment(upright.x, upright.y - y);
    let vertical = |x: f32, y: f32| distance_to_segment((upright.y - y) * 0.95, upright.x - x);
    [
        horizontal(-11.0),
        vertical(5.2, -5.5),
        vertical(5.2, 5.5),
        horizontal(11.0),
        vertical(-5.2, 5.5),
        vertical(-5.2, -5.5),
        horizontal(0.0),
    ]
}

/// A segment is the overlap of a band and a diamond, which gives it pointed ends.
fn distance_to_segment(along: f32, across: f32) -> f32 {
    let band = across.abs() - 1.15;
    let diamond = (along.abs() + across.abs() - 4.9) * 0.7;
    band.max(diamond)
}

/// What one place of a counter shows. A number that is too long gets an exponent, as in `123456E7`.
fn lit_segments(number: u128, place: u32) -> u8 {
    let from_right = PLACES - 1 - place;
    let length = number.max(1).ilog10() + 1;
    if length <= PLACES {
        return numeral(number, from_right);
    }

    // The exponent is the count of the digits that there is no room for, once it and the E have their places.
    let exponent_if_short = length - (PLACES - 2);
    let exponent_length = if exponent_if_short <= 9 { 1 } else { 2 };
    let mantissa_length = PLACES - 1 - exponent_length;
    let exponent = length - mantissa_length;
    if place < mantissa_length {
        numeral(number, length - 1 - place)
    } else if place == mantissa_length {
        LETTER_E
    } else {
        numeral(exponent.into(), from_right)
    }
}

/// One decimal digit of a number. A leading zero is blank.
fn numeral(number: u128, from_right: u32) -> u8 {
    let leading_digits = number / 10u128.pow(from_right);
    if leading_digits == 0 && from_right > 0 {
        return BLANK;
    }
    NUMERALS[(leading_digits % 10) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(number: u128) -> String {
        let character = |place| match lit_segments(number, place) {
            BLANK => ' ',
            LETTER_E => 'E',
            segments => {
                let value = NUMERALS.iter().position(|&numeral| numeral == segments).unwrap();
                char::from(b'0' + value as u8)
            }
        };
        (0..PLACES).map(character).collect()
    }

    #[test]
    fn short_numbers_have_no_leading_zeros() {
        assert_eq!(shown(0), "       0");
        assert_eq!(shown(10), "      10");
        assert_eq!(shown(99_999_999), "99999999");
    }

    #[test]
    fn long_numbers_get_an_exponent() {
        assert_eq!(shown(100_001_999), "100001E3");
        assert_eq!(shown(10u128.pow(15) - 1), "999999E9");
        assert_eq!(shown(10u128.pow(15)), "10000E11");
        assert_eq!(shown(u128::MAX), "34028E34");
    }
}
