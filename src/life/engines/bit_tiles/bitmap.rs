//! The bitmap of one tile: how it borrows its margin, and which tiles can see a change in it.
//!
//! A lane of the bitmap is eight consecutive rows. The functions here work on vectors of all eight lanes or of four
//! consecutive ones, and `first_lane` says where those start.

use fearless_simd::{Simd, SimdMask};

use super::position::{MARGIN, SIDE};
use crate::life::engines::kernel::square::{rotate_down, rotate_up};
use crate::life::engines::kernel::{BitBlock, Bits, LANES};

/// The bits of a row that are not margin.
pub const OWN_BITS: u64 = ((1 << SIDE) - 1) << MARGIN;
/// The bits of a row that the tile to the west borrows.
const WEST_BORDER: u64 = ((1 << MARGIN) - 1) << MARGIN;
const EAST_BORDER: u64 = WEST_BORDER.reverse_bits();

/// A 64x64 bitmap whose margin is zero. Row y is lane y / 8 of block y % 8, as in a
/// [`square`](crate::life::engines::kernel::square).
#[derive(Clone, Copy, Default)]
pub struct TileBitmap(pub [BitBlock; LANES]);

/// Some lanes of a bitmap, one bit for each.
pub type LaneSet = u8;
pub const ALL_LANES: LaneSet = LaneSet::MAX;

/// Finds four consecutive lanes that hold `changed` with a lane to spare on each side, and gives the first of them.
/// The spare lane is room for the change to spread four rows, and for a margin of four more. None is needed beyond
/// the bitmap's ends.
#[inline(always)]
pub fn half_around(changed: LaneSet) -> Option<usize> {
    const HALF: usize = LANES / 2;
    let needed = changed | changed << 1 | changed >> 1;
    let first_lane = (needed.trailing_zeros() as usize).min(HALF);
    let fits = (needed >> first_lane) < (1 << HALF);
    fits.then_some(first_lane)
}

/// Loads the bitmap in `slot`, with its margin filled from the bitmaps in the slots of its neighbours.
#[inline(always)]
pub fn load_with_margin<S: Simd, V: Bits<S>>(
    simd: S,
    bitmaps: &[TileBitmap],
    slot: usize,
    neighbours: &[u32; 8],
    first_lane: usize,
) -> [V; LANES] {
    let bitmap = |slot: u32| &bitmaps[slot as usize];
    let [north_west, north, north_east, west, east, south_west, south, south_east] = neighbours;
    let zero = V::splat(simd, 0);

    let middle = [bitmap(*west), &bitmaps[slot], bitmap(*east)];
    let mut rows = [zero; LANES];
    for (block, row) in rows.iter_mut().enumerate() {
        *row = load_across(simd, middle, block, first_lane);
    }

    // A tile is 56 rows high, which is seven lanes. So a margin row is found in the same block of the tile above or
    // below, in the lane at the other end. The top margin is in blocks 0 to 3, and the bottom one in blocks 4 to 7.
    let first_of_bottom_lanes = LANES - V::LEN;
    if first_lane == 0 {
        let above = [bitmap(*north_west), bitmap(*north), bitmap(*north_east)];
        let top_lane = zero.shift_elements_right::<1>(u64::MAX);
        for (block, row) in rows.iter_mut().enumerate().take(LANES / 2) {
            *row |= rotate_down(load_across::<S, V>(simd, above, block, first_of_bottom_lanes)) & top_lane;
        }
    }
    if first_lane == first_of_bottom_lanes {
        let below = [bitmap(*south_west), bitmap(*south), bitmap(*south_east)];
        let bottom_lane = zero.shift_elements_left::<1>(u64::MAX);
        for (block, row) in rows.iter_mut().enumerate().skip(LANES / 2) {
            *row |= rotate_up(load_across::<S, V>(simd, below, block, 0)) & bottom_lane;
        }
    }
    rows
}

/// Loads a block of the centre one of three bitmaps, with its side margins filled from the other two.
#[inline(always)]
fn load_across<S: Simd, V: Bits<S>>(
    simd: S,
    [west, centre, east]: [&TileBitmap; 3],
    block: usize,
    first_lane: usize,
) -> V {
    let west: V = west.0[block].load_lanes(simd, first_lane);
    let centre: V = centre.0[block].load_lanes(simd, first_lane);
    let east: V = east.0[block].load_lanes(simd, first_lane);
    (west >> SIDE as u32) | centre | (east << SIDE as u32)
}

/// The cells of a block that a visit computes correctly: all but a margin round the lanes that were loaded. The top
/// margin is the first lane of blocks 0 to 3, and the bottom one is the last lane of blocks 4 to 7.
#[inline(always)]
pub fn valid_cells<S: Simd, V: Bits<S>>(simd: S, block: usize) -> V {
    let own = V::splat(simd, OWN_BITS);
    if block < LANES / 2 { own.shift_elements_right::<1>(0) } else { own.shift_elements_left::<1>(0) }
}

/// The tiles that can see a change to one tile. Each has the lanes of its own bitmap, margin included, in which it
/// sees the change. A tile with no lanes need not be woken.
pub struct TilesToWake {
    pub itself: LaneSet,
    /// These are indexed by direction.
    pub neighbours: [LaneSet; 8],
}

impl TilesToWake {
    /// `changes` has a one for each changed cell of the tile.
    #[inline(always)]
    pub fn of<S: Simd, V: Bits<S>>(changes: &[V; LANES], first_lane: usize) -> Self {
        let [a, b, c, d, e, f, g, h] = *changes;
        let all_rows = a | b | c | d | e | f | g | h;
        let west = nonzero_lanes(all_rows & WEST_BORDER) << first_lane;
        let any = nonzero_lanes(all_rows) << first_lane;
        let east = nonzero_lanes(all_rows & EAST_BORDER) << first_lane;
        // A bitmap's lane 0 covers the same rows as lane 7 of the one above. The shifts drop all other lanes.
        let neighbours = [west << 7, any << 7, east << 7, west, east, west >> 7, any >> 7, east >> 7];
        Self { itself: any, neighbours }
    }
}

#[inline(always)]
fn nonzero_lanes<S: Simd, V: Bits<S>>(vector: V) -> LaneSet {
    (!vector.simd_eq(0)).to_bitmask() as LaneSet
}
