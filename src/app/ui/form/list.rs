//! Rows to choose from, with headings between them and a scroll bar.

use crate::app::input::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::life::CellSet;
use crate::scene::text::{LINE_HEIGHT, shortened};
use crate::scene::{chrome, marks};
use crate::vga::{Framebuffer, colour};

const SCROLL_BAR_WIDTH: i32 = 7;
const ARROW_HEIGHT: i32 = LINE_HEIGHT;
const SHORTEST_THUMB: i32 = 6;
const SWATCH_WIDTH: i32 = 16;
const PICTURE_WIDTH: i32 = 30;

pub struct ListRow {
    pub(super) text: String,
    /// The text of the second column.
    pub(super) detail: String,
    /// A heading cannot be selected.
    pub(super) is_heading: bool,
    /// The DAC entry of a patch of colour before the text.
    swatch: Option<u8>,
    /// Cells to show before the text. In a list with pictures, the detail goes on a second line.
    picture: Option<CellSet>,
}

impl ListRow {
    pub fn item(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), is_heading: false, swatch: None, picture: None }
    }

    pub fn heading(text: &str) -> Self {
        Self { is_heading: true, ..Self::item(text, "") }
    }

    pub fn with_picture(self, cells: CellSet) -> Self {
        Self { picture: Some(cells), ..self }
    }

    pub fn with_swatch(self, entry: u8) -> Self {
        Self { swatch: Some(entry), ..self }
    }
}

/// Which click on a row presses the form's first button.
#[derive(Clone, Copy, Default)]
enum AcceptingClick {
    First,
    #[default]
    Second,
    Never,
}

#[derive(Default)]
pub struct List {
    pub(super) rows: Vec<ListRow>,
    rows_in_view: usize,
    /// The rows in view in mode 13h, if the list is to have more on a taller screen.
    fewest_rows_in_view: Option<usize>,
    top_row: usize,
    selected: Option<usize>,
    /// How far from the left the second column starts.
    detail_x: i32,
    accepting_click: AcceptingClick,
    pub(super) has_preview: bool,
    has_pictures: bool,
}

impl List {
    pub fn new(rows_in_view: usize) -> Self {
        Self { rows_in_view, ..Self::default() }
    }

    /// A list that may have many rows, and shows more than `rows_in_view` of them where the screen has room.
    pub fn long(rows_in_view: usize) -> Self {
        Self { fewest_rows_in_view: Some(rows_in_view), ..Self::new(rows_in_view) }
    }

    pub(super) fn use_extra_rows(&mut self, extra_rows: usize) {
        let Some(fewest) = self.fewest_rows_in_view else { return };
        self.rows_in_view = fewest + extra_rows / self.lines_per_row();
        self.top_row = self.top_row.min(self.rows_out_of_view());
        self.select(self.selected);
    }

    pub fn with_details_at(self, detail_x: i32) -> Self {
        Self { detail_x, ..self }
    }

    /// Makes one click on a row press the form's first button, which otherwise takes two.
    pub fn accepting_first_click(self) -> Self {
        Self { accepting_click: AcceptingClick::First, ..self }
    }

    /// Makes a click on a row only select it, for a list that is one of several things to fill in.
    pub fn never_accepting(self) -> Self {
        Self { accepting_click: AcceptingClick::Never, ..self }
    }

    /// Leaves room for a preview on the right.
    pub fn with_preview(self) -> Self {
        Self { has_preview: true, ..self }
    }

    /// Makes each row two lines high, for a picture.
    pub fn with_pictures(self) -> Self {
        Self { has_pictures: true, ..self }
    }

    fn lines_per_row(&self) -> usize {
        if self.has_pictures { 2 } else { 1 }
    }

    fn row_height(&self) -> i32 {
        self.lines_per_row() as i32 * LINE_HEIGHT
    }

    pub fn set_rows(&mut self, rows: Vec<ListRow>, selected: Option<usize>) {
        self.rows = rows;
        self.top_row = 0;
        self.select(selected);
    }

    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// Selects a row and scrolls it into view, with the row above it for context.
    pub fn select(&mut self, row: Option<usize>) {
        self.selected = row;
        if let Some(row) = row {
            let earliest_top = (row + 1).saturating_sub(self.rows_in_view);
            let latest_top = row.saturating_sub(1);
            self.top_row = self.top_row.clamp(earliest_top, latest_top);
        }
    }

    /// Shows the next rows, or after the last ones the first.
    pub fn turn_page(&mut self) {
        let last_top = self.rows_out_of_view();
        self.selected = None;
        self.top_row =
            if self.top_row == last_top { 0 } else { last_top.min(self.top_row + self.rows_in_view) };
    }

    /// Scrolls down by some rows, and leaves the selection where it is.
    pub(super) fn scroll(&mut self, rows: isize) {
        self.top_row = self.top_row.saturating_add_signed(rows).min(self.rows_out_of_view());
    }

    fn rows_out_of_view(&self) -> usize {
        self.rows.len().saturating_sub(self.rows_in_view)
    }

    /// Selects a row that is in view, and returns whether the click also accepts it. A click on the selected row
    /// does, which makes a double click work at any speed.
    pub(super) fn click_row(&mut self, row: usize) -> bool {
        let was_selected = self.selected == Some(row);
        self.selected = Some(row);
        match self.accepting_click {
            AcceptingClick::First => true,
            AcceptingClick::Second => was_selected,
            AcceptingClick::Never => false,
        }
    }

    /// Returns whether the selection moved.
    pub(super) fn on_key(&mut self, key: Key) -> bool {
        self.move_selection(rows_moved_by(key, self.rows_in_view))
    }

    /// Moves the selection down by some rows and past any heading. Returns whether it moved.
    fn move_selection(&mut self, rows: isize) -> bool {
        let before = self.selected;
        let target = match before {
            Some(row) => row.saturating_add_signed(rows),
            // With nothing selected, the count starts from just above the rows in view.
            None => self.top_row + rows.max(1) as usize - 1,
        };
        let is_item = |row: &usize| !self.rows[*row].is_heading;
        let at_or_below = (target..self.rows.len()).find(is_item);
        let at_or_above = (0..self.rows.len().min(target + 1)).rfind(is_item);
        self.select(if rows < 0 { at_or_above.or(at_or_below) } else { at_or_below.or(at_or_above) });
        self.selected != before
    }

    pub(super) fn pixel_height(&self) -> i32 {
        self.rows_in_view as i32 * self.row_height() + 1
    }

    /// The row at a pixel of the list's area, unless it is a heading.
    pub(super) fn row_at(&self, area: VgaRect, pixel: VgaPos) -> Option<usize> {
        let rows_down = ((pixel.y - area.y) / self.row_height()) as usize;
        let row = self.top_row + rows_down.min(self.rows_in_view - 1);
        if self.rows.get(row)?.is_heading { None } else { Some(row) }
    }

    /// None if all the rows are in view.
    fn scroll_bar(&self, area: VgaRect) -> Option<VgaRect> {
        if self.rows_out_of_view() == 0 {
            return None;
        }
        Some(VgaRect { x: area.right() - SCROLL_BAR_WIDTH, width: SCROLL_BAR_WIDTH, ..area })
    }

    /// The part of the scroll bar that is between its arrows.
    pub(super) fn scroll_track(&self, area: VgaRect) -> Option<VgaRect> {
        self.scroll_bar(area).map(track_of)
    }

    /// Scrolls if the pixel is on an arrow of the scroll bar, and returns whether it is.
    pub(super) fn click_arrow(&mut self, area: VgaRect, pixel: VgaPos) -> bool {
        let Some(bar) = self.scroll_bar(area) else { return false };
        if !bar.contains(pixel) || track_of(bar).contains(pixel) {
            return false;
        }
        self.scroll(if pixel.y < bar.centre().y { -1 } else { 1 });
        true
    }

    fn thumb_height(&self, track: VgaRect) -> i32 {
        (track.height * self.rows_in_view as i32 / self.rows.len() as i32).max(SHORTEST_THUMB)
    }

    /// Scrolls so that the middle of the thumb is as near to `y` as it goes.
    pub(super) fn drag_thumb_to(&mut self, area: VgaRect, y: i32) {
        let Some(track) = self.scroll_track(area) else { return };
        let thumb_height = self.thumb_height(track);
        let travel = (track.height - thumb_height).max(1);
        let offset = (y - track.y - thumb_height / 2).clamp(0, travel);
        self.top_row = (offset as usize * self.rows_out_of_view()).div_ceil(travel as usize);
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        chrome::sunken_box(screen, area, colour::BLUE);
        let mut row_area = VgaRect { y: area.y + 1, height: self.row_height(), ..area };
        if let Some(bar) = self.scroll_bar(area) {
            self.paint_scroll_bar(screen, bar);
            row_area.width -= bar.width;
        }
        for index in (self.top_row..self.rows.len()).take(self.rows_in_view) {
            self.paint_row(screen, row_area, index);
            row_area.y += self.row_height();
        }
    }

    fn paint_scroll_bar(&self, screen: &mut Framebuffer, bar: VgaRect) {
        let track = track_of(bar);
        let height = self.thumb_height(track);
        let offset = (track.height - height) as usize * self.top_row / self.rows_out_of_view();
        let thumb = VgaRect { y: track.y + offset as i32, height, ..track };
        screen.fill(bar, colour::DARK_GREY);
        screen.fill(thumb.grown(-1), colour::WHITE);
        screen.text(VgaPos::new(bar.x + 1, bar.y), "▲", colour::WHITE);
        screen.text(VgaPos::new(bar.x + 1, track.bottom()), "▼", colour::WHITE);
    }

    fn paint_row(&self, screen: &mut Framebuffer, area: VgaRect, index: usize) {
        let row = &self.rows[index];
        let mut ink = colour::WHITE;
        let mut detail_ink = colour::LIGHT_CYAN;
        if row.is_heading {
            ink = colour::YELLOW;
        } else if self.selected == Some(index) {
            screen.fill(area, colour::LIGHT_CYAN);
            ink = colour::BLACK;
            detail_ink = colour::BLUE;
        }

        if let Some(cells) = &row.picture {
            let picture = VgaRect::new(area.x + 1, area.y, PICTURE_WIDTH, area.height - 1);
            paint_picture(screen, picture, cells);
            let x = picture.right() + 3;
            screen.text(VgaPos::new(x, area.y), &shortened(&row.text, area.right() - x), ink);
            screen.text(
                VgaPos::new(x, area.y + LINE_HEIGHT),
                &shortened(&row.detail, area.right() - x),
                detail_ink,
            );
            return;
        }
        let left = area.x + 2;
        let mut text_x = left;
        if let Some(entry) = row.swatch {
            chrome::swatch(screen, VgaRect { x: area.x + 1, width: SWATCH_WIDTH, ..area }, entry);
            text_x += SWATCH_WIDTH + 2;
        }
        let column_width = if row.detail.is_empty() { area.width } else { self.detail_x };
        screen.text(VgaPos::new(text_x, area.y), &shortened(&row.text, column_width - 3), ink);
        let detail = shortened(&row.detail, area.width - 2 - self.detail_x);
        screen.text(VgaPos::new(left + self.detail_x, area.y), &detail, detail_ink);
    }
}

fn paint_picture(screen: &mut Framebuffer, area: VgaRect, cells: &CellSet) {
    screen.fill(area, colour::BLACK);
    if let Some(bounds) = cells.bounds() {
        let viewport = marks::view_for_picture(area, bounds.grown(1));
        marks::paint_in_picture(screen, &viewport, cells, colour::WHITE);
    }
}

fn track_of(scroll_bar: VgaRect) -> VgaRect {
    VgaRect { y: scroll_bar.y + ARROW_HEIGHT, height: scroll_bar.height - 2 * ARROW_HEIGHT, ..scroll_bar }
}

/// How many rows down an arrow key or a page key moves. Pages overlap by one row.
pub(super) fn rows_moved_by(key: Key, rows_in_view: usize) -> isize {
    let page = rows_in_view as isize - 1;
    match key {
        Key::Up => -1,
        Key::Down => 1,
        Key::PageUp => -page,
        Key::PageDown => page,
        _ => 0,
    }
}
