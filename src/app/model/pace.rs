//! When the next frame is due, and how many generations it holds.

use std::fmt;
use std::time::Duration;

use crate::life::World;

pub const MAX_FPS: u32 = 70;

const FPS_STEPS: [u32; 12] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, MAX_FPS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rate {
    pub fps: u32,
    /// Generations in a frame.
    pub speed: u64,
}

pub struct Pace {
    rate: Rate,
    is_running: bool,
    /// The time since the last frame was due.
    waited: Duration,
    /// Generations of the current frame that are still to be computed.
    owed: u64,
}

impl Pace {
    pub fn new(rate: Rate, is_running: bool) -> Self {
        Self { rate, is_running, waited: Duration::ZERO, owed: 0 }
    }

    pub fn rate(&self) -> Rate {
        self.rate
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn run(&mut self) {
        *self = Self::new(self.rate, true);
    }

    pub fn pause(&mut self) {
        *self = Self::new(self.rate, false);
    }

    pub fn is_far_behind(&self) -> bool {
        self.owed > 0 && self.waited > Duration::from_millis(500)
    }

    pub fn owed(&self) -> u64 {
        self.owed
    }

    pub fn pay(&mut self, generations: u64) {
        self.owed -= generations;
    }

    fn period(&self) -> Duration {
        Duration::from_secs(1) / self.rate.fps
    }

    /// Ordinary lateness is carried over, which keeps the rate exact. Time lost in a stall is not made up.
    pub fn tick(&mut self, elapsed: Duration) {
        self.waited += elapsed;
        if let Some(late) = self.waited.checked_sub(self.period()).filter(|_| self.owed == 0) {
            let forgivable = (self.period() / 2).max(Duration::from_millis(20));
            self.waited = if late > forgivable { Duration::ZERO } else { late };
            self.owed = self.rate.speed;
        }
    }

    pub fn until_due(&self) -> Duration {
        if self.owed > 0 { Duration::ZERO } else { self.period().saturating_sub(self.waited) }
    }

    /// Starts a whole new frame from now.
    pub fn restart(&mut self) {
        (self.waited, self.owed) = (Duration::ZERO, 0);
    }

    pub fn faster(&mut self) -> Rate {
        match FPS_STEPS.into_iter().find(|&fps| fps > self.rate.fps) {
            Some(fps) => self.rate.fps = fps,
            None => {
                self.rate.speed =
                    speed_steps().find(|&speed| speed > self.rate.speed).unwrap_or(self.rate.speed)
            }
        }
        self.rate
    }

    pub fn slower(&mut self) -> Rate {
        match speed_steps().rfind(|&speed| speed < self.rate.speed) {
            Some(speed) => (self.rate.speed, self.owed) = (speed, self.owed.min(speed)),
            None => {
                self.rate.fps =
                    FPS_STEPS.into_iter().rfind(|&fps| fps < self.rate.fps).unwrap_or(self.rate.fps)
            }
        }
        self.rate
    }
}

fn speed_steps() -> impl DoubleEndedIterator<Item = u64> {
    (0..=World::LAST_GENERATION.ilog2()).map(|power| 1 << power)
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} fps", self.fps)?;
        match self.speed {
            1 => Ok(()),
            speed @ 100_000.. if speed.is_power_of_two() => write!(f, " x2^{}", speed.ilog2()),
            speed => write!(f, " x{speed}"),
        }
    }
}
