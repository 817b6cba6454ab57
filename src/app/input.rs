//! The keys and the mouse, as every front end reports them.

use crate::geom::{VgaPos, WindowPos};
use crate::monitor_state::CaseControl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Whatever the keyboard layout typed.
    Char(char),
    /// A lower-case letter or a space with Ctrl, or Cmd on macOS.
    Ctrl(char),
    CtrlShift(char),
    Function(u8),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// One thing that the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Move,
    Press(MouseButton),
    Release(MouseButton),
    /// One notch, away from the user or towards.
    Wheel {
        up: bool,
    },
    /// One notch of a touchpad's sideways scrolling.
    Sideways {
        right: bool,
    },
}

/// Where the mouse is, and which modifier keys are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    pub window: WindowPos,
    /// This is off the screen when the mouse is not over the picture.
    pub vga: VgaPos,
    /// The knob or button of the case that the mouse is over.
    pub control: Option<CaseControl>,
    pub shift: bool,
    pub ctrl: bool,
    /// Whether it is a finger, for which the menu bar is too small.
    pub is_finger: bool,
}
