//! The picture of a tube that is warming up, dying away, or finding a new video mode.

use std::ops::Range;
use std::time::Duration;

use crate::monitor_state::Beam;

// The times are in seconds since the switch was pressed.
const WARM_UP_TIME: f32 = 1.4;
const RASTER_OPENS: Range<f32> = 0.0..0.8;
const CATHODE_HEATS: Range<f32> = 0.15..WARM_UP_TIME;
const COLLAPSE_TIME: f32 = 0.7;
const FALLS_TO_A_LINE: Range<f32> = 0.0..0.18;
const SHRINKS_TO_A_DOT: Range<f32> = 0.16..0.34;
const DOT_FADES: Range<f32> = 0.3..COLLAPSE_TIME;
// These are in seconds since the mode was changed.
const BLINK_TIME: f32 = 0.45;
const PICTURE_RETURNS: Range<f32> = 0.25..BLINK_TIME;

/// How much smaller than the glass the picture of a cold tube is, and how small the last dot is, as shares of it.
const COLD_SHRINKAGE: f32 = 0.12;
const DOT_SIZE: f32 = 0.004;

pub struct TubePower {
    is_on: bool,
    seconds_since_switch: f32,
    seconds_since_mode_change: f32,
}

impl TubePower {
    pub fn already_warm() -> Self {
        Self { is_on: true, seconds_since_switch: WARM_UP_TIME, seconds_since_mode_change: BLINK_TIME }
    }

    pub fn is_changing(&self) -> bool {
        let duration = if self.is_on { WARM_UP_TIME } else { COLLAPSE_TIME };
        self.seconds_since_switch < duration || self.seconds_since_mode_change < BLINK_TIME
    }

    pub fn is_warm(&self) -> bool {
        self.is_on && !self.is_changing()
    }

    pub fn set_on(&mut self, is_on: bool) {
        if is_on != self.is_on {
            self.is_on = is_on;
            self.seconds_since_switch = 0.0;
        }
    }

    /// Goes dark for a moment, as a real monitor does while it finds the timing of a new mode.
    pub fn blink(&mut self) {
        self.seconds_since_mode_change = 0.0;
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.seconds_since_mode_change =
            (self.seconds_since_mode_change + elapsed.as_secs_f32()).min(BLINK_TIME);
        self.seconds_since_switch = (self.seconds_since_switch + elapsed.as_secs_f32()).min(WARM_UP_TIME);
    }

    pub fn beam(&self) -> Beam {
        if self.is_on {
            let size = 1.0 - COLD_SHRINKAGE * self.share_left(RASTER_OPENS).powi(3);
            let heat = 1.0 - self.share_left(CATHODE_HEATS);
            let returned = 1.0 - share_left(PICTURE_RETURNS, self.seconds_since_mode_change);
            return Beam { width: size, height: size, strength: (heat * returned).powi(2) };
        }
        Beam {
            width: self.share_left(SHRINKS_TO_A_DOT).powi(2).max(DOT_SIZE),
            height: self.share_left(FALLS_TO_A_LINE).powi(2).max(DOT_SIZE),
            strength: self.share_left(DOT_FADES).powi(4),
        }
    }

    fn share_left(&self, stage: Range<f32>) -> f32 {
        share_left(stage, self.seconds_since_switch)
    }
}

/// This is 1 until a stage begins, and falls to 0 at its end.
fn share_left(stage: Range<f32>, seconds: f32) -> f32 {
    ((stage.end - seconds) / (stage.end - stage.start)).clamp(0.0, 1.0)
}
