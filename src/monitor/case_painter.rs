//! The beige case, shaded as a lit height field, and the room behind it.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::layout::CASE_WIDTH;
use super::phosphor::{MARGIN, Phosphor};
use super::shape::{Light, Point, add, blend, ease, encode, grain};
use super::{Layout, control_strip};
use crate::geom::WindowPos;
use crate::panel::{Lamp, Look, Panel};
use crate::vga::SCREEN;

const BEIGE: Light = [0.70, 0.625, 0.485];
/// The way to the lamp that lights the room, and half way between that and the viewer.
const TO_LIGHT: [f32; 3] = [-0.36, -0.61, 0.706];
const HALFWAY: [f32; 3] = [-0.195, -0.33, 0.924];
/// How far the glass lies behind the face of the case.
const RECESS: f32 = 24.0;

/// The halo is followed in steps this small, so that most of the slope is left alone in most frames.
const HALO_STEPS: f32 = 64.0;

/// The pixels of the slope round the glass that catch light from one spot of the picture.
#[derive(Default)]
struct Spill {
    halo: [u8; 3],
    pixels: Vec<u32>,
    /// For each of the pixels: its own red, green and blue, and the share of the halo that it catches.
    shades: [Vec<f32>; 4],
}

impl Spill {
    #[inline(always)]
    fn paint(&self, scratch: &mut Vec<u32>, picture: &mut [u32]) {
        let (halo, [red, green, blue, catch]) =
            (self.halo.map(|steps| f32::from(steps) / HALO_STEPS), &self.shades);
        scratch.resize(self.pixels.len(), 0);
        for ((((out, &red), &green), &blue), &catch) in
            scratch.iter_mut().zip(red).zip(green).zip(blue).zip(catch)
        {
            *out = encode([red + halo[0] * catch, green + halo[1] * catch, blue + halo[2] * catch]);
        }
        self.pixels.iter().zip(scratch).for_each(|(&at, colour)| picture[at as usize] = *colour);
    }
}

pub struct Case {
    spills: Vec<([usize; 2], Spill)>,
    shown: Panel,
    /// The pixels of each digit of the readout that has been shaded so far.
    digits: FxHashMap<control_strip::Digit, Vec<u32>>,
}

impl Case {
    /// Paints everything that is not glass.
    pub fn new(layout: &Layout, pixels: &mut [u32]) -> Self {
        let shown = Panel { lamp: Lamp::Off, ..Panel::showing(0, 0) };
        let mut spills = FxHashMap::<_, Spill>::default();
        for (y, row) in (0..).zip(pixels.chunks_mut(layout.size.width as usize)) {
            for (x, pixel) in (0..).zip(row) {
                let point = layout.on_case(x, y);
                let from_glass = layout.outside_glass(point);
                if from_glass < 0.0 {
                    continue;
                }
                let own = colour(layout, &shown, x, y);
                *pixel = encode(own);
                if layout.style.look == Look::Crt && layout.outside_rim(point) < 0.0 {
                    let seen = layout.vga_at(WindowPos { x: x as i32, y: y as i32 });
                    let texel = [(seen.x, SCREEN.width), (seen.y, SCREEN.height)]
                        .map(|(at, side)| (at.clamp(2, side - 3) + MARGIN as i32) as usize);
                    let catch = 0.3 * ease(1.0, 4.0, from_glass) * sunken(layout, point);
                    let spill = spills.entry(texel).or_default();
                    spill.pixels.push(y * layout.size.width + x);
                    spill
                        .shades
                        .iter_mut()
                        .zip([own[0], own[1], own[2], catch])
                        .for_each(|(shades, value)| shades.push(value));
                }
            }
        }
        let mut spills = Vec::from_iter(spills);
        spills.sort_unstable_by_key(|(_, spill)| spill.pixels[0]);
        Self { spills, shown, digits: FxHashMap::default() }
    }

    /// Repaints the parts that have changed.
    pub fn draw(&mut self, layout: &Layout, panel: &Panel, phosphor: &Phosphor, pixels: &mut [u32]) {
        let mut scratch = Vec::new();
        dispatch!(Level::new(), _simd => {
            for ([x, y], spill) in &mut self.spills {
                let halo = phosphor.halo_at(*x, *y).map(|light| (light * HALO_STEPS) as u8);
                if std::mem::replace(&mut spill.halo, halo) != halo {
                    spill.paint(&mut scratch, pixels);
                }
            }
        });
        let shade =
            |span| layout.chin_pixels(span).map(|(x, y)| encode(colour(layout, panel, x, y))).collect();
        let mut paint = |span, colours: &Vec<u32>| {
            for ((x, y), &colour) in layout.chin_pixels(span).zip(colours) {
                pixels[(y * layout.size.width + x) as usize] = colour;
            }
        };
        for (_, digit) in control_strip::digits(&self.shown)
            .zip(control_strip::digits(panel))
            .filter(|(old, new)| old != new)
        {
            paint(digit.span(), self.digits.entry(digit).or_insert_with(|| shade(digit.span())));
        }
        for span in control_strip::changed_controls(&self.shown, panel) {
            paint(span, &shade(span));
        }
        self.shown = *panel;
    }
}

fn outside_case(layout: &Layout, point: Point) -> f32 {
    let half = [CASE_WIDTH / 2.0, layout.case_height / 2.0];
    point.from(half[0], half[1]).outside_box(half[0] - 0.5, half[1] - 0.5, 24.0)
}

/// From 0 on the face of the case to 1 at the glass.
fn sunken(layout: &Layout, point: Point) -> f32 {
    let inside_rim = -layout.outside_rim(point);
    if inside_rim < -2.0 {
        return 0.0;
    }
    // A parabola rounds off the crease at the rim.
    let run = if inside_rim < 2.0 { (inside_rim + 2.0).powi(2) / 8.0 } else { inside_rim };
    run / (run + layout.outside_glass(point).max(0.0) + 0.01)
}

fn height(layout: &Layout, panel: &Panel, point: Point) -> f32 {
    let rounded_edge = (outside_case(layout, point) + 11.0).max(0.0).powi(2) * 0.065;
    control_strip::relief(layout.on_chin(point), panel) - RECESS * sunken(layout, point) - rounded_edge
}

fn colour(layout: &Layout, panel: &Panel, x: u32, y: u32) -> Light {
    let point = layout.on_case(x, y);
    let pixel = 1.0 / layout.scale;
    let outside = outside_case(layout, point);
    let down = y as f32 / layout.size.height as f32;
    let wall = (1.0 - 0.6 * down) * (0.3 + 0.7 * ease(0.0, 90.0, outside)) * (1.0 + 0.04 * grain(x, y));
    let room = add([0.0; 3], [0.013, 0.014, 0.017], wall);
    if outside > pixel {
        return room;
    }

    // Slopes are taken across a whole pixel, which smooths fine detail in a small window.
    let reach = pixel.max(0.8) / 2.0;
    let slope = |dx: f32, dy: f32| {
        (height(layout, panel, point.from(dx, dy)) - height(layout, panel, point.from(-dx, -dy)))
            / (2.0 * reach)
    };
    let normal = [slope(reach, 0.0), slope(0.0, reach), 1.0];
    let length = (normal[0] * normal[0] + normal[1] * normal[1] + 1.0).sqrt();
    let facing = |way: [f32; 3]| ((normal[0] * way[0] + normal[1] * way[1] + way[2]) / length).max(0.0);

    let falloff = 1.14 - 0.22 * point.x / CASE_WIDTH - 0.2 * point.y / layout.case_height;
    let lit = (0.14 + 1.02 * facing(TO_LIGHT)) * falloff * (1.0 - 0.6 * sunken(layout, point));
    let plastic = add([0.09 * facing(HALFWAY).powi(32); 3], BEIGE, lit * (1.0 + 0.022 * grain(x, y)));
    let finished = control_strip::decorate(layout.on_chin(point), panel, pixel, plastic);
    let outlined = blend(finished, [0.07, 0.058, 0.04], ease(-2.8, -0.8, outside));
    let gasket = blend([0.001; 3], outlined, ease(1.0, 3.0 + pixel, layout.outside_glass(point)));
    blend(gasket, room, ease(-pixel, pixel, outside))
}
