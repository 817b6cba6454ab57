//! What the program and the monitor tell each other besides the picture.
//!
//! These types are apart from `monitor`, so that the app can describe a monitor without drawing one.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How the pixels are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MonitorLook {
    /// A curved tube, with glow and scan lines.
    #[default]
    Crt,
    /// Flat rectangles in the palette's exact colours.
    Sharp,
}

impl MonitorLook {
    pub const ALL: [Self; 2] = [Self::Crt, Self::Sharp];

    /// The name in flags and in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crt => "crt",
            Self::Sharp => "sharp",
        }
    }
}

/// How many pixels the adapter sends. In every mode a pixel is one byte, which picks a colour from the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum VideoMode {
    /// Mode 13h.
    #[default]
    Vga,
    /// VESA's mode 101h.
    Svga640,
    /// VESA's mode 105h.
    Svga1024,
    /// One pixel for each of the window's, with no case and no tube.
    Window,
}

impl VideoMode {
    pub const ALL: [Self; 4] = [Self::Vga, Self::Svga640, Self::Svga1024, Self::Window];

    /// The name in flags, in links and in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vga => "320x200",
            Self::Svga640 => "640x480",
            Self::Svga1024 => "1024x768",
            Self::Window => "window",
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

impl FromStr for VideoMode {
    type Err = &'static str;

    /// Reads a mode's name or its number.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "320x200" | "13h" => Ok(Self::Vga),
            "640x480" | "101h" => Ok(Self::Svga640),
            "1024x768" | "105h" => Ok(Self::Svga1024),
            "window" => Ok(Self::Window),
            _ => Err(
                "expected 320x200, 640x480, 1024x768 or window; the first three are also 13h, 101h and 105h",
            ),
        }
    }
}

/// The shape of the picture in mode 13h. The other modes have square pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aspect {
    /// A pixel is 1.2 times as tall as it is wide, as on a real monitor.
    #[default]
    FourByThree,
    SquarePixels,
}

/// Which monitor is drawn. A change of style needs a new `Monitor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MonitorStyle {
    pub mode: VideoMode,
    pub look: MonitorLook,
    pub aspect: Aspect,
    /// Without its case, the picture fills the window.
    pub has_case: bool,
}

impl Default for MonitorStyle {
    fn default() -> Self {
        Self { mode: VideoMode::Vga, look: MonitorLook::Crt, aspect: Aspect::FourByThree, has_case: true }
    }
}

impl MonitorStyle {
    /// The `window` mode has no case, but the choice is kept for the other modes.
    pub fn shows_case(self) -> bool {
        self.has_case && self.mode != VideoMode::Window
    }
}

/// Something on the case that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CaseControl {
    Power,
    /// The brightness knob.
    Knob,
    FullScreen,
}

/// What the lamp beside the power button shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lamp {
    Off,
    Running,
    Paused,
    Recording,
}

/// How far the electron beam sweeps and how strongly it shines, each as a fraction of normal. The fractions are
/// below 1 while the tube warms up or is switched off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beam {
    pub width: f32,
    pub height: f32,
    pub strength: f32,
}

impl Beam {
    pub const STEADY: Self = Self { width: 1.0, height: 1.0, strength: 1.0 };
}

/// The state of the tube and of the control strip in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonitorState {
    pub beam: Beam,
    /// A monochrome tube has no mask, and its phosphor goes on glowing for a while.
    pub is_monochrome: bool,
    /// How far the brightness knob is turned, from 0 to 1.
    pub brightness: f32,
    pub lamp: Lamp,
    pub pressed: Option<CaseControl>,
    pub generation: u64,
    pub population: u128,
}

impl MonitorState {
    /// The brightness that gives the palette's true colours.
    pub const NORMAL_BRIGHTNESS: f32 = 0.75;

    /// A monitor that is on and untouched, with these numbers on its readout.
    pub fn showing(generation: u64, population: u128) -> Self {
        Self {
            beam: Beam::STEADY,
            is_monochrome: false,
            brightness: Self::NORMAL_BRIGHTNESS,
            lamp: Lamp::Running,
            pressed: None,
            generation,
            population,
        }
    }
}
