//! The halo: a wide, faint blur of the picture, made by light that scatters inside the glass.
//!
//! A wide blur has no fine detail, so it is worked out small:
//!
//! 1. Each square of 4x4 texels is averaged into one.
//! 2. The small picture is blurred across and down, twice.
//! 3. Its rows are stretched back to the full width.
//!
//! The rows are not stretched back to the full height. A reader blends the two that are nearest as it goes.

use super::light::Light;
use super::texel::{CHANNELS, DARK, Texel, TexelGrid};

/// How many times smaller each side of the small picture is.
const REDUCTION: usize = 4;
/// How far the middles of four texels lie along the way from one small texel's middle to the next.
const STRETCH_SHARES: [f32; REDUCTION] = [0.125, 0.375, 0.625, 0.875];

pub struct Halo {
    grid: TexelGrid,
    small: Vec<Texel>,
    /// The small picture between its blur across and its blur down.
    scratch: Vec<Texel>,
    /// The rows of the small picture, each as wide as the grid.
    wide_rows: Vec<Texel>,
}

/// The two rows of the halo that a row of texels lies between.
pub struct HaloRows<'a> {
    pub upper: &'a [Texel],
    pub lower: &'a [Texel],
    pub lower_share: f32,
}

impl Halo {
    pub fn dark(grid: TexelGrid) -> Self {
        let wide_rows = vec![DARK; grid.columns * grid.rows / REDUCTION];
        let small = vec![DARK; wide_rows.len() / REDUCTION];
        Self { grid, scratch: small.clone(), small, wide_rows }
    }

    /// Makes this the halo of a new picture.
    #[inline(always)]
    pub fn update(&mut self, texels: &[Texel]) {
        let columns = self.grid.columns;
        shrink(texels, columns, &mut self.small);
        for _ in 0..2 {
            blur(self.small.as_flattened(), self.scratch.as_flattened_mut(), CHANNELS);
            blur(self.scratch.as_flattened(), self.small.as_flattened_mut(), CHANNELS * columns / REDUCTION);
        }
        widen(&self.small, &mut self.wide_rows);
    }

    #[inline(always)]
    pub fn rows_around(&self, y: usize) -> HaloRows<'_> {
        let TexelGrid { columns, rows } = self.grid;
        // The first small row is centred half a square down, and the last has no row below it.
        let below_first_row = y.clamp(REDUCTION / 2, rows - REDUCTION) - REDUCTION / 2;
        let (upper, rest) = self.wide_rows[below_first_row / REDUCTION * columns..].split_at(columns);
        let lower_share = ((below_first_row % REDUCTION) as f32 + 0.5) / REDUCTION as f32;
        HaloRows { upper, lower: &rest[..columns], lower_share }
    }

    /// The halo at one texel.
    #[inline(always)]
    pub fn light_at(&self, x: usize, y: usize) -> Light {
        let HaloRows { upper, lower, lower_share } = self.rows_around(y);
        std::array::from_fn(|i| upper[x][i] + (lower[x][i] - upper[x][i]) * lower_share)
    }
}

#[inline(always)]
fn shrink(texels: &[Texel], columns: usize, small: &mut [Texel]) {
    const SQUARE_AREA: f32 = (REDUCTION * REDUCTION) as f32;
    small.fill(DARK);
    for (y, row) in texels.chunks_exact(columns).enumerate() {
        let small_row = &mut small[y / REDUCTION * (columns / REDUCTION)..];
        for (mean, four) in small_row.iter_mut().zip(row.chunks_exact(REDUCTION)) {
            *mean = std::array::from_fn(|i| {
                mean[i] + (four[0][i] + four[1][i] + four[2][i] + four[3][i]) / SQUARE_AREA
            });
        }
    }
}

/// Blurs with the weights 1, 4, 6, 4, 1 over values that are `step` apart. The picture is taken as one long line:
/// the end of a row runs into the start of the next, which does not show, since the margin is all one colour.
#[inline(always)]
fn blur(source: &[f32], target: &mut [f32], step: usize) {
    let length = source.len() - 4 * step;
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|tap| &source[tap * step..][..length]);
    target.fill(0.0);
    for (i, blurred) in target[2 * step..][..length].iter_mut().enumerate() {
        *blurred = (a[i] + e[i] + 4.0 * (b[i] + d[i]) + 6.0 * c[i]) / 16.0;
    }
}

#[inline(always)]
fn widen(small: &[Texel], wide_rows: &mut [Texel]) {
    let fours = wide_rows[REDUCTION / 2..].chunks_exact_mut(REDUCTION);
    for (four, pair) in fours.zip(small.windows(2)) {
        for (texel, share) in four.iter_mut().zip(STRETCH_SHARES) {
            *texel = std::array::from_fn(|i| pair[0][i] + (pair[1][i] - pair[0][i]) * share);
        }
    }
}
