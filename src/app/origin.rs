//! Where a world came from.

use std::path::PathBuf;
use std::sync::Arc;

use crate::life::Credits;

#[derive(Clone, Default)]
pub struct Origin {
    /// The seed of the soup that it is, or was before it was edited.
    pub seed: Option<u64>,
    pub credits: Arc<Credits>,
    pub file_name: Option<String>,
    /// The whole path of that file, if it is one on disk.
    pub path: Option<PathBuf>,
    /// Whether the user's own work is in it.
    pub is_drawn: bool,
    /// Whether it is an autosave of what began as a soup or an opened pattern.
    pub was_borrowed: bool,
}

impl Origin {
    pub fn is_plain_soup(&self) -> bool {
        self.seed.is_some() && !self.is_drawn
    }

    /// Whether it began as a soup or an opened pattern, and not as an empty board.
    pub fn is_borrowed(&self) -> bool {
        self.was_borrowed || self.seed.is_some() || self.file_name.is_some() || self.credits.name.is_some()
    }

    /// An empty board that nothing has been done to.
    pub fn is_blank(&self) -> bool {
        !self.is_borrowed() && !self.is_drawn
    }

    /// A few words for it.
    pub fn caption(&self) -> String {
        match (self.credits.name.as_ref().or(self.file_name.as_ref()), self.seed) {
            (Some(name), _) => name.chars().take(100).collect(),
            (None, Some(seed)) => format!("Seed {seed}"),
            (None, None) => "Drawing".into(),
        }
    }
}
