//! Rows to choose from.

use crate::app::event::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE, shortened};
use crate::vga::{Framebuffer, colour};

const SCROLL_BAR_WIDTH: i32 = 6;
const SWATCH_WIDTH: i32 = 16;

pub struct Row {
    text: String,
    detail: String,
    is_heading: bool,
    /// The entry of the DAC for a patch of colour before the text.
    swatch: Option<u8>,
}

impl Row {
    pub fn item(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), is_heading: false, swatch: None }
    }

    pub fn with_swatch(self, entry: u8) -> Self {
        Self { swatch: Some(entry), ..self }
    }

    pub fn heading(text: &str) -> Self {
        Self { is_heading: true, ..Self::item(text, "") }
    }
}

#[derive(Default)]
pub struct List {
    rows: Vec<Row>,
    /// The number of rows on show, and the first of them.
    height: usize,
    first: usize,
    selected: Option<usize>,
    /// How far in each row's detail starts.
    detail_x: i32,
    is_taken_at_once: bool,
    pub(super) has_preview: bool,
}

impl List {
    pub fn new(height: usize) -> Self {
        Self { height, ..Self::default() }
    }

    pub fn with_details_at(self, detail_x: i32) -> Self {
        Self { detail_x, ..self }
    }

    /// One click takes a row, where it would usually only select it.
    pub fn taken_at_once(self) -> Self {
        Self { is_taken_at_once: true, ..self }
    }

    pub fn with_preview(self) -> Self {
        Self { has_preview: true, ..self }
    }

    pub fn set_rows(&mut self, rows: impl IntoIterator<Item = Row>, selected: Option<usize>) {
        (self.rows, self.first) = (rows.into_iter().collect(), 0);
        self.select(selected);
    }

    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// Scrolls the row into view, with the row above for context.
    pub fn select(&mut self, row: Option<usize>) {
        self.selected = row;
        if let Some(row) = row {
            self.first = self.first.clamp((row + 1).saturating_sub(self.height), row.saturating_sub(1));
        }
    }

    /// Shows the next rows, or after the last the first.
    pub fn turn_page(&mut self) {
        let last = self.rows.len().saturating_sub(self.height);
        self.selected = None;
        self.first = if self.first == last { 0 } else { last.min(self.first + self.height) };
    }

    /// Selects a row that is in view. True if that takes it.
    pub(super) fn pick(&mut self, row: usize) -> bool {
        self.selected.replace(row) == Some(row) || self.is_taken_at_once
    }

    pub(super) fn on_key(&mut self, key: Key) -> bool {
        let stride = if matches!(key, Key::Up | Key::Down) { 1 } else { self.height as isize - 1 };
        self.step(if matches!(key, Key::Up | Key::PageUp) { -stride } else { stride })
    }

    /// Moves the selection past any headings. False if it stays where it was.
    pub(super) fn step(&mut self, rows: isize) -> bool {
        let old = self.selected;
        let aim = old.map_or(self.first + rows.max(1) as usize - 1, |row| row.saturating_add_signed(rows));
        let items = || (0..self.rows.len()).filter(|&row| !self.rows[row].is_heading);
        let (after, before) = (items().find(|&row| row >= aim), items().rfind(|&row| row <= aim));
        self.select(if rows < 0 { before.or(after) } else { after.or(before) });
        self.selected != old
    }

    pub(super) fn pixel_height(&self) -> i32 {
        self.height as i32 * LINE + 1
    }

    pub(super) fn row_at(&self, area: VgaRect, pixel: VgaPos) -> Option<usize> {
        let row = self.first + (((pixel.y - area.y) / LINE) as usize).min(self.height - 1);
        self.rows.get(row).filter(|row| !row.is_heading).and(Some(row))
    }

    pub(super) fn scroll_bar(&self, area: VgaRect) -> Option<VgaRect> {
        let bar = VgaRect { x: area.right() - SCROLL_BAR_WIDTH, width: SCROLL_BAR_WIDTH, ..area };
        (self.rows.len() > self.height).then_some(bar)
    }

    fn thumb_height(&self, bar: VgaRect) -> i32 {
        (bar.height * self.height as i32 / self.rows.len() as i32).max(6)
    }

    /// Scrolls so that the middle of the thumb is as near to `y` as it goes.
    pub(super) fn drag_thumb_to(&mut self, area: VgaRect, y: i32) {
        let Some(bar) = self.scroll_bar(area) else { return };
        let thumb = self.thumb_height(bar);
        let travel = (bar.height - thumb).max(1);
        let along = (y - bar.y - thumb / 2).clamp(0, travel);
        self.first = (along as usize * (self.rows.len() - self.height)).div_ceil(travel as usize);
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, mut area: VgaRect) {
        chrome::well(screen, area, colour::BLUE);
        if let Some(bar) = self.scroll_bar(area) {
            area.width -= bar.width;
            let height = self.thumb_height(bar);
            let along = (bar.height - height) as usize * self.first / (self.rows.len() - self.height);
            screen.fill(bar, colour::DARK_GREY);
            screen.fill(VgaRect { y: bar.y + along as i32, height, ..bar }.grown(-1), colour::WHITE);
        }
        for (index, row) in self.rows.iter().enumerate().skip(self.first).take(self.height) {
            let y = area.y + 1 + (index - self.first) as i32 * LINE;
            let (ink, detail_ink) = match row.is_heading {
                true => (colour::YELLOW, colour::YELLOW),
                _ if self.selected == Some(index) => {
                    screen.fill(VgaRect { y, height: LINE, ..area }, colour::LIGHT_CYAN);
                    (colour::BLACK, colour::BLUE)
                }
                _ => (colour::WHITE, colour::LIGHT_CYAN),
            };
            let room = if row.detail.is_empty() { area.width } else { self.detail_x } - 3;
            let indent = row.swatch.map_or(0, |entry| {
                chrome::swatch(screen, VgaRect::new(area.x + 1, y, SWATCH_WIDTH, LINE), entry);
                SWATCH_WIDTH + 2
            });
            screen.text(VgaPos::new(area.x + 2 + indent, y), &shortened(&row.text, room), ink);
            let detail = shortened(&row.detail, area.width - 2 - self.detail_x);
            screen.text(VgaPos::new(area.x + 2 + self.detail_x, y), &detail, detail_ink);
        }
    }
}
