//! The grid's inner loop: one generation of one column of blocks, or of a band of its rows.
//!
//! The loop walks down three columns side by side, two rows at a time, and keeps the summaries of the last two rows in
//! registers. Where a register is narrower than a block, it walks down once for each group of lanes.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use crate::life::engines::kernel::{BitBlock, LANES, Logic, RowSummary, prefetch};

/// At this height the three columns that the loop reads, and the one that it writes, fill about half of a first-level
/// cache of 32 KiB. So they are still there for the next group of lanes, and for the next column.
pub const MOST_BAND_ROWS: usize = 72;

/// What is done to a side column's words as they are read. This would be an enum if one could be a const parameter.
///
/// The neighbour of the array's first or last column is the column at the other end, moved by one bit. Moving it on
/// the way in saves copying it to the frame.
pub type EdgeShift = u8;
/// The words are in line already.
pub const UNMOVED: EdgeShift = 0;
/// The board has a dead edge, so a zero comes in.
pub const SHIFTED: EdgeShift = 1;
/// The board wraps, so the bit from the other end comes in.
pub const ROTATED: EdgeShift = 2;

/// Cuts rows into *bands* of about equal height, each short enough to be stepped at full speed.
pub fn bands(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
    let band_count = rows.len().div_ceil(MOST_BAND_ROWS);
    // The loop takes rows in pairs.
    let band_rows = rows.len().div_ceil(band_count).next_multiple_of(2);
    let end = rows.end;
    rows.step_by(band_rows).map(move |start| start..end.min(start + band_rows))
}

/// Writes the next generation of the centre one of three columns. Each of them starts one block above `out`, and ends
/// at least one block below it.
#[inline(always)]
pub fn step<S: Simd, const WEST: EdgeShift, const EAST: EdgeShift>(
    simd: S,
    logic: &mut impl Logic<S, S::u64s>,
    inputs: [&[BitBlock]; 3],
    out: &mut [BitBlock],
) {
    step_and_prefetch::<S, WEST, EAST>(simd, logic, inputs, out, None);
}

/// The number of iterations of the loop for a column of this height.
pub fn iteration_count<S: Simd>(rows: usize) -> usize {
    rows / 2 * (LANES / S::u64s::LEN)
}

/// Memory to be fetched a little at each iteration of the loop. Fetching it all at once would hold the loop up.
pub struct Prefetch {
    pub addresses: [*const BitBlock; 2],
    pub bytes_per_iteration: usize,
}

/// Does what [`step`] does, and meanwhile fetches memory that will be needed later.
#[inline(always)]
pub fn step_and_prefetch<S: Simd, const WEST: EdgeShift, const EAST: EdgeShift>(
    simd: S,
    logic: &mut impl Logic<S, S::u64s>,
    [west, centre, east]: [&[BitBlock]; 3],
    out: &mut [BitBlock],
    mut upcoming: Option<Prefetch>,
) {
    let last = out.len() + 1;
    let west = &west[..=last];
    let centre = &centre[..=last];
    let east = &east[..=last];
    let (out_pairs, odd_one_out) = out.as_chunks_mut::<2>();
    let pair_count = out_pairs.len();
    let west_pairs = later_pairs(west, pair_count);
    let centre_pairs = later_pairs(centre, pair_count);
    let east_pairs = later_pairs(east, pair_count);

    for lane_group in 0..LANES / S::u64s::LEN {
        let lane = lane_group * S::u64s::LEN;
        let mut north = summarise::<S, WEST, EAST>(simd, logic, lane, [&west[0], &centre[0], &east[0]]);
        let mut upper = summarise::<S, WEST, EAST>(simd, logic, lane, [&west[1], &centre[1], &east[1]]);
        for pair in 0..pair_count {
            if let Some(upcoming) = &mut upcoming {
                for address in &mut upcoming.addresses {
                    prefetch(*address);
                    *address = address.wrapping_byte_add(upcoming.bytes_per_iteration);
                }
            }
            let west = &west_pairs[pair];
            let centre = &centre_pairs[pair];
            let east = &east_pairs[pair];
            let lower = summarise::<S, WEST, EAST>(simd, logic, lane, [&west[0], &centre[0], &east[0]]);
            let south = summarise::<S, WEST, EAST>(simd, logic, lane, [&west[1], &centre[1], &east[1]]);
            let [next_upper, next_lower] = logic.next_two([north, upper, lower, south]);
            out_pairs[pair][0].store_lanes(lane, next_upper);
            out_pairs[pair][1].store_lanes(lane, next_lower);
            north = lower;
            upper = south;
        }
        if let [out] = odd_one_out {
            let last_row = [&west[last], &centre[last], &east[last]];
            let south = summarise::<S, WEST, EAST>(simd, logic, lane, last_row);
            out.store_lanes(lane, logic.next(north, upper, south));
        }
    }
}

/// The blocks after a column's first two, in pairs. Stating their number spares the loop its bounds checks.
#[inline(always)]
fn later_pairs(column: &[BitBlock], pair_count: usize) -> &[[BitBlock; 2]] {
    &column[2..].as_chunks().0[..pair_count]
}

#[inline(always)]
fn summarise<S: Simd, const WEST: EdgeShift, const EAST: EdgeShift>(
    simd: S,
    logic: &impl Logic<S, S::u64s>,
    first_lane: usize,
    [west, centre, east]: [&BitBlock; 3],
) -> RowSummary<S::u64s> {
    let west: S::u64s = west.load_lanes(simd, first_lane);
    let east: S::u64s = east.load_lanes(simd, first_lane);
    let west = match WEST {
        SHIFTED => west << 1,
        ROTATED => west << 1 | west >> 63,
        _ => west,
    };
    let east = match EAST {
        SHIFTED => east >> 1,
        ROTATED => east >> 1 | east << 63,
        _ => east,
    };
    logic.summarise(west, centre.load_lanes(simd, first_lane), east)
}
