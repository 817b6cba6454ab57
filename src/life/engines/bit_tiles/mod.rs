//! The engine for the open plane under the rules that a [`Kernel`] runs.
//!
//! # Layout
//!
//! A cell is a bit. Space is cut into tiles of 56x56 cells, and only the tiles that have something in them exist.
//! Each is stored in the middle of a 64x64 bitmap, which is eight [`BitBlock`]s.
//!
//! ```text
//!   +--+--------------------+--+
//!   |NW|         N          |NE|  4 rows      The margin is stored as zeros. It is filled from
//!   +--+--------------------+--+              the eight neighbours as the bitmap is loaded.
//!   |  |                    |  |
//!   |W |   the tile's own   |E |  56 rows
//!   |  |       cells        |  |
//!   +--+--------------------+--+
//!   |SW|         S          |SE|  4 rows
//!   +--+--------------------+--+
//! ```
//!
//! A hash map gives each tile a *slot*, which indexes several vectors. A tile also knows its neighbours' slots, so
//! stepping never hashes.
//!
//! # Visits and rounds
//!
//! To *visit* a tile is to load it with its margin and run up to four generations in the processor's registers. The
//! outermost cells lack some neighbours and come out wrong, and the error spreads inward by a cell each generation.
//! After four it has used up the margin, which is thrown away. A *round* visits every tile that is awake:
//!
//! ```text
//! for each tile that is awake:
//!     load its present bitmap, and the margin from its neighbours' present bitmaps
//!     step it as many times as the round is long
//!     store it in its other bitmap
//! for each of those tiles:
//!     wake, for the next round, every tile that can see a cell which the store changed
//! the other bitmaps become the present ones
//! ```
//!
//! # Sleep
//!
//! A tile has one bitmap for even rounds and one for odd rounds, so a visit overwrites what the tile held two rounds
//! ago. Suppose that it writes the same cells again, and that the margin is also as it was two rounds ago. Then the
//! next visit would only repeat an earlier one, and so on for ever. The tile is left *asleep*, at no cost, while its
//! two bitmaps take turns. That covers still lifes and blinkers, which are most of what a soup leaves.
//!
//! A change near a border wakes the tile beyond it. A missing tile is just an empty one that is asleep, so it is
//! created when it is woken, and freed when it is empty and asleep again.
//!
//! The same reasoning holds for a part of a tile. A tile is told in which rows the change was. If they are few, as
//! with a lone glider, the visit takes only the 32 rows round them.
//!
//! All this needs every round to be equally long, and the older bitmap to be the true past. So an edit, or a change
//! in the length of a round, wakes all the tiles and *forces* their next visit to count as a change.

mod bitmap;
mod position;
mod scan;
mod step;

use std::ops::Range;

use fearless_simd::dispatch;
use rustc_hash::{FxHashMap, FxHashSet};

use bitmap::{LaneSet, OWN_BITS, TileBitmap};
use position::{BitAddress, MARGIN, TilePos};

use crate::geom::{CellPos, CellRect};
use crate::life::engines::kernel::{BitBlock, Decay, Kernel, LANES};
use crate::life::engines::tiles::{MemoryFull, TileEditor, Tiles};
use crate::life::rules::Phase;
use crate::life::{Budget, Strip};

/// The index of a tile in the vectors of [`BitTiles`]. A slot is stored as a `u32`, to save cache.
type Slot = usize;

/// The slot that stands in for every missing tile. Its bitmaps stay empty.
const NO_TILE: Slot = 0;

/// Roughly the bytes that a tile takes in the hash map and the lists of slots.
const INDEX_MEMORY: usize = 64;
/// Roughly the nanoseconds that a generation takes besides its tiles.
const GENERATION_OVERHEAD: u64 = 20;
/// Roughly the nanoseconds that a visit takes to load, store and wake a tile.
const VISIT_OVERHEAD: u64 = 60;

/// What is known of a tile besides its cells.
#[derive(Clone, Default)]
struct TileInfo {
    position: TilePos,
    /// The slots of its neighbours, by direction.
    neighbours: [u32; 8],
    /// The last round for which the tile was put in `awake`.
    woken_for_round: u64,
    /// The lanes of its bitmap, margin included, that have changed since its last visit.
    changed_lanes: LaneSet,
    /// The number of coming visits that count as a change whatever they find.
    forced_visits: u8,
    /// Whether the tile is in `uncounted`.
    is_uncounted: bool,
    /// The population of its bitmaps for even and for odd rounds.
    population: [u16; 2],
}

#[derive(Clone)]
pub struct BitTiles {
    kernel: Kernel,
    slots: FxHashMap<TilePos, u32>,
    infos: Vec<TileInfo>,
    /// The live cells in even and in odd rounds.
    bitmaps: [Vec<TileBitmap>; 2],
    /// The present ages of the dying cells, as [`Decay`] keeps them, for each block of each tile.
    ages: Vec<BitBlock>,
    free_slots: Vec<u32>,
    /// The tiles to visit in the coming round.
    awake: Vec<u32>,
    /// The tiles that may have changed since they were counted. The list is empty between calls.
    uncounted: Vec<u32>,
    /// The population of the bitmaps for even and for odd rounds.
    population: [u64; 2],
    /// The number of the coming round. The first is 1, so that a new tile has not been woken for it.
    round: u64,
    /// The generations in a round. An edit makes this None, since no tile can then be trusted to sleep.
    round_length: Option<u64>,
}

impl BitTiles {
    pub fn new(kernel: Kernel) -> Self {
        // Each vector starts with the entry for `NO_TILE`.
        Self {
            slots: FxHashMap::default(),
            infos: vec![TileInfo::default()],
            bitmaps: [vec![TileBitmap::default()], vec![TileBitmap::default()]],
            ages: vec![BitBlock::default(); LANES * kernel.decay.age_bits()],
            free_slots: Vec::new(),
            awake: Vec::new(),
            uncounted: Vec::new(),
            population: [0; 2],
            round: 1,
            round_length: None,
            kernel,
        }
    }

    /// Which of a tile's two bitmaps holds the present.
    #[inline(always)]
    fn parity(&self) -> usize {
        (self.round % 2) as usize
    }

    #[inline(always)]
    fn has_dying_states(&self) -> bool {
        !self.ages.is_empty()
    }

    /// The most generations that one visit can do.
    fn longest_round(&self) -> u64 {
        // A visit ages the dying cells only once.
        if self.has_dying_states() { 1 } else { MARGIN as u64 }
    }

    #[inline]
    fn slot_at(&self, position: TilePos) -> Option<Slot> {
        self.slots.get(&position).map(|&slot| slot as Slot)
    }

    /// Where the ages of some blocks of a tile are.
    #[inline(always)]
    fn age_range(&self, slot: Slot, blocks: Range<usize>) -> Range<usize> {
        let first_block = slot * LANES;
        self.kernel.decay.age_range(first_block + blocks.start..first_block + blocks.end)
    }

    /// The cells of one block that are alive or dying.
    #[inline(always)]
    fn occupied(&self, slot: Slot, parity: usize, block: usize) -> BitBlock {
        let alive = &self.bitmaps[parity][slot].0[block];
        Decay::occupied(alive, &self.ages[self.age_range(slot, block..block + 1)])
    }

    #[inline(never)]
    fn create_tile(&mut self, position: TilePos) -> Slot {
        let slot = match self.free_slots.pop() {
            Some(slot) => slot as Slot,
            None => self.add_slot(),
        };
        let neighbours = std::array::from_fn(|direction| {
            self.slot_at(position.neighbour(direction)).unwrap_or(NO_TILE) as u32
        });
        self.infos[slot] = TileInfo { position, neighbours, ..TileInfo::default() };
        self.link_neighbours(neighbours, slot);
        self.slots.insert(position, slot as u32);
        slot
    }

    fn add_slot(&mut self) -> Slot {
        let slot = self.infos.len();
        self.infos.push(TileInfo::default());
        for bitmaps in &mut self.bitmaps {
            bitmaps.push(TileBitmap::default());
        }
        self.ages.resize(self.age_range(slot, 0..LANES).end, BitBlock::default());
        slot
    }

    /// The tile must be empty, since its slot is reused as it is.
    #[inline(never)]
    fn free_tile(&mut self, slot: Slot) {
        self.link_neighbours(self.infos[slot].neighbours, NO_TILE);
        self.slots.remove(&self.infos[slot].position);
        self.free_slots.push(slot as u32);
    }

    /// Points the eight tiles round a position at the slot that holds it. Writing to `NO_TILE` does no harm, since
    /// its neighbours are never read.
    fn link_neighbours(&mut self, neighbours: [u32; 8], slot: Slot) {
        for (direction, neighbour) in neighbours.into_iter().enumerate() {
            self.infos[neighbour as Slot].neighbours[position::opposite(direction)] = slot as u32;
        }
    }

    #[inline(always)]
    fn mark_uncounted(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.infos[slot].is_uncounted, true) {
            self.uncounted.push(slot as u32);
        }
    }

    /// Brings the populations up to date, and frees the tiles that are empty and asleep.
    fn recount(&mut self) {
        // The better instruction sets count bits in one instruction.
        dispatch!(self.kernel.level, _simd => {
            while let Some(slot) = self.uncounted.pop() {
                let slot = slot as Slot;
                for parity in 0..2 {
                    let mut count = 0;
                    for block in 0..LANES {
                        count += self.occupied(slot, parity, block).count();
                    }
                    let old_count = std::mem::replace(&mut self.infos[slot].population[parity], count as u16);
                    self.population[parity] = self.population[parity] + count - u64::from(old_count);
                }
                let info = &mut self.infos[slot];
                info.is_uncounted = false;
                let is_asleep = info.woken_for_round < self.round;
                if info.population == [0; 2] && is_asleep {
                    self.free_tile(slot);
                }
            }
        });
    }
}

struct BitTileEditor<'a>(&'a mut BitTiles);

impl TileEditor for BitTileEditor<'_> {
    fn set(&mut self, strip: Strip, state: u8) {
        let tiles = &mut *self.0;
        tiles.round_length = None;
        // Each turn of the loop writes the cells that share a tile with the first one left.
        let mut unwritten = strip.bits;
        while unwritten != 0 {
            let first_bit = unwritten.trailing_zeros();
            let address = BitAddress::of(strip.start + CellPos::new(first_bit.into(), 0));
            let mask = ((unwritten >> first_bit) << address.bit) & OWN_BITS;
            unwritten ^= (mask >> address.bit) << first_bit;

            let slot = tiles.slot_at(address.tile).unwrap_or_else(|| tiles.create_tile(address.tile));
            let parity = tiles.parity();
            let age_range = tiles.age_range(slot, address.block..address.block + 1);
            let alive = &mut tiles.bitmaps[parity][slot].0[address.block];
            Decay::set_state(alive, &mut tiles.ages[age_range], address.lane, mask, state);
            tiles.mark_uncounted(slot);
        }
    }

    fn memory(&self) -> u64 {
        self.0.memory()
    }
}

impl Tiles for BitTiles {
    fn copy(&self) -> Box<dyn Tiles> {
        Box::new(self.clone())
    }

    fn tile_count(&self) -> u64 {
        self.slots.len() as u64
    }

    fn tile_memory(&self) -> u64 {
        let bitmap_count = self.bitmaps.len() + self.kernel.decay.age_bits();
        (bitmap_count * size_of::<TileBitmap>() + size_of::<TileInfo>() + INDEX_MEMORY) as u64
    }

    fn tile_cost(&self) -> u64 {
        VISIT_OVERHEAD / self.longest_round() + self.kernel.square_cost()
    }

    fn generation_cost(&self) -> u64 {
        let busy_tiles = if self.round_length.is_some() { self.awake.len() } else { self.slots.len() };
        GENERATION_OVERHEAD + busy_tiles as u64 * self.tile_cost()
    }

    fn reserve(&mut self, areas: &mut dyn Iterator<Item = CellRect>, memory_limit: u64) -> bool {
        let most_new_tiles = memory_limit.saturating_sub(self.memory()) / self.tile_memory();
        let mut new_tiles = FxHashSet::default();
        for position in areas.flat_map(TilePos::covering) {
            if !self.slots.contains_key(&position) {
                new_tiles.insert(position);
            }
            if new_tiles.len() as u64 > most_new_tiles {
                return false;
            }
        }
        for bitmaps in &mut self.bitmaps {
            bitmaps.reserve(new_tiles.len());
        }
        true
    }

    fn edit(&mut self, edit: &mut dyn FnMut(&mut dyn TileEditor)) {
        edit(&mut BitTileEditor(self));
        self.recount();
    }

    /// A generation of bits is always quick, so this does all that are asked for, whatever the budget.
    fn advance_within(
        &mut self,
        generations: u64,
        _: Phase,
        memory_limit: u64,
        budget: &mut Budget,
    ) -> Result<u64, MemoryFull> {
        let done = self.run(generations, memory_limit, budget);
        if done == 0 && generations > 0 {
            return Err(MemoryFull);
        }
        Ok(done)
    }

    fn population(&self) -> u64 {
        self.population[self.parity()]
    }

    fn bounds(&self) -> Option<CellRect> {
        self.find_bounds()
    }

    fn state(&self, cell: CellPos) -> u8 {
        let BitAddress { tile, block, lane, bit } = BitAddress::of(cell);
        let slot = self.slot_at(tile).unwrap_or(NO_TILE);
        let alive = &self.bitmaps[self.parity()][slot].0[block];
        Decay::state(alive, &self.ages[self.age_range(slot, block..block + 1)], lane, bit)
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        let has_dying_states = self.has_dying_states();
        self.scan_tiles(rect, &mut |strip| {
            strip.visit_with_states(has_dying_states, |cell| self.state(cell), &mut *visit);
        });
    }

    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan_tiles(rect, visit);
    }
}
