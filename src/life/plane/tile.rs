//! One tile of the plane, and how it is stepped.

use fearless_simd::{Simd, SimdBase, u64x8};

use crate::geom::{CellPos, CellRect};
use crate::life::kernel::square::Rows;
use crate::life::kernel::{Block, LANES};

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
pub struct Spot {
    pub block: usize,
    pub lane: usize,
    pub bit: u32,
}

impl TilePos {
    pub fn locate(cell: CellPos) -> (Self, Spot) {
        // The origin is mid-tile, so that a small pattern starts in one tile rather than four.
        let (x, y) = (cell.x + SIDE / 2, cell.y + SIDE / 2);
        let row = (y.rem_euclid(SIDE) + MARGIN) as usize;
        let spot = Spot { block: row % LANES, lane: row / LANES, bit: (x.rem_euclid(SIDE) + MARGIN) as u32 };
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

/// A 64x64 bitmap whose margin is zero. Its blocks are laid out as [`Rows`] are.
#[derive(Clone, Copy, Default)]
pub struct Tile(pub [Block; LANES]);

/// Loads a tile with the margin that its neighbours lend it.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, tiles: &[Tile], slot: usize, neighbours: &[u32; 8]) -> Rows<S> {
    let tile = |direction: usize| &tiles[neighbours[direction] as usize];
    let (above, level, below) =
        ([tile(0), tile(1), tile(2)], [tile(3), &tiles[slot], tile(4)], [tile(5), tile(6), tile(7)]);
    let zero = u64x8::splat(simd, 0);
    let mut rows = [zero; LANES];
    // 56 rows are seven lanes, so a neighbour's margin rows are in the same block, at the far lane.
    for block in 0..LANES / 2 {
        let lower = block + LANES / 2;
        rows[block] = join(simd, level, block) | join(simd, above, block).slide::<7>(zero);
        rows[lower] = join(simd, level, lower) | zero.slide::<1>(join(simd, below, lower));
    }
    rows
}

#[inline(always)]
fn join<S: Simd>(simd: S, [west, centre, east]: [&Tile; 3], block: usize) -> u64x8<S> {
    west.0[block].load(simd) >> SIDE as u32
        | centre.0[block].load(simd)
        | east.0[block].load(simd) << SIDE as u32
}

/// Zeroes the margin.
#[inline(always)]
pub fn trim<S: Simd>(simd: S, rows: &mut Rows<S>) {
    let own = u64x8::splat(simd, OWN_BITS);
    let zero = u64x8::splat(simd, 0);
    for block in 0..LANES / 2 {
        rows[block] &= zero.slide::<7>(own);
        rows[block + LANES / 2] &= own.slide::<1>(zero);
    }
}

/// The tiles that can see some marked cells of a tile.
pub struct TilesToWake {
    pub itself: bool,
    /// One bit for each of [`DIRECTIONS`].
    pub neighbours: u8,
}

#[inline(always)]
pub fn tiles_to_wake<S: Simd>(marks: &Rows<S>) -> TilesToWake {
    const WEST: u64 = ((1 << MARGIN) - 1) << MARGIN;
    const EAST: u64 = WEST.reverse_bits();
    let (early, late) =
        (marks[0] | marks[1] | marks[2] | marks[3], marks[4] | marks[5] | marks[6] | marks[7]);
    let (top, bottom) = (late[0], early[LANES - 1]);
    let all = (early | late).to_array().iter().fold(0, |all, word| all | word);
    let seen = [top & WEST, top, top & EAST, all & WEST, all & EAST, bottom & WEST, bottom, bottom & EAST];
    let neighbours = seen.iter().rev().fold(0, |bits, &cells| bits << 1 | u8::from(cells != 0));
    TilesToWake { itself: all != 0, neighbours }
}
