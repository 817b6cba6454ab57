//! Reads the part of a world that is in view into one byte for each pixel of the view.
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
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::life::{Rule, World};

pub struct Samples {
    area: VgaRect,
    /// The pixels of the area, in reading order.
    bytes: Vec<u8>,
    are_densities: bool,
}

impl Samples {
    pub fn empty() -> Self {
        Self { area: VgaRect::new(0, 0, 1, 1), bytes: vec![0], are_densities: false }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks(self.area.width as usize)
    }

    /// Whether the samples are brightnesses, as in the last row of the table above. If not, they are states.
    pub fn are_densities(&self) -> bool {
        self.are_densities
    }

    pub fn are_all_empty(&self) -> bool {
        self.bytes.iter().all(|&sample| sample == 0)
    }

    /// Whether each pixel of the view shows something that is alive, and not only a marking.
    pub fn liveness(&self, rule: Rule) -> impl Iterator<Item = bool> {
        // The answer for each value of a byte is worked out once, and not for every pixel.
        let mut is_live = [false; 256];
        for sample in 1..=u8::MAX {
            is_live[usize::from(sample)] = self.are_densities || rule.is_live(sample);
        }
        self.bytes.iter().map(move |&sample| is_live[usize::from(sample)])
    }

    pub fn read(&mut self, world: &World, viewport: &Viewport, state_colours: &StateColours) {
        if !viewport.projection().is_square() {
            self.read(world, &viewport.flattened(), state_colours);
            self.bytes = viewport.unflatten(&self.bytes);
            self.area = viewport.area;
            return;
        }
        let is_zoomed_out = viewport.zoom() < Zoom::ONE;
        self.area = viewport.area;
        self.bytes.clear();
        self.bytes.resize(self.area.pixel_count(), 0);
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
        let visible = viewport.visible();
        if viewport.zoom() == Zoom::ONE {
            // Here there are the most cells, and each is simply one byte.
            world.scan(visible, |strip, state| {
                for cell in strip.cells() {
                    let offset = cell - visible.min;
                    self.bytes[(offset.y * visible.width() + offset.x) as usize] = state;
                }
            });
            return;
        }
        world.scan(visible, |strip, state| {
            for cell in strip.cells() {
                let pixels = viewport.pixels_of(CellRect::at(cell)).clipped(viewport.area);
                for y in pixels.y..pixels.bottom() {
                    let start = self.area.offset_of(VgaPos::new(pixels.x, y));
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
        for (states, samples) in picture.rows().zip(self.bytes.chunks_mut(self.area.width as usize)) {
            samples[..states.len()].copy_from_slice(states);
        }
    }

    fn read_densities(&mut self, world: &World, viewport: &Viewport) {
        let density = world.density(viewport.visible(), viewport.zoom().cells_per_pixel());
        // Half full is as bright as a pixel gets, and the square root brightens sparse ones.
        // The least is 1, so that a lone cell is never lost.
        density
            .write_occupied(&mut self.bytes, |live_share| ((255.0 * (2.0 * live_share).sqrt()) as u8).max(1));
    }
}
