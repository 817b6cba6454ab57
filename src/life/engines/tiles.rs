//! Cells in squares that exist only where there is something: bits in a plane, or bytes in a quilt.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::rules::Phase;

pub trait Tiles: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn copy(&self) -> Box<dyn Tiles>;

    fn tile_count(&self) -> u64;

    /// The bytes of one tile, bookkeeping included.
    fn tile_memory(&self) -> u64;

    fn memory(&self) -> u64 {
        self.tile_count() * self.tile_memory()
    }

    /// Roughly the nanoseconds that one busy tile takes for one generation.
    fn tile_cost(&self) -> u64;

    /// Roughly the nanoseconds that the next generation will take.
    fn generation_cost(&self) -> u64;

    /// Makes room for the tiles that cover `areas`, unless that would pass `memory_limit` bytes.
    fn reserve(&mut self, areas: &mut dyn Iterator<Item = CellRect>, memory_limit: u64) -> bool;

    /// Gives `state` to the cells of a strip. [`Self::take_stock`] must follow a series of these.
    fn set(&mut self, strip: Strip, state: u8);

    /// Brings the population up to date, and frees the tiles that are no longer needed.
    fn take_stock(&mut self);

    /// Returns the number of generations done, which is less than asked only if the tiles have
    /// outgrown `memory_limit` bytes.
    fn advance(&mut self, generations: u64, phase: Phase, memory_limit: u64) -> u64;

    fn population(&self) -> u64;

    fn bounds(&self) -> Option<CellRect>;

    fn state(&self, cell: CellPos) -> u8;

    /// Visits the cells in `rect` that are not dead, with their state, in no particular order.
    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8));

    /// The same without the states, which is quicker.
    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip));

    /// The same for the cells whose state is odd.
    fn scan_odd(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan(rect, &mut |strip, state| {
            if state % 2 == 1 {
                visit(strip)
            }
        });
    }
}

impl Clone for Box<dyn Tiles> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
