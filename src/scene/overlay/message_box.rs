//! Lays out and paints a passing message.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, shortened, width_of, wrapped};
use crate::vga::{Framebuffer, colour};

const MOST_LINES: usize = 7;
/// The least pixels between a line of text and each side of the room.
const TEXT_MARGIN: i32 = 12;
/// The pixels that the frame adds to the text.
const FRAME_WIDTH: i32 = 13;
const FRAME_HEIGHT: i32 = 7;
/// A message moves to the top if the user is working within this many pixels above it.
const CLEARANCE: i32 = 16;
/// A message at the top starts this far down, below the menu bar.
const TOP_MARGIN: i32 = 14;
/// A message at the bottom ends this far above the bottom of its room, and at least the second distance
/// above the bottom of the screen.
const BOTTOM_MARGIN: i32 = 3;
const SCREEN_BOTTOM_MARGIN: i32 = 11;
/// A longer line would be hard to read.
const WIDEST_TEXT: i32 = 296;

pub struct MessageBox {
    pub area: VgaRect,
    body: MessageBody,
}

enum MessageBody {
    /// The lines are in a blue box. The first few may be a heading.
    Framed {
        lines: Vec<String>,
        heading_lines: usize,
    },
    Quiet(String),
}

impl MessageBox {
    /// A box near the bottom of `room`, or near its top if it has to keep clear of `busy_pixel`. If the text has
    /// several paragraphs, the first is a heading.
    pub fn new(text: &str, screen: VgaRect, room: VgaRect, busy_pixel: Option<VgaPos>) -> Self {
        let text_width = (room.width - 2 * TEXT_MARGIN).min(WIDEST_TEXT);
        let lines = wrapped(text, text_width, MOST_LINES);
        let heading_lines = match text.trim_end().split_once('\n') {
            Some((heading, _)) => wrapped(heading, text_width, MOST_LINES).len(),
            None => 0,
        };

        let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + FRAME_WIDTH;
        let height = lines.len() as i32 * LINE_HEIGHT + FRAME_HEIGHT;
        let usual_bottom = (room.bottom() - BOTTOM_MARGIN).min(screen.bottom() - SCREEN_BOTTOM_MARGIN);
        let usual_y = usual_bottom - height;
        let is_in_the_way = busy_pixel.is_some_and(|pixel| pixel.y > usual_y - CLEARANCE);
        let y = if is_in_the_way { room.y + TOP_MARGIN } else { usual_y };

        let area = VgaRect::new(room.centre().x - width / 2, y, width, height);
        Self { area, body: MessageBody::Framed { lines, heading_lines } }
    }

    /// One dim line in the corner, which does not spoil a screensaver. It joins as many of the text's lines as fit.
    pub fn quiet(text: &str, room: VgaRect) -> Self {
        let text_width = room.width - 8;
        let mut parts = text.trim_end().lines();
        let mut line = parts.next().unwrap_or_default().to_string();
        for part in parts {
            let longer_line = format!("{line} · {part}");
            if width_of(&longer_line) > text_width {
                break;
            }
            line = longer_line;
        }
        let line = shortened(&line, text_width);

        let area =
            VgaRect::new(room.x + 2, room.bottom() - LINE_HEIGHT - 3, width_of(&line) + 3, LINE_HEIGHT + 1);
        Self { area, body: MessageBody::Quiet(line) }
    }

    /// Indexed colours cannot be blended. So as `opacity` falls from 1 to 0, the message's pixels give way one by one
    /// to what is beneath.
    pub fn paint(&self, screen: &mut Framebuffer, opacity: f32) {
        if opacity >= 1.0 {
            self.paint_opaque(screen);
            return;
        }
        let beneath = screen.clone();
        self.paint_opaque(screen);
        for pixel in self.area.pixels() {
            if dither_threshold(pixel) >= opacity {
                screen.copy_from(&beneath, VgaRect::new(pixel.x, pixel.y, 1, 1));
            }
        }
    }

    fn paint_opaque(&self, screen: &mut Framebuffer) {
        let area = self.area;
        match &self.body {
            MessageBody::Quiet(line) => {
                screen.fill(area, colour::BLACK);
                screen.text(VgaPos::new(area.x + 2, area.y + 1), line, colour::GREY);
            }
            MessageBody::Framed { lines, heading_lines } => {
                screen.fill(area, colour::BLUE);
                screen.outline(area.grown(-1), colour::LIGHT_CYAN);
                for (row, line) in lines.iter().enumerate() {
                    let top_middle = VgaPos::new(area.centre().x + 1, area.y + 4 + row as i32 * LINE_HEIGHT);
                    let text_colour = if row < *heading_lines { colour::YELLOW } else { colour::WHITE };
                    chrome::centred_text(screen, top_middle, line, text_colour);
                }
            }
        }
    }
}

/// A number from 0 to 1 for each pixel. The formula is Jorge Jimenez's interleaved gradient noise, which is spread so
/// evenly that every opacity looks like fine sand.
fn dither_threshold(pixel: VgaPos) -> f32 {
    let gradient = 0.067_110_56 * pixel.x as f32 + 0.005_837_15 * pixel.y as f32;
    (52.982_918 * gradient.fract()).fract()
}
