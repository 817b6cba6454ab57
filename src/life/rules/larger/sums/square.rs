//! Sums over squares, at a cost that is bounded whatever their size.

use fearless_simd::{Level, dispatch};

use super::Count;

/// Up to this side, doubling in vectors is quicker than sliding along one cell at a time.
const LONGEST_DOUBLED: usize = 63;
/// Rows are padded to a multiple of this, so that no loop ends one cell at a time.
const VECTOR: usize = 32;

/// Goes down a rectangle, giving the sum of the square that has each cell as its top left corner.
pub struct Squares<T> {
    side: usize,
    /// The sum of `side` cells downward from each cell of the row.
    columns: Vec<T>,
    runs: Vec<T>,
    longer_runs: Vec<T>,
    width: usize,
    level: Level,
}

impl<T: Count> Squares<T> {
    pub fn new(stride: usize, side: usize, level: Level) -> Self {
        let row = vec![T::default(); stride + 3 * VECTOR];
        Self { side, columns: row.clone(), runs: row.clone(), longer_runs: row, width: stride, level }
    }

    /// The sums for row `y`, which is 0 or the one after the last. Those with no room to their right mean nothing.
    pub fn row<C: Copy>(&mut self, cells: &[C], value: impl Fn(C) -> T, y: usize) -> &[T] {
        dispatch!(self.level, _simd => self.move_down(cells, value, y));
        self.sum_across();
        &self.runs
    }

    fn sum_across(&mut self) {
        if self.side <= LONGEST_DOUBLED {
            dispatch!(self.level, _simd => self.double())
        } else {
            self.slide()
        }
    }

    #[inline(always)]
    fn move_down<C: Copy>(&mut self, cells: &[C], value: impl Fn(C) -> T, y: usize) {
        let from_row = |y: usize| &cells[y * self.width..];
        let columns = &mut self.columns[..self.width.next_multiple_of(VECTOR)];
        if y == 0 {
            for y in 0..self.side {
                columns.iter_mut().zip(from_row(y)).for_each(|(sum, &cell)| *sum = *sum + value(cell));
            }
        } else {
            for ((sum, &leaving), &entering) in
                columns.iter_mut().zip(from_row(y - 1)).zip(from_row(y - 1 + self.side))
            {
                *sum = *sum + value(entering) - value(leaving);
            }
        }
    }

    /// Each binary digit of the side joins two runs into one of twice the length, and perhaps adds a column.
    #[inline(always)]
    fn double(&mut self) {
        for digit in (0..self.side.ilog2()).rev() {
            let length = self.side >> (digit + 1);
            let runs = if length == 1 { &self.columns } else { &self.runs };
            let longer = &mut self.longer_runs[..self.width.next_multiple_of(VECTOR)];
            let halves = longer.iter_mut().zip(runs).zip(&runs[length..]);
            if self.side >> digit & 1 == 0 {
                halves.for_each(|((sum, &left), &right)| *sum = left + right);
            } else {
                let with_last = halves.zip(&self.columns[2 * length..]);
                with_last.for_each(|(((sum, &left), &right), &last)| *sum = left + right + last);
            }
            std::mem::swap(&mut self.runs, &mut self.longer_runs);
        }
    }

    fn slide(&mut self) {
        let (first, entering) = self.columns[..self.width].split_at(self.side - 1);
        let mut partial = first.iter().fold(T::default(), |sum, &column| sum + column);
        for ((sum, &leaving), &entering) in self.runs.iter_mut().zip(&self.columns).zip(entering) {
            *sum = partial + entering;
            partial = partial + (entering - leaving);
        }
    }
}
