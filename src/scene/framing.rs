//! What the user has asked of the first view of a world.

use serde::{Deserialize, Serialize};

use super::viewport::Viewport;
use super::zoom::Zoom;
use crate::geom::{CellPos, CellRect};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Framing {
    pub zoom: Option<Zoom>,
    pub centre: Option<CellPos>,
    pub follow: bool,
    /// Whether later soups get their usual view. The camera of a link to a pattern would not suit them.
    pub is_for_first_world_only: bool,
}

impl Framing {
    pub fn chooses_view(self) -> bool {
        self.zoom.is_some() || self.centre.is_some()
    }

    /// Changes `usual`, which is the view that `subject` would get, as far as the user has asked.
    pub fn applied_to(self, usual: Viewport, subject: Option<CellRect>) -> Viewport {
        let middle = if let Some(centre) = self.centre {
            CellRect::at(centre)
        } else if self.zoom.is_some() {
            subject.unwrap_or(CellRect::at(CellPos::default()))
        } else {
            return usual;
        };
        Viewport::centred_with(usual.projection(), usual.area, middle, self.zoom.unwrap_or(usual.zoom()))
    }
}
