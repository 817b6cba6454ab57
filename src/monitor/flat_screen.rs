//! Draws the `window` mode, in which each pixel of the framebuffer is one of the window, with no tube between them.

use super::light::encode;
use super::phosphor::palette_as_light;
use crate::geom::Size;
use crate::monitor_state::{MonitorLook, MonitorState};
use crate::vga::{Framebuffer, look_up};

pub fn draw(screen: &Framebuffer, state: &MonitorState, window: Size, pixels: &mut [u32]) {
    let palette = palette_as_light(screen, state, MonitorLook::Sharp)
        .map(|[red, green, blue, _]| encode([red, green, blue]));
    // The two differ for a moment while the window is resized, and in a window that is too small for any mode.
    look_up(&screen.bytes_at_size(window), &palette, pixels);
}
