//! The light that the phosphor gives off.
//!
//! In a real tube an electron beam sweeps over a coat of phosphor, which shines where it is struck. The light does
//! not stay in its pixel: a little bleeds into the pixels next to it, and some scatters in the glass as a halo. The
//! phosphor of a monochrome tube also goes on glowing after the picture has changed.
//!
//! All of that is worked out here at the framebuffer's resolution, so it costs the same in any window:
//!
//! ```text
//! excite:    texel = the pixel's palette colour, as light, times the brightness
//!            texel = max(texel, afterglow)                  on a monochrome tube
//!            halo  = a wide blur of the texels
//! read_row:  light = 96% of the texel + 1% of each of its four neighbours + 8% of the halo
//! ```
//!
//! The sharp look has only the first line.

use std::time::Duration;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::halo::{Halo, HaloRows};
use super::layout::MonitorLayout;
use super::light::{Light, decode_channel};
use super::persistence::Persistence;
use super::texel::{DARK, MARGIN, Texel, TexelGrid};
use crate::geom::Size;
use crate::monitor_state::{Beam, MonitorLook, MonitorState};
use crate::vga::Framebuffer;

/// A tube's white is a little blue.
const TUBE_WHITE: Light = [0.94, 0.97, 1.0];
/// The share of a pixel's light that goes to the four next to it.
const BLEED_SHARE: f32 = 0.04;
const HALO_STRENGTH: f32 = 0.08;
/// The light that the beam gives even for a black pixel, once the raster has collapsed.
const COLLAPSE_HAZE: f32 = 0.012;
/// The most light that a collapsed raster can pile on one texel.
const SATURATION: f32 = 40.0;

pub struct Phosphor {
    look: MonitorLook,
    picture_size: Size,
    /// Without a case there is no glass round the picture, and so no overscan.
    has_overscan: bool,
    /// The light of the whole grid, before any of it has spread.
    texels: Vec<Texel>,
    /// The light that the margin was last filled with.
    margin_light: Texel,
    halo: Halo,
    /// Only a monochrome tube has this.
    persistence: Option<Persistence>,
}

impl Phosphor {
    pub fn new(layout: &MonitorLayout) -> Self {
        let picture_size = layout.resolution.size();
        let grid = TexelGrid::around(picture_size);
        Self {
            look: layout.style.look,
            picture_size,
            has_overscan: layout.style.has_case,
            texels: vec![DARK; grid.columns * grid.rows],
            margin_light: DARK,
            halo: Halo::dark(grid),
            persistence: None,
        }
    }

    #[inline(always)]
    pub fn grid(&self) -> TexelGrid {
        TexelGrid::around(self.picture_size)
    }

    pub fn halo(&self) -> &Halo {
        &self.halo
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(persistence) = &mut self.persistence {
            dispatch!(Level::new(), _simd => persistence.tick(elapsed));
        }
    }

    pub fn is_fading(&self) -> bool {
        self.persistence.as_ref().is_some_and(Persistence::is_fading)
    }

    /// Sweeps the beam over the phosphor once, with a new picture.
    pub fn excite(&mut self, screen: &Framebuffer, state: &MonitorState) {
        let palette = palette_as_light(screen, state, self.look);
        // After a change of mode, this monitor shows the new pictures until the next has been built.
        let bytes = screen.bytes_at_size(self.picture_size);
        if state.beam.width < 1.0 || state.beam.height < 1.0 {
            self.draw_shrunken_raster(&bytes, &palette, state.beam);
        } else {
            self.fill_margin(if self.has_overscan { palette[usize::from(screen.border)] } else { DARK });
            self.draw_full_raster(&bytes, &palette);
        }
        if self.look == MonitorLook::Sharp {
            return;
        }

        if state.is_monochrome {
            let light = self.texels.as_flattened_mut();
            let persistence = self.persistence.get_or_insert_with(|| Persistence::new(light.len()));
            dispatch!(Level::new(), _simd => persistence.add_afterglow(light));
        } else {
            self.persistence = None;
        }
        dispatch!(Level::new(), _simd => self.halo.update(&self.texels));
    }

    fn fill_margin(&mut self, light: Texel) {
        if self.margin_light != light {
            self.texels.fill(light);
            self.margin_light = light;
        }
    }

    fn draw_full_raster(&mut self, bytes: &[u8], palette: &[Texel; 256]) {
        let columns = self.grid().columns;
        let texel_rows = self.texels.chunks_mut(columns).skip(MARGIN);
        for (texels, bytes) in texel_rows.zip(bytes.chunks(self.picture_size.width as usize)) {
            for (texel, &byte) in texels[MARGIN..].iter_mut().zip(bytes) {
                *texel = palette[usize::from(byte)];
            }
        }
    }

    /// The same energy lands on less phosphor, so even a black picture collapses to a bright line.
    fn draw_shrunken_raster(&mut self, bytes: &[u8], palette: &[Texel; 256], beam: Beam) {
        let shrink = |pixel: usize, side: usize, factor: f32| {
            let middle = side as f32 / 2.0;
            MARGIN + ((pixel as f32 + 0.5 - middle) * factor + middle) as usize
        };
        let haze = COLLAPSE_HAZE * beam.strength * (1.0 - beam.height);

        let width = self.picture_size.width as usize;
        let height = self.picture_size.height as usize;
        let columns = self.grid().columns;
        self.texels.fill(DARK);
        self.margin_light = DARK;
        for (offset, &byte) in bytes.iter().enumerate() {
            let x = shrink(offset % width, width, beam.width);
            let y = shrink(offset / width, height, beam.height);
            for (total, light) in self.texels[y * columns + x].iter_mut().zip(palette[usize::from(byte)]) {
                *total += light + haze;
            }
        }

        let most_light = SATURATION * beam.strength;
        for light in self.texels.as_flattened_mut() {
            *light = light.min(most_light);
        }
    }

    /// Fills `out` with all the light that leaves row `y`.
    #[inline(always)]
    pub fn read_row<S: Simd>(&self, simd: S, y: usize, out: &mut [Texel]) {
        let TexelGrid { columns, rows } = self.grid();
        let out = out[..columns].as_flattened_mut();
        let row_starting_at = |texel: usize| self.texels[texel..][..columns].as_flattened();
        // The first and last rows lack a neighbour, but they are the same as the rows next to them.
        let start = y.clamp(1, rows - 2) * columns;
        let own = row_starting_at(start);
        if self.look == MonitorLook::Sharp {
            out.copy_from_slice(own);
            return;
        }

        // All the slices are cut to one length, so that the loop needs few bounds checks.
        let north = row_starting_at(start - columns);
        let south = row_starting_at(start + columns);
        let west = row_starting_at(start - 1);
        let east = row_starting_at(start + 1);
        let HaloRows { upper, lower, lower_share } = self.halo.rows_around(y);
        let upper = &upper.as_flattened()[..out.len()];
        let lower = &lower.as_flattened()[..out.len()];
        // A row is a whole number of vectors of any width.
        let lanes = S::f32s::LEN;
        for (chunk, out) in out.chunks_exact_mut(lanes).enumerate() {
            let at = chunk * lanes;
            let neighbours =
                load(simd, north, at) + load(simd, south, at) + load(simd, west, at) + load(simd, east, at);
            let upper_halo = load(simd, upper, at);
            let halo = upper_halo + (load(simd, lower, at) - upper_halo) * lower_share;
            let light = load(simd, own, at) * (1.0 - BLEED_SHARE)
                + neighbours * (BLEED_SHARE / 4.0)
                + halo * HALO_STRENGTH;
            light.store_slice(out);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32], start: usize) -> S::f32s {
    S::f32s::from_slice(simd, &values[start..start + S::f32s::LEN])
}

pub fn palette_as_light(screen: &Framebuffer, state: &MonitorState, look: MonitorLook) -> [Texel; 256] {
    // The knob never turns the picture quite off. Its effect is squared to make it even to the eye.
    let brightness = 0.2 + 0.8 * state.brightness / MonitorState::NORMAL_BRIGHTNESS;
    let gain = state.beam.strength * brightness.powi(2);
    let white = match look {
        MonitorLook::Crt => TUBE_WHITE,
        MonitorLook::Sharp => [1.0; 3],
    };
    screen.dac.to_rgb8().map(|colour| {
        let light = |channel: usize| decode_channel(colour[channel]) * white[channel] * gain;
        [light(0), light(1), light(2), 0.0]
    })
}
