//! The bounded board.
//!
//! # Layout
//!
//! The board is folded so that no step of the inner loop has to shift or shuffle anything.
//!
//! - Across, cells are **interleaved**. With K words to a row, bit j of word k is the cell
//!   x = jK + k. The left and right neighbours of all 64 are simply words k − 1 and k + 1.
//! - Down, each of a block's eight lanes takes a **band** of R rows. Lane l of block r is the row
//!   y = lR + r, so the rows above and below are simply blocks r − 1 and r + 1.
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
//! The eight panes are stacked. Every `e` has an `a` to its upper left, in the same bit and lane, so
//! one operation on whole blocks serves all eight. Only at a pane's border does a neighbour lie in the
//! next bit or lane: a starred block is a copy, shifted to bring that neighbour into line.
//!
//! What remains is a K by R array of blocks, stored column by column, which behaves like a small
//! Life board whose cells are 512 bits wide. Its borders are twisted: left of column 0 lies column
//! K − 1 shifted by a bit, and above row 0 lies row R − 1 shifted by a lane. Before each pass
//! [`halo`] writes those images into a frame of spare blocks, and with them the real edges, dead or
//! wrapping. [`column`](mod@column) then walks down each column with the sums of the last two rows in registers.
//!
//! A board too large for the cache gets a deeper frame, and [`wavefront`] takes it through several
//! generations in one pass over memory, on all cores.
//!
//! Between calls, every bit of the K by R array that is not on the board is zero.

mod column;
mod halo;
mod layout;
mod scan;
mod step;
mod wavefront;

use std::ops::Range;

use layout::GridLayout;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::Strip;
use crate::life::engines::kernel::{BitBlock, Decay, Kernel};

pub struct Grid {
    layout: GridLayout,
    board: CellRect,
    kernel: Kernel,
    alive: Vec<BitBlock>,
    /// The age planes of each block in `alive`, side by side.
    ages: Vec<BitBlock>,
    /// Where the next generation is written. Empty until it is needed.
    spare: Vec<BitBlock>,
}

impl Grid {
    pub fn new(size: Size, wraps: bool, kernel: Kernel) -> Self {
        let layout = GridLayout::new(size, wraps);
        Self {
            layout,
            board: CellRect::centred(size),
            alive: vec![BitBlock::default(); layout.block_count()],
            ages: vec![BitBlock::default(); layout.block_count() * kernel.decay.age_bits()],
            spare: Vec::new(),
            kernel,
        }
    }

    /// The bytes that a copy takes.
    pub fn memory(&self) -> u64 {
        ((self.alive.len() + self.ages.len()) * size_of::<BitBlock>()) as u64
    }

    pub fn generation_cost(&self) -> u64 {
        40 + self.alive.len() as u64 * self.kernel.block_cost()
    }

    /// Where the age planes of some blocks are.
    #[inline(always)]
    fn age_range(&self, blocks: Range<usize>) -> Range<usize> {
        let planes = self.kernel.decay.age_bits();
        blocks.start * planes..blocks.end * planes
    }

    #[inline(always)]
    fn occupied(&self, block: usize) -> BitBlock {
        Decay::occupied(&self.alive[block], &self.ages[self.age_range(block..block + 1)])
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        if !self.board.contains(cell) {
            return 0;
        }
        let offset = cell - self.board.min;
        let ((column, bit), (row, lane)) =
            (self.layout.across(offset.x as usize), self.layout.down(offset.y as usize));
        let block = self.layout.index(column, row);
        Decay::state(&self.alive[block], &self.ages[self.age_range(block..block + 1)], lane, bit)
    }

    /// Gives `state` to the cells of a strip. Those off the board are ignored.
    pub fn set(&mut self, strip: Strip, state: u8) {
        let Some(strip) = strip.clipped(self.board) else { return };
        let (row, lane) = self.layout.down((strip.start.y - self.board.min.y) as usize);
        for cell in strip.cells() {
            let (column, bit) = self.layout.across((cell.x - self.board.min.x) as usize);
            let block = self.layout.index(column, row);
            let ages = self.age_range(block..block + 1);
            Decay::set_state(&mut self.alive[block], &mut self.ages[ages], lane, 1 << bit, state);
        }
    }

    /// Whether a board of the same size and rule holds the same cells.
    pub fn same_cells(&self, other: &Self) -> bool {
        (0..self.layout.columns).map(|column| self.layout.column(column)).all(|blocks| {
            let ages = self.age_range(blocks.clone());
            self.alive[blocks.clone()] == other.alive[blocks] && self.ages[ages.clone()] == other.ages[ages]
        })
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
