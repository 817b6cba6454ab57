//! What minifb leaves out: every mouse click, keys by the layout, full screen, the screen's size, dropped files, and
//! when to repaint. Each platform has a `Desktop` with the same methods.

mod icon;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(windows, test))]
mod messages;
#[cfg(any(windows, target_os = "macos", test))]
mod notches;
#[cfg(all(unix, not(target_os = "macos")))]
mod patches;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;
#[cfg(all(unix, not(target_os = "macos")))]
mod xdnd;

use std::path::PathBuf;

#[cfg(target_os = "macos")]
pub use macos::Desktop;
#[cfg(windows)]
pub use windows::Desktop;
#[cfg(all(unix, not(target_os = "macos")))]
pub use x11::Desktop;

use super::keyboard::{Modifiers, Raw};
use crate::app::{Gesture, Key};
use crate::geom::WindowPos;

#[cfg(not(target_os = "macos"))]
const USUAL_DPI: f32 = 96.0;

#[allow(dead_code, reason = "no one desktop tells all of these")]
pub enum DesktopEvent {
    Mouse {
        gesture: Gesture,
        at: WindowPos,
        modifiers: Modifiers,
    },
    MouseGone,
    /// Where minifb's own account of the keys will not do.
    Key(Raw),
    Shortcut {
        key: Key,
        repeats: u32,
    },
    FocusLost,
    /// The desktop wants the program to end.
    Close,
    /// It now fills the screen, or no longer does.
    FullScreen(bool),
    Dropped(PathBuf),
    /// The window needs its picture again.
    Exposed,
}
