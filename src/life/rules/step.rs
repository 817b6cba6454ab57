//! What an engine is given in order to step the cells of a rule.

use std::panic::RefUnwindSafe;

use fearless_simd::Level;

use super::block::BlockRule;
use super::block3x3::centre_state;
use crate::geom::CellPos;
use crate::life::set_bits;

/// How the cells of a rule are stepped, which decides how an engine must store them.
#[derive(Clone, Copy)]
pub enum StepFunction {
    /// Cells can be stored as bits, and stepped many at a time with logic operations.
    Bits(BlockRule),
    /// Each cell needs a byte.
    Bytes(ByteRule),
}

/// A rule whose cells are bytes.
#[derive(Clone, Copy)]
pub enum ByteRule {
    Range1(&'static dyn Range1Rule),
    LongRange(&'static dyn LongRangeRule),
}

impl ByteRule {
    /// Whether cells step differently from even and from odd generations.
    pub fn alternates(self) -> bool {
        match self {
            Self::Range1(rule) => rule.alternates(),
            Self::LongRange(rule) => rule.alternates(),
        }
    }

    /// Whether empty space comes alive (B0).
    pub fn fills_empty_space(self) -> bool {
        match self {
            Self::Range1(rule) => rule.next([0; 9], Phase::Even) != 0,
            Self::LongRange(_) => false,
        }
    }
}

/// Whether the generation that a step starts from is even or odd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Even,
    Odd,
}

impl Phase {
    /// The phase so many generations later.
    pub fn after(self, generations: u64) -> Self {
        if generations.is_multiple_of(2) {
            return self;
        }
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

/// A new state for one cell of a tile. `x` and `y` count from the tile's top left corner.
#[derive(Clone, Copy, Default)]
pub struct CellWrite {
    pub x: u8,
    pub y: u8,
    pub state: u8,
}

/// A rule in which a cell sees only its 3x3 block. Such a rule runs on every board, and under HashLife.
///
/// A rule need only give [`next`](Self::next). The engines' inner loops are methods here so that they are compiled
/// once for each rule, with `next` inlined, and an engine makes one dynamic call for many cells.
pub trait Range1Rule: Send + Sync + RefUnwindSafe {
    /// The next state of the centre of a 3x3 block, given the states of the block in reading order.
    fn next(&self, block: [u8; 9], phase: Phase) -> u8;

    /// Whether `next` depends on the phase.
    fn alternates(&self) -> bool {
        false
    }

    /// Steps row `y` of a tile 64 cells wide. `rows` are that row and those above and below it, each with one more
    /// cell at both ends. Only the cells whose bits are set in `wanted` are looked at, and those that change
    /// are added to `changes`.
    fn step_row(&self, rows: [&[u8; 66]; 3], y: u8, wanted: u64, phase: Phase, changes: &mut Vec<CellWrite>) {
        // Whether a cell changes is hard to predict, so there is no branch on it: every cell is written down, and
        // the next one overwrites it if it did not change. Each `% 64` only spares a bounds check.
        let mut row_changes = [CellWrite::default(); 64];
        let mut count = 0;
        for x in set_bits(wanted) {
            let x = x as usize % 64;
            let state = self.next(block_at(rows, x), phase);
            row_changes[count % 64] = CellWrite { x: x as u8, y, state };
            count += usize::from(state != rows[1][x + 1]);
        }
        changes.extend_from_slice(&row_changes[..count]);
    }

    /// HashLife's base case: the middle 4x4 of 8x8 cells, in reading order, after one or two generations.
    fn middle_after(&self, cells: &[[u8; 8]; 8], generations: u64, phase: Phase) -> [u8; 16] {
        // These are the middle 6x6 cells one generation before the end. If there is only one, they are just copied.
        let mut before_last = [[0; 6]; 6];
        for (y, row) in before_last.iter_mut().enumerate() {
            for (x, state) in row.iter_mut().enumerate() {
                let block = block_at([&cells[y], &cells[y + 1], &cells[y + 2]], x);
                *state = if generations == 2 { self.next(block, phase) } else { centre_state(block) };
            }
        }
        let last_phase = phase.after(generations - 1);
        let mut middle = [0; 16];
        for (index, state) in middle.iter_mut().enumerate() {
            let y = index / 4;
            let rows = [&before_last[y], &before_last[y + 1], &before_last[y + 2]];
            *state = self.next(block_at(rows, index % 4), last_phase);
        }
        middle
    }
}

/// The 3x3 block whose left column is column `x` of three rows.
#[inline(always)]
fn block_at<const WIDTH: usize>([a, b, c]: [&[u8; WIDTH]; 3], x: usize) -> [u8; 9] {
    [a[x], a[x + 1], a[x + 2], b[x], b[x + 1], b[x + 2], c[x], c[x + 1], c[x + 2]]
}

/// A rule in which a cell may see beyond its 3x3 block. Empty space must stay empty.
pub trait LongRangeRule: Send + Sync + RefUnwindSafe {
    /// How far a cell sees along each axis.
    fn range(&self) -> usize;

    /// Whether `step` depends on the phase.
    fn alternates(&self) -> bool;

    /// Roughly how many nanoseconds a thousand cells take to step.
    fn cost(&self) -> u64;

    /// Fills `next` with the next states of the cells inside the margin, in reading order.
    fn step(&self, padded: &PaddedCells, next: &mut [u8]);
}

/// A rectangle of cells to be stepped, with a margin all round that is as wide as the rule's range.
pub struct PaddedCells<'a> {
    /// The states in reading order, the margin included.
    pub cells: &'a [u8],
    /// The width inside the margin.
    pub width: usize,
    /// The height inside the margin.
    pub height: usize,
    /// Where the first cell inside the margin is, from the board's first cell or from the open plane's origin.
    pub corner: CellPos,
    pub phase: Phase,
    /// The instruction set to use.
    pub level: Level,
}
