//! How the panels share the screen with the cells.
//!
//! ```text
//! +----------------------+--------+
//! | free area            | census |
//! +----------------------+--------+
//! | caption of "why"              |
//! | footer: tour or status line   |
//! +-------------------------------+
//! ```

use super::tour::TOUR_PANEL;
use crate::app::action::StateSummary;
use crate::geom::VgaRect;
use crate::scene::{Scheme, census, overlay, why};
use crate::vga::VGA_SCREEN;

fn footer_top(summary: &StateSummary) -> i32 {
    if summary.is_touring {
        TOUR_PANEL.y
    } else if summary.shows_status {
        overlay::STATUS_AREA.y
    } else {
        VGA_SCREEN.height
    }
}

/// None unless the "why" scheme is shown.
pub fn why_caption_area(summary: &StateSummary) -> Option<VgaRect> {
    if summary.scheme != Scheme::Why {
        return None;
    }
    Some(VgaRect { y: footer_top(summary) - why::CAPTION_HEIGHT, height: why::CAPTION_HEIGHT, ..VGA_SCREEN })
}

/// The part of the screen that no panel covers.
pub fn free_area(summary: &StateSummary) -> VgaRect {
    let width = if summary.shows_census { census::TABLE_X } else { VGA_SCREEN.width };
    let height = match why_caption_area(summary) {
        Some(caption) => caption.y,
        None => footer_top(summary),
    };
    VgaRect { width, height, ..VGA_SCREEN }
}
