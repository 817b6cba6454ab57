//! The options that say how the world is shown.

use crate::app::{Appearance, Preferences, Rate};
use crate::monitor_state::{Aspect, MonitorLook, MonitorStyle, VideoMode};
use crate::scene::{Framing, Scheme};

#[derive(Clone, Copy, Default)]
pub struct ViewOptions {
    pub mode: Option<VideoMode>,
    pub look: Option<MonitorLook>,
    /// Whether the monitor's case is left out.
    pub no_bezel: bool,
    pub aspect: Aspect,
    pub scheme: Option<Scheme>,
    pub framing: Framing,
    pub rate: Rate,
}

impl ViewOptions {
    /// What the options say, or else what is remembered, or else the default.
    pub fn appearance(&self, remembered: &Preferences) -> Appearance {
        let default = Appearance::default();
        let mode = self.mode.or(remembered.mode).unwrap_or(default.style.mode);
        let look = self.look.or(remembered.look).unwrap_or(default.style.look);
        let bezel = !self.no_bezel && remembered.case.unwrap_or(default.style.has_case);
        Appearance {
            scheme: self.scheme.or(remembered.scheme).unwrap_or(default.scheme),
            style: MonitorStyle { mode, look, aspect: self.aspect, has_case: bezel },
            knob: remembered.brightness.unwrap_or(default.knob),
            shows_status: remembered.status_line.unwrap_or(default.shows_status),
        }
    }
}
