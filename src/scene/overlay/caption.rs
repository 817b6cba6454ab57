//! Paints the demo's words on a backing, so that cells cannot be mistaken for parts of the letters.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, width_of, wrapped};
use crate::vga::{Framebuffer, colour};

const MOST_LINES: usize = 2;
/// The pixels between the backing and the edge of the screen.
const MARGIN: i32 = 4;
const SIDE_PADDING: i32 = 5;
const TOP_PADDING: i32 = 3;

#[derive(Clone, Copy)]
pub enum CaptionPlace {
    Top,
    Bottom,
}

/// An empty text paints nothing.
pub fn paint_caption(screen: &mut Framebuffer, text: &str, place: CaptionPlace) {
    let room = screen.area().grown(-MARGIN);
    let lines = wrapped(text, room.width - 2 * SIDE_PADDING, MOST_LINES);
    let Some(text_width) = lines.iter().map(|line| width_of(line)).max() else { return };
    let width = text_width + 2 * SIDE_PADDING;
    let height = lines.len() as i32 * LINE_HEIGHT + 2 * TOP_PADDING;
    let y = match place {
        CaptionPlace::Top => room.y,
        CaptionPlace::Bottom => room.bottom() - height,
    };
    let backing = VgaRect::new(room.centre().x - width / 2, y, width, height);
    screen.fill(backing, colour::BLACK);
    screen.outline(backing, colour::DARK_GREY);

    let mut top_middle = VgaPos::new(backing.centre().x, y + TOP_PADDING);
    for line in lines {
        chrome::centred_text(screen, top_middle, &line, colour::WHITE);
        top_middle.y += LINE_HEIGHT;
    }
}
