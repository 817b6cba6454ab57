//! Words that lie over the cells: messages, the status line and the progress bar.

use std::ops::Range;

use super::palette::MESSAGE;
use super::text::{LINE, columns_in, shortened, width_of, wrapped};
use crate::geom::{VgaPos, VgaRect};
use crate::vga::{Framebuffer, SCREEN, colour};

const CANCEL: &str = "Esc cancels";
const STATUS_HEIGHT: i32 = 2 * LINE + 3;

/// A box near the bottom of the screen, or near the top to keep clear of `busy_pixel`. It fades through
/// the palette as `level` falls from 1 to 0.
pub fn message(screen: &mut Framebuffer, text: &str, level: f32, busy_pixel: Option<VgaPos>) {
    for (index, source) in
        MESSAGE.into_iter().zip([colour::WHITE, colour::YELLOW, colour::LIGHT_CYAN, colour::BLUE])
    {
        screen.dac.write(index, screen.dac.read(source));
        screen.dac.dim(index, level);
    }
    let [ink, emphasis, border, paper] = MESSAGE;
    let lines = wrapped(text, 37, 6);
    let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 14;
    let height = lines.len() as i32 * LINE + 9;
    let low = SCREEN.height - STATUS_HEIGHT - 4 - height;
    let y = if busy_pixel.is_some_and(|pixel| pixel.y > low - 16) { 6 } else { low };
    let panel = VgaRect::new((SCREEN.width - width) / 2, y, width, height);
    screen.fill(panel, paper);
    screen.outline(panel.grown(-1), border);
    let heading =
        if text.contains('\n') { wrapped(text.lines().next().unwrap_or(""), 37, 6).len() } else { 0 };
    for (row, line) in lines.iter().enumerate() {
        let at = VgaPos::new((SCREEN.width - width_of(line)) / 2, panel.y + 5 + row as i32 * LINE);
        screen.text(at, line, if row < heading { emphasis } else { ink });
    }
}

/// Two lines, each with a left and a right part. The right part is never cut.
pub fn status(screen: &mut Framebuffer, lines: [[String; 2]; 2]) {
    let bar = VgaRect::new(0, SCREEN.height - STATUS_HEIGHT, SCREEN.width, STATUS_HEIGHT);
    screen.fill(bar, colour::GREY);
    for (row, [left, right]) in (0..).zip(lines) {
        let (y, right_x) = (bar.y + 2 + row * LINE, bar.width - 3 - width_of(&right));
        screen.text(VgaPos::new(3, y), &shortened(&left, columns_in(right_x - 8)), colour::BLACK);
        screen.text(VgaPos::new(right_x, y), &right, [colour::BLUE, colour::RED][row as usize]);
    }
}

pub fn progress(screen: &mut Framebuffer, Range { start: from, end: target }: Range<u64>, reached: u64) {
    let fraction = (reached - from) as f64 / (target - from).max(1) as f64;
    let body = super::chrome::window(
        screen,
        VgaRect::new(24, 72, 272, 50),
        &format!("Going to {target}"),
        colour::BLUE,
    );
    let bar = VgaRect { height: 12, ..body };
    screen.fill(bar, colour::DARK_GREY);
    screen.fill(VgaRect { width: (f64::from(bar.width) * fraction) as i32, ..bar }, colour::LIGHT_GREEN);
    screen.bevel(bar, colour::BLACK, colour::WHITE);
    screen.text(VgaPos::new(body.x, bar.bottom() + 5), &reached.to_string(), colour::BLACK);
    screen.text(VgaPos::new(body.right() - width_of(CANCEL), bar.bottom() + 5), CANCEL, colour::BLUE);
}
