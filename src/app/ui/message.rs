//! A few words that stay for as long as they take to read, and then fade.

use std::time::Duration;

/// The time to notice a message, and the time to read each of its characters.
const TIME_TO_NOTICE: Duration = Duration::from_millis(900);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(55);
const SHORTEST_READING_TIME: Duration = Duration::from_millis(1500);
/// With the fade, no ordinary message stays for four seconds.
const LONGEST_READING_TIME: Duration = Duration::from_millis(3200);
/// Advice that is given only once must not be missed.
const ONLY_CHANCE_TIME: Duration = Duration::from_secs(7);
/// The time that is added for the description of a file.
const DESCRIPTION_TIME: Duration = Duration::from_secs(2);
const FADE_TIME: Duration = Duration::from_millis(600);
const FADE_FRAME_TIME: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MessageKind {
    Ordinary,
    /// The screensaver's messages take one dim line.
    Quiet,
    /// The message comes with a floating piece, and one Esc takes both away.
    Placing,
    /// While the message shows, Esc quits.
    QuitPrompt,
}

pub struct Message {
    pub text: String,
    pub kind: MessageKind,
    time_left: Duration,
}

impl Message {
    pub fn new(text: String, kind: MessageKind) -> Self {
        let reading_time = TIME_TO_NOTICE + TIME_PER_CHARACTER * text.len() as u32;
        let time_left = reading_time.clamp(SHORTEST_READING_TIME, LONGEST_READING_TIME) + FADE_TIME;
        Self { text, kind, time_left }
    }

    pub fn longer_if(mut self, has_description: bool) -> Self {
        if has_description {
            self.time_left += DESCRIPTION_TIME;
        }
        self
    }

    /// Adds advice that will never be given again, and keeps the message for longer.
    pub fn add_one_time_advice(&mut self, advice: &str) {
        self.text = format!("{}\n{advice}", self.text.trim_end());
        self.time_left = ONLY_CHANCE_TIME;
    }

    /// The message a little later, unless it has gone.
    pub fn after(self, elapsed: Duration) -> Option<Self> {
        Some(Self { time_left: self.time_left.checked_sub(elapsed)?, ..self })
    }

    pub fn next_wake(&self) -> Duration {
        self.time_left.saturating_sub(FADE_TIME).max(FADE_FRAME_TIME)
    }

    /// This falls from 1 to 0 as the message fades.
    pub fn opacity(&self) -> f32 {
        self.time_left.div_duration_f32(FADE_TIME).min(1.0)
    }
}
