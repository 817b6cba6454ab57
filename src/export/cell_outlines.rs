//! The outlines of square, hexagonal and triangular cells.
//!
//! Each shape has a unit across and a unit down, chosen so that every corner is at whole numbers.

use crate::geom::CellPos;
use crate::life::Lattice;

const ROOT_OF_THREE: f64 = 1.732_050_808;

/// A corner, in the units of a shape.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Lattice {
    /// The width and the height of a unit, where a cell is 1 wide.
    pub(super) fn unit_in_cells(self) -> (f64, f64) {
        match self {
            Self::Square => (1.0, 1.0),
            Self::Hexagonal => (0.5, ROOT_OF_THREE / 6.0),
            Self::Triangular => (0.5, ROOT_OF_THREE / 2.0),
        }
    }

    /// The width of one cell and the height of one row.
    pub(super) fn margin(self) -> Point {
        match self {
            Self::Square => Point::new(1, 1),
            Self::Hexagonal => Point::new(2, 3),
            Self::Triangular => Point::new(2, 1),
        }
    }

    /// The corners, clockwise, round `length` cells of a row.
    pub(super) fn outline_of_run(self, first: CellPos, length: i64) -> Vec<Point> {
        match self {
            Self::Square => outline_of_squares(first, length),
            Self::Hexagonal => outline_of_hexagons(first, length),
            Self::Triangular => outline_of_triangles(first, length),
        }
    }
}

fn outline_of_squares(first: CellPos, length: i64) -> Vec<Point> {
    let CellPos { x: left, y: top } = first;
    let right = left + length;
    vec![Point::new(left, top), Point::new(right, top), Point::new(right, top + 1), Point::new(left, top + 1)]
}

/// A hexagonal rule ignores the neighbours to the north-east and the south-west. So each row lies half a cell to the
/// left of the row above.
fn outline_of_hexagons(first: CellPos, length: i64) -> Vec<Point> {
    let left = 2 * first.x - first.y;
    let middle = 3 * first.y;
    // The top and the bottom are zigzags, which reach furthest in the middle of each cell.
    let reach_at = |step: i64| if step % 2 == 0 { 1 } else { 2 };

    let mut corners = Vec::new();
    for step in 0..=2 * length {
        corners.push(Point::new(left + step, middle - reach_at(step)));
    }
    for step in (0..=2 * length).rev() {
        corners.push(Point::new(left + step, middle + reach_at(step)));
    }
    corners
}

/// A triangle points down if its coordinates have an even sum, since it then has more neighbours above than below.
fn outline_of_triangles(first: CellPos, length: i64) -> Vec<Point> {
    let CellPos { x: first_x, y } = first;
    let last_x = first_x + length - 1;
    let top_reach = |x: i64| if (x + y) % 2 == 0 { 1 } else { 0 };
    let bottom_reach = |x: i64| 1 - top_reach(x);
    vec![
        Point::new(first_x - top_reach(first_x), y),
        Point::new(last_x + top_reach(last_x), y),
        Point::new(last_x + bottom_reach(last_x), y + 1),
        Point::new(first_x - bottom_reach(first_x), y + 1),
    ]
}
