//! Older forms of the questions in `rule.rs`, for the callers that still use them.

use super::Rule;
use crate::geom::CellPos;

impl Rule {
    /// As much of a move as leaves a pattern behaving as it did. A move by an odd number of cells would turn
    /// triangles over, so it is shortened by one.
    pub(crate) fn lattice_aligned_offset(&self, offset: CellPos) -> CellPos {
        let CellPos { x, y } = offset;
        if !self.is_triangular() || (x + y) % 2 == 0 {
            return offset;
        }
        if x == 0 { CellPos::new(0, y - y.signum()) } else { CellPos::new(x - x.signum(), y) }
    }
}
