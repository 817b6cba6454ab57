//! The words and the buttons along the bottom of the board, while a piece is being aimed.
//!
//! ```text
//! A block, at generation 22                  [Over] [Try nearby]
//! ```
//!
//! The bar lies over the cells and takes no room from them, so that the view stays still when it comes and goes.

use crate::app::Platform;
use crate::app::action::{Action, StateSummary, UiAction, WorldAction};
use crate::app::ui::screen_layout::free_area;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, capitalised, width_of, wrapped};
use crate::vga::{Framebuffer, colour};

const MOST_LINES: usize = 2;
pub const BAR_HEIGHT: i32 = MOST_LINES as i32 * LINE_HEIGHT + 2;
const BUTTON_HEIGHT: i32 = 12;
const MARGIN: i32 = 2;

struct BarButton {
    label: &'static str,
    area: VgaRect,
    action: Action,
}

/// Only a floating piece has buttons, and a touch screen has larger ones of its own. They come from right to left.
fn buttons(summary: &StateSummary) -> Vec<BarButton> {
    let mut buttons = Vec::new();
    if !summary.is_placing || summary.is_in_challenge || summary.platform == Platform::TouchScreen {
        return buttons;
    }
    let room = free_area(summary);
    let mut x = room.right();
    for (label, width, action) in [
        ("Try nearby", 58, Action::Ui(UiAction::TryNearby)),
        (summary.paste_mode.name(), 42, Action::World(WorldAction::NextPasteMode)),
    ] {
        x -= width + MARGIN;
        let area = VgaRect::new(x, room.bottom() - BUTTON_HEIGHT - MARGIN, width, BUTTON_HEIGHT);
        buttons.push(BarButton { label, area, action });
    }
    buttons
}

pub fn action_at(summary: &StateSummary, pixel: VgaPos) -> Option<Action> {
    buttons(summary).iter().find(|button| button.area.grown(1).contains(pixel)).map(|button| button.action)
}

pub fn paint(screen: &mut Framebuffer, summary: &StateSummary, words: &str) {
    let room = free_area(summary);
    let mut text_right = room.right();
    for BarButton { label, area, .. } in buttons(summary) {
        chrome::button(screen, area, label, false);
        text_right = area.x;
    }
    let lines = wrapped(&capitalised(words), text_right - 4 * MARGIN, MOST_LINES);
    let mut y = room.bottom() - MARGIN - lines.len() as i32 * LINE_HEIGHT;
    for line in lines {
        screen.fill(VgaRect::new(MARGIN, y - 1, width_of(&line) + 2 * MARGIN, LINE_HEIGHT + 1), colour::BLUE);
        screen.text(VgaPos::new(2 * MARGIN, y), &line, colour::WHITE);
        y += LINE_HEIGHT;
    }
}
