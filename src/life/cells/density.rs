//! Pictures of a world from far away, in which one pixel stands for a square of cells.

use super::bits::lowest_bits_mask;
use super::strip::Strip;
use crate::geom::{CellPos, CellRect};

/// A block of cells that is this many times narrower than a square is too small to matter where it is counted.
const NEGLIGIBLE_RATIO: i64 = 8;

/// A value for each of the equal squares that make up a rectangle of cells.
pub struct SquareSummary<T> {
    area: CellRect,
    square_side: i64,
    columns: usize,
    /// These are in reading order.
    values: Vec<T>,
}

/// For each square, the number of cells that are not dead.
pub type Density = SquareSummary<f32>;

/// For each square, the state in it that has the highest rank.
pub type DominantStates = SquareSummary<u8>;

/// For each state, how much it deserves to be seen. State 0 must have the lowest rank.
pub type Ranks = [u16; 256];

impl<T: Copy + Default> SquareSummary<T> {
    /// `area` must be a whole number of squares.
    pub fn new(area: CellRect, square_side: i64) -> Self {
        let columns = (area.width() / square_side) as usize;
        let rows = (area.height() / square_side) as usize;
        Self { area, square_side, columns, values: vec![T::default(); columns * rows] }
    }

    pub fn area(&self) -> CellRect {
        self.area
    }

    pub(in crate::life) fn square_side(&self) -> i64 {
        self.square_side
    }

    pub(in crate::life) fn square_count(&self) -> usize {
        self.values.len()
    }

    pub(in crate::life) fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// Whether a square block of cells can be counted all at once, at its middle. That is so if the block lies within
    /// one square, or is too small to matter.
    pub(in crate::life) fn can_count_as_one(&self, block: CellRect) -> bool {
        let block_side = block.width();
        if block_side > self.square_side {
            return false;
        }
        if NEGLIGIBLE_RATIO * block_side <= self.square_side {
            return true;
        }
        let is_in_one_square =
            |start: i64| start >= 0 && start % self.square_side + block_side <= self.square_side;
        let start = block.min - self.area.min;
        is_in_one_square(start.x) && is_in_one_square(start.y)
    }

    /// The value of the square that holds a cell, or of the nearest square.
    fn value_at(&mut self, cell: CellPos) -> &mut T {
        let offset = self.area.clamp(cell) - self.area.min;
        let column = (offset.x / self.square_side) as usize;
        let row = (offset.y / self.square_side) as usize;
        &mut self.values[row * self.columns + column]
    }

    /// Visits the squares that a strip crosses, each with the bits of the strip that lie in it, which may be none.
    /// The strip's cells must be within the area.
    fn split_strip(&mut self, strip: Strip, mut visit: impl FnMut(&mut T, u64)) {
        let start = strip.start - self.area.min;
        let row = &mut self.values[(start.y / self.square_side) as usize * self.columns..];
        let mut column = start.x.max(0) / self.square_side;
        let mut unvisited = strip.bits;
        while unvisited != 0 {
            let up_to_next_square = lowest_bits_mask((column + 1) * self.square_side - start.x);
            visit(&mut row[column as usize], unvisited & up_to_next_square);
            unvisited &= !up_to_next_square;
            column += 1;
        }
    }
}

impl Density {
    /// The share of each square that is not dead, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f32>> {
        let square_area = (self.square_side as f32).powi(2);
        self.values.chunks(self.columns).map(move |row| row.iter().map(move |count| count / square_area))
    }

    /// Writes what `convert` makes of the share of each square that is not empty, and leaves the other bytes alone.
    pub fn write_occupied(&self, bytes: &mut [u8], convert: impl Fn(f32) -> u8) {
        // Most of a distant view is empty, and whole runs of that are passed over quickly.
        const RUN_LENGTH: usize = 32;
        let square_area = (self.square_side as f32).powi(2);
        for (counts, bytes) in self.values.chunks(RUN_LENGTH).zip(bytes.chunks_mut(RUN_LENGTH)) {
            if counts.iter().fold(0, |any, count| any | count.to_bits()) == 0 {
                continue;
            }
            for (&count, byte) in counts.iter().zip(bytes) {
                if count > 0.0 {
                    *byte = convert(count / square_area);
                }
            }
        }
    }

    pub(in crate::life) fn add(&mut self, cell: CellPos, count: u64) {
        *self.value_at(cell) += count as f32;
    }

    pub(in crate::life) fn add_strip(&mut self, strip: Strip) {
        self.split_strip(strip, |count, bits| *count += bits.count_ones() as f32);
    }
}

impl DominantStates {
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.values.chunks(self.columns)
    }

    pub(in crate::life) fn add(&mut self, cell: CellPos, state: u8, ranks: &Ranks) {
        let dominant = self.value_at(cell);
        *dominant = higher_ranked(*dominant, state, ranks);
    }

    pub(in crate::life) fn add_strip(&mut self, strip: Strip, state: u8, ranks: &Ranks) {
        self.split_strip(strip, |dominant, bits| {
            if bits != 0 {
                *dominant = higher_ranked(*dominant, state, ranks);
            }
        });
    }
}

/// The state with the higher rank. A tie goes to the higher number, so that the order of a scan does not matter.
pub(in crate::life) fn higher_ranked(one: u8, other: u8, ranks: &Ranks) -> u8 {
    std::cmp::max_by_key(one, other, |&state| (ranks[usize::from(state)], state))
}
