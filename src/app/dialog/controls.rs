//! How a form's field, list and buttons answer the keyboard and the mouse.

use super::Signal;
use crate::app::{Button, Gesture, Key};
use crate::geom::VgaPos;
use crate::scene::form::{Field, Form, List, Part, Row};

const LONGEST_TEXT: usize = 1000;

pub fn on_key(form: &mut Form, key: Key, is_repeat: bool) -> Option<Signal> {
    let buttons = form.buttons.len();
    let page = form.list.as_ref().map_or(0, |list| list.height as isize - 1);
    let rows = match key {
        Key::Up => -1,
        Key::Down => 1,
        Key::PageUp => -page,
        Key::PageDown => page,
        _ => 0,
    };
    match (key, &mut form.field) {
        (Key::Enter | Key::Escape | Key::Function(_), _) if is_repeat => None,
        (Key::Escape | Key::Function(1), _) | (Key::Char('h' | '?'), None) => {
            Some(Signal::Pressed(buttons - 1))
        }
        (Key::Enter, _) | (Key::Char(' '), None) => Some(Signal::Pressed(form.focus)),
        (Key::Tab, _) | (Key::Left | Key::Right, None) => {
            form.focus = (form.focus + if key == Key::Left { buttons - 1 } else { 1 }) % buttons;
            None
        }
        _ if rows != 0 => form.list.as_mut()?.step(rows),
        (_, field) => field.as_mut()?.edit(key).then_some(Signal::Typed),
    }
}

pub fn on_mouse(form: &mut Form, gesture: Gesture, pixel: VgaPos) -> Option<Signal> {
    match (gesture, form.part_at(pixel)) {
        (Gesture::Wheel { up }, _) => form.list.as_mut()?.step(if up { -1 } else { 1 }),
        (Gesture::Press(Button::Left), Some(Part::Button(button))) => Some(Signal::Pressed(button)),
        (Gesture::Press(Button::Left), Some(Part::Row(row))) => {
            let list =
                form.list.as_mut().filter(|list| !list.rows[row].is_heading && !list.is_for_reading)?;
            // A second click on a row takes it, which makes a double click work at any speed.
            Some(if list.selected.replace(row) == Some(row) { Signal::Pressed(0) } else { Signal::Selected })
        }
        _ => None,
    }
}

impl Field {
    /// A field whose text typing replaces.
    pub(super) fn offering(label: &'static str, text: &str) -> Self {
        Self { label, text: text.chars().collect(), cursor: text.chars().count(), is_offer: !text.is_empty() }
    }

    /// Whether the text changed.
    fn edit(&mut self, key: Key) -> bool {
        let old = self.text.clone();
        if std::mem::take(&mut self.is_offer) && matches!(key, Key::Char(_) | Key::Backspace | Key::Delete) {
            (self.text, self.cursor) = (Vec::new(), 0);
        }
        match key {
            Key::Char(character) if self.text.len() < LONGEST_TEXT => {
                self.text.insert(self.cursor, character);
                self.cursor += 1;
            }
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.text.remove(self.cursor);
            }
            Key::Delete if self.cursor < self.text.len() => drop(self.text.remove(self.cursor)),
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = self.text.len().min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Ctrl('a') => self.is_offer = true,
            _ => {}
        }
        self.text != old
    }
}

impl Row {
    pub(super) fn item(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { text: text.into(), detail: detail.into(), is_heading: false }
    }

    pub(super) fn heading(text: &str) -> Self {
        Self { text: text.into(), is_heading: true, ..Self::default() }
    }
}

impl List {
    /// Moves the selection past any headings, or scrolls a list that is only for reading.
    pub(super) fn step(&mut self, rows: isize) -> Option<Signal> {
        if self.is_for_reading {
            self.first =
                self.first.saturating_add_signed(rows).min(self.rows.len().saturating_sub(self.height));
            return None;
        }
        let aim = self.selected.map_or(rows.max(1) as usize - 1, |row| row.saturating_add_signed(rows));
        let items = || (0..self.rows.len()).filter(|&row| !self.rows[row].is_heading);
        let (after, before) = (items().find(|&row| row >= aim), items().rfind(|&row| row <= aim));
        let row = if rows < 0 { before.or(after) } else { after.or(before) }?;
        (self.select(row) != Some(row)).then_some(Signal::Selected)
    }

    /// Selects a row and scrolls it into view, with the row above for context. Returns the old selection.
    pub(super) fn select(&mut self, row: usize) -> Option<usize> {
        self.first = self.first.clamp((row + 1).saturating_sub(self.height), row.saturating_sub(1));
        self.selected.replace(row)
    }
}

impl Form {
    pub(super) fn typed(&self) -> String {
        self.field.iter().flat_map(|field| &field.text).collect::<String>().trim().into()
    }

    pub(super) fn offer(&mut self, text: &str) {
        self.field = self.field.take().map(|field| Field::offering(field.label, text));
    }

    pub(super) fn selected(&self) -> Option<usize> {
        self.list.as_ref()?.selected
    }

    pub(super) fn set_rows(&mut self, rows: Vec<Row>, selected: Option<usize>) {
        if let Some(list) = &mut self.list {
            (list.rows, list.first, list.selected) = (rows, 0, None);
            selected.and_then(|row| list.select(row));
        }
    }
}
