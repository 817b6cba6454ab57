//! Keeps the cells just outside a board with dead edges dead during a pass.

use std::ops::Range;

use fearless_simd::Simd;

use crate::life::engines::grid::layout::{GridLayout, RowAndLane, WORD_BITS};
use crate::life::engines::kernel::{BitBlock, LANES};

/// The cells of a part that are just outside the board. A stage steps them like any others, so whatever is born there
/// must be cleared before the next stage sees it.
pub struct DeadEdge {
    /// For each column of the part, these are the bits that are just left or right of the board.
    column_bits: Vec<u64>,
    /// The words of each column that are just above or below the board.
    words: Vec<RowAndLane>,
}

impl DeadEdge {
    /// `rows` are the part's rows of the array, without its border.
    pub fn new(layout: &GridLayout, rows: Range<usize>, depth: usize) -> Self {
        // Bit b of the part's column c is the cell x = b * columns + c - depth. The edges are x = -1 and x = width.
        let mut column_bits = vec![0; layout.columns + 2 * depth];
        column_bits[depth - 1] = 1;
        for bit in 0..WORD_BITS {
            if let Some(column) = (layout.width + depth).checked_sub(bit * layout.columns)
                && column < column_bits.len()
            {
                column_bits[column] |= 1 << bit;
            }
        }

        // Lane l of its row r is y = l * layout.rows + rows.start + r - depth. The edges are y = -1 and y = height.
        let mut words = Vec::new();
        if let Some(row) = (depth - 1).checked_sub(rows.start) {
            words.push(RowAndLane { row, lane: 0 });
        }
        for lane in 0..LANES {
            if let Some(row) = (layout.height + depth).checked_sub(rows.start + lane * layout.rows)
                && row < rows.len() + 2 * depth
            {
                words.push(RowAndLane { row, lane });
            }
        }
        Self { column_bits, words }
    }

    /// `blocks` are those of one column of the part, from `first_row` down.
    #[inline(always)]
    pub fn clear<S: Simd>(&self, simd: S, column: usize, first_row: usize, blocks: &mut [BitBlock]) {
        let edge_bits = self.column_bits[column];
        if edge_bits != 0 {
            for block in blocks.iter_mut() {
                block.store(block.load(simd) & !edge_bits);
            }
        }
        for &RowAndLane { row, lane } in &self.words {
            if (first_row..first_row + blocks.len()).contains(&row) {
                blocks[row - first_row].0[lane] = 0;
            }
        }
    }
}
