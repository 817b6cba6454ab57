//! Life's base case for processors whose vectors have only two lanes, as WebAssembly's do.
//!
//! There a square of 64x64 cells takes 32 vectors, so it pays to leave rows out. The square is folded along its middle,
//! which Life allows because it cannot tell up from down:
//!
//! ```text
//!              lane 0   lane 1
//!   vector 0   row 32   row 31     a copy of vector 1, with its lanes swapped
//!   vector 1   row 31   row 32
//!   vector 2   row 30   row 33
//!   ...
//!   vector 32  row 0    row 63
//! ```
//!
//! The result is vectors 1 to 16. Each generation computes only the vectors that can still affect those, and of them
//! only the run in which anything is alive.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

use super::bit_leaf::{BitLeaf, BitPlane, word_of_row};
use crate::life::engines::kernel::square::summarise;
use crate::life::engines::kernel::{LifeLogic, Logic};

const LEAF_SIDE: usize = 32;
/// The vectors from this one on are outside the result.
const END_OF_RESULT: usize = LEAF_SIDE / 2 + 1;

/// Vectors are stepped in pairs, so the last pair may read one that is past the square.
type Vectors<S> = [u64x2<S>; LEAF_SIDE + 2];

/// Whether [`advance`] is the quicker way on an instruction set.
#[inline(always)]
pub fn suits<S: Simd>(_: S) -> bool {
    S::u64s::LEN == 2
}

#[inline(always)]
pub fn advance<S: Simd>(simd: S, leaves: &[&BitLeaf; 4], generations: u64, centre: &mut BitPlane) {
    let mut vectors = fold(simd, leaves);
    let mut occupied = 1..LEAF_SIDE + 1;
    for generations_left in (0..generations as usize).rev() {
        occupied = without_empty_ends(&vectors, occupied);
        if occupied.is_empty() {
            break;
        }
        occupied.start = (occupied.start - 1).max(1);
        occupied.end = (occupied.end + 1).min(END_OF_RESULT + generations_left);
        step(&mut vectors, occupied.clone());
    }

    for distance in 0..LEAF_SIDE / 2 {
        let [north, south] = (vectors[1 + distance] >> 16).to_array();
        centre[word_of_row((LEAF_SIDE / 2 - 1 - distance) as i64)] = north as u32;
        centre[word_of_row((LEAF_SIDE / 2 + distance) as i64)] = south as u32;
    }
}

#[inline(always)]
fn fold<S: Simd>(simd: S, [north_west, north_east, south_west, south_east]: &[&BitLeaf; 4]) -> Vectors<S> {
    let mut vectors = [u64x2::splat(simd, 0); LEAF_SIDE + 2];
    for distance in 0..LEAF_SIDE {
        let north = join_row(&north_west[0], &north_east[0], LEAF_SIDE - 1 - distance);
        let south = join_row(&south_west[0], &south_east[0], distance);
        vectors[1 + distance] = u64x2::load_array_ref(simd, &[north, south]);
    }
    vectors
}

#[inline(always)]
fn join_row(west: &BitPlane, east: &BitPlane, y: usize) -> u64 {
    let word = word_of_row(y as i64);
    u64::from(west[word]) | u64::from(east[word]) << LEAF_SIDE
}

#[inline(always)]
fn without_empty_ends<S: Simd>(vectors: &Vectors<S>, mut range: Range<usize>) -> Range<usize> {
    while !range.is_empty() && is_empty(vectors[range.end - 1]) {
        range.end -= 1;
    }
    while !range.is_empty() && is_empty(vectors[range.start]) {
        range.start += 1;
    }
    range
}

#[inline(always)]
fn is_empty<S: Simd>(vector: u64x2<S>) -> bool {
    vector.simd_eq(0).all_true()
}

/// Steps a run of vectors in place. Each is summarised before it is overwritten.
#[inline(always)]
fn step<S: Simd>(vectors: &mut Vectors<S>, range: Range<usize>) {
    vectors[0] = vectors[1].rotate_elements_left::<1>();
    let mut inner = summarise(&LifeLogic, vectors[range.start - 1]);
    let mut first = summarise(&LifeLogic, vectors[range.start]);
    let mut index = range.start;
    while index < range.end {
        let second = summarise(&LifeLogic, vectors[index + 1]);
        let outer = summarise(&LifeLogic, vectors[index + 2]);
        [vectors[index], vectors[index + 1]] = LifeLogic.next_two([inner, first, second, outer]);
        inner = second;
        first = outer;
        index += 2;
    }
}
