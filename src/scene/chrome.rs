//! The frames, boxes and buttons that dialogs and menus are made of.

use super::text::{shortened, width_of};
use crate::geom::{VgaPos, VgaRect};
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, colour};

/// The pixels between a dialog's frame and what it holds.
pub const PADDING: i32 = 6;
pub const TITLE_HEIGHT: i32 = 12;
const SHADOW_OFFSET: i32 = 2;

/// Paints the frame of a dialog, with its shadow and its title bar, and returns the room inside.
pub fn dialog_frame(screen: &mut Framebuffer, frame: VgaRect, title: &str, title_bar_colour: u8) -> VgaRect {
    raised_box(screen, frame);
    let title_bar = VgaRect::new(frame.x + 2, frame.y + 2, frame.width - 4, TITLE_HEIGHT - 1);
    screen.fill(title_bar, title_bar_colour);

    // A title that is too long for the wide font gets the narrow one.
    let title_room = title_bar.width - 4;
    let middle = frame.centre().x;
    let wide_width = WIDE.width_of(title);
    if wide_width <= title_room {
        screen.text_in(&WIDE, VgaPos::new(middle - wide_width / 2, title_bar.y + 2), title, colour::WHITE);
    } else {
        centred_text(
            screen,
            VgaPos::new(middle, title_bar.y + 1),
            &shortened(title, title_room),
            colour::WHITE,
        );
    }

    let below_title = VgaRect { y: frame.y + TITLE_HEIGHT, height: frame.height - TITLE_HEIGHT, ..frame };
    below_title.grown(-PADDING)
}

/// Paints a raised grey box, with its shadow.
pub fn raised_box(screen: &mut Framebuffer, area: VgaRect) {
    screen.fill(VgaRect { x: area.x + SHADOW_OFFSET, y: area.y + SHADOW_OFFSET, ..area }, colour::BLACK);
    screen.fill(area, colour::GREY);
    screen.bevel(area, colour::WHITE, colour::DARK_GREY);
}

/// Paints a sunken box. Its edge is outside `area`.
pub fn sunken_box(screen: &mut Framebuffer, area: VgaRect, fill_colour: u8) {
    screen.bevel(area.grown(1), colour::DARK_GREY, colour::WHITE);
    screen.fill(area, fill_colour);
}

/// Paints a patch of a state's colour, on the black that cells are seen against.
pub fn swatch(screen: &mut Framebuffer, area: VgaRect, entry: u8) {
    screen.fill(area, colour::BLACK);
    screen.fill(area.grown(-1), entry);
}

pub fn button(screen: &mut Framebuffer, area: VgaRect, label: &str, is_lit: bool) {
    let face_colour = if is_lit { colour::GREEN } else { colour::GREY };
    let label_colour = if is_lit { colour::WHITE } else { colour::BLACK };
    screen.fill(area, face_colour);
    screen.bevel(area, colour::WHITE, colour::DARK_GREY);
    centred_text(screen, VgaPos::new(area.centre().x + 1, area.centre().y - 4), label, label_colour);
}

/// Paints one line of centred text.
pub fn centred_text(screen: &mut Framebuffer, top_middle: VgaPos, text: &str, text_colour: u8) {
    screen.text(VgaPos::new(top_middle.x - width_of(text) / 2, top_middle.y), text, text_colour);
}
