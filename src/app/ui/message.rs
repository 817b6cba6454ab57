//! A passing message.

use std::time::Duration;

const FADE: Duration = Duration::from_millis(600);
const FADE_TICK: Duration = Duration::from_millis(25);
const SHORTEST_HOLD: Duration = Duration::from_millis(1500);
/// With the fade, under four seconds.
const LONGEST_HOLD: Duration = Duration::from_millis(3200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MessageKind {
    Remark,
    /// The screensaver's, in one dim line.
    Aside,
    /// It comes with a floating piece, and one Esc takes both away.
    Placing,
    /// While it shows, Esc quits.
    QuitPrompt,
}

pub struct Message {
    pub text: String,
    pub role: MessageKind,
    left: Duration,
}

impl Message {
    /// It stays for as long as it takes to read.
    pub fn new(text: String, role: MessageKind) -> Self {
        let hold = Duration::from_millis(900 + 55 * text.len() as u64).clamp(SHORTEST_HOLD, LONGEST_HOLD);
        Self { text, role, left: hold + FADE }
    }

    /// The message a little later, unless it has gone.
    pub fn after(self, elapsed: Duration) -> Option<Self> {
        Some(Self { left: self.left.checked_sub(elapsed)?, ..self })
    }

    pub fn next_wake(&self) -> Duration {
        self.left.saturating_sub(FADE).max(FADE_TICK)
    }

    /// Falls from 1 to 0 as it dissolves.
    pub fn solidity(&self) -> f32 {
        self.left.div_duration_f32(FADE).min(1.0)
    }
}
