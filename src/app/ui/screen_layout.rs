//! How the things that stay on the screen share it with the cells.

use super::tour;
use crate::app::action::StateSummary;
use crate::geom::VgaRect;
use crate::scene::{Scheme, census, overlay, why};
use crate::vga::SCREEN;

/// The tour's panel or the status line: one at most.
fn footer_top(summary: &StateSummary) -> i32 {
    match (summary.is_touring, summary.shows_status) {
        (true, _) => tour::PANEL.y,
        (false, true) => overlay::STATUS.y,
        (false, false) => SCREEN.height,
    }
}

pub fn why_caption(summary: &StateSummary) -> Option<VgaRect> {
    let strip =
        VgaRect { y: footer_top(summary) - why::CAPTION_HEIGHT, height: why::CAPTION_HEIGHT, ..SCREEN };
    (summary.scheme == Scheme::Why).then_some(strip)
}

/// The part of the screen that nothing stays over.
pub fn free_area(summary: &StateSummary) -> VgaRect {
    let width = if summary.shows_census { census::PANEL_X } else { SCREEN.width };
    VgaRect { width, height: why_caption(summary).map_or(footer_top(summary), |caption| caption.y), ..SCREEN }
}
