//! One generation of a 64x64 square that is held in vectors: a tile of the plane, or four leaves of the tree.

use fearless_simd::{Simd, SimdBase, u64x8};

use super::{LANES, Logic};

/// Row y is lane y / 8 of vector y % 8, so that the rows above and below a vector are, with two exceptions,
/// the vectors before and after it. Bit x of a row is column x.
pub type Rows<S> = [u64x8<S>; LANES];

/// One generation, after which one more cell along each side is spoilt.
#[inline(always)]
pub fn step<S: Simd>(logic: &mut impl Logic<S, u64x8<S>>, rows: &mut Rows<S>) {
    let (first, last) = (digest(logic, rows[0]), digest(logic, rows[LANES - 1]));
    let mut north = [last[0].slide::<7>(last[0]), last[1].slide::<7>(last[1]), last[2].slide::<7>(last[2])];
    let mut upper = first;
    for block in [0, 2, 4] {
        let (lower, south) = (digest(logic, rows[block + 1]), digest(logic, rows[block + 2]));
        [rows[block], rows[block + 1]] = logic.next_two([north, upper, lower, south]);
        (north, upper) = (lower, south);
    }
    let beyond =
        [first[0].slide::<1>(first[0]), first[1].slide::<1>(first[1]), first[2].slide::<1>(first[2])];
    [rows[LANES - 2], rows[LANES - 1]] = logic.next_two([north, upper, last, beyond]);
}

#[inline(always)]
fn digest<S: Simd>(logic: &impl Logic<S, u64x8<S>>, row: u64x8<S>) -> [u64x8<S>; 3] {
    logic.row(row << 1, row, row >> 1)
}
