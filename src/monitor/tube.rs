//! The glass: scales and bends the phosphor's light, and adds scan lines, mask and reflections.
//!
//! Each phosphor row is first stretched to the width of the glass. A row of the window then blends
//! two stretched rows, and moves to the next pair only a few times along its curve, so the work
//! for each window pixel is a straight run of arithmetic that vectorises.

use std::f32::consts::TAU;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::Layout;
use super::phosphor::{COLUMNS, MARGIN, Phosphor, ROWS, Texel};
use super::shape::{Point, ROUNDER, ease, grain};
use crate::panel::Look;
use crate::vga::{HEIGHT, WIDTH};

/// Stretched rows kept at once: more than one window row's curve can cross.
const RECENT_ROWS: usize = 8;
/// The pixels in the widest vector.
const VECTOR: usize = 16;
const SCAN_DEPTH: f32 = 0.30;
const MASK_DEPTH: f32 = 0.08;
const VIGNETTE: f32 = 0.12;
/// The soft edge of a pixel as a share of its width and height.
const SOFTNESS: [f32; 2] = [0.55, 0.40];

const WEIGHT_BITS: u32 = 11;
const WEIGHT_MASK: u32 = (1 << WEIGHT_BITS) - 1;
const WEIGHT_ONE: f32 = 1024.0;
const REFLECTION_ONE: f32 = 32768.0;

/// Lines need two window rows each to be even, and 2.5 to follow the curve without moire.
#[derive(Clone, Copy, PartialEq)]
enum ScanLines {
    None,
    OnWindowRows,
    Curved,
}

/// Packs what is fixed for one window pixel: the weights of the two rows, and the light that the
/// glass reflects.
fn pack_shading(upper: f32, lower: f32, reflection: f32) -> u32 {
    let weight = |weight: f32| (weight * WEIGHT_ONE + 0.5) as u32;
    weight(upper)
        | weight(lower) << WEIGHT_BITS
        | ((reflection * REFLECTION_ONE) as u32).min(1023) << (2 * WEIGHT_BITS)
}

/// Pixels of one window row that blend the same two phosphor rows.
struct Run {
    y: usize,
    columns: Range<usize>,
    upper_row: usize,
}

/// The left one of the two texels that a stretched pixel blends, and the other's share.
#[derive(Clone, Copy)]
struct Tap {
    texel: u16,
    share: f32,
}

pub struct Tube {
    window_width: usize,
    /// The window columns that have any glass.
    columns: Range<usize>,
    scan_lines: ScanLines,
    runs: Vec<Run>,
    /// For each pixel of each run.
    shading: Vec<u32>,
    /// For each of `columns` in each phosphor row.
    taps: Vec<Tap>,
    /// How much the mask favours green over magenta, alternating along a row.
    mask: [f32; VECTOR + 1],
    /// Red, green and blue of recent phosphor rows, each at its number modulo [`RECENT_ROWS`].
    stretched: Vec<[Vec<f32>; 3]>,
}

impl Tube {
    pub fn new(layout: &Layout) -> Self {
        let scan_lines = match (layout.style.look, layout.picture[1].round() as u32) {
            (Look::Sharp, _) | (_, ..800) => ScanLines::None,
            (_, 800..1000) => ScanLines::OnWindowRows,
            _ => ScanLines::Curved,
        };
        let (runs, mut shading) = survey(layout, scan_lines);
        shading.extend([0; VECTOR]);
        let left = runs.iter().map(|run| run.columns.start).min().unwrap_or(0);
        let columns = left..runs.iter().map(|run| run.columns.end).max().unwrap_or(0);

        let steepness = steepness(layout, 0);
        let tap = |row: usize, x: usize| {
            let [u, _] = layout.across_picture(x as u32, 0);
            let (texel, share) =
                split(layout.source_x(u, row as f32 - MARGIN as f32 + 0.5), COLUMNS, steepness);
            // Rounding keeps a trace of the next pixel from tinting a black one.
            Tap { texel: texel as u16, share: (share * 256.0).round() / 256.0 }
        };
        let taps = (0..ROWS).flat_map(|row| columns.clone().map(move |x| tap(row, x))).collect();

        let window_width = layout.size.width as usize;
        let stretched = vec![std::array::from_fn(|_| vec![0.0; columns.len() + VECTOR]); RECENT_ROWS];
        Self { window_width, columns, scan_lines, runs, shading, taps, mask: [0.0; VECTOR + 1], stretched }
    }

    pub fn draw(&mut self, phosphor: &Phosphor, has_mask: bool, pixels: &mut [u32]) {
        let depth = if has_mask && self.scan_lines != ScanLines::None { MASK_DEPTH } else { 0.0 };
        self.mask = std::array::from_fn(|x| if x % 2 == 0 { depth } else { -depth });
        dispatch!(Level::new(), simd => {
            let mut held = [usize::MAX; RECENT_ROWS];
            let mut texels = [Texel::default(); COLUMNS];
            let mut shading = self.shading.as_slice();
            for run in &self.runs {
                for row in [run.upper_row, run.upper_row + 1] {
                    if std::mem::replace(&mut held[row % RECENT_ROWS], row) != row {
                        phosphor.row(row, &mut texels);
                        let taps = &self.taps[row * self.columns.len()..][..self.columns.len()];
                        stretch(simd, &texels, taps, &mut self.stretched[row % RECENT_ROWS]);
                    }
                }
                let out = &mut pixels[run.y * self.window_width..][run.columns.clone()];
                self.shade(simd, run, shading, out);
                shading = &shading[out.len()..];
            }
        });
    }

    /// Reads whole vectors past the end of the run, so its inputs are padded.
    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, run: &Run, shading: &[u32], out: &mut [u32]) {
        let (first, lanes) = (run.columns.start - self.columns.start, S::f32s::LEN);
        let (upper, lower) = (
            &self.stretched[run.upper_row % RECENT_ROWS],
            &self.stretched[(run.upper_row + 1) % RECENT_ROWS],
        );
        let mask = S::f32s::from_slice(simd, &self.mask[(run.columns.start + run.y) % 2..][..lanes]);
        let line = match self.scan_lines {
            ScanLines::OnWindowRows => [SCAN_DEPTH, -SCAN_DEPTH][run.y % 2],
            _ => 0.0,
        };
        let ripples = [-mask + line, mask + line, -mask + line];
        for (chunk, out) in out.chunks_mut(lanes).enumerate() {
            let x = chunk * lanes;
            let packed = S::u32s::from_slice(simd, &shading[x..][..lanes]);
            let upper_weight = S::f32s::float_from(packed & WEIGHT_MASK) * (1.0 / WEIGHT_ONE);
            let lower_weight = S::f32s::float_from(packed >> WEIGHT_BITS & WEIGHT_MASK) * (1.0 / WEIGHT_ONE);
            let reflection = S::f32s::float_from(packed >> (2 * WEIGHT_BITS)) * (1.0 / REFLECTION_ONE);
            let mut pixels = S::u32s::splat(simd, 0);
            for channel in 0..3 {
                let beam = S::f32s::from_slice(simd, &upper[channel][first + x..][..lanes]) * upper_weight;
                let beam = S::f32s::from_slice(simd, &lower[channel][first + x..][..lanes])
                    .mul_add(lower_weight, beam);
                // A brighter beam is wider, and fills more of the gap between lines.
                let gap = beam.min(1.0).mul_add(-0.55, 1.0);
                let light = beam.mul_add(gap.mul_add(ripples[channel], 1.0), reflection);
                let byte: S::u32s = light.min(1.0).sqrt().mul_add(255.0, ROUNDER).bitcast();
                pixels = pixels << 8 | byte & 255;
            }
            if out.len() == lanes {
                pixels.store_slice(out)
            } else {
                out.copy_from_slice(&pixels.as_slice()[..out.len()])
            }
        }
    }
}

/// Works on a texel at a time: left to itself, the compiler picks gather instructions, which are slower.
#[inline(always)]
fn stretch<S: Simd>(
    simd: S,
    texels: &[Texel; COLUMNS],
    taps: &[Tap],
    [red, green, blue]: &mut [Vec<f32>; 3],
) {
    for (((tap, red), green), blue) in taps.iter().zip(red).zip(green).zip(blue) {
        let at = usize::from(tap.texel).min(COLUMNS - 2);
        let (left, right) =
            (f32x4::load_array_ref(simd, &texels[at]), f32x4::load_array_ref(simd, &texels[at + 1]));
        [*red, *green, *blue, _] = (left + (right - left) * tap.share).to_array();
    }
}

/// Finds the window pixels that are glass, and how each is lit.
fn survey(layout: &Layout, scan_lines: ScanLines) -> (Vec<Run>, Vec<u32>) {
    let (mut runs, mut shading) = (Vec::<Run>::new(), Vec::with_capacity(layout.size.area() as usize));
    let steepness = steepness(layout, 1);
    let crt = layout.style.look == Look::Crt;
    for y in 0..layout.size.height {
        for x in 0..layout.size.width {
            let depth =
                if layout.style.bezel { -layout.outside_glass(layout.on_case(x, y)) } else { f32::MAX };
            let [u, v] = layout.across_picture(x, y);
            if depth <= 0.0 || u.abs() > 1.15 || v.abs() > 1.25 {
                continue;
            }
            let source_y = layout.source_y(u, v);
            let (upper_row, share) = split(source_y, ROWS, steepness);
            let mut gain =
                if crt { (1.0 - VIGNETTE * (u * u + v * v) / 2.0) * ease(0.0, 3.0, depth) } else { 1.0 };
            if scan_lines == ScanLines::Curved {
                gain *= 1.0 - SCAN_DEPTH * (2.0 * TAU * source_y).cos();
            }
            let reflected = if crt && layout.style.bezel {
                reflection(u, v, depth) * (1.0 + 0.04 * grain(x, y))
            } else {
                0.0
            };
            shading.push(pack_shading(gain * (1.0 - share), gain * share, reflected));

            let (x, y) = (x as usize, y as usize);
            match runs.last_mut() {
                Some(run) if (run.y, run.columns.end, run.upper_row) == (y, x, upper_row) => {
                    run.columns.end += 1
                }
                _ => runs.push(Run { y, columns: x..x + 1, upper_row }),
            }
        }
    }
    (runs, shading)
}

/// The room as the unlit glass shows it: a dull grey, a window at the upper left, and the rim's shadow.
fn reflection(u: f32, v: f32, depth: f32) -> f32 {
    let bent = Point { x: u * (1.0 + 0.1 * v * v), y: v * (1.0 + 0.2 * u * u) }.from(-0.55, -0.62);
    let window = ease(0.3, -0.15, bent.outside_box(0.28, 0.18, 0.1));
    let haze = 1.0 / (1.0 + 1.5 * (bent.x * bent.x + bent.y * bent.y));
    (0.0045 + 0.009 * window + 0.006 * haze) * (0.1 + 0.9 * ease(0.0, 22.0 - 11.0 * v, depth))
}

/// How many times narrower than a framebuffer pixel its soft edge is. The edge is a whole number of
/// window pixels wide, which gives every lone pixel the same total light wherever it falls.
fn steepness(layout: &Layout, axis: usize) -> f32 {
    let scale = layout.picture[axis] / [WIDTH, HEIGHT][axis] as f32;
    let edge = if layout.style.look == Look::Crt { (scale * SOFTNESS[axis]).floor().max(1.0) } else { 1.0 };
    (scale / edge).max(1.0)
}

/// The first of the two texels that a framebuffer position lies between, and the second one's share.
fn split(position: f32, texels: usize, steepness: f32) -> (usize, f32) {
    let from_first = (position + MARGIN as f32 - 0.5).clamp(0.0, texels as f32 - 2.0);
    let texel = from_first as usize;
    (texel, ((from_first - texel as f32 - 0.5) * steepness + 0.5).clamp(0.0, 1.0))
}
