//! One line of text to type in.

use crate::app::input::Key;
use crate::formats::printable;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, fitting, width_of};
use crate::vga::{Framebuffer, colour};

pub const HEIGHT: i32 = LINE_HEIGHT + 2;
pub const MOST_CHARACTERS: usize = 1000;
const LABEL_GAP: i32 = 4;
/// A long text scrolls so that the cursor stays this far from the right end of its box.
const CURSOR_MARGIN: i32 = 9;

pub struct Field {
    pub(super) label: &'static str,
    pub(super) characters: Vec<char>,
    /// The number of characters before the cursor.
    cursor: usize,
    /// Whether the text is only a suggestion, which is highlighted and which typing replaces.
    pub(super) is_suggestion: bool,
    pub most_characters: usize,
}

impl Field {
    pub fn new(label: &'static str, suggestion: &str) -> Self {
        let characters: Vec<char> = suggestion.chars().collect();
        Self {
            label,
            cursor: characters.len(),
            is_suggestion: !characters.is_empty(),
            characters,
            most_characters: MOST_CHARACTERS,
        }
    }

    pub fn suggest(&mut self, text: &str) {
        *self = Self { most_characters: self.most_characters, ..Self::new(self.label, text) };
    }

    /// The text without any spaces round it.
    pub fn text(&self) -> String {
        String::from_iter(&self.characters).trim().into()
    }

    pub fn is_suggestion(&self) -> bool {
        self.is_suggestion
    }

    /// Puts text in at the cursor, or in place of a suggestion, as far as there is room.
    pub(super) fn insert(&mut self, text: &str) {
        if self.is_suggestion {
            self.suggest("");
        }
        let room = self.most_characters.saturating_sub(self.characters.len());
        let start: String = text.chars().take(room).collect();
        let inserted: Vec<char> = printable(&start).chars().collect();
        self.characters.splice(self.cursor..self.cursor, inserted.iter().copied());
        self.cursor += inserted.len();
    }

    /// Returns whether the text changed.
    pub(super) fn on_key(&mut self, key: Key) -> bool {
        let before = self.characters.clone();
        if self.is_suggestion && matches!(key, Key::Char(_) | Key::Backspace | Key::Delete) {
            self.characters.clear();
            self.cursor = 0;
        }
        self.is_suggestion = key == Key::Ctrl('a');
        let length = self.characters.len();
        match key {
            Key::Char(character) if length < self.most_characters => {
                self.characters.insert(self.cursor, character);
                self.cursor += 1;
            }
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.characters.remove(self.cursor);
            }
            Key::Delete if self.cursor < length => {
                self.characters.remove(self.cursor);
            }
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = length.min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = length,
            _ => {}
        }
        self.characters != before
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect, has_focus: bool) {
        let y = area.y + 1;
        let label_end = screen.text(VgaPos::new(area.x, y), self.label, colour::BLACK);
        let box_x = label_end.x + LABEL_GAP;
        let text_box = VgaRect { x: box_x, width: area.right() - box_x, ..area };
        chrome::sunken_box(screen, text_box, colour::BLUE);

        let backwards_from_cursor = self.characters[..self.cursor].iter().rev().copied();
        let first_shown =
            self.cursor - fitting(backwards_from_cursor, text_box.width - CURSOR_MARGIN).count();
        let shown: String =
            fitting(self.characters[first_shown..].iter().copied(), text_box.width - 3).collect();
        if self.is_suggestion && has_focus {
            screen.fill(VgaRect::new(box_x + 1, y, width_of(&shown) + 1, LINE_HEIGHT), colour::CYAN);
        }
        screen.text(VgaPos::new(box_x + 2, y), &shown, colour::WHITE);
        if has_focus {
            let before_cursor = String::from_iter(&self.characters[first_shown..self.cursor]);
            screen
                .fill(VgaRect::new(box_x + 1 + width_of(&before_cursor), y, 1, LINE_HEIGHT), colour::YELLOW);
        }
    }
}
