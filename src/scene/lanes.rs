//! Paints the lanes of spaceships, each as two dotted lines.

use super::palette::{LIVE, readable_on_background};
use super::viewport::Viewport;
use crate::analysis::Lane;
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::vga::Framebuffer;

/// The least interface pixels between two dots.
const DOT_SPACING: i64 = 4;
/// A stream has a lane for each of its gliders, and they all lie on top of each other.
const MOST_LANES: usize = 200;
/// This many dots cross the widest screen.
const MOST_DOTS: i64 = 1000;
/// From further away than this, a lane says nothing about what it will hit.
const LONGEST_STRIDE: i64 = 1000;

pub fn paint(screen: &mut Framebuffer, viewport: &Viewport, lanes: &[Lane], entry: u8) {
    let entry = readable_on_background(screen, entry);
    let scale = screen.resolution().scale();
    let zoom = viewport.zoom();
    let stride = (DOT_SPACING * i64::from(scale) * zoom.cells_per_pixel() / zoom.pixels_per_cell()).max(1);
    if stride > LONGEST_STRIDE {
        return;
    }
    let visible = viewport.visible();
    for lane in lanes.iter().take(MOST_LANES) {
        for start in lane.edges {
            for cell in dots(start, lane.step, stride).filter(|&cell| visible.contains(cell)) {
                let middle = viewport.pixels_of(CellRect::at(cell)).centre();
                let dot = VgaRect::new(middle.x, middle.y, scale, scale).clipped(viewport.area);
                screen.recolour(dot, |beneath| if LIVE.contains(&beneath) { beneath } else { entry });
            }
        }
    }
}

/// Every `stride`th cell of a line. Lines that lie on top of each other get the same cells, wherever they start.
fn dots(start: CellPos, step: CellPos, stride: i64) -> impl Iterator<Item = CellPos> {
    let steps_from_axis = if step.x == 0 { start.y / step.y } else { start.x / step.x };
    let first = (-steps_from_axis).rem_euclid(stride);
    (0..MOST_DOTS).map(move |dot| start + step.times(first + dot * stride))
}
