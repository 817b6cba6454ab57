//! What minifb leaves out: every mouse click, full screen, the screen's size, and when to repaint.

#[cfg(all(unix, not(target_os = "macos")))]
mod patches;
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod polled;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub use polled::Desktop;
#[cfg(all(unix, not(target_os = "macos")))]
pub use x11::Desktop;

use super::keyboard::Modifiers;
use crate::app::Gesture;
use crate::geom::WindowPos;

pub enum DesktopEvent {
    Mouse {
        gesture: Gesture,
        at: WindowPos,
        modifiers: Modifiers,
    },
    MouseGone,
    /// It now fills the screen, or no longer does. Only some desktops tell.
    #[allow(dead_code)]
    FullScreen(bool),
    /// The window needs its picture again.
    Exposed,
}
