//! Makes shots at the paces that the demo allows.
//!
//! Nothing may flash more than three times a second, and a blinker flashes once in two generations. So a slow shot
//! runs at six generations a second. A fast shot takes an even number of generations to a frame, so that blinkers
//! stand still in it.

use crate::app::demo_script::script::{FRAMES_PER_SECOND, Shot, ShotKind};

pub const SLOW_GENERATIONS_PER_SECOND: u64 = 6;

impl Shot {
    pub(super) fn timed(seconds: u64, generations: u64) -> Self {
        Self::wide(seconds * FRAMES_PER_SECOND, generations)
    }

    pub(super) fn slow(seconds: u64, kind: ShotKind) -> Self {
        Self { kind, ..Self::timed(seconds, seconds * SLOW_GENERATIONS_PER_SECOND) }
    }

    /// The generations are rounded up to whole frames.
    pub(super) fn fast(generations: u64, generations_per_frame: u64) -> Self {
        let frames = generations.div_ceil(generations_per_frame);
        Self::wide(frames, frames * generations_per_frame)
    }

    pub(super) fn with_caption(self, caption: String) -> Self {
        Self { caption, ..self }
    }

    fn wide(frames: u64, generations: u64) -> Self {
        Self { frames, generations, kind: ShotKind::Wide, caption: String::new(), census: None }
    }
}

pub fn total_generations(shots: &[Shot]) -> u64 {
    shots.iter().map(|shot| shot.generations).sum()
}
