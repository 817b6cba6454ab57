//! One line of text to type in.

use crate::app::event::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE, fitting, width_of};
use crate::vga::{Framebuffer, colour};

pub const HEIGHT: i32 = LINE + 2;
pub const LONGEST_TEXT: usize = 1000;

pub struct Field {
    label: &'static str,
    text: Vec<char>,
    cursor: usize,
    /// Whether the text is an offer, which typing replaces.
    is_offer: bool,
}

impl Field {
    pub fn new(label: &'static str, offer: &str) -> Self {
        Self {
            label,
            text: offer.chars().collect(),
            cursor: offer.chars().count(),
            is_offer: !offer.is_empty(),
        }
    }

    pub fn offer(&mut self, text: &str) {
        *self = Self::new(self.label, text);
    }

    pub fn typed(&self) -> String {
        String::from_iter(&self.text).trim().into()
    }

    pub fn is_offer(&self) -> bool {
        self.is_offer
    }

    /// Whether the text changed.
    pub(super) fn edit(&mut self, key: Key) -> bool {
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

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect, is_active: bool) {
        let x = screen.text(VgaPos::new(area.x, area.y + 1), self.label, colour::BLACK).x + 4;
        let area = VgaRect { x, width: area.right() - x, ..area };
        chrome::well(screen, area, colour::BLUE);
        let first =
            self.cursor - fitting(self.text[..self.cursor].iter().rev().copied(), area.width - 9).count();
        let shown: String = fitting(self.text[first..].iter().copied(), area.width - 3).collect();
        if self.is_offer && is_active {
            screen.fill(VgaRect::new(x + 1, area.y + 1, width_of(&shown) + 1, LINE), colour::CYAN);
        }
        screen.text(VgaPos::new(x + 2, area.y + 1), &shown, colour::WHITE);
        if is_active {
            let x = x + 2 + width_of(&String::from_iter(&self.text[first..self.cursor]));
            screen.fill(VgaRect::new(x - 1, area.y + 1, 1, LINE), colour::YELLOW);
        }
    }
}
