//! What the program and the monitor tell each other besides the picture.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Crt,
    Sharp,
}

impl Look {
    pub const ALL: [Self; 2] = [Self::Crt, Self::Sharp];

    pub fn name(self) -> &'static str {
        ["crt", "sharp"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aspect {
    #[default]
    FourByThree,
    SquarePixels,
}

/// Which monitor is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub look: Look,
    pub aspect: Aspect,
    pub bezel: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { look: Look::Crt, aspect: Aspect::FourByThree, bezel: true }
    }
}

/// Something on the case that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Power,
    Knob,
    FullScreen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lamp {
    Off,
    Running,
    Paused,
    Recording,
}

/// How far the beam sweeps and how strongly it shines, each as a fraction of normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    pub width: f32,
    pub height: f32,
    pub strength: f32,
}

impl Beam {
    pub const STEADY: Self = Self { width: 1.0, height: 1.0, strength: 1.0 };
}

/// The state of the tube and of everything on the chin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    pub beam: Beam,
    /// A monochrome tube has no mask, and its phosphor goes on glowing for a while.
    pub is_monochrome: bool,
    /// The brightness knob, from 0 to 1.
    pub knob: f32,
    pub lamp: Lamp,
    pub pressed: Option<Control>,
    pub generation: u64,
    pub population: u128,
}

impl Panel {
    /// Where the knob gives the palette's true colours.
    pub const NORMAL_KNOB: f32 = 0.75;

    /// A monitor that is on, with its knob untouched.
    pub fn showing(generation: u64, population: u128) -> Self {
        Self {
            beam: Beam::STEADY,
            is_monochrome: false,
            knob: Self::NORMAL_KNOB,
            lamp: Lamp::Running,
            pressed: None,
            generation,
            population,
        }
    }
}
