//! The strip, which is the unit in which cells are passed between engines, files and pictures.

use serde::{Deserialize, Serialize};

use super::bits::{lowest_bits_mask, set_bits};
use crate::geom::{CellPos, CellRect};

/// Up to 64 cells of one row: bit i stands for the cell i to the right of `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Strip {
    pub start: CellPos,
    pub bits: u64,
}

impl Strip {
    pub const WIDTH: i64 = 64;

    pub fn single(cell: CellPos) -> Self {
        Self { start: cell, bits: 1 }
    }

    /// The cell that a bit stands for.
    pub fn cell(self, bit: u32) -> CellPos {
        self.start + CellPos::new(bit.into(), 0)
    }

    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        set_bits(self.bits).map(move |bit| self.cell(bit))
    }

    pub fn cell_count(self) -> u32 {
        self.bits.count_ones()
    }

    pub fn bounds(self) -> Option<CellRect> {
        let highest_bit = self.bits.checked_ilog2()?;
        Some(CellRect { min: self.cell(self.bits.trailing_zeros()), max: self.cell(highest_bit) })
    }

    pub fn moved(self, offset: CellPos) -> Self {
        Self { start: self.start + offset, bits: self.bits }
    }

    /// Visits the cells with their states. Without dying states all are in state 1, and one visit is enough.
    pub fn visit_with_states(
        self,
        has_dying_states: bool,
        state_of: impl Fn(CellPos) -> u8,
        mut visit: impl FnMut(Self, u8),
    ) {
        if !has_dying_states {
            visit(self, 1);
            return;
        }
        for cell in self.cells() {
            visit(Self::single(cell), state_of(cell));
        }
    }

    /// The cells that lie inside `rect`, if there are any.
    pub fn clipped(self, rect: CellRect) -> Option<Self> {
        let up_to_right_edge = lowest_bits_mask(rect.max.x + 1 - self.start.x);
        let before_left_edge = lowest_bits_mask(rect.min.x - self.start.x);
        let bits = self.bits & up_to_right_edge & !before_left_edge;
        if bits == 0 || !(rect.min.y..=rect.max.y).contains(&self.start.y) {
            return None;
        }
        Some(Self { start: self.start, bits })
    }
}
