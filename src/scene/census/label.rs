//! Paints the label that names the object, or the row of the table, that the pointer is on.

use super::objects::colour_of;
use super::table::table_left;
use crate::analysis::{CensusEntry, ObjectKind};
use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::{LINE_HEIGHT, shortened, width_of};
use crate::vga::{Framebuffer, colour};

const HEIGHT: i32 = 2 * LINE_HEIGHT + 4;
/// The label has to fit to the left of the table.
const MOST_TEXT_WIDTH: i32 = 196;
/// The pixels from the pointer to a label that is above it, and to one that is below it.
const GAP_ABOVE_POINTER: i32 = 8;
const GAP_BELOW_POINTER: i32 = 10;
/// A label has to start further down than this, to be clear of the menu bar.
const TOP_MARGIN: i32 = 12;

pub fn paint_label(screen: &mut Framebuffer, entry: &CensusEntry, pointer: VgaPos, is_on_table: bool) {
    let object = &entry.objects[0];
    let name = shortened(entry.name_or_code(), MOST_TEXT_WIDTH);
    let description = match object.kind() {
        ObjectKind::StillLife => "still life".to_string(),
        ObjectKind::Oscillator => format!("period {}", object.period()),
        ObjectKind::Spaceship => "spaceship".to_string(),
    };

    let width = width_of(&name).max(width_of(&description)) + 5;
    let corner = top_left_corner(screen.area(), width, pointer, is_on_table);
    let area = VgaRect::new(corner.x.clamp(0, screen.area().width - width), corner.y, width, HEIGHT);
    screen.fill(area, colour::BLACK);
    screen.outline(area, colour_of(object.kind()));
    screen.text(VgaPos::new(area.x + 3, area.y + 2), &name, colour::WHITE);
    screen.text(VgaPos::new(area.x + 3, area.y + 2 + LINE_HEIGHT), &description, colour::GREY);
}

/// The label goes beside the table, or above the pointer, or below it if there is no room under the menu bar.
fn top_left_corner(screen: VgaRect, width: i32, pointer: VgaPos, is_on_table: bool) -> VgaPos {
    if is_on_table {
        return VgaPos::new(table_left(screen) - width - 2, pointer.y - HEIGHT / 2);
    }
    let y_above = pointer.y - GAP_ABOVE_POINTER - HEIGHT;
    let y = if y_above > TOP_MARGIN { y_above } else { pointer.y + GAP_BELOW_POINTER };
    VgaPos::new(pointer.x - width / 2, y)
}
