//! Reads cells back out of the grid.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::Grid;
use super::layout::WORD_BITS;
use crate::geom::{CellPos, CellRect};
use crate::life::engines::kernel::{BitBlock, LANES};
use crate::life::{Strip, set_bits};

impl Grid {
    /// The number of cells that are alive or dying.
    pub fn population(&self) -> u64 {
        // The better instruction sets count bits in one instruction.
        dispatch!(self.kernel.level, _simd => {
            let mut total = 0;
            for column in 0..self.layout.columns {
                for block in self.layout.column(column) {
                    total += self.occupied(block).count();
                }
            }
            total
        })
    }

    pub fn bounds(&self) -> Option<CellRect> {
        let layout = &self.layout;
        // The union of a row's blocks shows which y are in use, and that of a column's blocks which x.
        let mut row_unions = vec![BitBlock::default(); layout.rows];
        let mut used_xs = Vec::new();
        for column in 0..layout.columns {
            let mut column_union = BitBlock::default();
            for (row_union, block) in row_unions.iter_mut().zip(layout.column(column)) {
                let occupied = self.occupied(block);
                *row_union = row_union.or(&occupied);
                column_union = column_union.or(&occupied);
            }
            let used_bits = column_union.0.iter().fold(0, |bits, word| bits | word);
            used_xs.extend(set_bits(used_bits).map(|bit| bit as usize * layout.columns + column));
        }
        let left = *used_xs.iter().min()?;
        let right = *used_xs.iter().max()?;

        let is_used = |&y: &usize| {
            let down = layout.locate_y(y);
            row_unions[down.row].0[down.lane] != 0
        };
        let top = (0..layout.height).find(is_used)?;
        let bottom = (0..layout.height).rfind(is_used)?;
        Some(CellRect { min: self.cell_at(left, top), max: self.cell_at(right, bottom) })
    }

    /// Visits the cells in `rect` that are not dead, in no particular order.
    ///
    /// Cells that are side by side lie in the same bit of neighbouring columns. So the blocks of one row are taken 64
    /// columns at a time, and transposed, which turns each word into a strip.
    pub fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        let Some(rect) = rect.intersection(self.board) else { return };
        let layout = &self.layout;
        let top = (rect.min.y - self.board.min.y) as usize;
        // A row of blocks holds one y from each lane, so a rectangle as high as a pane already touches every row.
        let row_count = layout.rows.min(rect.height() as usize);
        let mut matrix = [BitBlock::default(); WORD_BITS];
        for first_column in (0..layout.columns).step_by(WORD_BITS) {
            let columns = first_column..layout.columns.min(first_column + WORD_BITS);
            for y in top..top + row_count {
                let row = layout.locate_y(y).row;
                let union = self.copy_row(row, columns.clone(), &mut matrix);
                if union == BitBlock::default() {
                    continue;
                }
                matrix[columns.len()..].fill(BitBlock::default());
                dispatch!(self.kernel.level, simd => transpose(simd, &mut matrix));
                for lane in 0..LANES {
                    for bit in set_bits(union.0[lane]).map(|bit| bit as usize) {
                        let start =
                            self.cell_at(bit * layout.columns + first_column, lane * layout.rows + row);
                        let strip = Strip { start, bits: matrix[bit].0[lane] };
                        if let Some(strip) = strip.clipped(rect) {
                            visit(strip);
                        }
                    }
                }
            }
        }
    }

    /// Copies the occupied cells of some blocks of a row to the start of `out`, and returns their union.
    #[inline(always)]
    fn copy_row(&self, row: usize, columns: Range<usize>, out: &mut [BitBlock]) -> BitBlock {
        let mut union = BitBlock::default();
        for (block, column) in out.iter_mut().zip(columns) {
            *block = self.occupied(self.layout.index(column, row));
            union = union.or(block);
        }
        union
    }

    /// The cell that is so far from the board's top left corner.
    fn cell_at(&self, x: usize, y: usize) -> CellPos {
        self.board.min + CellPos::new(x as i64, y as i64)
    }
}

/// In each lane, exchanges bit j of word k with bit k of word j.
///
/// To transpose a square is to exchange two of its quarters and then transpose all four. Each turn of the outer loop
/// does the exchange for all the squares of one size:
///
/// ```text
///   A B        A C
///   C D   =>   B D
/// ```
#[inline(always)]
fn transpose<S: Simd>(simd: S, matrix: &mut [BitBlock; WORD_BITS]) {
    for half in [32, 16, 8, 4, 2, 1] {
        // This has `half` ones, then `half` zeros, and so on.
        let low_halves = u64::MAX / ((1 << half) + 1);
        for squares in matrix.chunks_exact_mut(2 * half) {
            let (upper, lower) = squares.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = ((upper.load(simd) >> half as u32) ^ lower.load(simd)) & low_halves;
                upper.store(upper.load(simd) ^ (difference << half as u32));
                lower.store(lower.load(simd) ^ difference);
            }
        }
    }
}
