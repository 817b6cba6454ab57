//! The frames that dialogs and panels are drawn in.

use super::text::{columns_in, shortened, width_of};
use crate::geom::{VgaPos, VgaRect};
use crate::vga::{Framebuffer, colour};

pub const PADDING: i32 = 6;
pub const TITLE_HEIGHT: i32 = 12;

/// Draws a window with its shadow and title bar, and returns the room inside.
pub fn window(screen: &mut Framebuffer, frame: VgaRect, title: &str, title_colour: u8) -> VgaRect {
    screen.fill(VgaRect { x: frame.x + 3, y: frame.y + 3, ..frame }, colour::BLACK);
    screen.fill(frame, colour::GREY);
    screen.bevel(frame, colour::WHITE, colour::DARK_GREY);
    screen.fill(VgaRect::new(frame.x + 2, frame.y + 2, frame.width - 4, TITLE_HEIGHT - 1), title_colour);
    let title = shortened(title, columns_in(frame.width - 8));
    screen.text(VgaPos::new(frame.centre().x - width_of(&title) / 2, frame.y + 4), &title, colour::WHITE);
    VgaRect { y: frame.y + TITLE_HEIGHT, height: frame.height - TITLE_HEIGHT, ..frame }.grown(-PADDING)
}

/// A sunken area.
pub fn well(screen: &mut Framebuffer, area: VgaRect, colour: u8) {
    screen.bevel(area.grown(1), colour::DARK_GREY, colour::WHITE);
    screen.fill(area, colour);
}
