//! Supplies what minifb leaves out: every mouse click, shortcuts by the keyboard layout, full screen, the screen's
//! size, the icon, dropped files, and when to repaint.
//!
//! [`Desktop`] says what is needed. Each platform has one implementation, which is exported as `ThisDesktop`.

mod icon;
mod interface;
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

pub use interface::{Desktop, DesktopEvent};
#[cfg(target_os = "macos")]
pub use macos::MacOs as ThisDesktop;
#[cfg(windows)]
pub use windows::Windows as ThisDesktop;
#[cfg(all(unix, not(target_os = "macos")))]
pub use x11::X11 as ThisDesktop;
