//! Draws the glass: enlarges and bends the phosphor's light, and adds scan lines, the mask and reflections.
//!
//! The plain way is to find, for every window pixel, the four texels nearest to what is seen there, and to blend
//! them. That is four scattered reads for each of a million pixels, and does not vectorise. So the blend is done in
//! two passes, one along each axis.
//!
//! 1. **Across.** Each row of texels is stretched to the width of the glass. Mode 13h has only 240 rows, so scattered
//!    reads are affordable here.
//! 2. **Down.** Each window pixel blends the two stretched rows above and below it, in its own column.
//!
//! The picture is bent, so a row of the window crosses from one pair of stretched rows to the next, but only a few
//! times. The pixels between two crossings are a *span*:
//!
//! ```text
//!                     ______------------______            stretched row 30
//!               __---'  ______--------______  '---__      stretched row 31
//! window row  |=======|========================|=======|
//!              29 & 30         30 & 31          29 & 30   the rows that each span blends
//! ```
//!
//! Within a span everything is read in order, so the second pass is straight arithmetic on whole vectors:
//!
//! ```text
//! for each span:
//!     stretch its two rows, unless they are still in the cache
//!     for each pixel, and for each of red, green and blue:
//!         beam  = upper * upper_weight + lower * lower_weight
//!         light = beam * (1 + ripple) + reflection
//! ```
//!
//! The weights and the reflection come from [`TubeTables`]. The *ripple* is the pattern that is tied to the window's
//! pixels and not to the picture: the mask, and scan lines where they follow window rows.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::layout::MonitorLayout;
use super::light::ROUNDING_BIAS;
use super::phosphor::Phosphor;
use super::texel::{DARK, Texel};
use super::tube_tables::{
    MOST_LANES, REFLECTION_ONE, REFLECTION_SHIFT, SCAN_LINE_DEPTH, ScanLines, Span, Tap, TubeTables,
    WEIGHT_BITS, WEIGHT_MASK, WEIGHT_ONE,
};

/// The stretched rows that are kept at once, which is more than any window row crosses.
const CACHED_ROWS: usize = 16;
/// The shadow mask of a colour tube is drawn as a chequerboard that is this much greener and more magenta by turns.
const MASK_DEPTH: f32 = 0.08;
/// The share of the ripple that is lost at full brightness. A brighter beam is wider, and fills more of the gaps.
const BEAM_WIDENING: f32 = 0.55;

/// The red, the green and the blue of a stretched row, each followed by a vector's worth of padding.
type StretchedRow = [Vec<f32>; 3];

pub struct Tube {
    window_width: usize,
    tables: TubeTables,
    /// How much the mask favours green, along a row. The spare value lets a vector start on either colour.
    mask: [f32; MOST_LANES + 1],
    /// Each row is kept at its number modulo [`CACHED_ROWS`].
    row_cache: Vec<StretchedRow>,
}

impl Tube {
    pub fn new(layout: &MonitorLayout) -> Self {
        let tables = TubeTables::new(layout);
        let dark_row: StretchedRow = std::array::from_fn(|_| vec![0.0; tables.columns.len() + MOST_LANES]);
        Self {
            window_width: layout.size.width as usize,
            tables,
            mask: [0.0; MOST_LANES + 1],
            row_cache: vec![dark_row; CACHED_ROWS],
        }
    }

    /// Draws every pixel of the glass into the window's `pixels`.
    pub fn draw(&mut self, phosphor: &Phosphor, has_mask: bool, pixels: &mut [u32]) {
        // A picture that is too small for scan lines is too small for the mask.
        let shows_mask = has_mask && self.tables.scan_lines != ScanLines::None;
        let mask_depth = if shows_mask { MASK_DEPTH } else { 0.0 };
        self.mask = std::array::from_fn(|x| if x % 2 == 0 { mask_depth } else { -mask_depth });

        dispatch!(Level::new(), simd => {
            let mut row_in_slot = [None; CACHED_ROWS];
            let mut texels = vec![DARK; phosphor.grid().columns];
            let mut shading = self.tables.shading.as_slice();
            for span in &self.tables.spans {
                for row in [span.upper_row, span.upper_row + 1] {
                    let slot = row % CACHED_ROWS;
                    if row_in_slot[slot] != Some(row) {
                        row_in_slot[slot] = Some(row);
                        phosphor.read_row(simd, row, &mut texels);
                        stretch_row(simd, &texels, self.tables.taps_of_row(row), &mut self.row_cache[slot]);
                    }
                }
                let out = &mut pixels[span.y * self.window_width..][span.columns.clone()];
                self.draw_span(simd, span, shading, out);
                shading = &shading[out.len()..];
            }
        });
    }

    /// The red, the green and the blue of a part of a stretched row.
    #[inline(always)]
    fn cached_row(&self, row: usize, start: usize, length: usize) -> [&[f32]; 3] {
        let [red, green, blue] = &self.row_cache[row % CACHED_ROWS];
        [&red[start..][..length], &green[start..][..length], &blue[start..][..length]]
    }

    /// The second pass. The last vector may read past the end of the span, which is why its inputs are padded.
    #[inline(always)]
    fn draw_span<S: Simd>(&self, simd: S, span: &Span, shading: &[u32], out: &mut [u32]) {
        let lanes = S::f32s::LEN;
        let start = span.columns.start - self.tables.columns.start;
        // All the slices are cut to one length, so that one bounds check serves them all.
        let length = out.len().next_multiple_of(lanes);
        let shading = &shading[..length];
        let upper_row = self.cached_row(span.upper_row, start, length);
        let lower_row = self.cached_row(span.upper_row + 1, start, length);

        // A vector has an even number of lanes, so one ripple serves the whole span.
        let mask = S::f32s::from_slice(simd, &self.mask[(span.columns.start + span.y) % 2..][..lanes]);
        let scan_line = match self.tables.scan_lines {
            ScanLines::OnWindowRows if span.y.is_multiple_of(2) => SCAN_LINE_DEPTH,
            ScanLines::OnWindowRows => -SCAN_LINE_DEPTH,
            ScanLines::None | ScanLines::Curved => 0.0,
        };
        // Where the mask adds green, it takes away red and blue.
        let green = Ripple::<S>::new(mask + scan_line);
        let magenta = Ripple::<S>::new(-mask + scan_line);
        let ripples = [&magenta, &green, &magenta];

        // These are hidden from the compiler, because Chromium would otherwise build each afresh in every round.
        let one = black_box(S::f32s::splat(simd, 1.0));
        let brightest = black_box(S::f32s::splat(simd, 255.0));
        let rounding_bias = black_box(S::f32s::splat(simd, ROUNDING_BIAS));
        let weight_bias = black_box(S::f32s::splat(simd, ROUNDING_BIAS / WEIGHT_ONE));
        let reflection_bias = black_box(S::f32s::splat(simd, ROUNDING_BIAS / REFLECTION_ONE));
        let weight_mask = black_box(S::u32s::splat(simd, WEIGHT_MASK));

        let mut x = 0;
        while x + lanes <= length {
            let packed = S::u32s::from_slice(simd, &shading[x..x + lanes]);
            let upper_weight = to_fractions::<S>(packed & weight_mask, weight_bias);
            let lower_weight = to_fractions::<S>(packed >> WEIGHT_BITS & weight_mask, weight_bias);
            let reflection = to_fractions::<S>(packed >> REFLECTION_SHIFT, reflection_bias);

            let mut pixels = S::u32s::splat(simd, 0);
            for channel in 0..3 {
                let upper = S::f32s::from_slice(simd, &upper_row[channel][x..x + lanes]);
                let lower = S::f32s::from_slice(simd, &lower_row[channel][x..x + lanes]);
                let beam = lower.mul_add(lower_weight, upper * upper_weight);
                let ripple = ripples[channel];
                let gain =
                    lesser_light::<S>(beam, one).mul_add(ripple.change_at_full_beam, ripple.gain_in_the_dark);
                let light = beam.mul_add(gain, reflection);
                // This is `light::encode`, on a vector.
                let encoded = lesser_light::<S>(light, one).sqrt().mul_add(brightest, rounding_bias);
                pixels = pixels << 8 | encoded.bitcast::<S::u32s>();
            }
            // The bias of red and green has been shifted out, and this takes away that of blue.
            pixels ^= rounding_bias.bitcast::<S::u32s>();

            if let Some(whole_vector) = out.get_mut(x..x + lanes) {
                pixels.store_slice(whole_vector);
            } else {
                let rest = &mut out[x..];
                rest.copy_from_slice(&pixels.as_slice()[..rest.len()]);
            }
            x += lanes;
        }
    }
}

/// What the ripple multiplies a beam by. That goes in a straight line from a dark beam to a full one.
struct Ripple<S: Simd> {
    gain_in_the_dark: S::f32s,
    change_at_full_beam: S::f32s,
}

impl<S: Simd> Ripple<S> {
    #[inline(always)]
    fn new(depth: S::f32s) -> Self {
        Self { gain_in_the_dark: depth + 1.0, change_at_full_beam: depth * -BEAM_WIDENING }
    }
}

/// Divides small whole numbers by a power of two, where `bias` is [`ROUNDING_BIAS`] divided by the same. This is the
/// reverse of the trick in `light::encode`.
///
/// In WebAssembly this and the next function are several times as fast as the instructions that are meant for them.
#[inline(always)]
fn to_fractions<S: Simd>(whole: S::u32s, bias: S::f32s) -> S::f32s {
    (whole | bias.bitcast::<S::u32s>()).bitcast::<S::f32s>() - bias
}

/// Light is never negative, so its bits are in the same order as its values.
#[inline(always)]
fn lesser_light<S: Simd>(first: S::f32s, second: S::f32s) -> S::f32s {
    first.bitcast::<S::u32s>().min(second.bitcast::<S::u32s>()).bitcast()
}

/// The first pass. One texel is one small vector here: left to itself, the compiler picks gather instructions, which
/// are slower.
#[inline(always)]
fn stretch_row<S: Simd>(simd: S, texels: &[Texel], taps: &[Tap], out: &mut StretchedRow) {
    let [reds, greens, blues] = out;
    let Some(last_pair) = texels.len().checked_sub(2) else { return };
    for (((tap, red), green), blue) in taps.iter().zip(reds).zip(greens).zip(blues) {
        // No tap exceeds this limit, but stating it removes the bounds checks.
        let first = usize::from(tap.first_texel).min(last_pair);
        let left = f32x4::load_array_ref(simd, &texels[first]);
        let right = f32x4::load_array_ref(simd, &texels[first + 1]);
        let blended = (left + (right - left) * tap.second_share).to_array();
        *red = blended[0];
        *green = blended[1];
        *blue = blended[2];
    }
}
