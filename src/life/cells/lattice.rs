//! The three lattices that cells can lie on, and how each is turned and flipped.
//!
//! Cells are always stored in rows and columns. The lattice says where they really are:
//!
//! ```text
//!   Hexagonal: each row is half a cell       Triangular: cells take turns to
//!   to the left of the one above             point down and up
//!
//!       (0,0) (1,0) (2,0)                      \ 0,0 /\ 2,0 /
//!    (0,1) (1,1) (2,1)                          \   /  \   /
//! (0,2) (1,2) (2,2)                              \ / 1,0\ /
//! ```

use serde::{Deserialize, Serialize};

use super::set::CellSet;
use super::turn::Turn;
use crate::geom::CellPos;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
    /// A cell's neighbourhood is upside down if the cell points up.
    Triangular,
}

impl Lattice {
    /// Where a cell goes in a flip, or in the smallest turn that the lattice has: a quarter for squares, and otherwise
    /// a sixth. Squares and hexagons turn about the middle of cell (0, 0). Triangles turn about its tip, and it must
    /// point up.
    pub fn turned(self, cell: CellPos, turn: Turn) -> CellPos {
        match self {
            Self::Square => turn.applied_to(cell),
            Self::Hexagonal => turned_hexagon(cell, turn),
            Self::Triangular => turned_triangle(cell, turn),
        }
    }

    /// Some cells of the open plane in every turn and flip.
    pub fn orientations(self, cells: &CellSet) -> Vec<CellSet> {
        let turn_count = if self == Self::Square { 4 } else { 6 };
        // A triangle to turn about must point up. The plane's origin points down, so the next cell is taken.
        let pivot = CellPos::new(i64::from(self == Self::Triangular), 0);
        let turned = |cells: &CellSet, turn| cells.mapped(|cell| pivot + self.turned(cell - pivot, turn));
        let mut cells = cells.clone();
        let mut orientations = Vec::new();
        for _ in 0..turn_count {
            orientations.push(cells.clone());
            orientations.push(turned(&cells, Turn::FlipX));
            cells = turned(&cells, Turn::Clockwise);
        }
        orientations
    }

    /// The cells of a straight line in which each touches the next, both ends included.
    pub fn line(self, start: CellPos, end: CellPos) -> Vec<CellPos> {
        let offset = end - start;
        let runs_north_east = offset.x.signum() * offset.y.signum() < 0;
        if self != Self::Hexagonal || !runs_north_east {
            return start.line_to(end).collect();
        }
        // A step to the north-east would skip a hexagon, so the line is drawn in another direction and turned back.
        let turned_line = CellPos::default().line_to(turned_hexagon(offset, Turn::Clockwise));
        turned_line.map(|cell| start + turned_hexagon(cell, Turn::Anticlockwise)).collect()
    }
}

fn turned_hexagon(CellPos { x, y }: CellPos, turn: Turn) -> CellPos {
    match turn {
        Turn::FlipX => CellPos::new(y - x, y),
        Turn::FlipY => CellPos::new(x - y, -y),
        Turn::Clockwise => CellPos::new(x - y, x),
        Turn::Anticlockwise => CellPos::new(y, y - x),
    }
}

/// Turns the triangle's centre. Measured in half sides across and in thirds of a row down, every centre is at whole
/// numbers, and the sine and cosine of 60 degrees become halves.
fn turned_triangle(cell: CellPos, turn: Turn) -> CellPos {
    // Positions here count from the pivot, which points up.
    let points_up = (cell.x + cell.y) % 2 == 0;
    let across = cell.x;
    let down = 3 * cell.y + if points_up { 2 } else { 1 };
    let (new_across, new_down) = match turn {
        Turn::FlipX => (-across, down),
        Turn::FlipY => (across, -down),
        Turn::Clockwise => ((across - down) / 2, (down + 3 * across) / 2),
        Turn::Anticlockwise => ((across + down) / 2, (down - 3 * across) / 2),
    };
    CellPos::new(new_across, new_down.div_euclid(3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::CellRect;

    #[test]
    fn a_line_of_hexagons_has_no_gaps() {
        let start = CellPos::new(3, -2);
        for end in CellRect::at(start).grown(7).cells() {
            let line = Lattice::Hexagonal.line(start, end);
            assert_eq!((line[0], line[line.len() - 1]), (start, end));
            for pair in line.windows(2) {
                let step = pair[1] - pair[0];
                assert!(pair[0].distance_to(pair[1]) == 1 && step.x != -step.y, "{line:?}");
            }
        }
    }
}
