//! The options that say how the world is shown.

use crate::app::{Appearance, Preferences, Rate, ScriptedView};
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
    pub fps: Option<u32>,
    /// The generations in one frame.
    pub speed: Option<u64>,
}

impl ViewOptions {
    pub fn rate(&self) -> Rate {
        let usual = Rate::default();
        Rate { fps: self.fps.unwrap_or(usual.fps), speed: self.speed.unwrap_or(usual.speed) }
    }

    /// What the options say, and where they say nothing, what a pattern's script does.
    pub fn override_script(&self, scripted: ScriptedView) -> ScriptedView {
        let framing = Framing {
            zoom: self.framing.zoom.or(scripted.framing.zoom),
            centre: self.framing.centre.or(scripted.framing.centre),
            is_for_first_world_only: self.framing.is_for_first_world_only || scripted.framing.chooses_view(),
            ..self.framing
        };
        ScriptedView {
            framing,
            fps: self.fps.or(scripted.fps),
            speed: self.speed.or(scripted.speed),
            ..scripted
        }
    }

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
