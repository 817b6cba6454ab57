//! Where a world came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::location::StoredFile;
use crate::geom::{CellRect, Size};
use crate::life::{Credits, check_board_size};

/// A name from a file may be of any length, and a caption has to fit in a title bar.
const LONGEST_CAPTION: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    /// The seed of the soup that the world is, or was before it was edited.
    pub seed: Option<u64>,
    pub credits: Arc<Credits>,
    /// The name that the pattern was opened by, safe to print.
    pub file_name: Option<String>,
    /// The file that the pattern was read from, if that can be found again.
    pub file: Option<StoredFile>,
    /// Whether the user's own work is in the world.
    pub is_drawn: bool,
    /// Whether the world is an autosave of what began as a soup or an opened pattern.
    pub was_borrowed: bool,
    /// The size of the grid or the picture that the pattern was drawn on, which lies centred on the plane.
    pub grid_size: Option<Size>,
}

impl Origin {
    /// The origin of a pattern that was opened by a name, and is not known to be stored anywhere.
    pub fn named(file_name: String, credits: Credits) -> Self {
        Self { credits: credits.into(), file_name: Some(file_name), ..Self::default() }
    }

    pub fn note_drawn_area(&mut self, area: Option<CellRect>) {
        let size = area.and_then(|area| check_board_size(area.width(), area.height()).ok());
        self.grid_size = size.filter(|&size| Some(CellRect::centred(size)) == area);
    }

    /// Whether the world is a soup that the user has not touched.
    pub fn is_plain_soup(&self) -> bool {
        self.seed.is_some() && !self.is_drawn
    }

    /// Whether the world began as a soup or an opened pattern, and not as an empty board.
    pub fn is_borrowed(&self) -> bool {
        self.was_borrowed || self.seed.is_some() || self.file_name.is_some() || self.credits.name.is_some()
    }

    /// Whether the world is an empty board that nothing has been done to.
    pub fn is_blank(&self) -> bool {
        !self.is_borrowed() && !self.is_drawn
    }

    /// The credits for an autosave. If they have no name, they get a stand-in such as `(from a.rle)`, for Recent to show.
    pub fn credits_naming_source(&self) -> Arc<Credits> {
        let source = self.file_name.clone().or(self.seed.map(|seed| format!("Soup {seed}")));
        let Some(source) = source.filter(|_| self.credits.name.is_none()) else {
            return self.credits.clone();
        };
        Arc::new(Credits { name: Some(format!("(from {source})")), ..Credits::clone(&self.credits) })
    }

    /// The file or the soup in a stand-in for a name. None if the name is a real one.
    pub fn source_in(name: &str) -> Option<&str> {
        name.strip_prefix("(from ")?.strip_suffix(')')
    }

    /// A few words that name the world.
    pub fn caption(&self) -> String {
        if let Some(name) = self.credits.name.as_ref().or(self.file_name.as_ref()) {
            return name.chars().take(LONGEST_CAPTION).collect();
        }
        match self.seed {
            Some(seed) => format!("Seed {seed}"),
            None => "Drawing".into(),
        }
    }
}
