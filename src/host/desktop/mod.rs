//! What minifb leaves out: every mouse click, keys by the layout, full screen, the screen's size, dropped files, and
//! when to repaint.

mod icon;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(windows, target_os = "macos", test))]
mod notches;
#[cfg(windows)]
mod windows;
#[cfg(any(windows, test))]
mod windows_messages;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::path::PathBuf;

use anyhow::Result;
#[cfg(target_os = "macos")]
pub use macos::MacOs as ThisDesktop;
#[cfg(windows)]
pub use windows::Windows as ThisDesktop;
#[cfg(all(unix, not(target_os = "macos")))]
pub use x11::X11 as ThisDesktop;

use super::keyboard::{Modifiers, Raw};
use crate::app::{Gesture, Key};
use crate::geom::{Size, WindowPos};

#[cfg(not(target_os = "macos"))]
const USUAL_DPI: f32 = 96.0;

pub trait Desktop: Sized {
    fn connect() -> Result<Self>;

    /// The size of the main monitor, without the desktop's own bars if they are known.
    fn screen_size(&self) -> Option<Size>;

    /// How many times as dense the screen is as an ordinary one.
    fn density(&self) -> f32;

    /// minifb is about to open a window of this size.
    fn expect_window(&self, _size: Size) {}

    /// Starts listening to the window, and gives it an icon and a least size. From now on, a desktop that is about to
    /// end the program first [winds it up](super::ending::wind_up).
    fn adopt(&mut self, window: &minifb::Window) -> Result<()>;

    /// In pixels.
    fn window_size(&self, window: &minifb::Window) -> (usize, usize) {
        window.get_size()
    }

    /// Sends only what has changed since the last picture. False if the caller must present all of it.
    fn patch(&mut self, _size: Size, _pixels: &[u32], _is_lost: bool) -> bool {
        false
    }

    /// Whether the window is on the screen. Until then a window manager ignores requests about it.
    fn is_shown(&self) -> bool {
        true
    }

    fn set_full_screen(&mut self, fills: bool) -> Result<()>;

    /// All that has happened since the last call.
    fn poll(&mut self) -> Vec<DesktopEvent>;
}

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
    /// It now fills the screen, or no longer does.
    FullScreen(bool),
    Dropped(PathBuf),
    /// The window needs its picture again.
    Exposed,
}
