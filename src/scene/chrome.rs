//! The frames that dialogs and panels are drawn in.

use super::text::{shortened, width_of};
use crate::geom::{VgaPos, VgaRect};
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, colour};

pub const PADDING: i32 = 6;
pub const TITLE_HEIGHT: i32 = 12;

/// Draws a window with its shadow and title bar, and returns the room inside.
pub fn window(screen: &mut Framebuffer, frame: VgaRect, title: &str, title_colour: u8) -> VgaRect {
    plate(screen, frame);
    screen.fill(VgaRect::new(frame.x + 2, frame.y + 2, frame.width - 4, TITLE_HEIGHT - 1), title_colour);
    if WIDE.width_of(title) <= frame.width - 8 {
        let at = VgaPos::new(frame.centre().x - WIDE.width_of(title) / 2, frame.y + 4);
        screen.text_in(&WIDE, at, title, colour::WHITE);
    } else {
        centred(
            screen,
            VgaPos::new(frame.centre().x, frame.y + 3),
            &shortened(title, frame.width - 8),
            colour::WHITE,
        );
    }
    VgaRect { y: frame.y + TITLE_HEIGHT, height: frame.height - TITLE_HEIGHT, ..frame }.grown(-PADDING)
}

/// A raised area, with its shadow.
pub fn plate(screen: &mut Framebuffer, area: VgaRect) {
    screen.fill(VgaRect { x: area.x + 2, y: area.y + 2, ..area }, colour::BLACK);
    screen.fill(area, colour::GREY);
    screen.bevel(area, colour::WHITE, colour::DARK_GREY);
}

/// A sunken area.
pub fn well(screen: &mut Framebuffer, area: VgaRect, colour: u8) {
    screen.bevel(area.grown(1), colour::DARK_GREY, colour::WHITE);
    screen.fill(area, colour);
}

/// A patch of a state's colour, on the black that cells are seen against.
pub fn swatch(screen: &mut Framebuffer, area: VgaRect, entry: u8) {
    screen.fill(area, colour::BLACK);
    screen.fill(area.grown(-1), entry);
}

pub fn button(screen: &mut Framebuffer, area: VgaRect, label: &str, is_lit: bool) {
    let (face, ink) = if is_lit { (colour::GREEN, colour::WHITE) } else { (colour::GREY, colour::BLACK) };
    screen.fill(area, face);
    screen.bevel(area, colour::WHITE, colour::DARK_GREY);
    centred(screen, VgaPos::new(area.centre().x + 1, area.centre().y - 4), label, ink);
}

/// One line of text, given the middle of its top.
pub fn centred(screen: &mut Framebuffer, top: VgaPos, text: &str, colour: u8) {
    screen.text(VgaPos::new(top.x - width_of(text) / 2, top.y), text, colour);
}
