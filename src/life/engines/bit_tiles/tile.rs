//! One tile of the plane, and how it is stepped.

use fearless_simd::{Simd, SimdMask};

use crate::geom::{CellPos, CellRect};
use crate::life::engines::kernel::square::{down, up};
use crate::life::engines::kernel::{BitBlock, Bits, LANES};

/// The width of the borrowed margin, and so the most generations in a visit.
pub const MARGIN: i64 = 4;
/// The cells along a tile's side.
pub const SIDE: i64 = 64 - 2 * MARGIN;
/// The bits of a word that are not margin.
pub const OWN_BITS: u64 = ((1 << SIDE) - 1) << MARGIN;

/// The eight neighbours in reading order, as steps in x and y.
pub const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub fn opposite(direction: usize) -> usize {
    7 - direction
}

/// A place in the lattice of tiles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TilePos {
    pub x: i64,
    pub y: i64,
}

/// Where a cell is within its tile.
pub struct BitAddress {
    pub block: usize,
    pub lane: usize,
    pub bit: u32,
}

impl TilePos {
    pub fn locate(cell: CellPos) -> (Self, BitAddress) {
        // The origin is mid-tile, so that a small pattern starts in one tile rather than four.
        let (x, y) = (cell.x + SIDE / 2, cell.y + SIDE / 2);
        let row = (y.rem_euclid(SIDE) + MARGIN) as usize;
        let spot =
            BitAddress { block: row % LANES, lane: row / LANES, bit: (x.rem_euclid(SIDE) + MARGIN) as u32 };
        (Self { x: x.div_euclid(SIDE), y: y.div_euclid(SIDE) }, spot)
    }

    /// The places that `rect` touches.
    pub fn covering(rect: CellRect) -> impl Iterator<Item = Self> {
        let (first, last) = (Self::locate(rect.min).0, Self::locate(rect.max).0);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { x, y }))
    }

    pub fn towards(self, (dx, dy): (i64, i64)) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub fn cells(self) -> CellRect {
        let min = CellPos::new(self.x * SIDE - SIDE / 2, self.y * SIDE - SIDE / 2);
        CellRect { min, max: min + CellPos::new(SIDE - 1, SIDE - 1) }
    }
}

/// A 64x64 bitmap whose margin is zero. Its blocks are laid out as [`Rows`](crate::life::engines::kernel::square::Rows) are.
#[derive(Clone, Copy, Default)]
pub struct TileBitmap(pub [BitBlock; LANES]);

/// Some lanes of a bitmap, one bit for each. A lane is eight consecutive rows.
pub type LaneSet = u8;
pub const ALL_LANES: LaneSet = LaneSet::MAX;

/// The first lane of a half of the bitmap that has a lane to spare on each side of `changed`, if there is one.
/// No lane is needed beyond the bitmap's ends.
#[inline(always)]
pub fn half_around(changed: LaneSet) -> Option<usize> {
    let needed = changed | changed << 1 | changed >> 1;
    let first = (needed.trailing_zeros() as usize).min(LANES / 2);
    (needed >> first < 1 << (LANES / 2)).then_some(first)
}

/// Loads a tile's lanes from `first` on, with the margin that its neighbours lend it.
#[inline(always)]
pub fn gather<S: Simd, V: Bits<S>>(
    simd: S,
    tiles: &[TileBitmap],
    slot: usize,
    neighbours: &[u32; 8],
    first: usize,
) -> [V; LANES] {
    let tile = |direction: usize| &tiles[neighbours[direction] as usize];
    let (zero, level) = (V::splat(simd, 0), [tile(3), &tiles[slot], tile(4)]);
    let mut rows = [zero; LANES];
    for (block, row) in rows.iter_mut().enumerate() {
        *row = join(simd, level, block, first);
    }
    // 56 rows are seven lanes, so a neighbour's margin rows are in the same block, at the far lane.
    let last_start = LANES - V::LEN;
    if first == 0 {
        let (above, top_lane) = ([tile(0), tile(1), tile(2)], zero.shift_elements_right::<1>(u64::MAX));
        for (block, row) in rows.iter_mut().enumerate().take(LANES / 2) {
            *row |= down(join::<S, V>(simd, above, block, last_start)) & top_lane;
        }
    }
    if first == last_start {
        let (below, bottom_lane) = ([tile(5), tile(6), tile(7)], zero.shift_elements_left::<1>(u64::MAX));
        for (block, row) in rows.iter_mut().enumerate().skip(LANES / 2) {
            *row |= up(join::<S, V>(simd, below, block, 0)) & bottom_lane;
        }
    }
    rows
}

#[inline(always)]
fn join<S: Simd, V: Bits<S>>(
    simd: S,
    [west, centre, east]: [&TileBitmap; 3],
    block: usize,
    first: usize,
) -> V {
    west.0[block].load_lanes::<S, V>(simd, first) >> SIDE as u32
        | centre.0[block].load_lanes::<S, V>(simd, first)
        | east.0[block].load_lanes::<S, V>(simd, first) << SIDE as u32
}

/// The cells of a block that a visit cannot spoil: all but a margin round the lanes that it gathered.
#[inline(always)]
pub fn unspoilt<S: Simd, V: Bits<S>>(simd: S, block: usize) -> V {
    let own = V::splat(simd, OWN_BITS);
    if block < LANES / 2 { own.shift_elements_right::<1>(0) } else { own.shift_elements_left::<1>(0) }
}

/// The lanes in which each tile can see some marked cells of a tile.
pub struct TilesToWake {
    pub itself: LaneSet,
    /// By [`DIRECTIONS`].
    pub neighbours: [LaneSet; 8],
}

/// `marks` holds the lanes from `first` on.
#[inline(always)]
pub fn tiles_to_wake<S: Simd, V: Bits<S>>(marks: &[V; LANES], first: usize) -> TilesToWake {
    const WEST: u64 = ((1 << MARGIN) - 1) << MARGIN;
    const EAST: u64 = WEST.reverse_bits();
    let all = marks[0] | marks[1] | marks[2] | marks[3] | marks[4] | marks[5] | marks[6] | marks[7];
    let (west, any, east) =
        (lanes_in_use(all & WEST) << first, lanes_in_use(all) << first, lanes_in_use(all & EAST) << first);
    // A tile's first lane is the last of the tile above.
    TilesToWake {
        itself: any,
        neighbours: [west << 7, any << 7, east << 7, west, east, west >> 7, any >> 7, east >> 7],
    }
}

#[inline(always)]
fn lanes_in_use<S: Simd, V: Bits<S>>(rows: V) -> LaneSet {
    (!rows.simd_eq(0)).to_bitmask() as LaneSet
}
