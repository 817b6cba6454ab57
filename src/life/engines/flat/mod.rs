//! A small world for running one soup after another, under a two-state block rule.
//!
//! The other engines are built for any pattern. A soup is small and short-lived, and most of its time would go on their
//! large tiles and on finding those. So this world is one flat array, which is cleared and used again.
//!
//! It is cut into *columns* of 24 cells, and those into *bands* of four rows. A *round* is four generations. In each, a
//! *window* of 32x32 cells is stepped wherever some band is awake, and the middle 24x24 of it are kept:
//!
//! ```text
//!       column
//!    |  24 cells  |
//!  +-+------------+-+    One cell goes wrong along each side in every generation,
//!  | |            | |    so a margin of four cells lasts for a round.
//!  | |  6 bands   | |
//!  | |            | |
//!  +-+------------+-+
//! ```
//!
//! There are two buffers: the present, and the round before. The next round is written over the earlier buffer. Where
//! that changes nothing, the cells repeat after eight generations, and need no stepping until a change comes near.
//!
//! | File | Job |
//! |---|---|
//! | `bands` | The layout, and sets of bands |
//! | `step` | Stepping the windows |
//! | `clusters` | Finding groups of cells that are close together |

mod bands;
mod clusters;
mod step;
#[cfg(test)]
mod tests;

use std::hash::Hasher;

use bands::{BAND_HEIGHT, BANDS, BandSet, Buffer, COLUMN_WIDTH, COLUMNS, band_range, empty_buffer};
pub use clusters::Shape;
use rustc_hash::FxHasher;

use super::kernel::{Kernel, chosen_level};
use crate::geom::{CellPos, CellRect};
use crate::life::cells::bits::lowest_bits_mask;
use crate::life::cells::strip::Strip;
use crate::life::rules::BlockRule;

/// Where the cell 0,0 is, counted from the top-left corner of the array. It is near the middle, and is placed so that a
/// 16x16 soup starts in the middle of one column.
const ORIGIN: CellPos =
    CellPos::new(COLUMNS as i64 / 2 * COLUMN_WIDTH + 4, BANDS as i64 / 2 * BAND_HEIGHT - 8);

pub struct FlatWorld {
    kernel: Kernel,
    present: Box<Buffer>,
    /// The cells of the round before.
    earlier: Box<Buffer>,
    /// Every cell that has been alive in the generations that were traced.
    trace: Box<Buffer>,
    /// The bands to step in this round.
    awake: Box<BandSet>,
    /// The bands to step in the next round, so far.
    awake_next: Box<BandSet>,
    /// Outside these bands, every buffer is empty.
    used: BandSet,
    generation: u64,
    /// Room for the rows of a cluster while it is being found. It is all zeros at other times.
    cluster_rows: Vec<u128>,
}

impl FlatWorld {
    /// The generations in a round.
    pub const ROUND: u64 = 4;
    /// Cells can be put anywhere in this area. The rim beyond it is left for them to grow into.
    pub const ROOM: CellRect = CellRect {
        min: CellPos::new(4 * COLUMN_WIDTH - ORIGIN.x, 6 * BAND_HEIGHT - ORIGIN.y),
        max: CellPos::new(
            (COLUMNS as i64 - 4) * COLUMN_WIDTH - 1 - ORIGIN.x,
            (BANDS as i64 - 6) * BAND_HEIGHT - 1 - ORIGIN.y,
        ),
    };

    /// None unless the rule has two states, and leaves empty space empty.
    pub fn new(rule: &BlockRule) -> Option<Self> {
        if rule.states() > 2 || rule.fills_empty_space() {
            return None;
        }
        Some(Self {
            kernel: Kernel::new(rule, chosen_level()),
            present: empty_buffer(),
            earlier: empty_buffer(),
            trace: empty_buffer(),
            awake: Box::default(),
            awake_next: Box::default(),
            used: BandSet::default(),
            generation: 0,
            cluster_rows: vec![0; BANDS * BAND_HEIGHT as usize],
        })
    }

    /// Empties the world, and goes back to generation 0.
    pub fn clear(&mut self) {
        for (column, bands) in self.used.columns() {
            for buffer in [&mut self.present, &mut self.earlier, &mut self.trace] {
                for row_of_band in &mut buffer[column] {
                    row_of_band[band_range(bands)].fill(0);
                }
            }
        }
        for set in [&mut self.used, &mut self.awake, &mut self.awake_next] {
            set.clear();
        }
        self.generation = 0;
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether the whole world repeats after eight generations.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty() && self.awake_next.is_empty()
    }

    /// Brings a strip's dead cells to life, and kills its live ones. It must be within [`Self::ROOM`].
    pub fn toggle(&mut self, strip: Strip) {
        let start = strip.start + ORIGIN;
        let band = (start.y / BAND_HEIGHT) as usize;
        let mut column = (start.x / COLUMN_WIDTH) as usize;
        let mut rest = u128::from(strip.bits) << (start.x % COLUMN_WIDTH);
        while rest != 0 {
            let word = bands::word_of(rest as u32);
            if word != 0 {
                self.present[column][(start.y % BAND_HEIGHT) as usize][band] ^= word;
                self.used.add(column, 1 << band);
                // These cells did not come from the earlier buffer, so neither buffer can be trusted to repeat here.
                self.awake.add_around_word(column, band, word);
                self.awake_next.add_around_word(column, band, word);
            }
            rest >>= COLUMN_WIDTH;
            column += 1;
        }
    }

    /// Whether an area has no live cell. To be quick, it may also count cells up to three rows above or below it.
    pub fn is_clear(&self, area: CellRect) -> bool {
        let area = area.moved(ORIGIN);
        let first_band = (area.min.y / BAND_HEIGHT).max(0);
        let last_band = (area.max.y / BAND_HEIGHT).min(BANDS as i64 - 1);
        if first_band > last_band {
            return true;
        }
        let bands_of_area = (u128::MAX >> (BANDS as i64 - 1 - last_band + first_band)) << first_band;
        for column in (area.min.x / COLUMN_WIDTH).max(0)..=(area.max.x / COLUMN_WIDTH).min(COLUMNS as i64 - 1)
        {
            let bands = self.used.in_column(column as usize) & bands_of_area;
            if bands == 0 {
                continue;
            }
            let left = column * COLUMN_WIDTH;
            let mask = lowest_bits_mask(area.max.x + 1 - left) & !lowest_bits_mask(area.min.x - left);
            let mask = bands::word_of(mask as u32);
            if band_range(bands)
                .any(|band| bands::merged_rows(&self.present, column as usize, band) & mask != 0)
            {
                return false;
            }
        }
        true
    }

    /// A box that has held every live cell at the end of every round. None if there has never been one.
    pub fn extent(&self) -> Option<CellRect> {
        self.used.bounds().map(|bounds| bounds.moved(-ORIGIN))
    }

    /// Adds the live cells to a list. Equal cells give equal lists.
    pub fn add_strips_to(&self, strips: &mut Vec<Strip>) {
        for (column, bands) in self.used.columns() {
            for band in band_range(bands).filter(|&band| bands::merged_rows(&self.present, column, band) != 0)
            {
                for (row, row_of_band) in self.present[column].iter().enumerate() {
                    let bits = u64::from(bands::cells_of(row_of_band[band]));
                    let start =
                        CellPos::new(column as i64 * COLUMN_WIDTH, band as i64 * BAND_HEIGHT + row as i64);
                    if bits != 0 {
                        strips.push(Strip { start: start - ORIGIN, bits });
                    }
                }
            }
        }
    }

    /// A hash of the cells that are awake. If it comes again, the world has most likely begun to repeat.
    pub fn hash_of_awake_cells(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for (column, bands) in self.awake.columns() {
            hasher.write_u128(bands ^ column as u128);
            for band in bands::each_band(bands) {
                hasher.write_u32(bands::merged_rows(&self.present, column, band));
            }
        }
        hasher.finish()
    }
}
