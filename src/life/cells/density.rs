//! Pictures of a world from far away: how many cells are in each square of a lattice, or which state stands out.

use crate::geom::{CellPos, CellRect};
use crate::life::Strip;

/// A value for each of the equal squares that make up a rectangle.
pub struct Lattice<T> {
    cells: CellRect,
    /// Of each square.
    side: i64,
    columns: usize,
    values: Vec<T>,
}

/// Counts of the cells that are not dead.
pub type Density = Lattice<f32>;

/// Of the states in each square, the one with the highest rank.
pub type DominantStates = Lattice<u8>;

/// For each state, how much it deserves to be seen. That of state 0 is the least.
pub type Ranks = [u16; 256];

impl<T: Copy + Default> Lattice<T> {
    /// `cells` must be a whole number of squares.
    pub fn new(cells: CellRect, side: i64) -> Self {
        let (columns, rows) = ((cells.width() / side) as usize, (cells.height() / side) as usize);
        Self { cells, side, columns, values: vec![T::default(); columns * rows] }
    }

    pub fn cells(&self) -> CellRect {
        self.cells
    }

    /// Whether some cells can be counted at their middle: they are in one square, or too few to matter.
    pub(in crate::life) fn takes_whole(&self, cells: CellRect) -> bool {
        let (start, width) = (cells.min - self.cells.min, cells.width());
        let fits = |start: i64| start >= 0 && start % self.side + width <= self.side;
        width <= self.side && (8 * width <= self.side || (fits(start.x) && fits(start.y)))
    }

    fn square_of(&mut self, cell: CellPos) -> &mut T {
        let place = self.cells.clamp(cell) - self.cells.min;
        &mut self.values[(place.y / self.side) as usize * self.columns + (place.x / self.side) as usize]
    }

    /// Visits squares with those of a strip's cells that they hold. The cells must be within [`Self::cells`].
    fn share_out(&mut self, strip: Strip, mut visit: impl FnMut(&mut T, u64)) {
        let start = strip.start - self.cells.min;
        let row = &mut self.values[(start.y / self.side) as usize * self.columns..];
        let (mut x, mut bits) = (start.x.max(0) / self.side, strip.bits);
        while bits != 0 {
            let beyond = u64::MAX.checked_shl(((x + 1) * self.side - start.x).min(64) as u32).unwrap_or(0);
            visit(&mut row[x as usize], bits & !beyond);
            (x, bits) = (x + 1, bits & beyond);
        }
    }
}

impl Density {
    /// The share of each square that is not dead, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f32>> {
        let area = (self.side as f32).powi(2);
        self.values.chunks(self.columns).map(move |row| row.iter().map(move |count| count / area))
    }

    pub(in crate::life) fn add(&mut self, cell: CellPos, count: u64) {
        *self.square_of(cell) += count as f32;
    }

    pub(in crate::life) fn add_strip(&mut self, strip: Strip) {
        self.share_out(strip, |count, bits| *count += bits.count_ones() as f32);
    }
}

impl DominantStates {
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.values.chunks(self.columns)
    }

    pub(in crate::life) fn add(&mut self, cell: CellPos, state: u8, ranks: &Ranks) {
        let held = self.square_of(cell);
        *held = higher(*held, state, ranks);
    }

    pub(in crate::life) fn add_strip(&mut self, strip: Strip, state: u8, ranks: &Ranks) {
        self.share_out(strip, |held, bits| {
            *held = if bits == 0 { *held } else { higher(*held, state, ranks) }
        });
    }
}

pub(in crate::life) fn higher(one: u8, other: u8, ranks: &Ranks) -> u8 {
    std::cmp::max_by_key(one, other, |&state| (ranks[usize::from(state)], state))
}
