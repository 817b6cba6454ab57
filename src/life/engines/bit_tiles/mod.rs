//! The unbounded plane.
//!
//! # Layout
//!
//! Space is cut into tiles of 56x56 cells, and only tiles with something in them exist. A tile is
//! stored in the middle of a 64x64 bitmap of eight blocks. To *visit* it is to borrow a margin of
//! four cells from its neighbours and run up to four generations without leaving the registers;
//! the margin spoils one cell deeper each generation, and is thrown away.
//!
//! Every tile has two bitmaps, for even and for odd rounds of visits, so a visit overwrites what the
//! tile held two rounds ago. If it writes the same cells again, and no neighbour's margin changed
//! either, every later visit would do so too: the tile sleeps at no cost while its two bitmaps take
//! turns. A change near a border wakes the tile beyond it, or creates it. A missing tile is just an
//! empty one asleep, so empty sleepers are freed.
//!
//! The same holds for a part of a tile. A waking says in which rows the change was, and if they are
//! few, as with a lone glider, the visit takes only the 32 rows round them.
//!
//! That argument needs every round to be equally long. After an edit or a change of stride, all
//! tiles are woken once.

mod scan;
mod step;
mod tile;

use rustc_hash::{FxHashMap, FxHashSet};

use tile::{DIRECTIONS, LaneSet, TileBitmap, TilePos};

use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::kernel::{BitBlock, Decay, Kernel, LANES};
use crate::life::engines::tiles::Tiles;
use crate::life::rules::Phase;

/// An index into the plane's parallel vectors.
type Slot = usize;

/// The slot that stands in for every missing tile. It stays empty.
const NOWHERE: Slot = 0;

/// What is known of a tile besides its cells.
#[derive(Clone, Default)]
struct TileInfo {
    place: TilePos,
    /// By [`DIRECTIONS`].
    neighbours: [u32; 8],
    /// The last round for which it was put in `awake`.
    due: u64,
    /// Where its bitmap, margin included, has changed since its last visit.
    changed: LaneSet,
    /// The number of coming visits that count as a change whatever they find.
    restless: u8,
    /// Whether it is in `uncounted`.
    uncounted: bool,
    population: [u16; 2],
}

#[derive(Clone)]
pub struct BitTiles {
    kernel: Kernel,
    slots: FxHashMap<TilePos, u32>,
    nodes: Vec<TileInfo>,
    /// The live cells in even and in odd rounds.
    tiles: [Vec<TileBitmap>; 2],
    /// The age planes of each block of each tile.
    ages: Vec<BitBlock>,
    free: Vec<u32>,
    /// The tiles to visit in the coming round.
    awake: Vec<u32>,
    /// The tiles that have changed since their population was taken.
    uncounted: Vec<u32>,
    population: [u64; 2],
    round: u64,
    /// The generations in a round, while sleeping tiles can be trusted.
    stride: Option<u64>,
}

impl BitTiles {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            slots: FxHashMap::default(),
            nodes: vec![TileInfo::default()],
            tiles: [vec![TileBitmap::default()], vec![TileBitmap::default()]],
            ages: vec![BitBlock::default(); LANES * kernel.decay.planes()],
            free: Vec::new(),
            awake: Vec::new(),
            uncounted: Vec::new(),
            population: [0; 2],
            round: 1,
            stride: None,
            kernel,
        }
    }

    /// Which of the two bitmaps holds the present.
    #[inline(always)]
    fn phase(&self) -> usize {
        (self.round % 2) as usize
    }

    /// Where the age planes of a tile's blocks are.
    #[inline(always)]
    fn age_range(&self, slot: Slot, blocks: std::ops::Range<usize>) -> std::ops::Range<usize> {
        let planes = self.kernel.decay.planes();
        (slot * LANES + blocks.start) * planes..(slot * LANES + blocks.end) * planes
    }

    #[inline(always)]
    fn occupied(&self, slot: Slot, phase: usize, block: usize) -> BitBlock {
        Decay::occupied(&self.tiles[phase][slot].0[block], &self.ages[self.age_range(slot, block..block + 1)])
    }

    #[inline(always)]
    fn mark_uncounted(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.nodes[slot].uncounted, true) {
            self.uncounted.push(slot as u32);
        }
    }

    #[inline(never)]
    fn create(&mut self, place: TilePos) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(TileInfo::default());
            self.tiles.iter_mut().for_each(|tiles| tiles.push(TileBitmap::default()));
            self.ages.resize(self.age_range(self.nodes.len(), 0..0).start, BitBlock::default());
            self.nodes.len() as u32 - 1
        });
        let neighbours =
            DIRECTIONS.map(|direction| self.slots.get(&place.towards(direction)).map_or(0, |&slot| slot));
        self.nodes[slot as Slot] = TileInfo { place, neighbours, ..TileInfo::default() };
        self.introduce(neighbours, slot);
        self.slots.insert(place, slot);
        slot as Slot
    }

    #[inline(never)]
    fn release(&mut self, slot: Slot) {
        self.introduce(self.nodes[slot].neighbours, NOWHERE as u32);
        self.slots.remove(&self.nodes[slot].place);
        self.free.push(slot as u32);
    }

    /// Tells the tiles round a place which slot is there now.
    fn introduce(&mut self, neighbours: [u32; 8], slot: u32) {
        for (direction, neighbour) in neighbours.into_iter().enumerate() {
            self.nodes[neighbour as Slot].neighbours[tile::opposite(direction)] = slot;
        }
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
        ((2 + self.kernel.decay.planes()) * size_of::<TileBitmap>() + size_of::<TileInfo>() + 64) as u64
    }

    fn reserve(&mut self, areas: &mut dyn Iterator<Item = CellRect>, memory_limit: u64) -> bool {
        let room = (memory_limit.saturating_sub(self.memory()) / self.tile_memory()) as usize;
        let mut missing = FxHashSet::default();
        for place in areas.flat_map(TilePos::covering).filter(|place| !self.slots.contains_key(place)) {
            missing.insert(place);
            if missing.len() > room {
                return false;
            }
        }
        self.tiles.iter_mut().for_each(|tiles| tiles.reserve(missing.len()));
        true
    }

    fn generation_cost(&self) -> u64 {
        let busy = if self.stride.is_some() { self.awake.len() } else { self.slots.len() };
        20 + busy as u64 * self.tile_cost()
    }

    fn tile_cost(&self) -> u64 {
        15 + self.kernel.square_cost()
    }

    fn population(&self) -> u64 {
        self.population[self.phase()]
    }

    fn state(&self, cell: CellPos) -> u8 {
        let (place, spot) = TilePos::locate(cell);
        let slot = self.slots.get(&place).map_or(NOWHERE, |&slot| slot as Slot);
        let ages = &self.ages[self.age_range(slot, spot.block..spot.block + 1)];
        Decay::state(&self.tiles[self.phase()][slot].0[spot.block], ages, spot.lane, spot.bit)
    }

    fn set(&mut self, mut strip: Strip, state: u8) {
        self.stride = None;
        while strip.bits != 0 {
            let gap = strip.bits.trailing_zeros();
            strip = Strip { start: strip.start + CellPos::new(gap.into(), 0), bits: strip.bits >> gap };
            let (place, spot) = TilePos::locate(strip.start);
            let mask = strip.bits << spot.bit & tile::OWN_BITS;
            strip.bits ^= mask >> spot.bit;

            let slot = self.slots.get(&place).map(|&slot| slot as Slot).unwrap_or_else(|| self.create(place));
            let (phase, ages) = (self.phase(), self.age_range(slot, spot.block..spot.block + 1));
            Decay::set_state(
                &mut self.tiles[phase][slot].0[spot.block],
                &mut self.ages[ages],
                spot.lane,
                mask,
                state,
            );
            self.mark_uncounted(slot);
        }
    }

    fn take_stock(&mut self) {
        fearless_simd::dispatch!(self.kernel.level, _simd => {
            while let Some(slot) = self.uncounted.pop() {
                let slot = slot as Slot;
                for phase in 0..2 {
                    let mut count = 0;
                    for block in 0..LANES {
                        count += self.occupied(slot, phase, block).count();
                    }
                    let old = std::mem::replace(&mut self.nodes[slot].population[phase], count as u16);
                    self.population[phase] = self.population[phase] + count - u64::from(old);
                }
                let node = &mut self.nodes[slot];
                node.uncounted = false;
                if node.population == [0; 2] && node.due < self.round {
                    self.release(slot);
                }
            }
        });
    }

    fn advance(&mut self, generations: u64, _: Phase, memory_limit: u64) -> u64 {
        self.run(generations, memory_limit)
    }

    fn bounds(&self) -> Option<CellRect> {
        self.find_bounds()
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        let has_dying = self.kernel.decay.planes() > 0;
        self.scan_tiles(rect, &mut |strip| strip.by_state(has_dying, |cell| self.state(cell), &mut *visit));
    }

    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan_tiles(rect, visit);
    }
}
