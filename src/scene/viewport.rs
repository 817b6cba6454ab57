//! Which cells are on the screen, and how large they are.
//!
//! Think of the whole plane as drawn at the present zoom on an endless *sheet* of pixels, with cell (0, 0) starting at
//! pixel (0, 0). The screen is a window on that sheet:
//!
//! ```text
//! cell  --zoom-->  pixel of the sheet  --less the scroll-->  pixel of the screen
//! ```
//!
//! The scroll is in pixels and not in cells. So a close view can move by less than a cell, and a distant one groups
//! the same cells into a pixel wherever it has moved to.

use serde::{Deserialize, Serialize};

use super::zoom::{Zoom, ZoomSteps};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};

/// Cell coordinates are limited to this before they are enlarged, so that they cannot overflow.
const FURTHEST_CELL: i64 = 1 << 56;
/// Screen coordinates are limited to this, so that a `VgaRect` can hold them.
const FURTHEST_PIXEL: i64 = 9999;

/// Room on each side of some cells: their size over `divisor`, but at least `least_cells`.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    pub divisor: i64,
    pub least_cells: i64,
}

impl Margin {
    pub fn added_to(self, cells: CellRect) -> CellRect {
        let margin_for = |side: i64| (side / self.divisor).max(self.least_cells);
        let margin = CellPos::new(margin_for(cells.width()), margin_for(cells.height()));
        CellRect { min: cells.min - margin, max: cells.max + margin }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewport {
    /// The part of the screen that shows cells.
    pub area: VgaRect,
    zoom: Zoom,
    /// Where the top-left corner of the screen is on the sheet.
    scroll_x: i64,
    scroll_y: i64,
}

/// Making a view. `usual_views.rs` has the views that a world is given unasked.
impl Viewport {
    /// The view that has `cells` in the middle of `area`.
    pub fn centred(area: VgaRect, cells: CellRect, zoom: Zoom) -> Self {
        let middle = |min: i64, max: i64| (first_pixel(min, zoom) + last_pixel(max, zoom) + 1).div_euclid(2);
        Self {
            area,
            zoom,
            scroll_x: middle(cells.min.x, cells.max.x) - i64::from(area.centre().x),
            scroll_y: middle(cells.min.y, cells.max.y) - i64::from(area.centre().y),
        }
    }

    /// The closest view that holds all of `cells`, up to a limit.
    pub fn fitting(area: VgaRect, cells: CellRect, closest: Zoom, steps: ZoomSteps) -> Self {
        for zoom in Zoom::all(steps) {
            let viewport = Self::centred(area, cells, zoom);
            if zoom <= closest && viewport.shows_whole(cells) {
                return viewport;
            }
        }
        Self::centred(area, cells, Zoom::FURTHEST)
    }

    /// The same cells in the same places, with more or fewer round them.
    pub fn with_area(self, area: VgaRect) -> Self {
        Self { area, ..self }
    }

    /// The view of another area that has the same place in its middle, at `zoom`.
    pub fn moved_to(mut self, area: VgaRect, zoom: Zoom) -> Self {
        let old_centre = self.area.centre();
        self.zoom_about(old_centre, zoom);
        self.pan((old_centre.x - area.centre().x).into(), (old_centre.y - area.centre().y).into());
        self.with_area(area)
    }
}

/// Going between cells and pixels.
impl Viewport {
    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// The cell at a pixel, or the top-left one if the pixel shows many.
    pub fn cell_at(&self, pixel: VgaPos) -> CellPos {
        let first_cell =
            |on_sheet: i64| on_sheet.div_euclid(self.zoom.pixels_per_cell()) * self.zoom.cells_per_pixel();
        CellPos::new(
            first_cell(self.scroll_x + i64::from(pixel.x)),
            first_cell(self.scroll_y + i64::from(pixel.y)),
        )
    }

    /// All the cells that the pixels show, even in part.
    pub fn cells_in(&self, pixels: VgaRect) -> CellRect {
        let min = self.cell_at(VgaPos::new(pixels.x, pixels.y));
        let start_of_last_pixel = self.cell_at(VgaPos::new(pixels.right() - 1, pixels.bottom() - 1));
        let rest_of_pixel = self.zoom.cells_per_pixel() - 1;
        CellRect { min, max: start_of_last_pixel + CellPos::new(rest_of_pixel, rest_of_pixel) }
    }

    pub fn visible(&self) -> CellRect {
        self.cells_in(self.area)
    }

    /// The pixels that show some cells. The rectangle is cut off a good way beyond the screen.
    pub fn pixels_of(&self, cells: CellRect) -> VgaRect {
        let on_screen =
            |on_sheet: i64, scroll: i64| (on_sheet - scroll).clamp(-FURTHEST_PIXEL, FURTHEST_PIXEL) as i32;
        let left = on_screen(first_pixel(cells.min.x, self.zoom), self.scroll_x);
        let top = on_screen(first_pixel(cells.min.y, self.zoom), self.scroll_y);
        let right = on_screen(last_pixel(cells.max.x, self.zoom), self.scroll_x) + 1;
        let bottom = on_screen(last_pixel(cells.max.y, self.zoom), self.scroll_y) + 1;
        VgaRect::new(left, top, right - left, bottom - top)
    }

    /// The pixels of one cell, less any that belong to the grid lines.
    pub(super) fn interior_of(&self, cell: CellPos) -> VgaRect {
        let pixels = self.pixels_of(CellRect::at(cell));
        if !self.zoom.has_grid_lines() {
            return pixels;
        }
        VgaRect::new(pixels.x + 1, pixels.y + 1, pixels.width - 1, pixels.height - 1)
    }

    pub fn shows_whole(&self, cells: CellRect) -> bool {
        let pixels = self.pixels_of(cells);
        pixels.clipped(self.area) == pixels
    }
}

/// Moving the view.
impl Viewport {
    /// Changes the zoom, so that what is in the middle of `pixel` stays there.
    pub fn zoom_about(&mut self, pixel: VgaPos, zoom: Zoom) {
        // The sheet grows by this fraction.
        let numerator = i128::from(zoom.pixels_per_cell() * self.zoom.cells_per_pixel());
        let denominator = i128::from(zoom.cells_per_pixel() * self.zoom.pixels_per_cell());
        let new_scroll = |scroll: i64, on_screen: i64| {
            let middle_in_halves = 2 * i128::from(scroll + on_screen) + 1;
            let on_new_sheet = (middle_in_halves * numerator).div_euclid(2 * denominator) as i64;
            on_new_sheet - on_screen
        };
        self.scroll_x = new_scroll(self.scroll_x, pixel.x.into());
        self.scroll_y = new_scroll(self.scroll_y, pixel.y.into());
        self.zoom = zoom;
    }

    /// Moves the view by so many pixels.
    pub fn pan(&mut self, right: i64, down: i64) {
        self.scroll_x += right;
        self.scroll_y += down;
    }

    /// How many pixels right and down this is panned from another view at the same zoom.
    pub fn offset_from(&self, other: &Self) -> [i64; 2] {
        [self.scroll_x - other.scroll_x, self.scroll_y - other.scroll_y]
    }

    /// Pans as little as it must for the middle of the view to be within `extent`.
    pub fn keep_within(&mut self, extent: CellRect) {
        let zoom = self.zoom;
        let new_scroll = |scroll: i64, centre: i64, min: i64, max: i64| {
            (scroll + centre).clamp(first_pixel(min, zoom), last_pixel(max, zoom)) - centre
        };
        let centre = self.area.centre();
        self.scroll_x = new_scroll(self.scroll_x, centre.x.into(), extent.min.x, extent.max.x);
        self.scroll_y = new_scroll(self.scroll_y, centre.y.into(), extent.min.y, extent.max.y);
    }
}

/// Where a row or a column of cells starts on the sheet.
fn first_pixel(cell: i64, zoom: Zoom) -> i64 {
    if zoom.cells_per_pixel() == 1 {
        cell.clamp(-FURTHEST_CELL, FURTHEST_CELL) * zoom.pixels_per_cell()
    } else {
        cell.div_euclid(zoom.cells_per_pixel())
    }
}

fn last_pixel(cell: i64, zoom: Zoom) -> i64 {
    first_pixel(cell, zoom) + zoom.pixels_per_cell() - 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::DEFAULT_SIZE;
    use crate::vga::VGA_SCREEN;

    #[test]
    fn the_default_board_is_exactly_the_screen() {
        let board = CellRect::centred(DEFAULT_SIZE);
        let viewport = Viewport::fitting(VGA_SCREEN, board, Zoom::of_pixels(32), ZoomSteps::Doublings);
        assert_eq!(viewport.zoom(), Zoom::ONE);
        assert_eq!(viewport.visible(), board);
        assert_eq!(viewport.pixels_of(board), VGA_SCREEN);
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let pointer = VgaPos::new(301, 17);
        let far_cell = CellRect::at(CellPos::new(-CellPos::LIMIT, 77));
        let mut viewport = Viewport::centred(VGA_SCREEN, far_cell, Zoom::ONE);
        let pointed_cell = CellRect::at(viewport.cell_at(pointer));
        for notch in 0..132 {
            let closer = notch < 12;
            viewport.zoom_about(pointer, viewport.zoom().stepped(closer));
            // Pixels of many cells do not nest from one zoom to the next.
            let tolerance = if viewport.zoom() < Zoom::ONE { 2 } else { 0 };
            let pixels = viewport.pixels_of(pointed_cell).grown(tolerance);
            assert!(pixels.contains(pointer), "zoom {}", viewport.zoom());
        }
    }

    #[test]
    fn everywhere_that_a_cell_may_be_fits_on_the_screen() {
        assert!(
            Viewport::fitting(VGA_SCREEN, CellRect::ALLOWED, Zoom::of_pixels(32), ZoomSteps::Doublings)
                .shows_whole(CellRect::ALLOWED)
        );
    }
}
