//! How the panels share the screen with the cells. The areas are in interface pixels, unless they say otherwise.
//!
//! ```text
//! +----------------------+--------+
//! | free area            | census |
//! +----------------------+--------+
//! | caption of "why"              |
//! | footer                        |
//! +-------------------------------+
//! ```
//!
//! The footer is the panel of a lesson, the gallery or the status line.

use super::gallery::gallery_area;
use super::lesson;
use crate::app::action::StateSummary;
use crate::geom::VgaRect;
use crate::scene::{Scheme, ViewRoom, census, overlay, why};

fn footer_top(summary: &StateSummary) -> i32 {
    let screen = summary.resolution.interface_area();
    if let Some(panel) = lesson::panel_area(summary) {
        panel.y
    } else if summary.shows_gallery {
        gallery_area(summary.resolution).y
    } else if summary.shows_status {
        screen.bottom() - overlay::STATUS_HEIGHT
    } else {
        screen.bottom()
    }
}

/// None unless the "why" scheme is shown.
pub fn why_caption_area(summary: &StateSummary) -> Option<VgaRect> {
    if summary.scheme != Scheme::Why {
        return None;
    }
    let screen = summary.resolution.interface_area();
    Some(VgaRect { y: footer_top(summary) - why::CAPTION_HEIGHT, height: why::CAPTION_HEIGHT, ..screen })
}

/// The part of the screen that no panel covers.
pub fn free_area(summary: &StateSummary) -> VgaRect {
    let screen = summary.resolution.interface_area();
    let width = if summary.shows_census { census::table_left(screen) } else { screen.width };
    let height = match why_caption_area(summary) {
        Some(caption) => caption.y,
        None => footer_top(summary),
    };
    VgaRect { width, height, ..screen }
}

/// The same in pixels of the picture, for the camera.
pub fn free_room(summary: &StateSummary) -> ViewRoom {
    ViewRoom {
        area: summary.resolution.to_picture(free_area(summary)),
        ..ViewRoom::whole(summary.resolution)
    }
}
