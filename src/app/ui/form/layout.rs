//! Where each part of a form goes.

use super::{Form, Page, Part, Text, button, field, rule_diagrams};
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome::{PADDING, TITLE_HEIGHT};
use crate::scene::text::{LINE, wrapped};
use crate::vga::SCREEN;

const WIDTH: i32 = 304;
pub const INNER_WIDTH: i32 = WIDTH - 2 * PADDING;
const GAP: i32 = 3;
const BUTTON_GAP: i32 = 10;
const PREVIEW_WIDTH: i32 = 100;
const MOST_LINES: usize = 16;

pub struct Layout {
    pub frame: VgaRect,
    pub parts: Vec<(Part, VgaRect)>,
    pub preview: Option<VgaRect>,
    pub buttons: Vec<VgaRect>,
}

pub fn lines_of(text: &Text) -> Vec<String> {
    wrapped(&text.words, INNER_WIDTH, if text.lines == 0 { MOST_LINES } else { text.lines })
}

impl Layout {
    pub fn of(form: &Form) -> Self {
        let height_of = |part: Part| match part {
            Part::Field(_) => field::HEIGHT,
            Part::Page => form.page().map_or(0, Page::pixel_height),
            Part::RuleDiagrams => rule_diagrams::HEIGHT,
            Part::List(list) => form[list].pixel_height(),
            Part::Text(text) => form[text].lines.max(lines_of(&form[text]).len()) as i32 * LINE,
        };
        let body: i32 = form.parts.iter().map(|&part| height_of(part) + GAP).sum();
        let height = TITLE_HEIGHT + body + button::HEIGHT + 10;
        let frame =
            VgaRect::new((SCREEN.width - WIDTH) / 2 - 1, (SCREEN.height - height) / 2 - 1, WIDTH, height);

        let mut layout = Self { frame, parts: Vec::new(), preview: None, buttons: Vec::new() };
        let mut y = frame.y + TITLE_HEIGHT + 4;
        for &part in &form.parts {
            let mut area = VgaRect::new(frame.x + PADDING, y, INNER_WIDTH, height_of(part));
            if matches!(part, Part::List(list) if form[list].has_preview) {
                layout.preview =
                    Some(VgaRect { x: area.right() - PREVIEW_WIDTH, width: PREVIEW_WIDTH, ..area });
                area.width -= PREVIEW_WIDTH + 4;
            }
            layout.parts.push((part, area));
            y = area.bottom() + GAP;
        }
        let row = form.buttons.len() as i32 * (button::WIDTH + BUTTON_GAP);
        let mut x = frame.centre().x - (row - BUTTON_GAP) / 2;
        for _ in &form.buttons {
            layout.buttons.push(VgaRect::new(x, y, button::WIDTH, button::HEIGHT));
            x += button::WIDTH + BUTTON_GAP;
        }
        layout
    }

    pub fn part_at(&self, pixel: VgaPos) -> Option<(Part, VgaRect)> {
        self.parts.iter().copied().find(|(_, area)| area.contains(pixel))
    }
}
