//! The light that the phosphor gives off, at the framebuffer's resolution: colour, glow and the
//! shrinking raster of a tube that is being switched off.

use std::time::Duration;

use fearless_simd::{Level, dispatch};

use super::persistence::Persistence;
use crate::panel::{Beam, Look, Panel};
use crate::vga::{Framebuffer, HEIGHT, WIDTH};

/// Dark pixels round the picture, for the glow to spread into.
pub const MARGIN: usize = 20;
pub const COLUMNS: usize = WIDTH + 2 * MARGIN;
pub const ROWS: usize = HEIGHT + 2 * MARGIN;
/// The halo is blurred at this fraction of the size.
const COARSE: usize = 4;
const COARSE_COLUMNS: usize = COLUMNS / COARSE;
const COARSE_ROWS: usize = ROWS / COARSE;

/// The colour of the phosphor's white.
const WHITE: [f32; 3] = [0.94, 0.97, 1.0];
/// The shares of a pixel's light that reach the four next to it, and its halo.
const BLEED: f32 = 0.04;
const HALO: f32 = 0.08;

/// Linear red, green and blue, padded to the width of a vector.
pub type Texel = [f32; 4];
const CHANNELS: usize = 4;

pub struct Phosphor {
    look: Look,
    struck: Vec<Texel>,
    coarse: [Vec<Texel>; 2],
    /// The blurred halo, coarse in rows only.
    halo: Vec<Texel>,
    /// Only on a monochrome tube.
    persistence: Option<Persistence>,
}

impl Phosphor {
    pub fn new(look: Look) -> Self {
        let dark = |texels: usize| vec![Texel::default(); texels];
        let coarse = [dark(COARSE_COLUMNS * COARSE_ROWS), dark(COARSE_COLUMNS * COARSE_ROWS)];
        Self {
            look,
            struck: dark(COLUMNS * ROWS),
            coarse,
            halo: dark(COLUMNS * COARSE_ROWS),
            persistence: None,
        }
    }

    pub fn pass(&mut self, elapsed: Duration) {
        if let Some(persistence) = &mut self.persistence {
            dispatch!(Level::new(), _simd => persistence.pass(elapsed));
        }
    }

    pub fn is_glowing(&self) -> bool {
        self.persistence.as_ref().is_some_and(|persistence| persistence.is_glowing)
    }

    pub fn excite(&mut self, screen: &Framebuffer, panel: &Panel) {
        let gain = panel.beam.strength * (0.2 + 0.8 * panel.knob / Panel::NORMAL_KNOB).powi(2);
        let white = if self.look == Look::Crt { WHITE } else { [1.0; 3] };
        let palette = screen.dac.to_rgb8().map(|entry| {
            let [red, green, blue] =
                [0, 1, 2].map(|i| (f32::from(entry[i]) / 255.0).powi(2) * white[i] * gain);
            [red, green, blue, 0.0]
        });
        if panel.beam.width < 1.0 || panel.beam.height < 1.0 {
            self.strike_shrunken(screen, &palette, panel.beam);
        } else {
            for (row, bytes) in self.struck.chunks_mut(COLUMNS).skip(MARGIN).zip(screen.bytes.chunks(WIDTH)) {
                row[MARGIN..]
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(texel, &byte)| *texel = palette[usize::from(byte)]);
            }
        }
        if panel.is_monochrome && self.look == Look::Crt {
            let light = self.struck.as_flattened_mut();
            let persistence = self.persistence.get_or_insert_with(|| Persistence::new(light.len()));
            dispatch!(Level::new(), _simd => persistence.strike(light));
        } else {
            self.persistence = None;
        }
        if self.look == Look::Crt {
            dispatch!(Level::new(), _simd => self.spread_halo());
        }
    }

    /// The same energy lands on less phosphor, so even a black picture collapses to a bright line.
    fn strike_shrunken(&mut self, screen: &Framebuffer, palette: &[Texel; 256], beam: Beam) {
        self.struck.fill(Texel::default());
        let haze = 0.012 * beam.strength * (1.0 - beam.height);
        let squeeze = |at: usize, side: usize, factor: f32| {
            let half = side as f32 / 2.0;
            MARGIN + ((at as f32 + 0.5 - half) * factor + half) as usize
        };
        for (offset, &byte) in screen.bytes.iter().enumerate() {
            let (x, y) =
                (squeeze(offset % WIDTH, WIDTH, beam.width), squeeze(offset / WIDTH, HEIGHT, beam.height));
            for (total, light) in self.struck[y * COLUMNS + x].iter_mut().zip(palette[usize::from(byte)]) {
                *total += light + haze;
            }
        }
        let most = 40.0 * beam.strength;
        self.struck.as_flattened_mut().iter_mut().for_each(|light| *light = light.min(most));
    }

    #[inline(always)]
    fn spread_halo(&mut self) {
        let [coarse, scratch] = &mut self.coarse;
        coarse.fill(Texel::default());
        for (y, row) in self.struck.chunks_exact(COLUMNS).enumerate() {
            for (total, group) in
                coarse[y / COARSE * COARSE_COLUMNS..].iter_mut().zip(row.chunks_exact(COARSE))
            {
                *total = std::array::from_fn(|i| {
                    total[i] + (group[0][i] + group[1][i] + group[2][i] + group[3][i]) / 16.0
                });
            }
        }
        for _ in 0..2 {
            blur(coarse.as_flattened(), scratch.as_flattened_mut(), CHANNELS);
            blur(scratch.as_flattened(), coarse.as_flattened_mut(), CHANNELS * COARSE_COLUMNS);
        }
        for (group, pair) in self.halo[COARSE / 2..].chunks_exact_mut(COARSE).zip(coarse.windows(2)) {
            for (texel, share) in group.iter_mut().zip([0.125, 0.375, 0.625, 0.875]) {
                *texel = std::array::from_fn(|i| pair[0][i] + (pair[1][i] - pair[0][i]) * share);
            }
        }
    }

    /// The two rows of the halo on either side of row `y`, and the share of the second.
    #[inline(always)]
    fn halo_rows(&self, y: usize) -> (&[Texel], &[Texel], f32) {
        let from_first = y.clamp(COARSE / 2, ROWS - COARSE) - COARSE / 2;
        let (upper, lower) = self.halo[from_first / COARSE * COLUMNS..].split_at(COLUMNS);
        (upper, &lower[..COLUMNS], ((from_first % COARSE) as f32 + 0.5) / COARSE as f32)
    }

    #[inline(always)]
    pub fn halo_at(&self, x: usize, y: usize) -> [f32; 3] {
        let (upper, lower, share) = self.halo_rows(y);
        std::array::from_fn(|i| upper[x][i] + (lower[x][i] - upper[x][i]) * share)
    }

    /// All the light that leaves row `y`.
    #[inline(always)]
    pub fn row(&self, y: usize, out: &mut [Texel; COLUMNS]) {
        let first = y.clamp(1, ROWS - 2) * COLUMNS;
        let from = |texel: usize| self.struck[texel..][..COLUMNS].as_flattened();
        let (out, own) = (out.as_flattened_mut(), from(first));
        if self.look == Look::Sharp {
            return out.copy_from_slice(own);
        }
        let (north, south, west, east) =
            (from(first - COLUMNS), from(first + COLUMNS), from(first - 1), from(first + 1));
        let (upper, lower, share) = self.halo_rows(y);
        let (upper, lower) = (&upper.as_flattened()[..out.len()], &lower.as_flattened()[..out.len()]);
        for i in 0..out.len() {
            let halo = upper[i] + (lower[i] - upper[i]) * share;
            out[i] = own[i] * (1.0 - BLEED)
                + (north[i] + south[i] + west[i] + east[i]) * (BLEED / 4.0)
                + halo * HALO;
        }
    }
}

/// A five-tap binomial blur between values that are `step` apart.
#[inline(always)]
fn blur(from: &[f32], to: &mut [f32], step: usize) {
    let length = from.len() - 4 * step;
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|tap| &from[tap * step..][..length]);
    to.fill(0.0);
    for (i, out) in to[2 * step..][..length].iter_mut().enumerate() {
        *out = (a[i] + e[i] + 4.0 * (b[i] + d[i]) + 6.0 * c[i]) / 16.0;
    }
}
