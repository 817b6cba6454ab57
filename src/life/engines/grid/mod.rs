//! The engine for a bounded board under the rules that a [`Kernel`] runs.
//!
//! # Layout
//!
//! A cell is a bit. If a word held 64 cells in a row, their neighbours would have to be shifted into line, and
//! carried in from the next word. Instead the board is cut into 64 by 8 equal *panes*, and the panes are stacked. One
//! [`BitBlock`] holds the cell at the same place in each of the 512 panes.
//!
//! - A pane is K cells wide. Bit j of a word in column k is the cell x = jK + k, so the west and east neighbours of
//!   all 64 are simply the words in columns k - 1 and k + 1.
//! - A pane is R cells high. Lane l of a block in row r is the row y = lR + r, so the north and south neighbours are
//!   simply the blocks in rows r - 1 and r + 1.
//!
//! Here is a board of 12 by 6 cells, as if a word had 4 bits and a block 2 lanes, so that K = R = 3.
//! Each cell shows the block that holds it.
//!
//! ```text
//!                   the board                            as stored, in its frame
//!
//!          bit 0   bit 1   bit 2   bit 3
//!        +-------+-------+-------+-------+                 i* | g* h* i* | g*
//!  y = 0 | a b c | a b c | a b c | a b c |                 ---+----------+---
//!      1 | d e f | d e f | d e f | d e f | lane 0          c* | a  b  c  | a*
//!      2 | g h i | g h i | g h i | g h i |                 f* | d  e  f  | d*
//!        +-------+-------+-------+-------+          =>     i* | g  h  i  | g*
//!      3 | a b c | a b c | a b c | a b c |                 ---+----------+---
//!      4 | d e f | d e f | d e f | d e f | lane 1          c* | a* b* c* | a*
//!      5 | g h i | g h i | g h i | g h i |
//!        +-------+-------+-------+-------+
//! ```
//!
//! Every `e` has an `a` to its upper left, in the same bit and lane, so one operation on whole blocks serves all eight
//! panes. The result is a K by R array of blocks, stored column by column, which behaves like a small Life board
//! whose cells are 512 bits wide. In this module a *column* and a *row* are those of this array, and x and y are those
//! of cells.
//!
//! # Edges
//!
//! Only at a pane's border does a neighbour lie in another bit or lane. Left of column 0 lies column K - 1 shifted by
//! a bit, and above row 0 lies row R - 1 shifted by a lane. Those shifted copies, starred above, are written into a
//! *frame* of spare blocks round the array. What is shifted in is the board's real edge: dead cells, or the far side
//! of a board that wraps.
//!
//! If the board's size is not a multiple of 64 by 8, the panes reach beyond it. Those bits are *padding*. They serve
//! as part of the frame while the board is stepped, and are zero between calls.
//!
//! # A generation
//!
//! ```text
//! fill the frame                                    (frame.rs)
//! for each band of rows, and each column:
//!     walk down it and the two beside it, and
//!     write its next generation to a second array   (column.rs)
//! swap the two arrays                               (step.rs)
//! ```
//!
//! A board too large for the cache would spend its time waiting for memory. Such a board gets a deeper frame, and
//! [`wavefront`] takes it through several generations in one pass, on all cores. `Grid::gains_from_passes`
//! decides whether to use passes.

mod column;
mod frame;
mod layout;
mod scan;
mod step;
#[cfg(test)]
mod tests;
mod wavefront;

use layout::GridLayout;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::Strip;
use crate::life::engines::kernel::{BitBlock, Decay, Kernel};

/// Roughly the nanoseconds that a generation takes besides its blocks.
const GENERATION_OVERHEAD: u64 = 40;

pub struct Grid {
    layout: GridLayout,
    board: CellRect,
    kernel: Kernel,
    /// The live cells, frame included.
    alive: Vec<BitBlock>,
    /// The ages of the dying cells, as [`Decay`] keeps them, for each block of `alive`.
    ages: Vec<BitBlock>,
    /// The next generation is written here. This stays empty until it is needed, since most copies never step.
    spare: Vec<BitBlock>,
}

impl Grid {
    pub fn new(size: Size, wraps: bool, kernel: Kernel) -> Self {
        Self::with_layout(GridLayout::new(size, wraps), CellRect::centred(size), kernel)
    }

    fn with_layout(layout: GridLayout, board: CellRect, kernel: Kernel) -> Self {
        Self {
            layout,
            board,
            alive: vec![BitBlock::default(); layout.block_count()],
            ages: vec![BitBlock::default(); layout.block_count() * kernel.decay.age_bits()],
            spare: Vec::new(),
            kernel,
        }
    }

    /// The bytes that a copy takes.
    pub fn memory(&self) -> u64 {
        (self.alive.len() + self.ages.len()) as u64 * size_of::<BitBlock>() as u64
    }

    pub fn has_spare(&self) -> bool {
        !self.spare.is_empty()
    }

    /// Roughly the nanoseconds that a generation takes.
    pub fn generation_cost(&self) -> u64 {
        GENERATION_OVERHEAD + self.alive.len() as u64 * self.kernel.block_cost()
    }

    #[inline(always)]
    fn ages_of(&self, block: usize) -> &[BitBlock] {
        &self.ages[self.kernel.decay.age_range(block..block + 1)]
    }

    /// The cells of one block that are alive or dying.
    #[inline(always)]
    fn occupied(&self, block: usize) -> BitBlock {
        Decay::occupied(&self.alive[block], self.ages_of(block))
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        if !self.board.contains(cell) {
            return 0;
        }
        let from_corner = cell - self.board.min;
        let across = self.layout.locate_x(from_corner.x as usize);
        let down = self.layout.locate_y(from_corner.y as usize);
        let block = self.layout.index(across.column, down.row);
        Decay::state(&self.alive[block], self.ages_of(block), down.lane, across.bit)
    }

    /// Gives `state` to the cells of a strip. Those off the board are ignored.
    pub fn set(&mut self, strip: Strip, state: u8) {
        let Some(strip) = strip.clipped(self.board) else { return };
        let down = self.layout.locate_y((strip.start.y - self.board.min.y) as usize);
        for cell in strip.cells() {
            let across = self.layout.locate_x((cell.x - self.board.min.x) as usize);
            let block = self.layout.index(across.column, down.row);
            let ages = &mut self.ages[self.kernel.decay.age_range(block..block + 1)];
            Decay::set_state(&mut self.alive[block], ages, down.lane, 1 << across.bit, state);
        }
    }

    /// Whether a board of the same size and rule holds the same cells.
    pub fn same_cells(&self, other: &Self) -> bool {
        // The frames may differ, so the columns are compared one by one.
        (0..self.layout.columns).all(|column| self.column(column) == other.column(column))
    }

    /// The live cells and the ages of one column, without the frame.
    fn column(&self, column: usize) -> [&[BitBlock]; 2] {
        let blocks = self.layout.column(column);
        [&self.alive[blocks.clone()], &self.ages[self.kernel.decay.age_range(blocks)]]
    }
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self {
            kernel: self.kernel.clone(),
            alive: self.alive.clone(),
            ages: self.ages.clone(),
            spare: Vec::new(),
            ..*self
        }
    }
}
