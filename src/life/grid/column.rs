//! The inner loop: one generation of one column of blocks.

use fearless_simd::{Simd, SimdBase};

use crate::life::kernel::{Block, LANES, Logic};

/// What is done to a side column's words as they are read. At the fold's two ends the neighbour is
/// the far column, one bit along: shifted if the edge is dead, and rotated if it wraps.
pub type Twist = u8;
pub const PLAIN: Twist = 0;
pub const SHIFT: Twist = 1;
pub const ROTATE: Twist = 2;

/// The three input columns start one block above `out` and end at least one below. Where a register
/// is narrower than a block, the column is walked once for each part.
#[inline(always)]
pub fn step<S: Simd, const WEST: Twist, const EAST: Twist>(
    simd: S,
    logic: &mut impl Logic<S, S::u64s>,
    inputs: [&[Block]; 3],
    out: &mut [Block],
) {
    let length = out.len() + 2;
    let (west, centre, east) = (&inputs[0][..length], &inputs[1][..length], &inputs[2][..length]);
    for part in 0..LANES / S::u64s::LEN {
        let lanes = part * S::u64s::LEN..(part + 1) * S::u64s::LEN;
        let mut north = digest::<S, WEST, EAST>(simd, logic, part, [&west[0], &centre[0], &east[0]]);
        let mut upper = digest::<S, WEST, EAST>(simd, logic, part, [&west[1], &centre[1], &east[1]]);
        let (pairs, odd_one) = out.as_chunks_mut::<2>();
        let below = [west, centre, east].map(|column| column[2..].as_chunks::<2>().0);
        for (((out, west), centre), east) in pairs.iter_mut().zip(below[0]).zip(below[1]).zip(below[2]) {
            let lower = digest::<S, WEST, EAST>(simd, logic, part, [&west[0], &centre[0], &east[0]]);
            let south = digest::<S, WEST, EAST>(simd, logic, part, [&west[1], &centre[1], &east[1]]);
            let next = logic.next_two([north, upper, lower, south]);
            next[0].store_slice(&mut out[0].0[lanes.clone()]);
            next[1].store_slice(&mut out[1].0[lanes.clone()]);
            (north, upper) = (lower, south);
        }
        if let [out] = odd_one {
            let end = length - 1;
            let south = digest::<S, WEST, EAST>(simd, logic, part, [&west[end], &centre[end], &east[end]]);
            logic.next(north, upper, south).store_slice(&mut out.0[lanes]);
        }
    }
}

#[inline(always)]
fn digest<S: Simd, const WEST: Twist, const EAST: Twist>(
    simd: S,
    logic: &impl Logic<S, S::u64s>,
    part: usize,
    row: [&Block; 3],
) -> [S::u64s; 3] {
    let lanes = part * S::u64s::LEN..(part + 1) * S::u64s::LEN;
    let west = S::u64s::from_slice(simd, &row[0].0[lanes.clone()]);
    let east = S::u64s::from_slice(simd, &row[2].0[lanes.clone()]);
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
    logic.row(west, S::u64s::from_slice(simd, &row[1].0[lanes]), east)
}
