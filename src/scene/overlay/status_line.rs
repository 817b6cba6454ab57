//! Paints the two rows of status at the foot of the screen.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, shortened, width_of};
use crate::vga::{Framebuffer, colour};

pub const STATUS_HEIGHT: i32 = 2 * LINE_HEIGHT + 2;
const SIDE_MARGIN: i32 = 3;
/// The least pixels between the left part of a row and the right part.
const GAP: i32 = 5;
const SWATCH_SIDE: i32 = LINE_HEIGHT;

/// Each row has a left and a right part. If `pen_entry` is given, a swatch of it follows the first left part.
pub fn paint_status(screen: &mut Framebuffer, rows: [[String; 2]; 2], pen_entry: Option<u8>) {
    let [upper_row, lower_row] = &rows;
    let area = VgaRect { y: screen.area().bottom() - STATUS_HEIGHT, height: STATUS_HEIGHT, ..screen.area() };
    screen.fill(area, colour::GREY);
    paint_row(screen, area.y + 1, upper_row, colour::BLUE, pen_entry);
    paint_row(screen, area.y + 1 + LINE_HEIGHT, lower_row, colour::RED, None);
}

/// The left part is shortened if it has to be, and the right part never is.
fn paint_row(
    screen: &mut Framebuffer,
    y: i32,
    parts: &[String; 2],
    right_colour: u8,
    swatch_entry: Option<u8>,
) {
    let [left_part, right_part] = parts;
    let right_x = screen.area().width - SIDE_MARGIN - width_of(right_part);
    let mut left_room = right_x - GAP - SIDE_MARGIN;
    if swatch_entry.is_some() {
        left_room -= SWATCH_SIDE;
    }

    let end = screen.text(VgaPos::new(SIDE_MARGIN, y), &shortened(left_part, left_room), colour::BLACK);
    if let Some(entry) = swatch_entry {
        chrome::swatch(screen, VgaRect::new(end.x + 2, y, SWATCH_SIDE, SWATCH_SIDE), entry);
    }
    screen.text(VgaPos::new(right_x, y), right_part, right_colour);
}
