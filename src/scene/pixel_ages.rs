//! How many frames each pixel has been alive or dead, for the schemes that show age or trails.
//!
//! Ages are kept for the screen and not for the world, so they cost the same whatever the world's size. When the view
//! moves, the ages move with the cells, and what comes into view starts afresh.

use super::viewport::Viewport;
use crate::geom::{CellRect, VgaPos};

const LONG_DEAD: i8 = i8::MIN;

pub struct PixelAges {
    /// A positive age counts frames alive, and a negative one frames dead. Both stop at the limits of the type.
    ages: Vec<i8>,
    /// The generation and the view of the last frame.
    generation: u64,
    viewport: Viewport,
}

impl PixelAges {
    pub fn new(viewport: Viewport) -> Self {
        Self { ages: vec![LONG_DEAD; viewport.area.pixel_count()], generation: 0, viewport }
    }

    /// Takes in a frame, given as whether something is alive at each pixel of the view.
    pub fn add_frame(&mut self, liveness: impl Iterator<Item = bool>, generation: u64, viewport: Viewport) {
        if generation < self.generation {
            *self = Self::new(viewport);
        } else if viewport != self.viewport {
            self.move_to(viewport);
        }

        let has_stepped = generation > self.generation;
        let frames_passed = i8::from(has_stepped);
        for (age, is_alive) in self.ages.iter_mut().zip(liveness) {
            let was_alive = *age > 0;
            *age = match (was_alive, is_alive) {
                (true, true) => age.saturating_add(frames_passed),
                (false, true) => 1,
                (true, false) if has_stepped => -1,
                // A cell that was erased has not died, and leaves no trail.
                (true, false) => LONG_DEAD,
                (false, false) => age.saturating_sub(frames_passed),
            };
        }
        self.generation = generation;
        self.viewport = viewport;
    }

    fn move_to(&mut self, viewport: Viewport) {
        let old_area = self.viewport.area;
        let age_of_cell_at = |pixel: VgaPos| {
            let cell = CellRect::at(viewport.cell_at(pixel));
            let old_pixel = self.viewport.pixels_of(cell).centre();
            if old_area.contains(old_pixel) { self.ages[old_area.offset_of(old_pixel)] } else { LONG_DEAD }
        };
        self.ages = viewport.area.pixels().map(age_of_cell_at).collect();
    }

    /// The count is 1 in the frame of a birth, and None for a pixel that is dead.
    pub fn frames_alive(&self, pixel: VgaPos) -> Option<u8> {
        let age = self.ages[self.viewport.area.offset_of(pixel)];
        (age > 0).then_some(age.unsigned_abs())
    }

    /// The count is 1 in the frame of a death, and None for a pixel that is alive.
    pub fn frames_dead(&self, pixel: VgaPos) -> Option<u8> {
        let age = self.ages[self.viewport.area.offset_of(pixel)];
        (age < 0).then_some(age.unsigned_abs())
    }
}
