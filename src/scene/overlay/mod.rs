//! Words that lie over the cells: messages, the status line and the progress bar.

use std::ops::Range;

use super::chrome;
use super::text::{LINE, shortened, width_of, wrapped};
use crate::geom::{VgaPos, VgaRect};
use crate::vga::{Framebuffer, SCREEN, colour};

const CANCEL: &str = "Esc cancels";
const STATUS_HEIGHT: i32 = 2 * LINE + 2;
pub const STATUS: VgaRect = VgaRect::new(0, SCREEN.height - STATUS_HEIGHT, SCREEN.width, STATUS_HEIGHT);
const MOST_LINES: usize = 7;

/// A passing message, laid out.
pub struct MessageBox {
    pub area: VgaRect,
    lines: Vec<String>,
    heading_lines: usize,
    is_quiet: bool,
}

impl MessageBox {
    /// Near the bottom of `room`, or near its top to keep clear of `busy_pixel`.
    pub fn new(text: &str, room: VgaRect, busy_pixel: Option<VgaPos>) -> Self {
        let lines_of = |text| wrapped(text, room.width - 24, MOST_LINES);
        let lines = lines_of(text);
        let heading_lines =
            text.trim_end().split_once('\n').map_or(0, |(heading, _)| lines_of(heading).len());
        let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 13;
        let height = lines.len() as i32 * LINE + 7;
        let low = room.bottom().min(SCREEN.height - 8) - 3 - height;
        let y = if busy_pixel.is_some_and(|pixel| pixel.y > low - 16) { room.y + 14 } else { low };
        Self {
            area: VgaRect::new(room.centre().x - width / 2, y, width, height),
            lines,
            heading_lines,
            is_quiet: false,
        }
    }

    /// One dim line in the corner, which a screensaver can bear. It has as many of the text's lines as fit.
    pub fn quiet(text: &str, room: VgaRect) -> Self {
        let (parts, width) = (text.trim_end().lines().collect::<Vec<_>>(), room.width - 8);
        let fitting = (2..=parts.len()).rfind(|&count| width_of(&parts[..count].join(" · ")) <= width);
        let line = shortened(&parts[..fitting.unwrap_or(1).min(parts.len())].join(" · "), width);
        let area = VgaRect::new(room.x + 2, room.bottom() - LINE - 3, width_of(&line) + 3, LINE + 1);
        Self { area, lines: vec![line], heading_lines: 0, is_quiet: true }
    }

    /// As `solidity` falls from 1 to 0, its pixels give way one by one to what is beneath.
    pub fn paint(&self, screen: &mut Framebuffer, solidity: f32) {
        let beneath = (solidity < 1.0).then(|| screen.clone());
        if self.is_quiet {
            screen.fill(self.area, colour::BLACK);
            screen.text(VgaPos::new(self.area.x + 2, self.area.y + 1), &self.lines[0], colour::GREY);
        } else {
            self.paint_box(screen);
        }
        let Some(beneath) = beneath else { return };
        for pixel in self.area.pixels().filter(|&pixel| grain(pixel) >= solidity) {
            screen.put(pixel, beneath.get(pixel).unwrap_or(colour::BLACK));
        }
    }

    fn paint_box(&self, screen: &mut Framebuffer) {
        screen.fill(self.area, colour::BLUE);
        screen.outline(self.area.grown(-1), colour::LIGHT_CYAN);
        for (row, line) in self.lines.iter().enumerate() {
            let top = VgaPos::new(self.area.centre().x + 1, self.area.y + 4 + row as i32 * LINE);
            chrome::centred(
                screen,
                top,
                line,
                if row < self.heading_lines { colour::YELLOW } else { colour::WHITE },
            );
        }
    }
}

pub fn quiet_line(screen: &mut Framebuffer, text: &str) {
    if !text.is_empty() {
        MessageBox::quiet(text, SCREEN).paint(screen, 1.0);
    }
}

/// From 0 to 1, and spread so evenly over the screen that every level looks like fine sand.
fn grain(pixel: VgaPos) -> f32 {
    (52.982_918 * (0.067_110_56 * pixel.x as f32 + 0.005_837_15 * pixel.y as f32).fract()).fract()
}

/// Two lines, each with a left and a right part. The right part is never cut. The first line may end in
/// a swatch of the pen's colour.
pub fn status(screen: &mut Framebuffer, lines: [[String; 2]; 2], pen: Option<u8>) {
    screen.fill(STATUS, colour::GREY);
    for (row, [left, right]) in (0..).zip(lines) {
        let (y, right_x) = (STATUS.y + 1 + row * LINE, STATUS.width - 3 - width_of(&right));
        let pen = pen.filter(|_| row == 0);
        let room = right_x - 8 - pen.map_or(0, |_| LINE);
        let end = screen.text(VgaPos::new(3, y), &shortened(&left, room), colour::BLACK);
        pen.into_iter().for_each(|pen| chrome::swatch(screen, VgaRect::new(end.x + 2, y, LINE, LINE), pen));
        screen.text(VgaPos::new(right_x, y), &right, [colour::BLUE, colour::RED][row as usize]);
    }
}

pub fn progress(screen: &mut Framebuffer, Range { start: from, end: target }: Range<u64>, reached: u64) {
    let fraction = (reached - from) as f64 / (target - from).max(1) as f64;
    let body =
        chrome::window(screen, VgaRect::new(24, 72, 272, 50), &format!("Going to {target}"), colour::BLUE);
    let bar = VgaRect { height: 12, ..body };
    screen.fill(bar, colour::DARK_GREY);
    screen.fill(VgaRect { width: (f64::from(bar.width) * fraction) as i32, ..bar }, colour::LIGHT_GREEN);
    screen.bevel(bar, colour::BLACK, colour::WHITE);
    screen.text(VgaPos::new(body.x, bar.bottom() + 5), &reached.to_string(), colour::BLACK);
    screen.text(VgaPos::new(body.right() - width_of(CANCEL), bar.bottom() + 5), CANCEL, colour::BLUE);
}
