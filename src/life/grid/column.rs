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
        let mut north = digest::<S, WEST, EAST>(simd, logic, part, [&west[0], &centre[0], &east[0]]);
        let mut middle = digest::<S, WEST, EAST>(simd, logic, part, [&west[1], &centre[1], &east[1]]);
        for (((out, west), centre), east) in out.iter_mut().zip(&west[2..]).zip(&centre[2..]).zip(&east[2..])
        {
            let south = digest::<S, WEST, EAST>(simd, logic, part, [west, centre, east]);
            logic.next(north, middle, south).store_slice(&mut out.0[part * S::u64s::LEN..][..S::u64s::LEN]);
            (north, middle) = (middle, south);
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
