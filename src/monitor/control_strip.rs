//! What is on the chin, from left to right: vents, readout, name, knob, button, lamp and power.
//!
//! Points here are measured from the left end of the chin's centre line.

use super::shape::{Light, Point, add, blend, ease};
use crate::panel::{Control, Lamp, Panel};

pub const HALF_HEIGHT: f32 = 32.0;

const VENTS: std::ops::Range<f32> = 52.0..232.0;
const READOUT: f32 = 482.0;
const READOUT_HALF_WIDTH: f32 = 210.0;
const NAME: f32 = 790.0;
const KNOB: f32 = 985.0;
const FULL_SCREEN: f32 = 1056.0;
const LAMP: f32 = 1120.0;
const POWER: f32 = 1194.0;

/// Each control's centre and half its width.
const CONTROLS: [(Control, f32, f32); 3] =
    [(Control::Knob, KNOB, 18.0), (Control::FullScreen, FULL_SCREEN, 20.0), (Control::Power, POWER, 34.0)];

/// A row of seven-segment digits.
struct Counter {
    label: &'static str,
    left: f32,
    value: fn(&Panel) -> u128,
}

const COUNTERS: [Counter; 2] = [
    Counter { label: "GEN", left: READOUT - 160.0, value: |panel| panel.generation.into() },
    Counter { label: "POP", left: READOUT + 46.0, value: |panel| panel.population },
];
const DIGITS: u32 = 8;
const DIGIT_PITCH: f32 = 19.0;
const SEGMENT_GLOW: Light = [0.10, 0.95, 0.30];
const PRINT: Light = [0.115, 0.11, 0.10];

pub fn control_at(point: Point) -> Option<Control> {
    let near = |&&(_, x, half_width): &&(Control, f32, f32)| {
        point.from(x, 0.0).outside_box(half_width, 18.0, 0.0) < 5.0
    };
    CONTROLS.iter().find(near).map(|&(control, ..)| control)
}

/// One place of the readout, and what it shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digit {
    counter: usize,
    place: u32,
    segments: u8,
}

impl Digit {
    /// Its left and right ends.
    pub fn span(self) -> (f32, f32) {
        let left = COUNTERS[self.counter].left + self.place as f32 * DIGIT_PITCH;
        (left, left + DIGIT_PITCH)
    }
}

pub fn digits(panel: &Panel) -> impl Iterator<Item = Digit> {
    (0..COUNTERS.len()).flat_map(move |counter| {
        (0..DIGITS).map(move |place| Digit {
            counter,
            place,
            segments: COUNTERS[counter].segments(panel, place),
        })
    })
}

/// The left and right ends of the lamp and the controls, if they differ between two panels.
pub fn changed_controls(old: &Panel, new: &Panel) -> Vec<(f32, f32)> {
    let mut changes = Vec::new();
    if old.lamp != new.lamp {
        changes.push((LAMP - 32.0, LAMP + 32.0));
    }
    if (old.knob, old.pressed) != (new.knob, new.pressed) {
        changes.extend(CONTROLS.map(|(_, x, half_width)| (x - half_width - 6.0, x + half_width + 6.0)));
    }
    changes
}

/// How far a point stands out from the face of the case.
pub fn relief(point: Point, panel: &Panel) -> f32 {
    if point.y < -HALF_HEIGHT - 4.0 {
        return 0.0;
    }
    let seam = -1.3 * ease(2.0, 0.0, (point.y + HALF_HEIGHT).abs());
    let holes = -2.2 * ease(1.2, -1.2, outside_holes(point));
    let control = nearest_control(point).map_or(0.0, |(control, local, outside)| {
        let stands = if panel.pressed == Some(control) && control != Control::Knob { 1.2 } else { 5.5 };
        let ridges = if control == Control::Knob {
            let turned = local.y.atan2(local.x) - knob_angle(panel);
            0.4 * (turned * 20.0).cos() * ease(-7.0, -4.0, outside) * ease(-0.5, -2.0, outside)
        } else {
            0.0
        };
        stands * ease(-0.5, -4.5, outside) + ridges
    });
    seam + holes + control
}

/// Adds shadows, print and lights to the lit plastic. `pixel` is the size of a window pixel.
pub fn decorate(point: Point, panel: &Panel, pixel: f32, plastic: Light) -> Light {
    if point.y < -HALF_HEIGHT - 4.0 {
        return plastic;
    }
    let inside = |outside: f32| ease(0.7 * pixel, -0.7 * pixel, outside);
    let mut colour = blend(plastic, [0.05, 0.04, 0.03], 0.6 * inside((point.y + HALF_HEIGHT).abs() - 0.7));
    colour = blend(colour, [0.012, 0.011, 0.009], 0.95 * inside(outside_holes(point) + 0.4));

    let name = point.from(NAME, -15.0).ink("life13h", 2.0, pixel);
    colour = blend(colour, PRINT, name.max(0.8 * point.from(NAME, 7.0).ink("COLOR  DISPLAY", 1.0, pixel)));
    colour = blend(colour, PRINT, 0.85 * inside(outside_sun(point.from(KNOB - 34.0, 0.0))));

    if let Some((control, local, outside)) = nearest_control(point) {
        let shadow =
            ease(5.0, 0.0, outside - 0.12 * (local.y + 0.5 * local.x).clamp(-18.0, 18.0)) * inside(-outside);
        colour = blend(
            colour,
            [0.03, 0.025, 0.02],
            (0.35 * shadow).max(0.85 * inside((outside - 0.3).abs() - 0.9)),
        );
        colour = blend(colour, PRINT, inside(outside_symbol(control, local, panel)));
    }

    let in_readout = inside(outside_readout(point) + 1.0);
    if in_readout > 0.0 {
        colour = blend(colour, readout(point, panel, pixel), in_readout);
    }
    lamp(point.from(LAMP, 0.0), panel.lamp, pixel, colour)
}

fn outside_readout(point: Point) -> f32 {
    point.from(READOUT, 0.0).outside_box(READOUT_HALF_WIDTH, 19.0, 4.0)
}

fn outside_holes(point: Point) -> f32 {
    let slot = Point { x: (point.x - VENTS.start) % 10.0 - 5.0, ..point };
    if VENTS.contains(&point.x) { slot.outside_box(2.0, 15.0, 2.0) } else { outside_readout(point) }
}

/// The control that a point is on or near, the point from its centre, and the distance outside it.
fn nearest_control(point: Point) -> Option<(Control, Point, f32)> {
    let &(control, x, half_width) =
        CONTROLS.iter().find(|(_, x, half_width)| (point.x - x).abs() < half_width + 9.0)?;
    let local = point.from(x, 0.0);
    let outside = if control == Control::Knob {
        local.length() - half_width
    } else {
        local.outside_box(half_width, 16.0, 4.0)
    };
    Some((control, local, outside))
}

/// Clockwise from straight up.
fn knob_angle(panel: &Panel) -> f32 {
    (panel.knob - 0.5) * 270f32.to_radians()
}

fn outside_symbol(control: Control, point: Point, panel: &Panel) -> f32 {
    match control {
        Control::Knob => {
            let (sin, cos) = knob_angle(panel).sin_cos();
            let turned = Point { x: point.x * cos + point.y * sin, y: point.y * cos - point.x * sin };
            turned.from(0.0, -8.0).outside_box(1.1, 4.5, 1.0)
        }
        Control::FullScreen => {
            let frame = point.outside_box(9.0, 7.0, 0.5).abs() - 0.9;
            frame.max(4.0 - point.x.abs()).max(2.5 - point.y.abs())
        }
        Control::Power => {
            let ring = (point.from(0.0, 1.0).length() - 6.8).abs() - 1.0;
            let gap = -point.from(0.0, -6.0).outside_box(3.4, 4.0, 0.0);
            ring.max(gap).min(point.from(0.0, -4.0).outside_box(1.0, 4.6, 1.0))
        }
    }
}

/// The sign for brightness: a ring with eight rays.
fn outside_sun(point: Point) -> f32 {
    let (long, short) = (point.x.abs().max(point.y.abs()), point.x.abs().min(point.y.abs()));
    let off_ray = short.min((long - short) * std::f32::consts::FRAC_1_SQRT_2);
    ((point.length() - 2.8).abs() - 0.7).min((off_ray - 0.65).max((point.length() - 6.6).abs() - 1.4))
}

fn lamp(point: Point, lamp: Lamp, pixel: f32, plastic: Light) -> Light {
    let outside = point.outside_box(9.0, 4.0, 2.0);
    let (rim, core, spill) = match lamp {
        Lamp::Running => ([0.02, 0.50, 0.04], [0.40, 1.0, 0.32], [0.0, 0.16, 0.0]),
        Lamp::Paused => ([0.65, 0.20, 0.0], [1.0, 0.62, 0.08], [0.17, 0.05, 0.0]),
        Lamp::Recording => ([0.7, 0.01, 0.0], [1.0, 0.14, 0.08], [0.3, 0.0, 0.0]),
        Lamp::Off => ([0.008, 0.02, 0.008], [0.02, 0.05, 0.02], [0.0; 3]),
    };
    let socket = blend(plastic, [0.03, 0.03, 0.02], 0.8 * ease(2.2, 0.8, outside));
    let lens =
        blend(socket, blend(rim, core, ease(0.0, -3.6, outside)), ease(0.7 * pixel, -0.7 * pixel, outside));
    add(lens, spill, ease(18.0, -4.0, outside).powi(2))
}

fn readout(point: Point, panel: &Panel, pixel: f32) -> Light {
    let mut colour = add([0.002, 0.004, 0.003], [0.008, 0.011, 0.009], ease(6.0, -19.0, point.y));
    for counter in &COUNTERS {
        colour = blend(
            colour,
            [0.34, 0.36, 0.32],
            point.from(counter.left - 36.0, -4.5).ink(counter.label, 1.25, pixel),
        );
        let place = ((point.x - counter.left) / DIGIT_PITCH).floor();
        if (0.0..DIGITS as f32).contains(&place) {
            let local = point.from(counter.left + (place + 0.5) * DIGIT_PITCH, 0.0);
            let lit = counter.segments(panel, place as u32);
            let (mut from_lit, mut from_any) = (f32::MAX, f32::MAX);
            for (segment, outside) in outside_segments(local).into_iter().enumerate() {
                from_any = from_any.min(outside);
                from_lit = if lit >> segment & 1 == 1 { from_lit.min(outside) } else { from_lit };
            }
            let covers = |outside: f32| ease(0.7 * pixel, -0.7 * pixel, outside);
            let glow = 0.014 * covers(from_any) + covers(from_lit) + 0.05 * ease(2.8, 0.0, from_lit);
            colour = add(colour, SEGMENT_GLOW, glow);
        }
    }
    colour
}

/// The distances outside segments a to g of a slanted digit.
fn outside_segments(point: Point) -> [f32; 7] {
    let upright = Point { x: point.x + 0.08 * point.y, ..point };
    let bar = |along: f32, across: f32| (across.abs() - 1.15).max((along.abs() + across.abs() - 4.9) * 0.7);
    let level = |y: f32| bar(upright.x, upright.y - y);
    let post = |x: f32, y: f32| bar((upright.y - y) * 0.95, upright.x - x);
    [
        level(-11.0),
        post(5.2, -5.5),
        post(5.2, 5.5),
        level(11.0),
        post(-5.2, 5.5),
        post(-5.2, -5.5),
        level(0.0),
    ]
}

impl Counter {
    /// The lit segments of one digit. A number that is too long is shown as in `123456E7`.
    fn segments(&self, panel: &Panel, place: u32) -> u8 {
        const NUMERALS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
        const LETTER_E: u8 = 0x79;
        let digit = |number: u128, from_right: u32| match number / 10u128.pow(from_right) {
            0 if from_right > 0 => 0,
            rest => NUMERALS[(rest % 10) as usize],
        };
        let (value, from_right) = ((self.value)(panel), DIGITS - 1 - place);
        let length = value.max(1).ilog10() + 1;
        let exponent_length = if length > DIGITS + 7 { 2 } else { 1 };
        let exponent = (length + exponent_length + 1).saturating_sub(DIGITS);
        match from_right {
            _ if panel.lamp == Lamp::Off => 0,
            _ if length <= DIGITS => digit(value, from_right),
            _ if from_right < exponent_length => digit(exponent.into(), from_right),
            _ if from_right == exponent_length => LETTER_E,
            _ => digit(value, from_right - exponent_length - 1 + exponent),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_get_an_exponent() {
        let shown = |value| {
            (0..DIGITS)
                .map(|place| COUNTERS[0].segments(&Panel::showing(value, 0), place))
                .collect::<Vec<_>>()
        };
        assert_eq!(shown(10), [0, 0, 0, 0, 0, 0, 0x06, 0x3F]);
        assert_eq!(shown(100_001_999), [0x06, 0x3F, 0x3F, 0x3F, 0x3F, 0x06, 0x79, 0x4F]);
        assert_eq!(shown(10u64.pow(15)), [0x06, 0x3F, 0x3F, 0x3F, 0x3F, 0x79, 0x06, 0x06]);
    }
}
