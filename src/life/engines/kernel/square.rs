//! One generation of a 64x64 square that is held in vectors: a tile of the plane, or four leaves of the tree.

use fearless_simd::{Simd, SimdBase, SimdCombine, SimdSplit, u64x4, u64x8};

use super::{Bits, LANES, Logic, is_wide};

/// Row y is lane y / 8 of vector y % 8, so that the rows above and below a vector are, with two exceptions,
/// the vectors before and after it. Bit x of a row is column x.
pub type Rows<S> = [u64x8<S>; LANES];

/// One generation, after which one more cell along each side is spoilt.
#[inline(always)]
pub fn step<S: Simd, L: Logic<S, u64x8<S>>>(logic: &mut L, rows: &mut Rows<S>) {
    if const { L::FITS_REGISTERS && !is_wide::<S>() } {
        step_by_halves(logic.at_width(), rows);
    } else {
        step_lanes(logic, rows);
    }
}

/// The same for any number of consecutive lanes of a square.
#[inline(always)]
pub fn step_lanes<S: Simd, V: Bits<S>>(logic: &mut impl Logic<S, V>, rows: &mut [V; LANES]) {
    let (first, last) = (digest(logic, rows[0]), digest(logic, rows[LANES - 1]));
    let above = [down(last[0]), down(last[1]), down(last[2])];
    let below = [up(first[0]), up(first[1]), up(first[2])];
    walk(logic, rows, [above, first, last, below]);
}

/// Finishes the top half before it starts the bottom one, so that the work in hand stays in registers.
#[inline(always)]
fn step_by_halves<S: Simd>(logic: &mut impl Logic<S, u64x4<S>>, rows: &mut Rows<S>) {
    let mut top = [rows[0].split().0; LANES];
    let mut bottom = top;
    for (index, row) in rows.iter().enumerate() {
        (top[index], bottom[index]) = row.split();
    }
    let (top_first, top_last) = (digest(logic, top[0]), digest(logic, top[LANES - 1]));
    let (bottom_first, bottom_last) = (digest(logic, bottom[0]), digest(logic, bottom[LANES - 1]));
    let above = [down(top_last[0]), down(top_last[1]), down(top_last[2])];
    let below = slide::<S, 1>(top_first, bottom_first);
    walk(logic, &mut top, [above, top_first, top_last, below]);
    let above = slide::<S, 3>(top_last, bottom_last);
    let below = [up(bottom_first[0]), up(bottom_first[1]), up(bottom_first[2])];
    walk(logic, &mut bottom, [above, bottom_first, bottom_last, below]);
    for (index, row) in rows.iter_mut().enumerate() {
        *row = top[index].combine(bottom[index]);
    }
}

/// Four of the eight lanes of two digests, from `FIRST` on.
#[inline(always)]
fn slide<S: Simd, const FIRST: usize>(top: [u64x4<S>; 3], bottom: [u64x4<S>; 3]) -> [u64x4<S>; 3] {
    [top[0].slide::<FIRST>(bottom[0]), top[1].slide::<FIRST>(bottom[1]), top[2].slide::<FIRST>(bottom[2])]
}

/// Steps eight rows, given the digests of the first, the last and the two beyond them.
#[inline(always)]
fn walk<S: Simd, V: Bits<S>>(
    logic: &mut impl Logic<S, V>,
    rows: &mut [V; LANES],
    [above, first, last, below]: [[V; 3]; 4],
) {
    let (mut north, mut upper) = (above, first);
    for pair in 0..LANES / 2 - 1 {
        let (lower, south) = (digest(logic, rows[2 * pair + 1]), digest(logic, rows[2 * pair + 2]));
        [rows[2 * pair], rows[2 * pair + 1]] = logic.next_two([north, upper, lower, south]);
        (north, upper) = (lower, south);
    }
    [rows[LANES - 2], rows[LANES - 1]] = logic.next_two([north, upper, last, below]);
}

#[inline(always)]
fn digest<S: Simd, V: Bits<S>>(logic: &impl Logic<S, V>, row: V) -> [V; 3] {
    logic.row(row << 1, row, row >> 1)
}

/// Moves each row to the lane below, and the last to the first.
#[inline(always)]
pub fn down<S: Simd, V: Bits<S>>(rows: V) -> V {
    rows.rotate_elements_right::<1>()
}

/// Moves each row to the lane above, and the first to the last.
#[inline(always)]
pub fn up<S: Simd, V: Bits<S>>(rows: V) -> V {
    rows.rotate_elements_left::<1>()
}
