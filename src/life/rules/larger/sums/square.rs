//! Sums over squares, at a cost for each cell that does not grow with the square.
//!
//! A square is a run of columns side by side, so the sum is taken in two stages.
//!
//! 1. *Down.* For each x, keep the sum of the `side` cells from the current row downward. To move down a row, add
//!    the cell that enters each column and subtract the one that leaves it.
//! 2. *Across.* Add up each run of `side` neighbouring columns.
//!
//! The second stage could slide in the same way as the first, but then each sum waits for the one to its left, and
//! vectors are no help. So a short side is built up by doubling, in which the sums of a row are independent. Each
//! pass joins two runs into one, and adds a column if the next binary digit of the side is 1. For a side of 11,
//! which is 1011 in binary:
//!
//! ```text
//! run2[x]  = column[x] + column[x + 1]
//! run5[x]  = run2[x]   + run2[x + 2] + column[x + 4]
//! run11[x] = run5[x]   + run5[x + 5] + column[x + 10]
//! ```

use fearless_simd::{Level, dispatch};

use super::number::Sum;

/// Up to this side, doubling in vectors is quicker than sliding along one cell at a time.
const LONGEST_DOUBLED_SIDE: usize = 63;
/// The loops run on to a multiple of this many sums, so that none of them ends one sum at a time.
const VECTOR_LENGTH: usize = 32;

/// Goes down a rectangle, and gives the sum of the square that has each cell as its top left corner.
pub struct SquareSums<T> {
    side: usize,
    /// The width of the rectangle.
    width: usize,
    /// The sum of `side` cells downward from each cell of the current row.
    columns: Vec<T>,
    /// The sum of a run of columns rightward from each cell. In the end the runs are `side` long.
    runs: Vec<T>,
    /// Where a pass of doubling writes, before this changes places with `runs`.
    longer_runs: Vec<T>,
    level: Level,
}

impl<T: Sum> SquareSums<T> {
    pub fn new(width: usize, side: usize, level: Level) -> Self {
        // There is room to round the width up, and for doubling to read up to a side beyond that.
        let row = vec![T::default(); width + VECTOR_LENGTH + LONGEST_DOUBLED_SIDE + 1];
        Self { side, width, columns: row.clone(), runs: row.clone(), longer_runs: row, level }
    }

    /// The sums for row `y`, where `value` says what a cell counts for. The rows must be asked for in order, from 0.
    /// The sum of a square that sticks out of the right of the rectangle means nothing.
    pub fn row<C: Copy>(&mut self, cells: &[C], value: impl Fn(C) -> T, y: usize) -> &[T] {
        dispatch!(self.level, _simd => self.sum_down(cells, value, y));
        self.sum_across();
        &self.runs
    }

    #[inline(always)]
    fn sum_down<C: Copy>(&mut self, cells: &[C], value: impl Fn(C) -> T, y: usize) {
        let cells_from_row = |y: usize| &cells[y * self.width..];
        let columns = &mut self.columns[..self.width.next_multiple_of(VECTOR_LENGTH)];
        if y == 0 {
            for y in 0..self.side {
                for (column, &cell) in columns.iter_mut().zip(cells_from_row(y)) {
                    *column = *column + value(cell);
                }
            }
        } else {
            let leaving_row = cells_from_row(y - 1);
            let entering_row = cells_from_row(y - 1 + self.side);
            for ((column, &leaving), &entering) in columns.iter_mut().zip(leaving_row).zip(entering_row) {
                *column = *column + value(entering) - value(leaving);
            }
        }
    }

    fn sum_across(&mut self) {
        if self.side <= LONGEST_DOUBLED_SIDE {
            dispatch!(self.level, _simd => self.sum_across_by_doubling());
        } else {
            self.sum_across_by_sliding();
        }
    }

    #[inline(always)]
    fn sum_across_by_doubling(&mut self) {
        for digit in (0..self.side.ilog2()).rev() {
            let run_length = self.side >> (digit + 1);
            let runs = if run_length == 1 { &self.columns } else { &self.runs };
            let longer_runs = &mut self.longer_runs[..self.width.next_multiple_of(VECTOR_LENGTH)];
            let pairs = longer_runs.iter_mut().zip(runs).zip(&runs[run_length..]);
            if self.side >> digit & 1 == 0 {
                for ((sum, &left), &right) in pairs {
                    *sum = left + right;
                }
            } else {
                for (((sum, &left), &right), &column) in pairs.zip(&self.columns[2 * run_length..]) {
                    *sum = left + right + column;
                }
            }
            std::mem::swap(&mut self.runs, &mut self.longer_runs);
        }
    }

    fn sum_across_by_sliding(&mut self) {
        let (first_columns, entering_columns) = self.columns[..self.width].split_at(self.side - 1);
        // This lacks the last column of the run, so that only one addition must wait for the run before.
        let mut partial_sum = first_columns.iter().fold(T::default(), |sum, &column| sum + column);
        for ((sum, &leaving), &entering) in self.runs.iter_mut().zip(&self.columns).zip(entering_columns) {
            *sum = partial_sum + entering;
            partial_sum = partial_sum + (entering - leaving);
        }
    }
}
