//! The gallery: a search of soups that goes on in the background, and a panel of what it has found.
//!
//! | File | Job |
//! |---|---|
//! | `progress` | Asks for one batch of soups after another, and adds up their finds |
//! | `panel` | Shows the finds, and says what a click there means |
//! | `actions` | Starts and stops the search, and opens a find |

mod actions;
mod panel;
mod progress;

use std::time::Duration;

pub use panel::{GalleryInput, gallery_area};
use progress::SearchProgress;

use super::form::PatternPreview;
use crate::analysis::SoupSeries;
use crate::app::job::{Find, RequestId};

pub struct Gallery {
    search: SearchProgress,
    /// The place among the finds of the first that is in view.
    first_in_view: usize,
    /// The finds that are in view, from left to right.
    tiles: Vec<Tile>,
    /// The code of the find whose soup was last opened.
    chosen_code: Option<String>,
    /// The request for where the chosen find appears in its soup.
    birthplace_request: Option<RequestId>,
}

struct Tile {
    code: String,
    /// None if the find is too large to animate.
    preview: Option<PatternPreview>,
}

impl Gallery {
    fn new(series: SoupSeries) -> Self {
        Self {
            search: SearchProgress::new(series),
            first_in_view: 0,
            tiles: Vec::new(),
            chosen_code: None,
            birthplace_request: None,
        }
    }

    /// The rarest comes first.
    pub fn finds(&self) -> &[Find] {
        &self.search.finds
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_running()
    }

    /// The place among the finds of the one whose soup was last opened.
    pub fn chosen_index(&self) -> Option<usize> {
        let code = self.chosen_code.as_ref()?;
        self.finds().iter().position(|find| find.code == *code)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.search.tick(elapsed);
        for preview in self.tiles.iter_mut().filter_map(|tile| tile.preview.as_mut()) {
            preview.tick(elapsed);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let previews = self.tiles.iter().filter_map(|tile| tile.preview.as_ref());
        previews.map(PatternPreview::next_wake).chain(self.search.next_wake()).min()
    }
}
