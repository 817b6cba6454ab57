//! The tube warming up and dying away.

use std::time::Duration;

use crate::panel::Beam;

const COLLAPSE: f32 = 0.7;
const WARM_UP: f32 = 1.4;

pub struct Case {
    is_on: bool,
    /// Seconds since the switch was last pressed.
    since_switch: f32,
}

impl Default for Case {
    fn default() -> Self {
        Self { is_on: true, since_switch: WARM_UP }
    }
}

impl Case {
    pub fn is_changing(&self) -> bool {
        self.since_switch < if self.is_on { WARM_UP } else { COLLAPSE }
    }

    /// Whether the picture can be seen well enough for the world to go on.
    pub fn is_warm(&self) -> bool {
        self.is_on && !self.is_changing()
    }

    pub fn set_power(&mut self, is_on: bool) {
        if is_on != self.is_on {
            (self.is_on, self.since_switch) = (is_on, 0.0);
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.since_switch = (self.since_switch + elapsed.as_secs_f32()).min(WARM_UP);
    }

    pub fn beam(&self) -> Beam {
        let progress = |from: f32, to: f32| ((self.since_switch - from) / (to - from)).clamp(0.0, 1.0);
        if self.is_on {
            // The cathode heats slowly, while the raster opens out at once and then settles.
            let size = 1.0 - 0.12 * (1.0 - progress(0.0, 0.8)).powi(3);
            Beam { width: size, height: size, strength: progress(0.15, WARM_UP).powi(2) }
        } else {
            // The picture falls to a line, the line to a dot, and the dot fades.
            let shrunk = |from, to| (1.0 - progress(from, to)).powi(2).max(0.004);
            Beam {
                width: shrunk(0.16, 0.34),
                height: shrunk(0.0, 0.18),
                strength: (1.0 - progress(0.3, COLLAPSE)).powi(4),
            }
        }
    }
}
