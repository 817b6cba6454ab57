//! Where each cell of a bounded board is stored.

use std::ops::Range;

use crate::geom::Size;
use crate::life::engines::kernel::{BitBlock, LANES};

#[derive(Clone, Copy)]
pub struct GridLayout {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// K, the words to a row of cells.
    pub columns: usize,
    /// R, the rows of cells to a band.
    pub rows: usize,
    /// The depth of the frame round the K by R blocks: the most generations that one pass can do.
    pub frame: usize,
    /// Blocks from one column to the next. Odd, so that columns do not share cache sets.
    pub stride: usize,
}

impl GridLayout {
    pub fn new(size: Size, wraps: bool) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let (columns, rows) = (width.div_ceil(64), height.div_ceil(LANES));
        let frame = depth_for(columns, rows);
        Self { width, height, wraps, columns, rows, frame, stride: (rows + 2 * frame) | 1 }
    }

    pub fn block_count(&self) -> usize {
        (self.columns + 2 * self.frame) * self.stride
    }

    /// The column and bit of the cell `x` from the left edge.
    #[inline(always)]
    pub fn across(&self, x: usize) -> (usize, u32) {
        ((x as u32 % self.columns as u32) as usize, x as u32 / self.columns as u32)
    }

    /// The row and lane of the cell `y` from the top edge.
    #[inline(always)]
    pub fn down(&self, y: usize) -> (usize, usize) {
        ((y as u32 % self.rows as u32) as usize, (y as u32 / self.rows as u32) as usize)
    }

    #[inline(always)]
    pub fn index(&self, column: usize, row: usize) -> usize {
        (column + self.frame) * self.stride + row + self.frame
    }

    /// The blocks of a column, without the frame.
    #[inline(always)]
    pub fn column(&self, column: usize) -> Range<usize> {
        self.index(column, 0)..self.index(column, self.rows)
    }

    /// Whether some bits of the K by R blocks lie beyond the right or the bottom edge.
    pub fn has_padding(&self) -> bool {
        self.width < 64 * self.columns || self.height < LANES * self.rows
    }

    /// The bits of a block that are on the board.
    #[inline(always)]
    pub fn on_board(&self, column: usize, row: usize) -> BitBlock {
        let bits = u64::MAX >> (64 - (self.width - column).div_ceil(self.columns));
        BitBlock(std::array::from_fn(|lane| if lane * self.rows + row < self.height { bits } else { 0 }))
    }
}

/// How many generations to do in a pass over a board of this many blocks.
fn depth_for(columns: usize, rows: usize) -> usize {
    // Below 512 KiB both generations fit in the second-level cache as they are.
    let shorter = columns.min(rows);
    // Each stage recomputes a little of the frame, so a smaller board is better off with fewer.
    if columns * rows < 8192 || shorter < 16 { 1 } else { (shorter / 16).clamp(2, 12) }
}
