//! When the next frame is due, and how many generations it holds.

use std::fmt;
use std::time::Duration;

pub const MAX_FPS: u32 = 70;
pub const MAX_SPEED: u64 = 1_000_000_000;

const FPS_STEPS: [u32; 12] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, MAX_FPS];

pub struct Pace {
    fps: u32,
    speed: u64,
    /// The time since the last frame was due.
    waited: Duration,
    /// Generations of the current frame that are still to be computed.
    pub owed: u64,
}

impl Pace {
    pub fn new(fps: u32, speed: u64) -> Self {
        Self { fps, speed, waited: Duration::ZERO, owed: 0 }
    }

    pub fn speed(&self) -> u64 {
        self.speed
    }

    fn period(&self) -> Duration {
        Duration::from_secs(1) / self.fps
    }

    /// Ordinary lateness is carried over, which keeps the rate exact. Time lost in a stall is not made up.
    pub fn pass(&mut self, elapsed: Duration) {
        self.waited += elapsed;
        if let Some(late) = self.waited.checked_sub(self.period()).filter(|_| self.owed == 0) {
            let forgivable = (self.period() / 2).max(Duration::from_millis(20));
            self.waited = if late > forgivable { Duration::ZERO } else { late };
            self.owed = self.speed;
        }
    }

    pub fn until_due(&self) -> Duration {
        if self.owed > 0 { Duration::ZERO } else { self.period().saturating_sub(self.waited) }
    }

    /// Starts a whole new frame from now.
    pub fn restart(&mut self) {
        (self.waited, self.owed) = (Duration::ZERO, 0);
    }

    pub fn faster(&mut self) {
        match FPS_STEPS.into_iter().find(|&fps| fps > self.fps) {
            Some(fps) => self.fps = fps,
            None => self.speed = speed_steps().find(|&speed| speed > self.speed).unwrap_or(self.speed),
        }
    }

    pub fn slower(&mut self) {
        match speed_steps().rfind(|&speed| speed < self.speed) {
            Some(speed) => (self.speed, self.owed) = (speed, self.owed.min(speed)),
            None => self.fps = FPS_STEPS.into_iter().rfind(|&fps| fps < self.fps).unwrap_or(self.fps),
        }
    }
}

fn speed_steps() -> impl DoubleEndedIterator<Item = u64> {
    (0..10)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .filter(|&speed| speed <= MAX_SPEED)
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} fps", self.fps)?;
        if self.speed > 1 { write!(f, " x{}", self.speed) } else { Ok(()) }
    }
}
