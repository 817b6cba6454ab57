//! What the window asks of the desktop, and what the desktop reports back.

use std::path::PathBuf;

use anyhow::Result;

use crate::app::{Gesture, Key};
use crate::geom::{Size, WindowPos};
use crate::host::keyboard::{KeyInput, Modifiers};

/// The dots per inch at which X11 and Windows draw things at their ordinary size.
#[cfg(not(target_os = "macos"))]
pub const STANDARD_DPI: f32 = 96.0;

/// One platform's window system. The caller connects, opens a minifb window, attaches the desktop to that window, and
/// then polls.
pub trait Desktop: Sized {
    fn connect() -> Result<Self>;

    /// Returns the size of the main screen, less the desktop's own bars where those are known.
    fn screen_size(&self) -> Option<Size>;

    /// Returns how many times as large as usual the desktop draws things, such as 2 on a high-resolution screen.
    fn scale_factor(&self) -> f32;

    /// The caller says with this that minifb is about to open a window of the given size.
    fn before_window_opens(&self, _size: Size) {}

    /// Starts listening to the window, and gives it an icon and a minimum size. After this call, a desktop that is
    /// about to end the program, as at a logout, first lets it make its last saves.
    fn attach(&mut self, window: &minifb::Window) -> Result<()>;

    /// Returns the width and the height in pixels.
    fn window_size(&self, window: &minifb::Window) -> (usize, usize) {
        window.get_size()
    }

    /// Shows a picture by sending only what differs from the last one. If that cannot be done, as after the window
    /// has been exposed, this returns false, and the caller must show the whole picture through minifb.
    fn show_changes(&mut self, _size: Size, _pixels: &[u32], _was_exposed: bool) -> bool {
        false
    }

    /// Whether the window has appeared. Until it has, a window manager ignores requests about it.
    fn is_shown(&self) -> bool {
        true
    }

    /// Asks to enter or to leave full screen. A [`DesktopEvent::FullScreen`] follows when that has happened.
    fn set_full_screen(&mut self, is_full_screen: bool) -> Result<()>;

    /// Runs one turn of the window's loop. macOS has to do that inside an autorelease pool.
    fn run_turn(turn: impl FnOnce()) {
        turn()
    }

    /// Returns all that has happened since the last call.
    fn poll(&mut self) -> Vec<DesktopEvent>;
}

#[allow(dead_code, reason = "no single desktop reports all of these")]
pub enum DesktopEvent {
    Mouse {
        gesture: Gesture,
        at: WindowPos,
        modifiers: Modifiers,
    },
    /// The mouse has left the window, or something else has taken it in the middle of a drag.
    MouseGone,
    /// Windows reports all keys this way, because there minifb ignores the keyboard layout.
    Key(KeyInput),
    /// macOS reports shortcuts this way, for the same reason.
    Shortcut {
        key: Key,
        repeats: u32,
    },
    FocusLost,
    /// The window has entered full screen, or has left it.
    FullScreen(bool),
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The window has lost its picture, and needs all of it again.
    Exposed,
}
