//! Some lines of prose in a form.

use super::CONTENT_WIDTH;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::{LINE_HEIGHT, wrapped};
use crate::vga::{Framebuffer, colour};

/// No more lines than this fit in a dialog.
const MOST_LINES: usize = 16;

pub struct Text {
    pub words: String,
    /// The lines that are kept for words that change, so that the form keeps its size.
    reserved_lines: Option<usize>,
}

impl Text {
    /// A text that takes as many lines as it needs.
    pub fn fixed(words: impl Into<String>) -> Self {
        Self { words: words.into(), reserved_lines: None }
    }

    /// An empty text with room for so many lines.
    pub fn changing(lines: usize) -> Self {
        Self { words: String::new(), reserved_lines: Some(lines) }
    }

    fn lines(&self) -> Vec<String> {
        wrapped(&self.words, CONTENT_WIDTH, self.reserved_lines.unwrap_or(MOST_LINES))
    }

    pub(super) fn pixel_height(&self) -> i32 {
        self.reserved_lines.unwrap_or_else(|| self.lines().len()) as i32 * LINE_HEIGHT
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        let mut y = area.y + 1;
        for line in self.lines() {
            screen.text(VgaPos::new(area.x, y), &line, colour::BLACK);
            y += LINE_HEIGHT;
        }
    }
}
