//! Reads the part of a world that is in view into one byte for each pixel of the screen.
//!
//! | Zoom | Rule | A pixel's byte |
//! |---|---|---|
//! | One pixel or more to a cell | Any | The cell's state |
//! | Many cells to a pixel | With colours of its own | The state that ranks highest among the cells |
//! | Many cells to a pixel | Any other | A brightness from 1 to 255, which rises with the share that live |
//!
//! An empty pixel is always 0.

use super::state_colours::StateColours;
use super::viewport::Viewport;
use super::zoom::Zoom;
use crate::geom::{CellRect, VgaPos};
use crate::life::{Rule, World};
use crate::vga::{HEIGHT, WIDTH, offset_of};

pub struct Samples {
    /// The pixels are in the same order as the framebuffer's.
    bytes: Vec<u8>,
    are_densities: bool,
}

impl Samples {
    pub fn empty() -> Self {
        Self { bytes: vec![0; WIDTH * HEIGHT], are_densities: false }
    }

    pub fn at(&self, pixel: VgaPos) -> u8 {
        self.bytes[offset_of(pixel)]
    }

    /// Whether the samples are brightnesses, as in the last row of the table above. If not, they are states.
    pub fn are_densities(&self) -> bool {
        self.are_densities
    }

    pub fn are_all_empty(&self) -> bool {
        self.bytes.iter().all(|&sample| sample == 0)
    }

    /// Whether each pixel of the screen shows something that is alive, and not only a marking.
    pub fn liveness(&self, rule: Rule) -> impl Iterator<Item = bool> {
        // The answer for each value of a byte is worked out once, and not for every pixel.
        let mut is_live = [false; 256];
        for sample in 1..=u8::MAX {
            is_live[usize::from(sample)] = self.are_densities || rule.is_live(sample);
        }
        self.bytes.iter().map(move |&sample| is_live[usize::from(sample)])
    }

    pub fn read(&mut self, world: &World, viewport: &Viewport, state_colours: &StateColours) {
        let is_zoomed_out = viewport.zoom() < Zoom::ONE;
        self.bytes.fill(0);
        self.are_densities = is_zoomed_out && world.rule().state_styles().is_none();
        if self.are_densities {
            self.read_densities(world, viewport);
        } else if is_zoomed_out {
            self.read_dominant_states(world, viewport, state_colours);
        } else {
            self.read_states(world, viewport);
        }
    }

    fn read_states(&mut self, world: &World, viewport: &Viewport) {
        world.scan(viewport.visible(), |strip, state| {
            for cell in strip.cells() {
                let pixels = viewport.pixels_of(CellRect::at(cell)).clipped(viewport.area);
                for y in pixels.y..pixels.bottom() {
                    let start = offset_of(VgaPos::new(pixels.x, y));
                    self.bytes[start..][..pixels.width as usize].fill(state);
                }
            }
        });
    }

    fn read_dominant_states(&mut self, world: &World, viewport: &Viewport, state_colours: &StateColours) {
        let picture = world.dominant_states(
            viewport.visible(),
            viewport.zoom().cells_per_pixel(),
            state_colours.ranks(),
        );
        for (states, samples) in picture.rows().zip(self.rows_in_view(viewport)) {
            samples[..states.len()].copy_from_slice(states);
        }
    }

    fn read_densities(&mut self, world: &World, viewport: &Viewport) {
        let density = world.density(viewport.visible(), viewport.zoom().cells_per_pixel());
        for (live_shares, samples) in density.rows().zip(self.rows_in_view(viewport)) {
            for (live_share, sample) in live_shares.zip(samples) {
                if live_share > 0.0 {
                    // Half full is as bright as a pixel gets, and the square root brightens sparse ones.
                    // The least is 1, so that a lone cell is never lost.
                    *sample = ((255.0 * (2.0 * live_share).sqrt()) as u8).max(1);
                }
            }
        }
    }

    /// The rows from the top of the view down, each starting at its left edge.
    fn rows_in_view(&mut self, viewport: &Viewport) -> impl Iterator<Item = &mut [u8]> {
        let area = viewport.area;
        self.bytes.chunks_mut(WIDTH).skip(area.y as usize).map(move |row| &mut row[area.x as usize..])
    }
}
