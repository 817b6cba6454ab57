//! Paints the dialog that shows how far a run to a distant generation has got.

use std::ops::Range;

use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::width_of;
use crate::vga::{Framebuffer, colour};

const WIDTH: i32 = 272;
const HEIGHT: i32 = 50;
const BAR_HEIGHT: i32 = 12;

/// The run goes from the start of `generations` to their end, and has got to `reached`.
pub fn paint_progress(screen: &mut Framebuffer, generations: Range<u64>, reached: u64, cancel_hint: &str) {
    let centre = screen.area().centre();
    let frame = VgaRect::new(centre.x - WIDTH / 2, centre.y - HEIGHT / 2, WIDTH, HEIGHT);
    let body = chrome::dialog_frame(screen, frame, &format!("Going to {}", generations.end), colour::BLUE);

    let total = (generations.end - generations.start).max(1);
    let share_done = (reached - generations.start) as f64 / total as f64;
    let bar = VgaRect { height: BAR_HEIGHT, ..body };
    let done = VgaRect { width: (f64::from(bar.width) * share_done) as i32, ..bar };
    screen.fill(bar, colour::DARK_GREY);
    screen.fill(done, colour::LIGHT_GREEN);
    screen.bevel(bar, colour::BLACK, colour::WHITE);

    let text_y = bar.bottom() + 5;
    screen.text(VgaPos::new(body.x, text_y), &reached.to_string(), colour::BLACK);
    screen.text(VgaPos::new(body.right() - width_of(cancel_hint), text_y), cancel_hint, colour::BLUE);
}
