//! The base case for rules that have a SIMD kernel.
//!
//! Four leaves are 64x64 cells, which the kernel holds in eight vectors. Each generation leaves one more cell
//! along every side wrong, because its neighbours are unknown. After 16 generations, the most that are asked for,
//! the 32x32 cells at the centre are still right, and they are the result.

use fearless_simd::{Simd, SimdBase, u64x8};

use super::bit_leaf::{BitLeaf, BitPlane, MOST_PLANES, planes_for};
use super::folded_square;
use super::solver::BaseCase;
use crate::life::engines::kernel::{Kernel, LANES, Logic, square, with_logic};

/// The estimated nanoseconds of loading, storing and hashing the leaves of one base case.
const OVERHEAD_COST: u64 = 120;

pub struct BitBaseCase<'a> {
    pub kernel: &'a Kernel,
    /// With more than two states, the rule is a Generations rule, and the further states are those of dying cells.
    pub states: u16,
}

impl BaseCase for BitBaseCase<'_> {
    type Plane = BitPlane;

    fn advance(&self, quads: &[[&BitLeaf; 4]], generations: u64, results: &mut [BitPlane]) {
        advance_quads(self.kernel, self.states, quads, generations, results);
    }

    fn cost(&self, generations: u64) -> u64 {
        OVERHEAD_COST + generations * self.kernel.square_cost()
    }
}

/// The kernel's logic and instruction set are chosen once for the whole batch.
#[inline(never)]
fn advance_quads(
    kernel: &Kernel,
    states: u16,
    quads: &[[&BitLeaf; 4]],
    generations: u64,
    results: &mut [BitPlane],
) {
    let planes_per_leaf = planes_for(states);
    with_logic!(kernel, simd, logic => {
        for (leaves, result) in quads.iter().zip(results.chunks_exact_mut(planes_per_leaf)) {
            if folded_square::suits(simd) && matches!(kernel.circuit, Circuit::Life) {
                folded_square::advance(simd, leaves, generations, &mut result[0]);
            } else if planes_per_leaf == 1 {
                let mut rows = load_plane(simd, leaves, 0);
                for _ in 0..generations {
                    square::step(logic, &mut rows);
                }
                store_centre(&rows, &mut result[0]);
            } else {
                advance_with_dying_cells(simd, logic, states, leaves, generations, result);
            }
        }
    })
}

/// Joins one plane of four leaves into 64 rows. Row y goes to lane y / 8 of vector y % 8.
#[inline(always)]
fn load_plane<S: Simd>(simd: S, leaves: &[&BitLeaf; 4], bit: usize) -> square::Rows<S> {
    let north_and_south = [[&leaves[0][bit], &leaves[1][bit]], [&leaves[2][bit], &leaves[3][bit]]];
    let mut rows = [u64x8::splat(simd, 0); LANES];
    for (vector, row) in rows.iter_mut().enumerate() {
        let mut lanes = [0; LANES];
        for (lane, cells) in lanes.iter_mut().enumerate() {
            let [west, east] = north_and_south[lane / 4];
            let word = 4 * vector + lane % 4;
            *cells = u64::from(west[word]) | u64::from(east[word]) << 32;
        }
        *row = u64x8::load_array_ref(simd, &lanes);
    }
    rows
}

/// The centre is columns 16 to 47 of rows 16 to 47, and those rows are lanes 2 to 5 of each vector.
#[inline(always)]
fn store_centre<S: Simd>(rows: &square::Rows<S>, centre: &mut BitPlane) {
    for (words, row) in centre.as_chunks_mut::<4>().0.iter_mut().zip(rows) {
        let lanes = (*row >> 16).to_array();
        *words = [lanes[2] as u32, lanes[3] as u32, lanes[4] as u32, lanes[5] as u32];
    }
}

/// Advances one quad under a Generations rule.
///
/// The kernel sees only the cells in state 1. A cell that fails to survive, or is dying already, goes on to the
/// next state, and after the last state it is dead. The planes are the binary digits of the states, so adding one
/// to many cells at once is a ripple of carries through the planes.
#[inline(always)]
fn advance_with_dying_cells<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, u64x8<S>>,
    states: u16,
    leaves: &[&BitLeaf; 4],
    generations: u64,
    result: &mut BitLeaf,
) {
    let last_state = states - 1;
    let zero = u64x8::splat(simd, 0);
    let mut planes = [[zero; LANES]; MOST_PLANES];
    let planes = &mut planes[..result.len()];
    for (bit, plane) in planes.iter_mut().enumerate() {
        *plane = load_plane(simd, leaves, bit);
    }
    for _ in 0..generations {
        let mut dying = [zero; LANES];
        let mut alive = [zero; LANES];
        for vector in 0..LANES {
            for plane in &planes[1..] {
                dying[vector] |= plane[vector];
            }
            alive[vector] = planes[0][vector] & !dying[vector];
        }
        let mut stepped = alive;
        square::step(logic, &mut stepped);
        for vector in 0..LANES {
            // Nothing is born where a cell is still dying.
            let next_alive = stepped[vector] & !dying[vector];
            let mut not_in_last_state = zero;
            for (bit, plane) in planes.iter().enumerate() {
                let last_state_bits = u64::from(last_state >> bit & 1).wrapping_neg();
                not_in_last_state |= plane[vector] ^ last_state_bits;
            }
            let mut carry = dying[vector] | (alive[vector] & !next_alive);
            for plane in planes.iter_mut() {
                let digit = plane[vector];
                plane[vector] = (digit ^ carry) & not_in_last_state;
                carry = digit & carry;
            }
            planes[0][vector] |= next_alive;
        }
    }
    for (plane, result_plane) in planes.iter().zip(result) {
        store_centre(plane, result_plane);
    }
}
