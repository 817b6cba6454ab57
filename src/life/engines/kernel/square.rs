//! Steps a square of 64x64 cells that is held in eight vectors: a bit tile, or four leaves of HashLife.
//!
//! A row is one word, whose bit x is column x, so shifting a word gives the west and east neighbours. The rows are
//! dealt out to the vectors like cards:
//!
//! ```text
//!              lane 0   lane 1   ...   lane 7
//!   vector 0   row 0    row 8          row 56
//!   vector 1   row 1    row 9          row 57
//!   ...
//!   vector 7   row 7    row 15         row 63
//! ```
//!
//! So the rows above those of a vector are simply the vector before it, and the rows below are the next. Only the two
//! ends need a shuffle. Above vector 0 is vector 7 moved down a lane, and below vector 7 is vector 0 moved up a lane.

use fearless_simd::{Simd, SimdBase, SimdCombine, SimdSplit, u64x4, u64x8};

use super::block::{Bits, LANES, is_avx512};
use super::logic::{Logic, RowSummary};

/// The cells of a square. Row y is lane y / 8 of vector y % 8.
pub type Rows<S> = [u64x8<S>; LANES];

/// The summaries that are made before the rest: those of the first and last vectors, and of the rows beyond them.
struct EndSummaries<V> {
    above: RowSummary<V>,
    first: RowSummary<V>,
    last: RowSummary<V>,
    below: RowSummary<V>,
}

/// Computes one generation. Nothing is known of the cells outside, so each call leaves one more cell wrong along every
/// side.
#[inline(always)]
pub fn step<S: Simd, L: Logic<S, u64x8<S>>>(logic: &mut L, rows: &mut Rows<S>) {
    if const { L::FITS_REGISTERS && !is_avx512::<S>() } {
        step_by_halves(logic.at_width(), rows);
    } else {
        step_lanes(logic, rows);
    }
}

/// Does what [`step`] does, for any number of consecutive lanes of a square.
#[inline(always)]
pub fn step_lanes<S: Simd, V: Bits<S>>(logic: &mut impl Logic<S, V>, rows: &mut [V; LANES]) {
    let first = summarise(logic, rows[0]);
    let last = summarise(logic, rows[LANES - 1]);
    let ends = EndSummaries { above: summary_down(last), first, last, below: summary_up(first) };
    step_vectors(logic, rows, ends);
}

/// Finishes the top 32 rows before it starts the bottom ones, so that the work in hand stays in narrow registers.
#[inline(always)]
fn step_by_halves<S: Simd>(logic: &mut impl Logic<S, u64x4<S>>, rows: &mut Rows<S>) {
    let mut top = [rows[0].split().0; LANES];
    let mut bottom = top;
    for (index, row) in rows.iter().enumerate() {
        let (top_lanes, bottom_lanes) = row.split();
        top[index] = top_lanes;
        bottom[index] = bottom_lanes;
    }
    let top_first = summarise(logic, top[0]);
    let top_last = summarise(logic, top[LANES - 1]);
    let bottom_first = summarise(logic, bottom[0]);
    let bottom_last = summarise(logic, bottom[LANES - 1]);

    let above = summary_down(top_last);
    let below = four_lanes::<S, 1>(top_first, bottom_first);
    step_vectors(logic, &mut top, EndSummaries { above, first: top_first, last: top_last, below });

    let above = four_lanes::<S, 3>(top_last, bottom_last);
    let below = summary_up(bottom_first);
    step_vectors(logic, &mut bottom, EndSummaries { above, first: bottom_first, last: bottom_last, below });

    for (index, row) in rows.iter_mut().enumerate() {
        *row = top[index].combine(bottom[index]);
    }
}

/// Steps the eight vectors in place, two at a time. Each is summarised before it is overwritten.
#[inline(always)]
fn step_vectors<S: Simd, V: Bits<S>>(
    logic: &mut impl Logic<S, V>,
    rows: &mut [V; LANES],
    ends: EndSummaries<V>,
) {
    let mut north = ends.above;
    let mut upper = ends.first;
    for pair in 0..LANES / 2 - 1 {
        let lower = summarise(logic, rows[2 * pair + 1]);
        let south = summarise(logic, rows[2 * pair + 2]);
        let [next_upper, next_lower] = logic.next_two([north, upper, lower, south]);
        rows[2 * pair] = next_upper;
        rows[2 * pair + 1] = next_lower;
        north = lower;
        upper = south;
    }
    let [next_upper, next_lower] = logic.next_two([north, upper, ends.last, ends.below]);
    rows[LANES - 2] = next_upper;
    rows[LANES - 1] = next_lower;
}

#[inline(always)]
pub fn summarise<S: Simd, V: Bits<S>>(logic: &impl Logic<S, V>, row: V) -> RowSummary<V> {
    logic.summarise(row << 1, row, row >> 1)
}

// The next three functions spell out their elements, because a closure given to `map` is not sure to be inlined.

/// Takes four of the eight lanes that two summaries have together, from `FIRST` on.
#[inline(always)]
fn four_lanes<S: Simd, const FIRST: usize>(
    top: RowSummary<u64x4<S>>,
    bottom: RowSummary<u64x4<S>>,
) -> RowSummary<u64x4<S>> {
    [top[0].slide::<FIRST>(bottom[0]), top[1].slide::<FIRST>(bottom[1]), top[2].slide::<FIRST>(bottom[2])]
}

#[inline(always)]
fn summary_down<S: Simd, V: Bits<S>>(summary: RowSummary<V>) -> RowSummary<V> {
    [rotate_down(summary[0]), rotate_down(summary[1]), rotate_down(summary[2])]
}

#[inline(always)]
fn summary_up<S: Simd, V: Bits<S>>(summary: RowSummary<V>) -> RowSummary<V> {
    [rotate_up(summary[0]), rotate_up(summary[1]), rotate_up(summary[2])]
}

/// Moves each row to the next lane, and the last to the first.
#[inline(always)]
pub fn rotate_down<S: Simd, V: Bits<S>>(rows: V) -> V {
    rows.rotate_elements_right::<1>()
}

/// Moves each row to the lane before, and the first to the last.
#[inline(always)]
pub fn rotate_up<S: Simd, V: Bits<S>>(rows: V) -> V {
    rows.rotate_elements_left::<1>()
}
