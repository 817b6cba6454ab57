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
//!
//! Square cells are placed on the sheet here. Hexagons and triangles are placed by `lattice_sheet.rs`.

use serde::{Deserialize, Serialize};

use super::lattice_sheet::{LatticeSheet, SheetRect};
use super::projection::Projection;
use super::zoom::{Zoom, ZoomSteps};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};

/// Cell coordinates are limited to this before they are enlarged, so that they cannot overflow.
const FURTHEST_CELL: i64 = 1 << 56;
/// Screen coordinates are limited to this, so that a `VgaRect` can hold them.
const FURTHEST_PIXEL: i64 = 9999;

/// A flight is cut to this many generations, so that its length cannot overflow.
const LONGEST_FLIGHT: i128 = 1 << 53;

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
    projection: Projection,
    zoom: Zoom,
    /// Where the top-left corner of the screen is on the sheet.
    scroll_x: i64,
    scroll_y: i64,
}

/// Making a view. `usual_views.rs` has the views that a world is given unasked.
impl Viewport {
    /// The view that has `cells` in the middle of `area`, as squares.
    pub fn centred(area: VgaRect, cells: CellRect, zoom: Zoom) -> Self {
        Self::centred_with(Projection::default(), area, cells, zoom)
    }

    pub fn centred_with(projection: Projection, area: VgaRect, cells: CellRect, zoom: Zoom) -> Self {
        let mut viewport = Self { area, projection, zoom, scroll_x: 0, scroll_y: 0 };
        let on_sheet = viewport.sheet_pixels_of(cells);
        viewport.scroll_x = (on_sheet.left + on_sheet.right).div_euclid(2) - i64::from(area.centre().x);
        viewport.scroll_y = (on_sheet.top + on_sheet.bottom).div_euclid(2) - i64::from(area.centre().y);
        viewport
    }

    /// The closest view that holds all of `cells`, as squares, up to a limit.
    pub fn fitting(area: VgaRect, cells: CellRect, closest: Zoom, steps: ZoomSteps) -> Self {
        Self::fitting_with(Projection::default(), area, cells, closest, steps)
    }

    pub fn fitting_with(
        projection: Projection,
        area: VgaRect,
        cells: CellRect,
        closest: Zoom,
        steps: ZoomSteps,
    ) -> Self {
        for zoom in Zoom::all(steps) {
            let viewport = Self::centred_with(projection, area, cells, zoom);
            if zoom <= closest && viewport.shows_whole(cells) {
                return viewport;
            }
        }
        Self::centred_with(projection, area, cells, Zoom::FURTHEST)
    }

    /// The view that has the same cell in its middle, with cells of another shape.
    pub fn with_projection(self, projection: Projection) -> Self {
        if projection == self.projection {
            return self;
        }
        let middle = CellRect::at(self.cell_at(self.area.centre()));
        Self::centred_with(projection, self.area, middle, self.zoom)
    }

    /// The same view, moved to have `cells` in its middle.
    pub fn centred_on(self, cells: CellRect) -> Self {
        Self::centred_with(self.projection, self.area, cells, self.zoom)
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

    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// The cell at a pixel, or the top-left one if the pixel shows many.
    pub fn cell_at(&self, pixel: VgaPos) -> CellPos {
        if !self.projection.is_square() {
            let (x, y) = self.on_sheet(pixel);
            return self.sheet().cell_at(x, y).times(self.zoom.cells_per_pixel());
        }
        let first_cell =
            |on_sheet: i64| on_sheet.div_euclid(self.zoom.pixels_per_cell()) * self.zoom.cells_per_pixel();
        CellPos::new(
            first_cell(self.scroll_x + i64::from(pixel.x)),
            first_cell(self.scroll_y + i64::from(pixel.y)),
        )
    }

    /// All the cells that the pixels show, even in part. Of hexagons and triangles there are some more besides.
    pub fn cells_in(&self, pixels: VgaRect) -> CellRect {
        let first_cells = if self.projection.is_square() {
            CellRect {
                min: self.cell_at(VgaPos::new(pixels.x, pixels.y)),
                max: self.cell_at(VgaPos::new(pixels.right() - 1, pixels.bottom() - 1)),
            }
        } else {
            let (left, top) = self.on_sheet(VgaPos::new(pixels.x, pixels.y));
            let (right, bottom) = self.on_sheet(VgaPos::new(pixels.right(), pixels.bottom()));
            let squares = self.sheet().cells_in(SheetRect { left, top, right, bottom });
            let side = self.zoom.cells_per_pixel();
            CellRect { min: squares.min.times(side), max: squares.max.times(side) }
        };
        let rest_of_pixel = self.zoom.cells_per_pixel() - 1;
        CellRect { max: first_cells.max + CellPos::new(rest_of_pixel, rest_of_pixel), ..first_cells }
    }

    pub fn visible(&self) -> CellRect {
        self.cells_in(self.area)
    }

    /// The rectangle round the pixels that show some cells. It is cut off a good way beyond the screen.
    pub fn pixels_of(&self, cells: CellRect) -> VgaRect {
        let on_screen =
            |on_sheet: i64, scroll: i64| (on_sheet - scroll).clamp(-FURTHEST_PIXEL, FURTHEST_PIXEL) as i32;
        let on_sheet = self.sheet_pixels_of(cells);
        let left = on_screen(on_sheet.left, self.scroll_x);
        let top = on_screen(on_sheet.top, self.scroll_y);
        let right = on_screen(on_sheet.right - 1, self.scroll_x) + 1;
        let bottom = on_screen(on_sheet.bottom - 1, self.scroll_y) + 1;
        VgaRect::new(left, top, right - left, bottom - top)
    }

    /// The pixels in the middle of two cells. An end that is far off the screen is pulled in along the line between
    /// them, so that the line keeps its slope. None if the line comes nowhere near the screen.
    pub(super) fn ends_of_line(&self, from: CellPos, to: CellPos) -> Option<[VgaPos; 2]> {
        let [start, end] = [from, to].map(|cell| {
            let SheetRect { left, top, right, bottom } = self.sheet_pixels_of(CellRect::at(cell));
            let x = left - self.scroll_x + (right - left) / 2;
            let y = top - self.scroll_y + (bottom - top) / 2;
            [x as f64, y as f64]
        });
        // These are shares of the way from the start to the end.
        let mut first_share: f64 = 0.0;
        let mut last_share: f64 = 1.0;
        let limit = FURTHEST_PIXEL as f64;
        for axis in 0..2 {
            // Where the length is zero, the shares are infinite, and so keep either all of the line or none.
            let length = end[axis] - start[axis];
            let [one, other] = [-limit, limit].map(|edge| (edge - start[axis]) / length);
            first_share = first_share.max(one.min(other));
            last_share = last_share.min(one.max(other));
        }
        if first_share > last_share {
            return None;
        }
        Some([first_share, last_share].map(|share| {
            let [x, y] = [0, 1].map(|axis| (start[axis] + share * (end[axis] - start[axis])).round() as i32);
            VgaPos::new(x, y)
        }))
    }

    #[inline]
    fn sheet_pixels_of(&self, cells: CellRect) -> SheetRect {
        if !self.projection.is_square() {
            return self.sheet().pixels_of(self.groups_of(cells));
        }
        SheetRect {
            left: first_pixel(cells.min.x, self.zoom),
            top: first_pixel(cells.min.y, self.zoom),
            right: last_pixel(cells.max.x, self.zoom) + 1,
            bottom: last_pixel(cells.max.y, self.zoom) + 1,
        }
    }

    /// The pixels of one cell, less any that belong to the grid lines. Of a hexagon or a triangle, a square inside it.
    pub(super) fn interior_of(&self, cell: CellPos) -> VgaRect {
        let pixels = self.pixels_of(CellRect::at(cell));
        if !self.projection.is_square() {
            let (side, below_top) = self.sheet().inner_square(cell);
            let side = side as i32;
            let left = pixels.x + (pixels.width - side + 1) / 2;
            return VgaRect::new(left, pixels.y + below_top as i32, side, side);
        }
        if !self.zoom.has_grid_lines() {
            return pixels;
        }
        VgaRect::new(pixels.x + 1, pixels.y + 1, pixels.width - 1, pixels.height - 1)
    }

    pub fn shows_whole(&self, cells: CellRect) -> bool {
        let pixels = self.pixels_of(cells);
        pixels.clipped(self.area) == pixels
    }

    /// Whether any of `cells` is within `pixels`.
    pub fn shows_any_within(&self, pixels: VgaRect, cells: CellRect) -> bool {
        // Rows of hexagons slant, so either of these rectangles alone may overlap where the cells do not.
        self.cells_in(pixels).intersection(cells).is_some()
            && self.pixels_of(cells).clipped(pixels).pixel_count() > 0
    }

    /// Which way an offset between cells points on the screen, to the right and down. The length means nothing.
    pub fn direction_of(&self, offset: CellPos) -> [f32; 2] {
        let sheet = self.sheet();
        let in_widths = |length: i64| length as f32 / sheet.width as f32;
        [
            offset.x as f32 - offset.y as f32 * in_widths(sheet.row_shift()),
            offset.y as f32 * in_widths(sheet.height),
        ]
    }

    pub(super) fn sheet(&self) -> LatticeSheet {
        LatticeSheet::new(self.projection, self.zoom)
    }

    pub(super) fn on_sheet(&self, pixel: VgaPos) -> (i64, i64) {
        (self.scroll_x + i64::from(pixel.x), self.scroll_y + i64::from(pixel.y))
    }
}

/// Moving the view.
impl Viewport {
    /// Changes the zoom, so that what is in the middle of `pixel` stays there.
    pub fn zoom_about(&mut self, pixel: VgaPos, zoom: Zoom) {
        let old = self.sheet();
        let new = LatticeSheet::new(self.projection, zoom);
        let old_zoom = self.zoom;
        let new_scroll = |scroll: i64, on_screen: i64, old_side: i64, new_side: i64| {
            // The sheet grows by this fraction.
            let numerator =
                i128::from(new_side * old.parts_per_pixel) * i128::from(old_zoom.cells_per_pixel());
            let denominator = i128::from(old_side * new.parts_per_pixel) * i128::from(zoom.cells_per_pixel());
            let middle_in_halves = 2 * i128::from(scroll + on_screen) + 1;
            let on_new_sheet = (middle_in_halves * numerator).div_euclid(2 * denominator) as i64;
            on_new_sheet - on_screen
        };
        self.scroll_x = new_scroll(self.scroll_x, pixel.x.into(), old.width, new.width);
        self.scroll_y = new_scroll(self.scroll_y, pixel.y.into(), old.height, new.height);
        self.zoom = zoom;
    }

    /// Moves the view by so many pixels.
    pub fn pan(&mut self, right: i64, down: i64) {
        self.scroll_x += right;
        self.scroll_y += down;
    }

    /// Moves the view as far as a spaceship flies in `elapsed` generations, if it flies `shift` in each `period`. The
    /// view moves by pixels, where the ship moves by whole cells. It must not be zoomed out.
    pub fn pan_with_flight(&mut self, shift: CellPos, period: u64, elapsed: i128) {
        let sheet = self.sheet();
        let elapsed = elapsed.clamp(-LONGEST_FLIGHT, LONGEST_FLIGHT);
        let pixels_flown = |parts_per_period: i64| {
            let divisor = i128::from(period) * i128::from(sheet.parts_per_pixel);
            (i128::from(parts_per_period) * elapsed).div_euclid(divisor) as i64
        };
        let right = pixels_flown(shift.x * sheet.width - shift.y * sheet.row_shift());
        self.pan(right, pixels_flown(shift.y * sheet.height));
    }

    /// How many pixels right and down this is panned from another view at the same zoom.
    pub fn offset_from(&self, other: &Self) -> [i64; 2] {
        [self.scroll_x - other.scroll_x, self.scroll_y - other.scroll_y]
    }

    /// Pans as little as it must for the middle of the view to be within `extent`.
    pub fn keep_within(&mut self, extent: CellRect) {
        let zoom = self.zoom;
        if !self.projection.is_square() {
            let middle = self.cell_at(self.area.centre());
            if !extent.contains(middle) {
                *self = self.centred_on(CellRect::at(extent.clamp(middle)));
            }
            return;
        }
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
