//! A passing message.

use std::time::Duration;

const FADE: Duration = Duration::from_millis(600);
const FADE_TICK: Duration = Duration::from_millis(25);
/// With the fade, under four seconds.
const LONGEST_HOLD: Duration = Duration::from_millis(3200);

pub struct Message {
    pub text: String,
    left: Duration,
}

impl Message {
    /// It stays for as long as it takes to read.
    pub fn new(text: String) -> Self {
        let hold = Duration::from_millis(900 + 55 * text.len() as u64).min(LONGEST_HOLD);
        Self { text, left: hold + FADE }
    }

    /// The message a little later, unless it has gone.
    pub fn after(self, elapsed: Duration) -> Option<Self> {
        Some(Self { left: self.left.checked_sub(elapsed)?, ..self })
    }

    pub fn next_wake(&self) -> Duration {
        self.left.saturating_sub(FADE).max(FADE_TICK)
    }

    pub fn level(&self) -> f32 {
        self.left.div_duration_f32(FADE).min(1.0)
    }
}
