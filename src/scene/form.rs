//! The one shape that every dialog has. From the top: a title, a text field, a list with a preview
//! beside it, some lines of text, and buttons. All but the first and last are optional.

use super::text::{LINE, columns_in, shortened, width_of, wrapped};
use crate::geom::{VgaPos, VgaRect};
use crate::vga::font::GLYPH;
use crate::vga::{Framebuffer, SCREEN, colour};

const WIDTH: i32 = 304;
const PADDING: i32 = 6;
const INNER_WIDTH: i32 = WIDTH - 2 * PADDING;
const TITLE_HEIGHT: i32 = 12;
const BUTTON_HEIGHT: i32 = 12;
const PREVIEW_WIDTH: i32 = 98;
const SCROLL_BAR_WIDTH: i32 = 6;

#[derive(Default)]
pub struct Form {
    pub title: String,
    pub is_alarm: bool,
    pub field: Option<Field>,
    pub list: Option<List>,
    pub has_preview: bool,
    pub text: String,
    /// Lines kept for `text`, so that the form keeps its size as that changes. If 0, it takes what it needs.
    pub text_lines: usize,
    /// The last one closes the dialog.
    pub buttons: Vec<&'static str>,
    /// The button that Enter presses.
    pub focus: usize,
}

pub struct Field {
    pub label: &'static str,
    pub text: Vec<char>,
    pub cursor: usize,
    /// Whether the text is an offer, which typing replaces.
    pub is_offer: bool,
}

#[derive(Default)]
pub struct List {
    pub rows: Vec<Row>,
    /// The number of rows on show, and the first of them.
    pub height: usize,
    pub first: usize,
    pub selected: Option<usize>,
    /// Whether it only scrolls, and has no selection.
    pub is_for_reading: bool,
    /// The column at which each row's detail starts.
    pub detail_column: usize,
}

#[derive(Default)]
pub struct Row {
    pub text: String,
    pub detail: String,
    pub is_heading: bool,
}

/// The part of a form that is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Row(usize),
    ScrollBar,
    Button(usize),
}

pub struct Placement {
    frame: VgaRect,
    field: VgaRect,
    list: VgaRect,
    pub preview: VgaRect,
    text: VgaPos,
    lines: Vec<String>,
    pub buttons: Vec<VgaRect>,
}

impl Form {
    pub fn placement(&self) -> Placement {
        let lines = wrapped(
            &self.text,
            columns_in(INNER_WIDTH),
            if self.text_lines == 0 { 16 } else { self.text_lines },
        );
        let heights = [
            if self.field.is_some() { GLYPH + 3 } else { 0 },
            self.list.as_ref().map_or(0, |list| list.height as i32 * LINE + 1),
            self.text_lines.max(lines.len()) as i32 * LINE,
            BUTTON_HEIGHT,
        ];
        let with_gap = |height: i32| if height > 0 { height + 3 } else { 0 };
        let height = TITLE_HEIGHT + 7 + heights.map(with_gap).iter().sum::<i32>();
        let frame =
            VgaRect::new((SCREEN.width - WIDTH) / 2 - 1, (SCREEN.height - height) / 2 - 1, WIDTH, height);
        let mut y = frame.y + TITLE_HEIGHT + 4;
        let [field, list, text, button_row] = heights.map(|height| {
            y += with_gap(height);
            VgaRect::new(frame.x + PADDING, y - with_gap(height), INNER_WIDTH, height)
        });
        let widths = self.buttons.iter().map(|label| width_of(label).max(40) + 12);
        let mut x = button_row.centre().x - (widths.clone().map(|width| width + 10).sum::<i32>() - 10) / 2;
        let buttons = widths.map(|width| {
            x += width + 10;
            VgaRect { x: x - width - 10, width, ..button_row }
        });
        let preview = VgaRect { x: list.right() - PREVIEW_WIDTH, width: PREVIEW_WIDTH, ..list };
        let list =
            VgaRect { width: list.width - if self.has_preview { PREVIEW_WIDTH + 4 } else { 0 }, ..list };
        Placement {
            frame,
            field,
            list,
            preview,
            text: VgaPos::new(text.x, text.y + 1),
            lines,
            buttons: buttons.collect(),
        }
    }

    pub fn part_at(&self, pixel: VgaPos) -> Option<Part> {
        let placement = self.placement();
        let area = placement.list;
        match self.list.as_ref().filter(|_| area.contains(pixel)) {
            Some(list) if list.rows.len() > list.height && pixel.x >= area.right() - SCROLL_BAR_WIDTH => {
                Some(Part::ScrollBar)
            }
            Some(list) => {
                let row = list.first + (((pixel.y - area.y) / LINE) as usize).min(list.height - 1);
                (row < list.rows.len()).then_some(Part::Row(row))
            }
            None => {
                placement.buttons.iter().position(|button| button.grown(2).contains(pixel)).map(Part::Button)
            }
        }
    }

    /// Scrolls the list so that the middle of its thumb is as near to `y` as it goes.
    pub fn drag_thumb_to(&mut self, y: i32) {
        let bar = self.placement().list;
        if let Some(list) = self.list.as_mut().filter(|list| list.rows.len() > list.height) {
            let thumb = list.thumb_height(bar);
            let travel = (bar.height - thumb).max(1);
            let along = (y - bar.y - thumb / 2).clamp(0, travel);
            list.first = (along as usize * (list.rows.len() - list.height)).div_ceil(travel as usize);
        }
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let placement = self.placement();
        window(screen, placement.frame, &self.title, if self.is_alarm { colour::RED } else { colour::BLUE });
        if let Some(field) = &self.field {
            field.paint(screen, placement.field);
        }
        if let Some(list) = &self.list {
            list.paint(screen, placement.list);
        }
        if self.has_preview {
            well(screen, placement.preview, colour::BLACK);
        }
        for (row, line) in (0..).zip(&placement.lines) {
            screen.text(VgaPos::new(placement.text.x, placement.text.y + row * LINE), line, colour::BLACK);
        }
        for (index, (label, &button)) in self.buttons.iter().zip(&placement.buttons).enumerate() {
            let (face, ink) = if index == self.focus {
                (colour::GREEN, colour::WHITE)
            } else {
                (colour::GREY, colour::BLACK)
            };
            screen.fill(VgaRect { x: button.x + 1, y: button.y + 1, ..button }, colour::BLACK);
            screen.fill(button, face);
            screen.bevel(button, colour::WHITE, colour::DARK_GREY);
            screen.text(VgaPos::new(button.centre().x - width_of(label) / 2, button.y + 2), label, ink);
        }
    }
}

impl Field {
    fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        let x = screen.text(VgaPos::new(area.x, area.y + 2), self.label, colour::BLACK).x + 4;
        let area = VgaRect { x, width: area.right() - x, ..area };
        well(screen, area, colour::BLUE);
        let columns = columns_in(area.width - 4);
        let first = (self.cursor + 1).saturating_sub(columns);
        let shown: String = self.text.iter().skip(first).take(columns).collect();
        if self.is_offer {
            screen.fill(VgaRect::new(x + 1, area.y + 1, width_of(&shown) + 1, LINE), colour::CYAN);
        }
        screen.text(VgaPos::new(x + 2, area.y + 2), &shown, colour::WHITE);
        screen.fill(
            VgaRect::new(x + 2 + (self.cursor - first) as i32 * GLYPH, area.bottom() - 2, GLYPH - 1, 2),
            colour::YELLOW,
        );
    }
}

impl List {
    fn thumb_height(&self, bar: VgaRect) -> i32 {
        (bar.height * self.height as i32 / self.rows.len() as i32).max(6)
    }

    fn paint(&self, screen: &mut Framebuffer, mut area: VgaRect) {
        well(screen, area, colour::BLUE);
        if self.rows.len() > self.height {
            area.width -= SCROLL_BAR_WIDTH;
            let bar = VgaRect { x: area.right(), width: SCROLL_BAR_WIDTH, ..area };
            let height = self.thumb_height(bar);
            let y = bar.y
                + ((bar.height - height) as usize * self.first / (self.rows.len() - self.height)) as i32;
            screen.fill(bar, colour::DARK_GREY);
            screen.fill(VgaRect { y, height, ..bar }.grown(-1), colour::WHITE);
        }
        let columns = columns_in(area.width - 2);
        for (index, row) in self.rows.iter().enumerate().skip(self.first).take(self.height) {
            let y = area.y + 1 + (index - self.first) as i32 * LINE;
            let (ink, detail_ink) = match row.is_heading {
                true => (colour::YELLOW, colour::YELLOW),
                _ if self.selected == Some(index) => {
                    screen.fill(VgaRect { y: y - 1, height: LINE, ..area }, colour::LIGHT_CYAN);
                    (colour::BLACK, colour::BLUE)
                }
                _ => (colour::WHITE, colour::LIGHT_CYAN),
            };
            screen.text(VgaPos::new(area.x + 2, y), &shortened(&row.text, columns), ink);
            let detail = shortened(&row.detail, columns.saturating_sub(self.detail_column));
            screen.text(VgaPos::new(area.x + 2 + self.detail_column as i32 * GLYPH, y), &detail, detail_ink);
        }
    }
}

/// Draws a window with its shadow and title bar, and returns the room inside.
pub fn window(screen: &mut Framebuffer, frame: VgaRect, title: &str, title_colour: u8) -> VgaRect {
    screen.fill(VgaRect { x: frame.x + 3, y: frame.y + 3, ..frame }, colour::BLACK);
    screen.fill(frame, colour::GREY);
    screen.bevel(frame, colour::WHITE, colour::DARK_GREY);
    screen.fill(VgaRect::new(frame.x + 2, frame.y + 2, frame.width - 4, TITLE_HEIGHT - 1), title_colour);
    let title = shortened(title, columns_in(frame.width - 8));
    screen.text(VgaPos::new(frame.centre().x - width_of(&title) / 2, frame.y + 4), &title, colour::WHITE);
    VgaRect { y: frame.y + TITLE_HEIGHT, height: frame.height - TITLE_HEIGHT, ..frame }.grown(-PADDING)
}

/// A sunken area.
fn well(screen: &mut Framebuffer, area: VgaRect, colour: u8) {
    screen.bevel(area.grown(1), colour::DARK_GREY, colour::WHITE);
    screen.fill(area, colour);
}
