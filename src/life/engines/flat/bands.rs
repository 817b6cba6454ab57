//! How the flat world's cells are laid out, and sets of its bands.

use std::ops::Range;

use crate::geom::{CellPos, CellRect};
use crate::life::cells::bits::set_bits;

pub const COLUMNS: usize = 64;
pub const COLUMN_WIDTH: i64 = 24;
pub const BANDS: usize = 128;
pub const BAND_HEIGHT: i64 = 4;
/// The bands in a window, of which the first and the last are its margin.
pub const WINDOW_BANDS: usize = 8;

/// A word has one row of a column in its middle bits. The four bits at each end are left for a window's margin.
pub const OWN_BITS: u32 = 0x0fff_fff0;
const MARGIN_BITS: u32 = 4;
/// Within a round, these cells can affect the column to the left, and the one to the right.
pub const LEFT_EDGE_BITS: u32 = 0x0000_00f0;
pub const RIGHT_EDGE_BITS: u32 = 0x0f00_0000;

/// Row y is at `[y % 4][y / 4]`. So one vector load gives the same row of eight bands, and the rows above and below
/// those are whole vectors too. The bands past the last are for a window to hang over.
pub type Column = [[u32; BANDS + WINDOW_BANDS]; BAND_HEIGHT as usize];
pub type Buffer = [Column; COLUMNS];

pub fn empty_buffer() -> Box<Buffer> {
    let columns = vec![[[0; BANDS + WINDOW_BANDS]; BAND_HEIGHT as usize]; COLUMNS];
    columns.try_into().expect("there is one for each column")
}

/// The word for the lowest 24 of some cells.
pub fn word_of(cells: u32) -> u32 {
    cells << MARGIN_BITS & OWN_BITS
}

pub fn cells_of(word: u32) -> u32 {
    word >> MARGIN_BITS
}

/// A word with a bit set wherever any row of a band has one.
#[inline(always)]
pub fn merged_rows(buffer: &Buffer, column: usize, band: usize) -> u32 {
    let rows = &buffer[column];
    rows[0][band] | rows[1][band] | rows[2][band] | rows[3][band]
}

/// From the first of some bands to the last. There must be at least one.
pub fn band_range(bands: u128) -> Range<usize> {
    bands.trailing_zeros() as usize..BANDS - bands.leading_zeros() as usize
}

pub fn each_band(bands: u128) -> impl Iterator<Item = usize> {
    let lower_half = set_bits(bands as u64);
    let upper_half = set_bits((bands >> u64::BITS) as u64).map(|band| band + u64::BITS);
    lower_half.chain(upper_half).map(|band| band as usize)
}

/// Some bands of some columns, with a bit for each.
pub struct BandSet {
    /// The columns that have any band in the set.
    pub columns: u64,
    by_column: [u128; COLUMNS],
}

impl Default for BandSet {
    fn default() -> Self {
        Self { columns: 0, by_column: [0; COLUMNS] }
    }
}

impl BandSet {
    pub fn is_empty(&self) -> bool {
        self.columns == 0
    }

    #[inline(always)]
    pub fn in_column(&self, column: usize) -> u128 {
        self.by_column[column % COLUMNS]
    }

    /// Each column that has any, with its bands.
    #[inline(always)]
    pub fn columns(&self) -> impl Iterator<Item = (usize, u128)> {
        set_bits(self.columns).map(|column| (column as usize, self.in_column(column as usize)))
    }

    pub fn clear(&mut self) {
        for column in set_bits(std::mem::take(&mut self.columns)) {
            self.by_column[column as usize] = 0;
        }
    }

    #[inline(always)]
    pub fn add(&mut self, column: usize, bands: u128) {
        self.by_column[column % COLUMNS] |= bands;
        self.columns |= u64::from(bands != 0) << (column % COLUMNS);
    }

    /// Adds some bands, and those just above and below them.
    #[inline(always)]
    pub fn add_with_neighbours(&mut self, column: usize, bands: u128) {
        self.add(column, bands | bands << 1 | bands >> 1);
    }

    /// Adds every band that the cells of a word can affect within a round.
    pub fn add_around_word(&mut self, column: usize, band: usize, word: u32) {
        self.add_with_neighbours(column, 1 << band);
        if word & LEFT_EDGE_BITS != 0 {
            self.add_with_neighbours(column - 1, 1 << band);
        }
        if word & RIGHT_EDGE_BITS != 0 {
            self.add_with_neighbours(column + 1, 1 << band);
        }
    }

    /// The box round the cells of all the bands, counted from the corner of the array.
    pub fn bounds(&self) -> Option<CellRect> {
        let last_column = self.columns.checked_ilog2()?;
        let bands = band_range(self.columns().fold(0, |all, (_, bands)| all | bands));
        let min = CellPos::new(
            i64::from(self.columns.trailing_zeros()) * COLUMN_WIDTH,
            bands.start as i64 * BAND_HEIGHT,
        );
        let end = CellPos::new(i64::from(last_column + 1) * COLUMN_WIDTH, bands.end as i64 * BAND_HEIGHT);
        Some(CellRect { min, max: end - CellPos::new(1, 1) })
    }
}
