//! Many lines of text to read and to type in.
//!
//! A *line* ends where the user pressed Enter, and is wrapped into one or more *rows* on the screen. There may be
//! megabytes of text, so rows are never stored: each is worked out from its line when it is needed.

use std::ops::Range;

use super::CONTENT_WIDTH;
use super::list::rows_moved_by;
use crate::app::input::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, fitting, width_of};
use crate::vga::{Framebuffer, colour};

/// The rest of the width is for the arrows that say that there is more text.
const TEXT_WIDTH: i32 = CONTENT_WIDTH - 12;
const LEFT_MARGIN: i32 = 2;
/// A click on the last pixels of a character puts the cursor after it.
const CLICK_SLACK: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TextPosition {
    line: usize,
    byte: usize,
}

pub struct TextArea {
    /// There is always at least one line.
    lines: Vec<String>,
    pub(super) rows_in_view: usize,
    cursor: TextPosition,
    /// A position in the first row that is in view.
    top: TextPosition,
}

impl TextArea {
    pub fn new(lines: &[String], rows_in_view: usize) -> Self {
        let lines = if lines.is_empty() { vec![String::new()] } else { lines.to_vec() };
        Self { lines, rows_in_view, cursor: TextPosition::default(), top: TextPosition::default() }
    }

    /// The lines without any spaces at their ends.
    pub fn lines(&self) -> Vec<String> {
        if self.is_empty() {
            return Vec::new();
        }
        self.lines.iter().map(|line| line.trim_end().into()).collect()
    }

    fn is_empty(&self) -> bool {
        self.lines == [""]
    }

    pub(super) fn pixel_height(&self) -> i32 {
        self.rows_in_view as i32 * LINE_HEIGHT + 1
    }

    /// The row that a position is in, as a range of its line's bytes.
    fn row_bytes(&self, position: TextPosition) -> Range<usize> {
        let line = &self.lines[position.line];
        let mut start = 0;
        loop {
            let end = start + first_row_length(&line[start..]);
            if position.byte < end || end == line.len() {
                return start..end;
            }
            start = end;
        }
    }

    fn row_start(&self, position: TextPosition) -> TextPosition {
        TextPosition { byte: self.row_bytes(position).start, ..position }
    }

    /// The start of the next row.
    fn row_below(&self, position: TextPosition) -> Option<TextPosition> {
        let end = self.row_bytes(position).end;
        if end < self.lines[position.line].len() {
            return Some(TextPosition { byte: end, ..position });
        }
        self.start_of_line(position.line + 1)
    }

    /// The start of the previous row.
    fn row_above(&self, position: TextPosition) -> Option<TextPosition> {
        let before_row = self.position_before(self.row_start(position))?;
        Some(self.row_start(before_row))
    }

    /// The start of the row that is so many further down, or of the first or last row if there are not so many.
    fn row_after_moving(&self, position: TextPosition, rows: isize) -> TextPosition {
        let mut row = self.row_start(position);
        for _ in 0..rows.unsigned_abs() {
            let next = if rows > 0 { self.row_below(row) } else { self.row_above(row) };
            row = next.unwrap_or(row);
        }
        row
    }

    /// The starts of the rows, from the first that is in view to the end of the text.
    fn rows_from_top(&self) -> impl Iterator<Item = TextPosition> {
        std::iter::successors(Some(self.row_start(self.top)), |&row| self.row_below(row))
    }

    fn has_rows_below_view(&self) -> bool {
        self.rows_from_top().nth(self.rows_in_view).is_some()
    }

    fn start_of_line(&self, line: usize) -> Option<TextPosition> {
        if line < self.lines.len() { Some(TextPosition { line, byte: 0 }) } else { None }
    }

    fn position_before(&self, position: TextPosition) -> Option<TextPosition> {
        if position.byte > 0 {
            let byte = self.lines[position.line].floor_char_boundary(position.byte - 1);
            return Some(TextPosition { byte, ..position });
        }
        let line = position.line.checked_sub(1)?;
        Some(TextPosition { line, byte: self.lines[line].len() })
    }

    fn position_after(&self, position: TextPosition) -> Option<TextPosition> {
        let line = &self.lines[position.line];
        if position.byte < line.len() {
            return Some(TextPosition { byte: line.ceil_char_boundary(position.byte + 1), ..position });
        }
        self.start_of_line(position.line + 1)
    }

    /// The position that is `x` pixels from the start of a row.
    fn position_in_row(&self, row: TextPosition, x: i32) -> TextPosition {
        let line = &self.lines[row.line];
        let bytes = self.row_bytes(row);
        // The position after a wrapped row's last character belongs to the next row.
        let last = if bytes.end == line.len() { bytes.end } else { line.floor_char_boundary(bytes.end - 1) };
        TextPosition { byte: bytes.start + bytes_fitting(&line[bytes.start..last], x + CLICK_SLACK), ..row }
    }

    fn cursor_x(&self) -> i32 {
        let row_start = self.row_bytes(self.cursor).start;
        width_of(&self.lines[self.cursor.line][row_start..self.cursor.byte])
    }

    /// Scrolls down by some rows, and leaves the cursor where it is.
    pub(super) fn scroll(&mut self, rows: isize) {
        for _ in 0..rows.unsigned_abs() {
            if rows < 0 || self.has_rows_below_view() {
                self.top = self.row_after_moving(self.top, rows.signum());
            }
        }
    }

    /// Takes an arrow key or a page key while the text is only being read.
    pub(super) fn scroll_by_key(&mut self, key: Key) {
        self.scroll(rows_moved_by(key, self.rows_in_view));
    }

    /// Scrolls if the pixel is on an arrow, and returns whether it is.
    pub(super) fn click_arrow(&mut self, area: VgaRect, pixel: VgaPos) -> bool {
        if pixel.x < area.x + LEFT_MARGIN + TEXT_WIDTH {
            return false;
        }
        if pixel.y < area.y + LINE_HEIGHT {
            self.scroll(-1);
        } else if pixel.y >= area.bottom() - LINE_HEIGHT {
            self.scroll(1);
        } else {
            return false;
        }
        true
    }

    pub(super) fn on_click(&mut self, area: VgaRect, pixel: VgaPos) {
        let rows_down = ((pixel.y - area.y) / LINE_HEIGHT).min(self.rows_in_view as i32 - 1);
        let row = self.row_after_moving(self.top, rows_down as isize);
        self.cursor = self.position_in_row(row, pixel.x - area.x - LEFT_MARGIN);
    }

    pub(super) fn on_key(&mut self, key: Key) {
        let cursor = self.cursor;
        match key {
            Key::Char(character) => {
                self.lines[cursor.line].insert(cursor.byte, character);
                self.cursor.byte += character.len_utf8();
            }
            Key::Enter => {
                let rest = self.lines[cursor.line].split_off(cursor.byte);
                self.lines.insert(cursor.line + 1, rest);
                self.cursor = TextPosition { line: cursor.line + 1, byte: 0 };
            }
            Key::Backspace => {
                if let Some(before) = self.position_before(cursor) {
                    self.cursor = before;
                    self.delete_at_cursor();
                }
            }
            Key::Delete => self.delete_at_cursor(),
            Key::Left => self.cursor = self.position_before(cursor).unwrap_or(cursor),
            Key::Right => self.cursor = self.position_after(cursor).unwrap_or(cursor),
            Key::Home => self.cursor = self.row_start(cursor),
            Key::End => self.cursor = self.position_in_row(cursor, TEXT_WIDTH),
            Key::Up | Key::Down | Key::PageUp | Key::PageDown => {
                let row = self.row_after_moving(cursor, rows_moved_by(key, self.rows_in_view));
                self.cursor = self.position_in_row(row, self.cursor_x());
            }
            _ => {}
        }
        self.scroll_to_cursor();
    }

    /// Removes the character after the cursor, or at the end of a line joins the next line to it.
    fn delete_at_cursor(&mut self) {
        let TextPosition { line, byte } = self.cursor;
        if byte < self.lines[line].len() {
            self.lines[line].remove(byte);
        } else if line + 1 < self.lines.len() {
            let next_line = self.lines.remove(line + 1);
            self.lines[line] += &next_line;
        }
    }

    fn scroll_to_cursor(&mut self) {
        let latest_top = self.row_start(self.cursor);
        let earliest_top = self.row_after_moving(self.cursor, 1 - self.rows_in_view as isize);
        self.top = self.top.clamp(earliest_top, latest_top);
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect, has_focus: bool) {
        chrome::sunken_box(screen, area, colour::BLUE);
        let x = area.x + LEFT_MARGIN;
        let mut y = area.y + 1;
        if self.is_empty() && !has_focus {
            screen.text(VgaPos::new(x, y), "No comments. Click here to write some.", colour::CYAN);
        }
        for row in self.rows_from_top().take(self.rows_in_view) {
            screen.text(VgaPos::new(x, y), &self.lines[row.line][self.row_bytes(row)], colour::WHITE);
            if has_focus && row == self.row_start(self.cursor) {
                screen.fill(VgaRect::new(x - 1 + self.cursor_x(), y, 1, LINE_HEIGHT), colour::YELLOW);
            }
            y += LINE_HEIGHT;
        }

        let arrow_x = area.right() - 7;
        if self.row_above(self.top).is_some() {
            screen.text(VgaPos::new(arrow_x, area.y + 1), "▲", colour::YELLOW);
        }
        if self.has_rows_below_view() {
            screen.text(VgaPos::new(arrow_x, area.bottom() - LINE_HEIGHT), "▼", colour::YELLOW);
        }
    }
}

/// How many bytes of a text go in its first row. A row ends after a space where it can.
fn first_row_length(text: &str) -> usize {
    let length = bytes_fitting(text, TEXT_WIDTH);
    if length == text.len() {
        return length;
    }
    text[..length].rfind(' ').map_or(length, |space| space + 1)
}

fn bytes_fitting(text: &str, width: i32) -> usize {
    fitting(text.chars(), width).map(char::len_utf8).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    #[rustfmt::skip]
    const KEYS: &[Key] = &[
        Key::Char('é'), Key::Char(' '), Key::Enter, Key::Backspace, Key::Delete,
        Key::Left, Key::Right, Key::Up, Key::Down, Key::PageDown, Key::Home, Key::End,
    ];

    fn characters_before_cursor(text_area: &TextArea) -> usize {
        let TextPosition { line, byte } = text_area.cursor;
        let in_earlier_lines: usize =
            text_area.lines[..line].iter().map(|text| text.chars().count() + 1).sum();
        in_earlier_lines + text_area.lines[line][..byte].chars().count()
    }

    fn edit(characters: &mut Vec<char>, cursor: usize, key: Key) {
        match key {
            Key::Char(character) => characters.insert(cursor, character),
            Key::Enter => characters.insert(cursor, '\n'),
            Key::Backspace if cursor > 0 => _ = characters.remove(cursor - 1),
            Key::Delete if cursor < characters.len() => _ = characters.remove(cursor),
            _ => {}
        }
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_config(40))]

        #[test]
        fn it_edits_as_a_list_of_characters_does(keys in proptest::collection::vec(select(KEYS), 0..200)) {
            let lines = ["é".repeat(150), String::new(), "many wörds ".repeat(20) + "end"];
            let mut text_area = TextArea::new(&lines, 3);
            let mut characters: Vec<char> = lines.join("\n").chars().collect();
            for key in keys {
                edit(&mut characters, characters_before_cursor(&text_area), key);
                text_area.on_key(key);
                prop_assert_eq!(text_area.lines.join("\n"), String::from_iter(&characters));

                let cursor_row = text_area.row_start(text_area.cursor);
                prop_assert!(text_area.rows_from_top().take(3).any(|row| row == cursor_row));
            }
        }
    }
}
