//! Where hexagons and triangles lie on the sheet of pixels that `viewport.rs` describes.
//!
//! The sheet is first divided into equal rectangles, one for each cell, called *bricks*. Under a hexagonal rule each
//! row of bricks is half a brick to the left of the one above. Then the corners of each brick are given to its
//! neighbours, which leaves the true shape:
//!
//! ```text
//!   +----/\----+      +----/\----+
//!   | /      \ |      |   /  \   |      A hexagon gives its top corners to the two cells above,
//!   |/        \|      |  /    \  |      and gets its bottom tip from the two below.
//!   |          |      | /      \ |
//!   |          |      |/        \|      A triangle trades corners with the cells on either side.
//!   +----------+      +----------+
//! ```
//!
//! A brick is never narrower or lower than the zoom's pixels to a cell, so no cell is lost between pixels. Bricks with
//! a grid are whole pixels, so that all look alike. Smaller ones are not, since rounding would squash the pattern.
//!
//! When the view is zoomed out, a "cell" here is a square of the world's cells. Such squares form the same lattice.

use super::projection::Projection;
use super::zoom::Zoom;
use crate::geom::{CellPos, CellRect};
use crate::life::Lattice;

/// A smaller cell has too few pixels for a shape, and stays a brick.
const SHAPE_ZOOM: Zoom = Zoom::of_pixels(3);
/// Cell coordinates are limited to this before they are enlarged, so that they cannot overflow.
const FURTHEST_CELL: i64 = 1 << 52;

/// A brick's width over its height, or the reverse, in thousandths. These are 2/√3 and √3, and then the same where
/// pixels are 1.2 times as tall as wide.
const HEXAGON_WIDTH: i64 = 1155;
const TRIANGLE_HEIGHT: i64 = 1732;
const HEXAGON_WIDTH_IN_TALL_PIXELS: i64 = 1386;
const TRIANGLE_HEIGHT_IN_TALL_PIXELS: i64 = 1443;

/// Pixels of the sheet. `right` and `bottom` are just outside.
pub struct SheetRect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

#[derive(Clone, Copy)]
pub struct LatticeSheet {
    projection: Projection,
    has_shapes: bool,
    /// Lengths are counted in parts of a pixel, of which it has this many. The number is even.
    pub parts_per_pixel: i64,
    /// The size of a brick, in those parts.
    pub width: i64,
    pub height: i64,
}

impl LatticeSheet {
    pub fn new(projection: Projection, zoom: Zoom) -> Self {
        let parts_per_pixel = if zoom.has_grid_lines() { 2 } else { 128 };
        // Sizes are rounded to this many parts.
        let step = if zoom.has_grid_lines() { parts_per_pixel } else { 1 };
        let side = zoom.pixels_per_cell() * parts_per_pixel;
        let is_tall = projection.has_tall_pixels;
        let (width, height) = match projection.lattice {
            Lattice::Square => (side, side),
            Lattice::Hexagonal => {
                let ratio = if is_tall { HEXAGON_WIDTH_IN_TALL_PIXELS } else { HEXAGON_WIDTH };
                // Rows are shifted by half of the width, so that has to be a whole step too.
                let width = rounded(side * ratio, 1000, 2 * step);
                (width, if zoom.has_grid_lines() { rounded(width * 1000, ratio, step) } else { side })
            }
            Lattice::Triangular => {
                let ratio = if is_tall { TRIANGLE_HEIGHT_IN_TALL_PIXELS } else { TRIANGLE_HEIGHT };
                (side, rounded(side * ratio, 1000, step))
            }
        };
        Self { projection, has_shapes: zoom >= SHAPE_ZOOM, parts_per_pixel, width, height }
    }

    /// How far each row is to the left of the one above, in parts of a pixel.
    pub fn row_shift(&self) -> i64 {
        if self.projection.lattice == Lattice::Hexagonal { self.width / 2 } else { 0 }
    }

    /// The cell of each pixel, from the given one rightwards without end.
    pub fn cells_from(self, x: i64, y: i64) -> impl Iterator<Item = CellPos> {
        let (mut brick, mut across, down) = self.place_of(x, y);
        std::iter::repeat_with(move || {
            let cell = self.owner(brick, across, down);
            across += self.parts_per_pixel;
            if across >= self.width {
                across -= self.width;
                brick.x += 1;
            }
            cell
        })
    }

    pub fn cell_at(&self, x: i64, y: i64) -> CellPos {
        let (brick, across, down) = self.place_of(x, y);
        self.owner(brick, across, down)
    }

    /// A rectangle that holds the cells of all these pixels.
    pub fn cells_in(&self, pixels: SheetRect) -> CellRect {
        let (min, ..) = self.place_of(pixels.left, pixels.top);
        let (max, ..) = self.place_of(pixels.right - 1, pixels.bottom - 1);
        CellRect { min, max }.grown(self.has_shapes.into())
    }

    /// A rectangle that holds the pixels of all these cells.
    pub fn pixels_of(&self, cells: CellRect) -> SheetRect {
        let limits = CellRect::at(CellPos::default()).grown(FURTHEST_CELL);
        let min = limits.clamp(cells.min);
        let max = limits.clamp(cells.max);
        // These say how far a shape reaches out of its brick.
        let (sideways, below) = match self.projection.lattice {
            Lattice::Hexagonal if self.has_shapes => (0, (self.height + 2) / 3),
            Lattice::Triangular if self.has_shapes => (self.width / 2, 0),
            _ => (0, 0),
        };
        SheetRect {
            left: self.first_column_from(min.x * self.width - max.y * self.row_shift() - sideways),
            top: self.first_row_from(min.y * self.height),
            right: self.first_column_from((max.x + 1) * self.width - min.y * self.row_shift() + sideways),
            bottom: self.first_row_from((max.y + 1) * self.height + below),
        }
    }

    /// The side of a square that fits in a cell, and how far its top is below the cell's, in pixels.
    pub fn inner_square(&self, cell: CellPos) -> (i64, i64) {
        let width = self.width / self.parts_per_pixel;
        let height = self.height / self.parts_per_pixel;
        if !self.has_shapes {
            return (width.min(height), 0);
        }
        if self.projection.lattice == Lattice::Hexagonal {
            // An odd side can be centred between the grid lines.
            let side = (height * 3 / 4) | 1;
            return (side, (height * 4 / 3 - side + 1) / 2);
        }
        // The square stands on the triangle's level side.
        let side = (2 * width * height / (2 * width + height) - 1).max(1);
        (side, if self.points_up(cell) { height - side } else { 1 })
    }

    /// The brick that a pixel is in, and how far across and down the brick it is. A pixel is taken to be at the
    /// middle of its left side, which makes shapes symmetrical between their grid lines.
    fn place_of(&self, x: i64, y: i64) -> (CellPos, i64, i64) {
        let down = y * self.parts_per_pixel + self.parts_per_pixel / 2;
        let row = down.div_euclid(self.height);
        let across = x * self.parts_per_pixel + row * self.row_shift();
        let column = across.div_euclid(self.width);
        (CellPos::new(column, row), across - column * self.width, down - row * self.height)
    }

    fn first_column_from(&self, across: i64) -> i64 {
        (across + self.parts_per_pixel - 1).div_euclid(self.parts_per_pixel)
    }

    fn first_row_from(&self, down: i64) -> i64 {
        self.first_column_from(down - self.parts_per_pixel / 2)
    }

    /// The cell that has a place in a brick: the brick's own, or a neighbour.
    #[inline]
    fn owner(&self, brick: CellPos, across: i64, down: i64) -> CellPos {
        if !self.has_shapes {
            return brick;
        }
        // This goes from minus the width at the left side to the width at the right.
        let from_middle = 2 * across - self.width;
        if self.projection.lattice == Lattice::Hexagonal {
            // The slopes from the tip reach the sides a third of the way down.
            if 3 * down * self.width >= from_middle.abs() * self.height {
                return brick;
            }
            return brick + CellPos::new(if from_middle < 0 { -1 } else { 0 }, -1);
        }
        // The slopes from the tip reach the sides half way along.
        let from_tip = if self.points_up(brick) { down } else { self.height - down };
        let reach = 2 * from_tip * self.width;
        if from_middle * self.height < -reach {
            brick - CellPos::new(1, 0)
        } else if from_middle * self.height >= reach {
            brick + CellPos::new(1, 0)
        } else {
            brick
        }
    }

    fn points_up(&self, cell: CellPos) -> bool {
        ((cell.x + cell.y) % 2 == 0) == self.projection.origin_points_up
    }
}

/// A fraction, to the nearest multiple of `step`.
fn rounded(numerator: i64, denominator: i64, step: i64) -> i64 {
    (numerator + denominator * step / 2) / (denominator * step) * step
}
