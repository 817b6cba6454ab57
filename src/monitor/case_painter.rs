//! Paints the case once, and then keeps up to date the few parts of it that change.
//!
//! Shading a pixel of the case is far too slow to do for all of them in every frame. Three things change:
//!
//! - **The bevel** catches the glow of the picture beside it. Its pixels are grouped into patches by the texel that
//!   lights them, and each keeps its unlit colour. A patch is repainted only if the halo at its texel has changed.
//! - **A digit of the readout** is shaded the first time that it shows a numeral, and is copied from then on.
//! - **The lamp and the controls** change seldom, and are shaded afresh when they do.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::case_shading::{bevel_depth, shade_pixel};
use super::control_strip;
use super::halo::Halo;
use super::layout::MonitorLayout;
use super::light::{Light, encode, smoothstep};
use super::readout::{self, Digit};
use super::texel::MARGIN;
use crate::geom::WindowPos;
use crate::monitor_state::{Lamp, MonitorLook, MonitorState};
use crate::sorting;

/// The halo is rounded to this many steps, so that most patches are left alone in most frames.
const HALO_STEPS: f32 = 64.0;
/// The share of the halo that the bevel reflects where it is nearest to the glass.
const BEVEL_REFLECTANCE: f32 = 0.3;
/// The bevel is lit by a texel this far inside the picture, since the halo is dim at the very edge.
const LIGHT_SOURCE_INSET: i32 = 2;

pub struct CasePainter {
    bevel_patches: Vec<BevelPatch>,
    /// The state that the control strip shows.
    painted_state: MonitorState,
    /// The window pixels of each digit that has been shaded so far.
    digit_cache: FxHashMap<Digit, Vec<u32>>,
}

impl CasePainter {
    /// Paints everything that is not glass, with the monitor switched off.
    pub fn new(layout: &MonitorLayout, pixels: &mut [u32]) -> Self {
        let state = MonitorState { lamp: Lamp::Off, ..MonitorState::showing(0, 0) };
        let mut patches = FxHashMap::default();
        for y in 0..layout.size.height {
            let glass = layout.columns_deep_in_glass(y);
            for x in (0..glass.start).chain(glass.end..layout.size.width) {
                let point = layout.case_point(x, y);
                let distance_to_glass = layout.distance_to_glass(point);
                if distance_to_glass < 0.0 {
                    continue;
                }
                let offset = y * layout.size.width + x;
                let light = shade_pixel(layout, &state, x, y);
                pixels[offset as usize] = encode(light);

                let is_bevel = layout.distance_to_rim(point) < 0.0;
                if is_bevel && layout.style.look == MonitorLook::Crt {
                    let clear_of_gasket = smoothstep(1.0, 4.0, distance_to_glass);
                    let reflectance = BEVEL_REFLECTANCE * clear_of_gasket * bevel_depth(layout, point);
                    let source = TexelPos::lighting(layout, x, y);
                    let patch = patches.entry(source).or_insert_with(|| BevelPatch::new(source));
                    patch.add_pixel(offset, light, reflectance);
                }
            }
        }

        // Patches in reading order are kinder to the cache.
        let mut bevel_patches: Vec<BevelPatch> = patches.into_values().collect();
        sorting::sort_by_key(&mut bevel_patches, |patch| patch.offsets[0]);
        Self { bevel_patches, painted_state: state, digit_cache: FxHashMap::default() }
    }

    /// Repaints the parts that have changed.
    pub fn repaint(&mut self, layout: &MonitorLayout, state: &MonitorState, halo: &Halo, pixels: &mut [u32]) {
        let mut scratch = Vec::new();
        dispatch!(Level::new(), _simd => {
            for patch in &mut self.bevel_patches {
                patch.repaint(halo, &mut scratch, pixels);
            }
        });

        for (old_digit, digit) in readout::digits(&self.painted_state).zip(readout::digits(state)) {
            if digit != old_digit {
                let shade = || shade_strip_part(layout, state, digit.x_range());
                let colours = self.digit_cache.entry(digit).or_insert_with(shade);
                paint_strip_part(layout, digit.x_range(), colours, pixels);
            }
        }
        for part in control_strip::changed_parts(&self.painted_state, state) {
            let colours = shade_strip_part(layout, state, part.clone());
            paint_strip_part(layout, part, &colours, pixels);
        }
        self.painted_state = *state;
    }
}

fn shade_strip_part(layout: &MonitorLayout, state: &MonitorState, part: Range<f32>) -> Vec<u32> {
    layout.strip_pixels(part).map(|(x, y)| encode(shade_pixel(layout, state, x, y))).collect()
}

fn paint_strip_part(layout: &MonitorLayout, part: Range<f32>, colours: &[u32], pixels: &mut [u32]) {
    for ((x, y), &colour) in layout.strip_pixels(part).zip(colours) {
        pixels[(y * layout.size.width + x) as usize] = colour;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TexelPos {
    x: usize,
    y: usize,
}

impl TexelPos {
    /// The texel that lights a window pixel of the bevel.
    fn lighting(layout: &MonitorLayout, x: u32, y: u32) -> Self {
        let beyond_picture = layout.vga_at(WindowPos { x: x as i32, y: y as i32 });
        let nearest_texel = |pixel: i32, side: i32| {
            pixel.clamp(LIGHT_SOURCE_INSET, side - 1 - LIGHT_SOURCE_INSET) as usize + MARGIN
        };
        Self {
            x: nearest_texel(beyond_picture.x, layout.resolution.area().width),
            y: nearest_texel(beyond_picture.y, layout.resolution.area().height),
        }
    }
}

/// The pixels of the bevel that one texel lights. Each list has a value for each pixel. The lists are kept apart so
/// that the loop over them vectorises.
struct BevelPatch {
    source: TexelPos,
    /// The halo that the patch shows, in steps.
    painted_halo: [u8; 3],
    /// Where each pixel is among the window's.
    offsets: Vec<u32>,
    /// The red, green and blue of the pixels while the picture is dark.
    unlit: [Vec<f32>; 3],
    reflectances: Vec<f32>,
}

impl BevelPatch {
    fn new(source: TexelPos) -> Self {
        Self {
            source,
            painted_halo: [0; 3],
            offsets: Vec::new(),
            unlit: Default::default(),
            reflectances: Vec::new(),
        }
    }

    fn add_pixel(&mut self, offset: u32, unlit: Light, reflectance: f32) {
        self.offsets.push(offset);
        for (values, value) in self.unlit.iter_mut().zip(unlit) {
            values.push(value);
        }
        self.reflectances.push(reflectance);
    }

    #[inline(always)]
    fn repaint(&mut self, halo: &Halo, scratch: &mut Vec<u32>, pixels: &mut [u32]) {
        let halo_steps = halo.light_at(self.source.x, self.source.y).map(|light| (light * HALO_STEPS) as u8);
        if halo_steps == self.painted_halo {
            return;
        }
        self.painted_halo = halo_steps;
        let glow = halo_steps.map(|steps| f32::from(steps) / HALO_STEPS);

        // The colours are first worked out side by side, because scattered stores would not vectorise.
        scratch.resize(self.offsets.len(), 0);
        let [reds, greens, blues] = &self.unlit;
        let inputs = reds.iter().zip(greens).zip(blues).zip(&self.reflectances);
        for (colour, (((&red, &green), &blue), &share)) in scratch.iter_mut().zip(inputs) {
            *colour = encode([red + glow[0] * share, green + glow[1] * share, blue + glow[2] * share]);
        }
        for (&offset, &colour) in self.offsets.iter().zip(scratch.iter()) {
            pixels[offset as usize] = colour;
        }
    }
}
