//! Gives keys, clicks and pasted text to the parts of a form.

use super::field::MOST_CHARACTERS;
use super::layout::FormLayout;
use super::{Button, FieldId, Form, Part, TextAreaId, TextFocus};
use crate::app::input::Key;
use crate::formats::printable;
use crate::geom::VgaPos;

/// The most characters of one paste that a text area takes.
const LONGEST_PASTE: usize = 10 * MOST_CHARACTERS;
/// A click this many pixels beside a button still presses it.
const BUTTON_MARGIN: i32 = 2;
const ROWS_PER_NOTCH: isize = 3;

/// What a key or a click did to a form, if its dialog needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormEvent {
    /// The text of a field changed.
    Typed,
    /// Another row of a list was selected.
    Selected,
    /// A box was ticked or cleared.
    Ticked,
    Pressed(Button),
}

impl Form {
    pub fn on_key(&mut self, key: Key, is_repeat: bool) -> Option<FormEvent> {
        if let Some(TextFocus::TextArea(id)) = self.text_focus
            && !matches!(key, Key::Tab | Key::Escape | Key::Function(_))
        {
            self[id].on_key(key);
            return None;
        }
        let takes_text = self.takes_text();
        let has_close_button = self.buttons.contains(&Button::Close);
        match key {
            // A key that is held from before the dialog opened must not close it.
            Key::Enter | Key::Escape | Key::Function(_) if is_repeat => None,
            Key::Char(_) if is_repeat && !takes_text => None,
            Key::Escape => Some(FormEvent::Pressed(Button::Cancel)),
            // The keys that open the help also close it, and any other page that is only to be read.
            Key::Function(1) | Key::Char('h' | '?') if has_close_button => {
                Some(FormEvent::Pressed(Button::Close))
            }
            Key::Enter => Some(FormEvent::Pressed(self.buttons[self.focused_button])),
            Key::Char(' ') if !takes_text => Some(FormEvent::Pressed(self.buttons[self.focused_button])),
            Key::Tab => {
                self.on_tab();
                None
            }
            Key::Left | Key::Right if !takes_text => {
                self.move_button_focus(key == Key::Right);
                None
            }
            Key::Up | Key::Down | Key::PageUp | Key::PageDown => self.on_vertical_key(key),
            _ => {
                let Some(TextFocus::Field(id)) = self.text_focus else { return None };
                self[id].on_key(key).then_some(FormEvent::Typed)
            }
        }
    }

    /// Tab goes round the buttons, or round the fields if there are several. In a form with a text area it goes through
    /// the fields, the text area, and neither.
    fn on_tab(&mut self) {
        if self.text_areas.is_empty() {
            match self.text_focus {
                Some(TextFocus::Field(id)) if self.fields.len() > 1 => {
                    self.text_focus = Some(TextFocus::Field(FieldId((id.0 + 1) % self.fields.len())));
                }
                _ => self.move_button_focus(true),
            }
            return;
        }
        let next_field = match self.text_focus {
            None => 0,
            Some(TextFocus::Field(id)) => id.0 + 1,
            Some(TextFocus::TextArea(_)) => {
                self.text_focus = None;
                return;
            }
        };
        self.text_focus = if next_field < self.fields.len() {
            Some(TextFocus::Field(FieldId(next_field)))
        } else {
            Some(TextFocus::TextArea(TextAreaId(0)))
        };
    }

    fn move_button_focus(&mut self, forward: bool) {
        let count = self.buttons.len();
        let steps = if forward { 1 } else { count - 1 };
        self.focused_button = (self.focused_button + steps) % count;
    }

    fn on_vertical_key(&mut self, key: Key) -> Option<FormEvent> {
        if let Some(text_area) = self.text_areas.first_mut() {
            text_area.scroll_by_key(key);
            return None;
        }
        if self.rule_diagrams.is_some() {
            return self.on_wheel(matches!(key, Key::Up | Key::PageUp));
        }
        self.lists.first_mut()?.on_key(key).then_some(FormEvent::Selected)
    }

    pub fn on_wheel(&mut self, up: bool) -> Option<FormEvent> {
        let rows = if up { -ROWS_PER_NOTCH } else { ROWS_PER_NOTCH };
        if let Some(text_area) = self.text_areas.first_mut() {
            text_area.scroll(rows);
            return None;
        }
        // Scrolling past the diagrams goes on to the list of keys.
        if self.rule_diagrams.is_some() && !up {
            return Some(FormEvent::Pressed(Button::Keys));
        }
        self.lists.first_mut()?.scroll(rows);
        None
    }

    pub fn on_click(&mut self, pixel: VgaPos) -> Option<FormEvent> {
        let layout = FormLayout::of(self);
        match layout.part_at(pixel) {
            Some((Part::Field(id), _)) => self.text_focus = Some(TextFocus::Field(id)),
            Some((Part::TickBoxes(id), area)) => {
                return self[id].on_click(area, pixel).then_some(FormEvent::Ticked);
            }
            Some((Part::TextArea(id), area)) => {
                if self[id].click_arrow(area, pixel) {
                    return None;
                }
                self.text_focus = Some(TextFocus::TextArea(id));
                self[id].on_click(area, pixel);
            }
            Some((Part::List(id), area)) => {
                if self[id].click_arrow(area, pixel) {
                    return None;
                }
                let row = self[id].row_at(area, pixel)?;
                let is_accepted = self[id].click_row(row);
                return Some(if is_accepted {
                    FormEvent::Pressed(self.buttons[0])
                } else {
                    FormEvent::Selected
                });
            }
            _ => {}
        }
        let index = layout.buttons.iter().position(|area| area.grown(BUTTON_MARGIN).contains(pixel))?;
        Some(FormEvent::Pressed(self.buttons[index]))
    }

    /// Starts to drag the thumb of a scroll bar. Returns false if the pixel is not on the track of one.
    pub fn grab_thumb(&mut self, pixel: VgaPos) -> bool {
        let Some((Part::List(id), area)) = FormLayout::of(self).part_at(pixel) else { return false };
        if !self[id].scroll_track(area).is_some_and(|track| track.contains(pixel)) {
            return false;
        }
        self[id].drag_thumb_to(area, pixel.y);
        true
    }

    pub fn drag_thumb_to(&mut self, y: i32) {
        for (part, area) in FormLayout::of(self).parts {
            if let Part::List(id) = part {
                self[id].drag_thumb_to(area, y);
            }
        }
    }

    /// Types some text into the text area, or its first line into a field.
    pub fn paste(&mut self, text: &str) {
        match self.text_focus {
            Some(TextFocus::TextArea(id)) => {
                let lines: Vec<_> = text.lines().map(printable).collect();
                for character in lines.join("\n").chars().take(LONGEST_PASTE) {
                    self[id].on_key(if character == '\n' { Key::Enter } else { Key::Char(character) });
                }
            }
            Some(TextFocus::Field(id)) => {
                let first_line = text.trim().lines().next().unwrap_or_default();
                if !first_line.is_empty() {
                    self[id].insert(first_line);
                }
            }
            None => {}
        }
    }
}
