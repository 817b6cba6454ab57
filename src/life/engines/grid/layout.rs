//! Where each cell of a bounded board is stored.

use std::ops::Range;

use crate::geom::Size;
use crate::life::engines::kernel::{BitBlock, LANES};

pub const WORD_BITS: usize = 64;

/// Below this many blocks, which are 512 KiB, two generations fit in the second-level cache.
const CACHED_BLOCKS: usize = 8192;
/// A pass over the board recomputes some of its frame for each generation. So a pass gets one generation for every
/// so many blocks of the array's shorter side.
const SIDE_PER_GENERATION: usize = 16;
/// On a thinner array, the frame would cost more than passes save.
const LEAST_SIDE_FOR_PASSES: usize = 16;
/// A pass of a single generation would save no trip to memory.
const LEAST_PASS_FRAME: usize = 2;
pub const DEEPEST_FRAME: usize = 8;

#[derive(Clone, Copy)]
pub struct GridLayout {
    /// The board's width in cells.
    pub width: usize,
    /// The board's height in cells.
    pub height: usize,
    pub wraps: bool,
    /// The width of a pane, and so of the array of blocks.
    pub columns: usize,
    /// The height of a pane, and so of the array of blocks.
    pub rows: usize,
    /// The depth of the frame round the array, and so the most generations that one pass can do.
    pub frame: usize,
    /// The distance in blocks from one column to the next. An odd one keeps columns from sharing cache sets.
    pub pitch: usize,
}

/// Where the cells with one x are stored.
#[derive(Clone, Copy)]
pub struct ColumnAndBit {
    pub column: usize,
    pub bit: u32,
}

/// Where the cells with one y are stored.
#[derive(Clone, Copy)]
pub struct RowAndLane {
    pub row: usize,
    pub lane: usize,
}

impl GridLayout {
    pub fn new(size: Size, wraps: bool) -> Self {
        let width = size.width as usize;
        let height = size.height as usize;
        let columns = width.div_ceil(WORD_BITS);
        let rows = height.div_ceil(LANES);
        let frame = frame_depth(columns, rows);
        let pitch = (rows + 2 * frame) | 1;
        Self { width, height, wraps, columns, rows, frame, pitch }
    }

    /// The number of blocks, frame included.
    pub fn block_count(&self) -> usize {
        (self.columns + 2 * self.frame) * self.pitch
    }

    /// `x` counts from the board's left edge.
    #[inline(always)]
    pub fn locate_x(&self, x: usize) -> ColumnAndBit {
        // Dividing 32-bit numbers is quicker.
        let x = x as u32;
        let columns = self.columns as u32;
        ColumnAndBit { column: (x % columns) as usize, bit: x / columns }
    }

    /// `y` counts from the board's top edge.
    #[inline(always)]
    pub fn locate_y(&self, y: usize) -> RowAndLane {
        let y = y as u32;
        let rows = self.rows as u32;
        RowAndLane { row: (y % rows) as usize, lane: (y / rows) as usize }
    }

    /// The index of a block of the array.
    #[inline(always)]
    pub fn index(&self, column: usize, row: usize) -> usize {
        (column + self.frame) * self.pitch + row + self.frame
    }

    /// The indices of the blocks of a column, without the frame.
    #[inline(always)]
    pub fn column(&self, column: usize) -> Range<usize> {
        self.index(column, 0)..self.index(column, self.rows)
    }

    /// How many cells the panes reach beyond the board's right edge.
    #[inline(always)]
    pub fn right_padding(&self) -> usize {
        WORD_BITS * self.columns - self.width
    }

    /// How many cells the panes reach beyond the board's bottom edge.
    #[inline(always)]
    pub fn bottom_padding(&self) -> usize {
        LANES * self.rows - self.height
    }

    /// The rows of a column whose blocks hold some padding.
    #[inline(always)]
    pub fn rows_with_padding(&self, column: usize) -> Range<usize> {
        // Padding on the right is in every row of the last columns. Padding below is in the last rows of every column.
        if column + self.right_padding() >= self.columns {
            return 0..self.rows;
        }
        self.rows.saturating_sub(self.bottom_padding())..self.rows
    }

    /// The bits of a block that are not padding.
    #[inline(always)]
    pub fn on_board(&self, column: usize, row: usize) -> BitBlock {
        let bit_count = (self.width - column).div_ceil(self.columns);
        let bits = u64::MAX >> (WORD_BITS - bit_count);
        BitBlock(std::array::from_fn(|lane| if lane * self.rows + row < self.height { bits } else { 0 }))
    }
}

/// How many generations to do in one pass over an array of this size.
fn frame_depth(columns: usize, rows: usize) -> usize {
    let shorter_side = columns.min(rows);
    if columns * rows < CACHED_BLOCKS || shorter_side < LEAST_SIDE_FOR_PASSES {
        return 1;
    }
    (shorter_side / SIDE_PER_GENERATION).clamp(LEAST_PASS_FRAME, DEEPEST_FRAME)
}
