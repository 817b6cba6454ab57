//! The engine for the rules that have many states or a wide neighbourhood, on a board or on the open plane.
//!
//! # Layout
//!
//! A cell is a byte. Space is cut into tiles of 64x64 cells, and a hash map holds those that have something in them.
//! A second map holds, for each tile in which something has just happened, a mask with a bit for each changed cell.
//!
//! ```text
//!   corner       cells (a byte each)      changed (a bit each)
//!
//!   (0, 0)   ->  . . . . . . . .          . . . . . . . .
//!                3 3 2 1 3 3 3 3          . 1 1 1 . . . .       a signal runs along a wire
//!                . . . . . . . .          . . . . . . . .
//!
//!   (64, 0)  ->  . . . . . . . .          (no mask)
//!                3 3 3 3 3 3 3 3                                the wire lies still
//!                . . . . . . . .
//! ```
//!
//! # A generation
//!
//! A cell that sees just what it saw last time does what it did then. So a cell can change only if it sees a changed
//! cell, and a generation costs as much as there is going on, however much lies still.
//!
//! ```text
//! plan:     list the cells that see a changed cell
//! compute:  ask the rule for their next states
//! write:    store those, and note which cells changed
//! ```
//!
//! [`range1`] does this cell by cell, and [`long_range`] a rectangle at a time. One generation can take many seconds,
//! so [`generation`] lets it stop when the budget is spent and go on in a later call.

mod generation;
mod long_range;
mod map;
mod range1;
#[cfg(test)]
mod tests;
mod tile;

use rustc_hash::FxHashSet;

use generation::{PendingGeneration, RemainingWork};
use long_range::LongRangeWork;
use map::{TILE_MEMORY, TileMap};
use range1::Range1Work;

use crate::geom::{CellPos, CellRect};
use crate::life::engines::tiles::{MemoryFull, TileEditor, Tiles};
use crate::life::rules::{ByteRule, CellWrite, Phase};
use crate::life::{Budget, Strip, Topology, set_bits};

/// Roughly the nanoseconds that a generation takes besides its tiles.
const GENERATION_OVERHEAD: u64 = 100;
/// A part of a generation may cost this many nanoseconds whatever the budget. Splitting a generation costs a copy of
/// every tile that changes, so it is kept for those that would be noticed.
const LEAST_PART_COST: u64 = 40_000_000;

#[derive(Clone)]
pub struct ByteTiles {
    rule: ByteRule,
    /// The open plane or a board with dead edges. Under a long-range rule the board may also wrap.
    topology: Topology,
    map: TileMap,
    /// The generation in the middle of which the budget ran out.
    unfinished: Option<PendingGeneration>,
    /// What the last generation cost, unless the cells have been edited since.
    last_cost: Option<u64>,
}

impl ByteTiles {
    pub fn new(rule: ByteRule, topology: Topology) -> Self {
        let mut map = TileMap::default();
        if let Some(board) = topology.board()
            && rule.fills_empty_space()
        {
            map.mark_tiles_changed(board);
        }
        Self { rule, topology, map, unfinished: None, last_cost: None }
    }

    /// Takes up the unfinished generation, or else plans a new one. Gives None if no cell will ever change.
    fn next_generation(
        &mut self,
        phase: Phase,
        memory_limit: u64,
    ) -> Result<Option<PendingGeneration>, MemoryFull> {
        let alternates = self.rule.alternates();
        if let Some(generation) = self.unfinished.take()
            && (generation.phase() == phase || !alternates)
        {
            return Ok(Some(generation));
        }
        let free_memory = memory_limit.checked_sub(self.memory()).ok_or(MemoryFull)?;
        if alternates {
            // A cell that stays as it is under one half of the rule may change under the other.
            self.map.mark_occupied_changed();
        }
        if self.map.changed().is_empty() {
            return Ok(None);
        }
        let work = match self.rule {
            ByteRule::Range1(rule) => {
                RemainingWork::Range1(Range1Work::plan(rule, &self.map, self.topology.board()))
            }
            ByteRule::LongRange(rule) => {
                // One such generation can multiply the tiles many times over, so the check cannot wait.
                let work = LongRangeWork::plan(rule, &self.map, self.topology);
                if work.memory_needed() > free_memory {
                    return Err(MemoryFull);
                }
                RemainingWork::LongRange(work)
            }
        };
        Ok(Some(PendingGeneration::new(work, phase)))
    }

    /// Visits the cells in `rect` whose state passes a test.
    fn scan_where(&self, rect: CellRect, test: impl Fn(u8) -> bool, visit: &mut dyn FnMut(Strip)) {
        self.map.scan_rows(rect, |row, inside| {
            let bits = inside.bits & tile::bits_where(row, &test);
            if bits != 0 {
                visit(Strip { bits, ..inside });
            }
        });
    }
}

struct ByteTileEditor<'a> {
    map: &'a mut TileMap,
    /// Cells outside this are ignored.
    extent: CellRect,
}

impl TileEditor for ByteTileEditor<'_> {
    fn set(&mut self, strip: Strip, state: u8) {
        let Some(strip) = strip.clipped(self.extent) else { return };
        // A strip is no longer than a tile is wide, so it touches two at most.
        let first_corner = tile::corner_of(strip.start);
        for corner in [first_corner, tile::neighbour(first_corner, 1, 0)] {
            let Some(part) = strip.clipped(tile::rect_of(corner)) else { continue };
            let start = part.start - corner;
            let writes = set_bits(part.bits).map(|bit| {
                let x = start.x + i64::from(bit);
                CellWrite { x: x as u8, y: start.y as u8, state }
            });
            self.map.write_cells(corner, writes);
        }
    }

    fn memory(&self) -> u64 {
        self.map.tile_count() * TILE_MEMORY
    }
}

impl Tiles for ByteTiles {
    fn copy(&self) -> Box<dyn Tiles> {
        Box::new(self.clone())
    }

    fn tile_count(&self) -> u64 {
        self.map.tile_count()
    }

    fn tile_memory(&self) -> u64 {
        TILE_MEMORY
    }

    fn tile_cost(&self) -> u64 {
        match self.rule {
            ByteRule::Range1(_) => range1::BUSY_TILE_COST,
            ByteRule::LongRange(rule) => long_range::busy_tile_cost(rule),
        }
    }

    fn generation_cost(&self) -> u64 {
        let guess = self.map.changed().len() as u64 * self.tile_cost();
        GENERATION_OVERHEAD + self.last_cost.unwrap_or(guess)
    }

    fn reserve(&mut self, areas: &mut dyn Iterator<Item = CellRect>, memory_limit: u64) -> bool {
        let most_new_tiles = memory_limit.saturating_sub(self.memory()) / TILE_MEMORY;
        let mut new_tiles = FxHashSet::default();
        for corner in areas.flat_map(tile::corners_in) {
            if self.map.get(corner).is_none() {
                new_tiles.insert(corner);
            }
            if new_tiles.len() as u64 > most_new_tiles {
                return false;
            }
        }
        true
    }

    fn edit(&mut self, edit: &mut dyn FnMut(&mut dyn TileEditor)) {
        self.unfinished = None;
        self.last_cost = None;
        edit(&mut ByteTileEditor { map: &mut self.map, extent: self.topology.extent() });
    }

    fn advance_within(
        &mut self,
        generations: u64,
        phase: Phase,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<u64, MemoryFull> {
        let mut done = 0;
        while done < generations {
            let mut generation = match self.next_generation(phase.after(done), memory_limit) {
                Ok(Some(generation)) => generation,
                Ok(None) => {
                    budget.spend(self.generation_cost().saturating_mul(generations - done));
                    return Ok(generations);
                }
                Err(MemoryFull) if done > 0 => break,
                Err(MemoryFull) => return Err(MemoryFull),
            };
            let allowance = budget.nanoseconds().max(LEAST_PART_COST);
            budget.spend(GENERATION_OVERHEAD + generation.compute_part(&mut self.map, allowance));
            if !generation.is_complete() {
                self.unfinished = Some(generation);
                break;
            }
            self.last_cost = Some(generation.cost_so_far());
            done += 1;
            if budget.is_spent() {
                break;
            }
        }
        Ok(done)
    }

    fn population(&self) -> u64 {
        self.map.population()
    }

    fn bounds(&self) -> Option<CellRect> {
        self.map.bounds()
    }

    fn state(&self, cell: CellPos) -> u8 {
        let corner = tile::corner_of(cell);
        let in_tile = cell - corner;
        self.map.cells(corner)[in_tile.y as usize][in_tile.x as usize]
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        self.map.scan_rows(rect, |row, inside| {
            let mut unvisited = inside.bits & tile::occupied(row);
            while unvisited != 0 {
                let state = row[unvisited.trailing_zeros() as usize];
                let bits = unvisited & tile::bits_where(row, |other| other == state);
                visit(Strip { bits, ..inside }, state);
                unvisited &= !bits;
            }
        });
    }

    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan_where(rect, |state| state != 0, visit);
    }

    fn scan_odd(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan_where(rect, |state| state % 2 == 1, visit);
    }
}
