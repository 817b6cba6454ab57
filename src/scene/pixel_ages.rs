//! How long each pixel has been alive or dead, for the age and trails schemes. It is kept for the
//! screen and not for the world, so it costs the same whatever the world's size.

use super::Viewport;
use crate::geom::CellRect;
use crate::vga::{HEIGHT, SCREEN, WIDTH};

const LONG_DEAD: i8 = i8::MIN;

pub struct Afterglow {
    /// Frames alive if positive, and frames dead if negative.
    spans: Vec<i8>,
    generation: u64,
    viewport: Viewport,
}

impl Afterglow {
    pub fn new(viewport: Viewport) -> Self {
        Self { spans: vec![LONG_DEAD; WIDTH * HEIGHT], generation: 0, viewport }
    }

    /// Takes in a frame, as whether something lives at each pixel.
    pub fn observe(&mut self, lives: impl Iterator<Item = bool>, generation: u64, viewport: Viewport) {
        if generation < self.generation {
            self.spans.fill(LONG_DEAD);
        } else if viewport != self.viewport {
            self.follow(viewport);
        }
        let passed = i8::from(generation > self.generation);
        for (span, lives) in self.spans.iter_mut().zip(lives) {
            *span = match (lives, *span > 0) {
                (true, true) => span.saturating_add(passed),
                (true, false) => 1,
                (false, true) if passed == 0 => LONG_DEAD,
                (false, true) => -1,
                (false, false) => span.saturating_sub(passed),
            };
        }
        (self.generation, self.viewport) = (generation, viewport);
    }

    fn follow(&mut self, viewport: Viewport) {
        let moved = SCREEN.pixels().map(|pixel| {
            let old = self.viewport.pixels_of(CellRect::at(viewport.cell_at(pixel))).centre();
            if SCREEN.contains(old) { self.spans[old.y as usize * WIDTH + old.x as usize] } else { LONG_DEAD }
        });
        self.spans = moved.collect();
    }

    pub fn span(&self, offset: usize) -> i8 {
        self.spans[offset]
    }
}
