//! The two ways in which a family can step its cells.

use std::panic::RefUnwindSafe;

use fearless_simd::Level;

use crate::geom::CellPos;
use crate::life::rules::{Block3x3, BlockRule};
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

pub enum Stepper<'a> {
    Range1(&'a dyn Range1Rule),
    LongRange(&'a dyn LongRangeRule),
}

impl Stepper<'_> {
    pub fn fills_empty_space(&self) -> bool {
        matches!(self, Self::Range1(rule) if rule.next([0; 9], Phase::Even) != 0)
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
    pub fn after(self, generations: u64) -> Self {
        if (self == Self::Even) == generations.is_multiple_of(2) { Self::Even } else { Self::Odd }
    }
}

/// A rule in which a cell sees only its 3x3 block. It runs on every board, and under HashLife.
pub trait Range1Rule: Send + Sync + RefUnwindSafe {
    /// Whether `next` depends on the phase.
    fn alternates(&self) -> bool {
        false
    }

    /// The next state of the middle cell of a block, which is in reading order.
    fn next(&self, block: [u8; 9], phase: Phase) -> u8;

    // The engines' inner loops are here so that they are compiled for each rule, with `next` inlined.

    /// Adds the x, y and next state of each `wanted` cell that changes, in row `y`. That is the middle one of three
    /// rows, which have one more cell at each end.
    fn step_row(&self, rows: [&[u8; 66]; 3], y: u8, wanted: u64, phase: Phase, changes: &mut Vec<[u8; 3]>) {
        // Every cell is written down, and kept only if it changed, since that is hard to predict.
        let (mut found, mut count) = ([[0; 3]; 64], 0);
        for x in set_bits(wanted).map(|x| x as usize % 64) {
            let state = self.next(block_at(rows, x), phase);
            found[count % 64] = [x as u8, y, state];
            count += usize::from(state != rows[1][x + 1]);
        }
        changes.extend_from_slice(&found[..count]);
    }

    /// The middle 4x4 of some cells in reading order, one or two generations later.
    fn middle_after(&self, cells: &[[u8; 8]; 8], generations: u64, phase: Phase) -> [u8; 16] {
        let (mut before_last, mut middle) = ([[0; 6]; 6], [0; 16]);
        for (y, row) in before_last.iter_mut().enumerate() {
            for (x, state) in row.iter_mut().enumerate() {
                let block = block_at([&cells[y], &cells[y + 1], &cells[y + 2]], x);
                *state = if generations == 2 { self.next(block, phase) } else { block[4] };
            }
        }
        for (at, state) in middle.iter_mut().enumerate() {
            let rows = [&before_last[at / 4], &before_last[at / 4 + 1], &before_last[at / 4 + 2]];
            *state = self.next(block_at(rows, at % 4), phase.after(generations - 1));
        }
        middle
    }
}

#[inline(always)]
fn block_at<const N: usize>([a, b, c]: [&[u8; N]; 3], x: usize) -> [u8; 9] {
    [a[x], a[x + 1], a[x + 2], b[x], b[x + 1], b[x + 2], c[x], c[x + 1], c[x + 2]]
}

#[inline(always)]
pub fn odd_cells(block: [u8; 9]) -> Block3x3 {
    (0..9).fold(0, |odd, at| odd | Block3x3::from(block[at] % 2) << at)
}

/// A rule in which a cell sees further. Empty space must stay empty.
pub trait LongRangeRule: Send + Sync + RefUnwindSafe {
    /// Whether `step` depends on the phase.
    fn alternates(&self) -> bool;

    /// How far a cell sees along each axis.
    fn range(&self) -> usize;

    /// Roughly the nanoseconds that a thousand cells take.
    fn cost(&self) -> u64;

    /// Fills `next` with the next states of a patch without its margin, in reading order.
    fn step(&self, patch: &Patch, next: &mut [u8]);
}

/// A rectangle of cells, with a margin all round that is as wide as the rule's range.
pub struct Patch<'a> {
    /// In reading order, margin included.
    pub cells: &'a [u8],
    /// The size of what is inside the margin.
    pub width: usize,
    pub height: usize,
    /// The first cell inside the margin, from the board's first cell or the plane's origin.
    pub corner: CellPos,
    pub phase: Phase,
    /// The instruction set to use.
    pub level: Level,
}
