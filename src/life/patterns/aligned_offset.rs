//! Offsets by which a pattern can be moved without changing what it does.
//!
//! On a triangular lattice a cell points up or down according to whether x + y is even or odd, so a move by an odd
//! number of cells would turn every triangle over. On the other lattices every offset will do.

use crate::geom::CellPos;
use crate::life::rules::Rule;

/// An offset that suits the lattice of the rule that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlignedOffset(CellPos);

impl AlignedOffset {
    pub fn get(self) -> CellPos {
        self.0
    }
}

impl Rule {
    /// As much of an offset as suits the lattice: all of it, or all but one cell.
    pub(crate) fn align(&self, offset: CellPos) -> AlignedOffset {
        if !self.is_triangular() || (offset.x + offset.y) % 2 == 0 {
            return AlignedOffset(offset);
        }
        if offset.x == 0 {
            return AlignedOffset(CellPos::new(0, offset.y - offset.y.signum()));
        }
        AlignedOffset(CellPos::new(offset.x - offset.x.signum(), offset.y))
    }

    /// A number of the shortest steps that the lattice allows, across and down. A step between triangles is two cells.
    pub(crate) fn aligned_steps(&self, steps: CellPos) -> AlignedOffset {
        let step_length = if self.is_triangular() { 2 } else { 1 };
        AlignedOffset(steps.times(step_length))
    }
}
