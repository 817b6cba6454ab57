//! What the two kinds of tiles have in common.
//!
//! Both cut space into squares, called tiles, and store only those that hold something. In
//! [`bit_tiles`](super::bit_tiles) a cell is a bit, and in [`byte_tiles`](super::byte_tiles) it is a byte.
//! All costs are estimated nanoseconds, and all amounts of memory are bytes.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::geom::{CellPos, CellRect};
use crate::life::rules::Phase;
use crate::life::{Budget, Strip};

/// The tiles cannot take another generation without passing their memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryFull;

/// Changes cells during a call of [`Tiles::edit`].
pub trait TileEditor {
    /// Gives `state` to the cells of a strip.
    fn set(&mut self, strip: Strip, state: u8);

    /// The memory that the tiles take so far.
    fn memory(&self) -> u64;
}

pub trait Tiles: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn copy(&self) -> Box<dyn Tiles>;

    fn tile_count(&self) -> u64;

    /// The memory of one tile, bookkeeping included.
    fn tile_memory(&self) -> u64;

    fn memory(&self) -> u64 {
        self.tile_count() * self.tile_memory()
    }

    /// The cost of one generation of one busy tile.
    fn tile_cost(&self) -> u64;

    /// The cost of the next generation.
    fn generation_cost(&self) -> u64;

    /// Makes room for the tiles that cover `areas`. Returns false if they would pass `memory_limit`.
    fn reserve(&mut self, areas: &mut dyn Iterator<Item = CellRect>, memory_limit: u64) -> bool;

    /// Lets `edit` change any number of cells, and then brings the population up to date.
    fn edit(&mut self, edit: &mut dyn FnMut(&mut dyn TileEditor));

    /// Computes up to `generations` generations, takes their cost from `budget`, and returns how many are complete.
    ///
    /// The count is zero if the budget ran out in the middle of the first one. The cells are then unchanged, and the
    /// next call goes on with the work. Every call does some work, however small its budget.
    fn advance_within(
        &mut self,
        generations: u64,
        phase: Phase,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<u64, MemoryFull>;

    /// The number of cells that are not dead.
    fn population(&self) -> u64;

    fn bounds(&self) -> Option<CellRect>;

    fn state(&self, cell: CellPos) -> u8;

    /// Visits the cells in `rect` that are not dead, with their state, in no particular order.
    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8));

    /// Visits the same cells as [`Self::scan`] without their states, which is quicker.
    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip));

    /// Visits the cells in `rect` whose state is odd.
    fn scan_odd(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan(rect, &mut |strip, state| {
            if state % 2 == 1 {
                visit(strip);
            }
        });
    }
}

impl Clone for Box<dyn Tiles> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// Whether it is quicker to look up every place that `rect` touches than to go through all the tiles that exist.
pub(super) fn is_lookup_quicker(rect: CellRect, tile_side: i64, tile_count: usize) -> bool {
    // A rectangle may touch a part of one more tile at each end.
    let across = rect.width() / tile_side + 2;
    let down = rect.height() / tile_side + 2;
    across.saturating_mul(down) < tile_count as i64
}

/// Widens `bounds` to take in `rect`.
pub(super) fn extend_bounds(bounds: &mut Option<CellRect>, rect: CellRect) {
    *bounds = match *bounds {
        Some(so_far) => Some(so_far.union(rect)),
        None => Some(rect),
    };
}
