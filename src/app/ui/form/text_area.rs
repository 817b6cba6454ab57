//! Many lines of text to read and to type in. Only those in view are ever wrapped, since there may be megabytes.

use std::ops::Range;

use super::layout::INNER_WIDTH;
use crate::app::event::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE, fitting, width_of};
use crate::vga::{Framebuffer, colour};

/// The rest is for the arrows that say that there is more.
const TEXT_WIDTH: i32 = INNER_WIDTH - 12;

/// A line, and a byte of it.
type Place = (usize, usize);

pub struct Page {
    /// Never none.
    lines: Vec<String>,
    /// In rows.
    height: usize,
    cursor: Place,
    /// Somewhere in the first row that is in view.
    top: Place,
}

impl Page {
    pub fn new(lines: &[String], height: usize) -> Self {
        let lines = if lines.is_empty() { vec![String::new()] } else { lines.to_vec() };
        Self { lines, height, cursor: (0, 0), top: (0, 0) }
    }

    pub fn typed(&self) -> Vec<String> {
        self.lines.iter().filter(|_| self.lines != [""]).map(|line| line.trim_end().into()).collect()
    }

    pub(super) fn pixel_height(&self) -> i32 {
        self.height as i32 * LINE + 1
    }

    /// The row that a place is in, as a range of its line. Rows end after a space where they can.
    fn row_of(&self, (line, at): Place) -> Range<usize> {
        let (text, mut start) = (&self.lines[line], 0);
        loop {
            let rest = &text[start..];
            let room: usize = fitting(rest.chars(), TEXT_WIDTH).map(char::len_utf8).sum();
            let end = start
                + if room == rest.len() {
                    room
                } else {
                    rest[..room].rfind(' ').map_or(room, |space| space + 1)
                };
            if at < end || end == text.len() {
                return start..end;
            }
            start = end;
        }
    }

    /// The start of the row below or above that of a place.
    fn beside(&self, place @ (line, _): Place, is_down: bool) -> Option<Place> {
        let row = self.row_of(place);
        let place = match is_down {
            true if row.end < self.lines[line].len() => (line, row.end),
            true => (Some(line + 1).filter(|&next| next < self.lines.len())?, 0),
            false if row.start > 0 => (line, row.start - 1),
            false => (line.checked_sub(1)?, usize::MAX),
        };
        Some((place.0, self.row_of(place).start))
    }

    /// The starts of the rows from the top on.
    fn rows(&self) -> impl Iterator<Item = Place> {
        std::iter::successors(Some((self.top.0, self.row_of(self.top).start)), |&row| self.beside(row, true))
    }

    /// The place in a row that is so many pixels from its start.
    fn along(&self, row @ (line, start): Place, x: i32) -> Place {
        let (text, end) = (&self.lines[line], self.row_of(row).end);
        let last = if end == text.len() { end } else { text.floor_char_boundary(end - 1) };
        (line, start + fitting(text[start..last].chars(), x + 2).map(char::len_utf8).sum::<usize>())
    }

    fn cursor_x(&self) -> i32 {
        width_of(&self.lines[self.cursor.0][self.row_of(self.cursor).start..self.cursor.1])
    }

    pub(super) fn scroll(&mut self, is_down: bool, rows: usize) {
        for _ in 0..rows {
            let has_more = !is_down || self.rows().nth(self.height).is_some();
            self.top = self.beside(self.top, is_down).filter(|_| has_more).unwrap_or(self.top);
        }
    }

    /// While it is only being read.
    pub(super) fn scroll_by(&mut self, key: Key) {
        let rows = if matches!(key, Key::Up | Key::Down) { 1 } else { self.height - 1 };
        self.scroll(matches!(key, Key::Down | Key::PageDown), rows);
    }

    pub(super) fn click(&mut self, area: VgaRect, pixel: VgaPos) {
        let row = self.rows().take(self.height).take(1 + ((pixel.y - area.y) / LINE) as usize).last();
        self.cursor = row.map_or(self.cursor, |row| self.along(row, pixel.x - area.x - 2));
    }

    pub(super) fn edit(&mut self, key: Key) {
        let (line, at) = self.cursor;
        let (text, row) = (&self.lines[line], self.row_of(self.cursor));
        let before = match at {
            0 => line.checked_sub(1).map(|line| (line, self.lines[line].len())),
            _ => Some((line, text.floor_char_boundary(at - 1))),
        };
        let after = match at == text.len() {
            true => (line + 1 < self.lines.len()).then_some((line + 1, 0)),
            false => Some((line, text.ceil_char_boundary(at + 1))),
        };
        match (key, before, after) {
            (Key::Char(character), ..) => {
                self.lines[line].insert(at, character);
                self.cursor.1 += character.len_utf8();
            }
            (Key::Enter, ..) => {
                let rest = self.lines[line].split_off(at);
                self.lines.insert(line + 1, rest);
                self.cursor = (line + 1, 0);
            }
            (Key::Backspace, Some(before), _) => self.remove(before, self.cursor),
            (Key::Delete, _, Some(after)) => self.remove(self.cursor, after),
            (Key::Left, Some(place), _) | (Key::Right, _, Some(place)) => self.cursor = place,
            (Key::Home, ..) => self.cursor.1 = row.start,
            (Key::End, ..) => self.cursor = self.along((line, row.start), TEXT_WIDTH),
            (Key::Up | Key::Down | Key::PageUp | Key::PageDown, ..) => {
                let rows = if matches!(key, Key::Up | Key::Down) { 1 } else { self.height - 1 };
                let is_down = matches!(key, Key::Down | Key::PageDown);
                let row =
                    (0..rows).fold((line, row.start), |row, _| self.beside(row, is_down).unwrap_or(row));
                self.cursor = self.along(row, self.cursor_x());
            }
            _ => {}
        }
        self.show_cursor();
    }

    /// Of one character or one line's end.
    fn remove(&mut self, from: Place, to: Place) {
        if from.0 == to.0 {
            self.lines[from.0].drain(from.1..to.1);
        } else {
            let rest = self.lines.remove(to.0);
            self.lines[from.0] += &rest;
        }
        self.cursor = from;
    }

    fn show_cursor(&mut self) {
        let row = (self.cursor.0, self.row_of(self.cursor).start);
        let highest = (1..self.height).fold(row, |row, _| self.beside(row, false).unwrap_or(row));
        self.top = self.top.clamp(highest, row);
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect, is_active: bool) {
        chrome::well(screen, area, colour::BLUE);
        if self.lines == [""] && !is_active {
            screen.text(
                VgaPos::new(area.x + 2, area.y + 1),
                "No comments. Click here to write some.",
                colour::CYAN,
            );
        }
        for (y, start) in (area.y + 1..).step_by(LINE as usize).zip(self.rows().take(self.height)) {
            screen.text(VgaPos::new(area.x + 2, y), &self.lines[start.0][self.row_of(start)], colour::WHITE);
            if is_active && start == (self.cursor.0, self.row_of(self.cursor).start) {
                screen.fill(VgaRect::new(area.x + 1 + self.cursor_x(), y, 1, LINE), colour::YELLOW);
            }
        }
        let (has_earlier, has_later) =
            (self.beside(self.top, false).is_some(), self.rows().nth(self.height).is_some());
        for (has_more, arrow, y) in [(has_earlier, "↑", area.y + 1), (has_later, "↓", area.bottom() - LINE)]
        {
            screen.text(VgaPos::new(area.right() - 7, y), if has_more { arrow } else { "" }, colour::YELLOW);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::proptest_config(40))]

        #[test]
        fn it_edits_as_a_list_of_characters_does(
            keys in proptest::collection::vec(
                select(vec![Key::Char('é'), Key::Char(' '), Key::Enter, Key::Backspace, Key::Delete, Key::Left,
                    Key::Right, Key::Up, Key::Down, Key::PageDown, Key::Home, Key::End]),
                0..200,
            ),
        ) {
            let lines = ["é".repeat(150), String::new(), "many wörds ".repeat(20) + "end"];
            let (mut page, mut text) = (Page::new(&lines, 3), lines.join("\n").chars().collect::<Vec<_>>());
            for key in keys {
                let earlier = page.lines[..page.cursor.0].iter().map(|line| line.chars().count() + 1).sum::<usize>();
                let at = earlier + page.lines[page.cursor.0][..page.cursor.1].chars().count();
                match key {
                    Key::Char(character) => text.insert(at, character),
                    Key::Enter => text.insert(at, '\n'),
                    Key::Backspace if at > 0 => _ = text.remove(at - 1),
                    Key::Delete if at < text.len() => _ = text.remove(at),
                    _ => {}
                }
                page.edit(key);
                prop_assert_eq!(page.lines.join("\n"), String::from_iter(&text));
                prop_assert!(page.rows().take(3).any(|row| row == (page.cursor.0, page.row_of(page.cursor).start)));
            }
        }
    }
}
