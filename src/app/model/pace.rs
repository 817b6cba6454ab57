//! When the next frame is due, and how many generations it holds.

use std::time::Duration;

use crate::app::rate::{MAX_FPS, Rate};
use crate::life::World;

/// The frame rates that the keys for faster and slower go through.
const FPS_STEPS: [u32; 12] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, MAX_FPS];
/// After so long at one frame's generations, the world seems stuck.
const STUCK_AFTER: Duration = Duration::from_millis(500);
/// A frame may always be this late without the next ones being put off.
const USUAL_LATENESS: Duration = Duration::from_millis(20);

pub struct Pace {
    rate: Rate,
    /// The user's own rate, while a script or a challenge has set another.
    usual_rate: Option<Rate>,
    /// The step size that the user last typed. It holds for as long as the rate has that speed.
    typed_step_size: u64,
    is_running: bool,
    /// The time since the last frame was due.
    waited: Duration,
    /// The generations of the current frame that are still to be computed.
    generations_due: u64,
}

impl Pace {
    pub fn new(rate: Rate, is_running: bool) -> Self {
        Self {
            rate,
            usual_rate: None,
            typed_step_size: 1,
            is_running,
            waited: Duration::ZERO,
            generations_due: 0,
        }
    }

    pub fn rate(&self) -> Rate {
        self.rate
    }

    pub fn set_rate(&mut self, rate: Rate) {
        self.rate = rate;
        self.usual_rate = None;
        self.restart_frame();
    }

    pub fn set_step_size(&mut self, generations: u64) {
        self.set_rate(Rate { speed: generations, ..self.rate });
        self.typed_step_size = generations;
    }

    /// The generations in a single step. Only a size that was typed counts, since going faster should not make steps coarser.
    pub fn step_size(&self) -> u64 {
        if self.rate.speed == self.typed_step_size { self.typed_step_size } else { 1 }
    }

    /// Sets a rate that lasts until [`Self::restore_rate`], unless the user changes it first.
    pub fn set_rate_for_this_world(&mut self, rate: Rate) {
        let usual_rate = self.usual_rate.unwrap_or(self.rate);
        self.set_rate(rate);
        self.usual_rate = Some(usual_rate);
    }

    pub fn restore_rate(&mut self) {
        if let Some(rate) = self.usual_rate {
            self.set_rate(rate);
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.restart_frame();
    }

    pub fn run(&mut self) {
        self.set_running(true);
    }

    pub fn pause(&mut self) {
        self.set_running(false);
    }

    /// Starts a whole new frame from now.
    pub fn restart_frame(&mut self) {
        self.waited = Duration::ZERO;
        self.generations_due = 0;
    }

    pub fn generations_due(&self) -> u64 {
        self.generations_due
    }

    pub fn note_done(&mut self, generations: u64) {
        self.generations_due -= generations;
    }

    pub fn seems_stuck(&self) -> bool {
        self.generations_due > 0 && self.waited > STUCK_AFTER
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.waited += elapsed;
        if self.generations_due > 0 || self.waited < self.frame_time() {
            return;
        }
        // Ordinary lateness is carried over, which keeps the rate exact. Time lost in a stall is not made up.
        let lateness = self.waited - self.frame_time();
        let is_stall = lateness > USUAL_LATENESS.max(self.frame_time() / 2);
        self.waited = if is_stall { Duration::ZERO } else { lateness };
        self.generations_due = self.rate.speed;
    }

    pub fn time_until_due(&self) -> Duration {
        if self.generations_due > 0 {
            return Duration::ZERO;
        }
        self.frame_time().saturating_sub(self.waited)
    }

    /// Raises the frame rate, and once that is at its highest, doubles the generations in a frame.
    pub fn faster(&mut self) -> Rate {
        self.usual_rate = None;
        if let Some(fps) = FPS_STEPS.into_iter().find(|&fps| fps > self.rate.fps) {
            self.rate.fps = fps;
        } else if let Some(speed) = speed_steps().find(|&speed| speed > self.rate.speed) {
            self.rate.speed = speed;
        }
        self.rate
    }

    /// Halves the generations in a frame, and once there is only one, lowers the frame rate.
    pub fn slower(&mut self) -> Rate {
        self.usual_rate = None;
        if let Some(speed) = speed_steps().rfind(|&speed| speed < self.rate.speed) {
            self.rate.speed = speed;
            self.generations_due = self.generations_due.min(speed);
        } else if let Some(fps) = FPS_STEPS.into_iter().rfind(|&fps| fps < self.rate.fps) {
            self.rate.fps = fps;
        }
        self.rate
    }

    fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.rate.fps
    }
}

/// The powers of two, which suit HashLife.
fn speed_steps() -> impl DoubleEndedIterator<Item = u64> {
    (0..=World::LAST_GENERATION.ilog2()).map(|power| 1 << power)
}
