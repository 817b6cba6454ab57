//! How many cells are in each square of a lattice: a picture of a world from far away.

use super::Strip;
use crate::geom::{CellPos, CellRect};

pub struct Density {
    cells: CellRect,
    /// Of each square.
    side: i64,
    columns: usize,
    counts: Vec<f32>,
}

impl Density {
    /// `cells` must be a whole number of squares.
    pub fn new(cells: CellRect, side: i64) -> Self {
        let (columns, rows) = ((cells.width() / side) as usize, (cells.height() / side) as usize);
        Self { cells, side, columns, counts: vec![0.0; columns * rows] }
    }

    pub fn cells(&self) -> CellRect {
        self.cells
    }

    /// The share of each square that is not dead, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f32>> {
        let area = (self.side as f32).powi(2);
        self.counts.chunks(self.columns).map(move |row| row.iter().map(move |count| count / area))
    }

    /// Whether some cells can be counted at their middle: they are in one square, or too few to matter.
    pub(super) fn takes_whole(&self, cells: CellRect) -> bool {
        let (start, width) = (cells.min - self.cells.min, cells.width());
        let fits = |start: i64| start >= 0 && start % self.side + width <= self.side;
        width <= self.side && (8 * width <= self.side || (fits(start.x) && fits(start.y)))
    }

    pub(super) fn add(&mut self, cell: CellPos, count: u64) {
        let place = self.cells.clamp(cell) - self.cells.min;
        self.counts[(place.y / self.side) as usize * self.columns + (place.x / self.side) as usize] +=
            count as f32;
    }

    /// Its cells must be within [`Self::cells`].
    pub(super) fn add_strip(&mut self, strip: Strip) {
        let start = strip.start - self.cells.min;
        let row = &mut self.counts[(start.y / self.side) as usize * self.columns..];
        let (mut x, mut bits) = (start.x.max(0) / self.side, strip.bits);
        while bits != 0 {
            let beyond = u64::MAX.checked_shl(((x + 1) * self.side - start.x).min(64) as u32).unwrap_or(0);
            row[x as usize] += (bits & !beyond).count_ones() as f32;
            (x, bits) = (x + 1, bits & beyond);
        }
    }
}
