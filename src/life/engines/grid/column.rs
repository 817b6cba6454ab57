//! The inner loop: one generation of one column of blocks.

use fearless_simd::{Simd, SimdBase};

use crate::life::engines::kernel::{BitBlock, LANES, Logic};

/// What is done to a side column's words as they are read. At the fold's two ends the neighbour is
/// the far column, one bit along: shifted if the edge is dead, and rotated if it wraps.
pub type EdgeShift = u8;
pub const PLAIN: EdgeShift = 0;
pub const SHIFT: EdgeShift = 1;
pub const ROTATE: EdgeShift = 2;

/// The three input columns start one block above `out` and end at least one below. Where a register
/// is narrower than a block, the column is walked once for each part.
#[inline(always)]
pub fn step<S: Simd, const WEST: EdgeShift, const EAST: EdgeShift>(
    simd: S,
    logic: &mut impl Logic<S, S::u64s>,
    inputs: [&[BitBlock]; 3],
    out: &mut [BitBlock],
) {
    let end = out.len() + 1;
    let (west, centre, east) = (&inputs[0][..=end], &inputs[1][..=end], &inputs[2][..=end]);
    let (pairs, odd_one) = out.as_chunks_mut::<2>();
    let count = pairs.len();
    let below = [pairs_below(west, count), pairs_below(centre, count), pairs_below(east, count)];
    for part in 0..LANES / S::u64s::LEN {
        let lane = part * S::u64s::LEN;
        let mut north = digest::<S, WEST, EAST>(simd, logic, lane, [&west[0], &centre[0], &east[0]]);
        let mut upper = digest::<S, WEST, EAST>(simd, logic, lane, [&west[1], &centre[1], &east[1]]);
        for pair in 0..count {
            let (west, centre, east) = (&below[0][pair], &below[1][pair], &below[2][pair]);
            let lower = digest::<S, WEST, EAST>(simd, logic, lane, [&west[0], &centre[0], &east[0]]);
            let south = digest::<S, WEST, EAST>(simd, logic, lane, [&west[1], &centre[1], &east[1]]);
            let next = logic.next_two([north, upper, lower, south]);
            pairs[pair][0].store_lanes(lane, next[0]);
            pairs[pair][1].store_lanes(lane, next[1]);
            (north, upper) = (lower, south);
        }
        if let [out] = odd_one {
            let south = digest::<S, WEST, EAST>(simd, logic, lane, [&west[end], &centre[end], &east[end]]);
            out.store_lanes(lane, logic.next(north, upper, south));
        }
    }
}

/// The blocks after a column's first two. Stating their number spares the loop its bounds checks.
#[inline(always)]
fn pairs_below(column: &[BitBlock], count: usize) -> &[[BitBlock; 2]] {
    &column[2..].as_chunks().0[..count]
}

#[inline(always)]
fn digest<S: Simd, const WEST: EdgeShift, const EAST: EdgeShift>(
    simd: S,
    logic: &impl Logic<S, S::u64s>,
    lane: usize,
    row: [&BitBlock; 3],
) -> [S::u64s; 3] {
    let (west, east): (S::u64s, S::u64s) = (row[0].load_lanes(simd, lane), row[2].load_lanes(simd, lane));
    let west = match WEST {
        SHIFT => west << 1,
        ROTATE => west << 1 | west >> 63,
        _ => west,
    };
    let east = match EAST {
        SHIFT => east >> 1,
        ROTATE => east >> 1 | east << 63,
        _ => east,
    };
    logic.summarise(west, row[1].load_lanes(simd, lane), east)
}
