//! Finds *clusters* in the flat world: groups of cells in which each is within two cells of another. Cells that are
//! further apart than that have no neighbour in common, and so cannot affect each other.

use std::ops::{Range, RangeInclusive};

use super::bands::{self, BAND_HEIGHT, Buffer, COLUMN_WIDTH, band_range};
use super::{FlatWorld, ORIGIN};
use crate::geom::{CellPos, CellRect};
use crate::life::cells::bits::set_bits;
use crate::life::cells::strip::Strip;

/// A cluster is looked for in the column that it was met in, and in this many on each side.
const COLUMNS_EACH_SIDE: usize = 2;
const ROW_WIDTH: u32 = (2 * COLUMNS_EACH_SIDE as u32 + 1) * COLUMN_WIDTH as u32;
/// A cluster that has any of these cells may go on beyond those columns.
const OUTERMOST_CELLS: u128 = 0b11 | 0b11 << (ROW_WIDTH - 2);
/// A small spaceship wakes no more bands than this, one above another.
const MOST_BANDS_OF_SHIP: u32 = 6;

/// Some cells, as rows of bits that count from the corner of the box round them. The rows can be a key in a table.
#[derive(Default)]
pub struct Shape {
    pub corner: CellPos,
    pub rows: Vec<u128>,
}

impl Shape {
    /// The widest and the tallest shape that [`FlatWorld::visit_small_moving_clusters`] finds.
    pub const SMALL_SIDE: i64 = 12;

    /// None if there are no cells, or they are not small.
    pub fn of_small(cells: impl Iterator<Item = CellPos> + Clone) -> Option<Self> {
        let bounds = CellRect::around(cells.clone())?;
        if bounds.width().max(bounds.height()) > Self::SMALL_SIDE {
            return None;
        }
        let mut rows = vec![0; bounds.height() as usize];
        for cell in cells {
            rows[(cell.y - bounds.min.y) as usize] |= 1 << (cell.x - bounds.min.x);
        }
        Some(Self { corner: bounds.min, rows })
    }

    /// The cells, with the corner at 0,0.
    pub fn strips_from_corner(&self) -> impl Iterator<Item = Strip> {
        (0..).zip(&self.rows).flat_map(|(y, &row)| {
            let left_half = Strip { start: CellPos::new(0, y), bits: row as u64 };
            [left_half, Strip { start: CellPos::new(Strip::WIDTH, y), bits: (row >> Strip::WIDTH) as u64 }]
        })
    }

    /// Becomes the cells of some rows, the first of which is at `y`. Bit 0 is in the first of the columns round `column`.
    fn set(&mut self, column: usize, y: usize, rows: impl Iterator<Item = u128>) {
        self.rows.clear();
        self.rows.extend(rows);
        while self.rows.pop_if(|row| *row == 0).is_some() {}
        let empty_rows = self.rows.iter().take_while(|&&row| row == 0).count();
        self.rows.drain(..empty_rows);
        let empty_columns = self.rows.iter().fold(0, |all, row| all | row).trailing_zeros();
        for row in &mut self.rows {
            *row >>= empty_columns;
        }
        let x = (column - COLUMNS_EACH_SIDE) as i64 * COLUMN_WIDTH + i64::from(empty_columns);
        self.corner = CellPos::new(x, (y + empty_rows) as i64) - ORIGIN;
    }
}

impl FlatWorld {
    /// Visits some of the small clusters that have changed since the last round. A lone spaceship is usually among them.
    pub fn visit_small_moving_clusters(&mut self, shape: &mut Shape, mut visit: impl FnMut(&Shape)) {
        for (column, mut bands_left) in self.awake.columns() {
            while bands_left != 0 {
                let first_band = bands_left.trailing_zeros();
                let band_count = (bands_left >> first_band).trailing_ones();
                bands_left &= u128::MAX << first_band << band_count;
                if band_count > MOST_BANDS_OF_SHIP {
                    continue;
                }
                let rows = first_band as usize * BAND_HEIGHT as usize
                    ..(first_band + band_count) as usize * BAND_HEIGHT as usize;
                let Some((y, word)) = self.new_cells_of_narrow_change(column, rows) else { continue };
                let found =
                    flood(&self.present, &mut self.cluster_rows, column, y, word, Shape::SMALL_SIDE as usize);
                if found.is_whole {
                    shape.set(
                        column,
                        *found.rows.start(),
                        self.cluster_rows[found.rows.clone()].iter().copied(),
                    );
                    visit(shape);
                }
                self.cluster_rows[found.rows].fill(0);
            }
        }
    }

    /// A row with cells that the last round did not have, and those cells. None if what has changed is too wide.
    fn new_cells_of_narrow_change(&self, column: usize, rows: Range<usize>) -> Option<(usize, u32)> {
        let mut changes = 0;
        let mut new_cells = None;
        for y in rows {
            let (present, earlier) = (word_at(&self.present, column, y), word_at(&self.earlier, column, y));
            changes |= present ^ earlier;
            if present & !earlier != 0 {
                new_cells = Some((y, present & !earlier));
            }
        }
        let width = u32::BITS.saturating_sub(changes.leading_zeros() + changes.trailing_zeros());
        new_cells.filter(|_| i64::from(width) <= Shape::SMALL_SIDE)
    }

    /// Takes the trace apart into clusters, and visits the present cells of each. Returns false, and stops, if `visit`
    /// does or a cluster is too wide.
    pub fn take_traced_clusters(&mut self, shape: &mut Shape, mut visit: impl FnMut(&Shape) -> bool) -> bool {
        for column in set_bits(self.used.columns).map(|column| column as usize) {
            for band in band_range(self.used.in_column(column)) {
                while bands::merged_rows(&self.trace, column, band) != 0 {
                    if !self.take_traced_cluster(column, band, shape)
                        || (!shape.rows.is_empty() && !visit(shape))
                    {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Takes out of the trace one cluster that has a cell in a band. Returns false if it is too wide.
    fn take_traced_cluster(&mut self, column: usize, band: usize, shape: &mut Shape) -> bool {
        let mut y = band * BAND_HEIGHT as usize;
        while word_at(&self.trace, column, y) == 0 {
            y += 1;
        }
        let found = flood(
            &self.trace,
            &mut self.cluster_rows,
            column,
            y,
            word_at(&self.trace, column, y),
            usize::MAX,
        );
        let present_rows =
            found.rows.clone().map(|y| self.cluster_rows[y] & row_at(&self.present, column, y));
        shape.set(column, *found.rows.start(), present_rows);
        for y in found.rows {
            let mut cells = std::mem::take(&mut self.cluster_rows[y]);
            for rows in &mut self.trace[column - COLUMNS_EACH_SIDE..=column + COLUMNS_EACH_SIDE] {
                rows[y % BAND_HEIGHT as usize][y / BAND_HEIGHT as usize] ^= bands::word_of(cells as u32);
                cells >>= COLUMN_WIDTH;
            }
        }
        found.is_whole
    }
}

#[inline(always)]
fn word_at(buffer: &Buffer, column: usize, y: usize) -> u32 {
    buffer[column][y % BAND_HEIGHT as usize][y / BAND_HEIGHT as usize]
}

/// One row of a column and of those beside it.
#[inline(always)]
fn row_at(buffer: &Buffer, column: usize, y: usize) -> u128 {
    let mut row = 0;
    for index in 0..=2 * COLUMNS_EACH_SIDE {
        let cells = bands::cells_of(word_at(buffer, column - COLUMNS_EACH_SIDE + index, y));
        row |= u128::from(cells) << (index as i64 * COLUMN_WIDTH);
    }
    row
}

struct Flooded {
    rows: RangeInclusive<usize>,
    /// False if the cluster turned out too wide or too tall, and only part of it was found.
    is_whole: bool,
}

/// Writes into `found` the cluster that has the first cell of `word`, which is row `y` of a column.
fn flood(
    buffer: &Buffer,
    found: &mut [u128],
    column: usize,
    y: usize,
    word: u32,
    most_rows: usize,
) -> Flooded {
    found[y] =
        1 << (bands::cells_of(word).trailing_zeros() as usize + COLUMNS_EACH_SIDE * COLUMN_WIDTH as usize);
    let (mut top, mut bottom) = (y, y);
    loop {
        let mut has_grown = false;
        let mut y = top - 2;
        while y <= bottom + 2 {
            let beside = found[y - 2..=y + 2].iter().fold(0, |all, row| all | row);
            let beside = beside | beside << 1 | beside >> 1;
            let cells = (beside | beside << 1 | beside >> 1) & row_at(buffer, column, y);
            if cells != found[y] {
                found[y] = cells;
                has_grown = true;
                (top, bottom) = (top.min(y), bottom.max(y));
                if cells & OUTERMOST_CELLS != 0 || bottom - top >= most_rows {
                    return Flooded { rows: top..=bottom, is_whole: false };
                }
            }
            y += 1;
        }
        if !has_grown {
            return Flooded { rows: top..=bottom, is_whole: true };
        }
    }
}
