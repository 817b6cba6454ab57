//! Older forms of the questions in `rule.rs`, for the callers that still use them.

use super::{Block3x3, Family, Rule};
use crate::geom::CellPos;

impl dyn Family {
    pub fn alternates(&'static self) -> bool {
        self.byte_rule().alternates()
    }
}

impl Rule {
    pub(crate) fn next_state(&self, state: u8, block: Block3x3) -> u8 {
        self.block_rule().expect("only a block rule has a table").next_state(state, block)
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        self.block_rule().is_some_and(|block_rule| block_rule.is_isotropic())
    }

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
