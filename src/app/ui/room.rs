//! How the things that stay on the screen share it with the cells.

use super::tour;
use crate::app::action::Facts;
use crate::geom::VgaRect;
use crate::scene::{Scheme, census, overlay, why};
use crate::vga::SCREEN;

/// The tour's panel or the status line: one at most.
fn footer_top(facts: &Facts) -> i32 {
    match (facts.is_touring, facts.shows_status) {
        (true, _) => tour::PANEL.y,
        (false, true) => overlay::STATUS.y,
        (false, false) => SCREEN.height,
    }
}

pub fn why_caption(facts: &Facts) -> Option<VgaRect> {
    let strip = VgaRect { y: footer_top(facts) - why::CAPTION_HEIGHT, height: why::CAPTION_HEIGHT, ..SCREEN };
    (facts.scheme == Scheme::Why).then_some(strip)
}

/// The part of the screen that nothing stays over.
pub fn free_area(facts: &Facts) -> VgaRect {
    let width = if facts.shows_census { census::PANEL_X } else { SCREEN.width };
    VgaRect { width, height: why_caption(facts).map_or(footer_top(facts), |caption| caption.y), ..SCREEN }
}
