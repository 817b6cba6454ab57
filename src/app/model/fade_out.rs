//! Times the end of one of the screensaver's soups: it stays on the screen for a while, and then fades to black.

use std::time::Duration;

const STAY: Duration = Duration::from_secs(4);
const FADE: Duration = Duration::from_millis(1200);

#[derive(Default)]
pub struct FadeOut {
    /// How long the finished soup has been shown.
    shown_for: Duration,
}

impl FadeOut {
    pub fn tick(&mut self, elapsed: Duration) {
        // A stall must not skip the whole fade.
        self.shown_for += elapsed.min(FADE);
    }

    pub fn reset(&mut self) {
        self.shown_for = Duration::ZERO;
    }

    pub fn is_over(&self) -> bool {
        self.shown_for >= STAY + FADE
    }

    /// The brightness of the cells, from 1 down to 0.
    pub fn brightness(&self) -> f32 {
        let time_left = (STAY + FADE).saturating_sub(self.shown_for);
        time_left.div_duration_f32(FADE).min(1.0)
    }
}
