//! The 32x32 leaves of the tree, and the base case that advances four of them.

use fearless_simd::{Simd, SimdBase, u64x8};

use super::node_store::LeafPlane;
use super::result_table::mix;
use super::solver::BaseCase;
use crate::life::cells::set::low_bits;
use crate::life::engines::kernel::{Kernel, LANES, Logic, square, with_logic};
use crate::life::set_bits;

pub const SIDE: i64 = 32;
/// Enough for 256 states.
pub const MOST_PLANES: usize = 8;
/// Roughly the nanoseconds of a base case besides its generations.
const LEAF_COST: u64 = 120;

/// One bit of the state of each cell. Row y is word `y % 8 * 4 + y / 8`, the order in which the base case
/// wants them.
pub type BitPlane = [u32; 32];

/// A leaf is as many planes as the highest state has bits, so it needs no rule to be understood.
pub type Leaf = [BitPlane];

pub fn planes_for(states: u16) -> usize {
    (states - 1).ilog2() as usize + 1
}

fn word_of(y: i64) -> usize {
    (y % 8 * 4 + y / 8) as usize
}

impl LeafPlane for BitPlane {
    const SIDE: i64 = SIDE;
    const EMPTY: Self = [0; 32];

    #[inline(always)]
    fn hash_of(leaf: &Leaf) -> u32 {
        let mut sum = 0u64;
        for plane in leaf {
            sum = sum.rotate_left(17);
            for (words, salt) in plane.as_chunks::<4>().0.iter().zip(1u64..) {
                let [a, b, c, d] = words.map(u64::from);
                let salt = salt.wrapping_mul(0x9E37_79B9_7F4A_7C15);
                sum = sum.wrapping_add(mix((a | b << 32) ^ salt, (c | d << 32) ^ salt.rotate_left(29)));
            }
        }
        (mix(sum, 0) >> 16) as u32
    }

    #[inline(always)]
    fn is_empty(leaf: &Leaf) -> bool {
        leaf.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn middle(leaves: [&Leaf; 4], out: &mut Leaf) {
        window(leaves, SIDE / 2, SIDE / 2, out);
    }
}

/// The cells of a row that are not dead.
pub fn row(leaf: &Leaf, y: i64) -> u32 {
    leaf.iter().fold(0, |cells, plane| cells | plane[word_of(y)])
}

/// The cells that are not dead.
pub fn occupied(leaf: &Leaf) -> BitPlane {
    let mut cells = [0; 32];
    leaf.iter().for_each(|plane| cells.iter_mut().zip(plane).for_each(|(cells, word)| *cells |= word));
    cells
}

pub fn population(leaf: &Leaf) -> u64 {
    occupied(leaf).iter().map(|word| word.count_ones()).sum::<u32>().into()
}

pub fn state(leaf: &Leaf, x: i64, y: i64) -> u8 {
    leaf.iter().rev().fold(0, |state, plane| state << 1 | (plane[word_of(y)] >> x & 1) as u8)
}

/// The cells of a row that are not dead, sorted by their state.
pub fn layers(leaf: &Leaf, y: i64) -> impl Iterator<Item = (u32, u8)> {
    let mut left = row(leaf, y);
    std::iter::from_fn(move || {
        let state = state(leaf, set_bits(left.into()).next()?.into(), y);
        let is_alike = |(bit, plane): (usize, &BitPlane)| {
            plane[word_of(y)] ^ u32::from(state >> bit & 1).wrapping_sub(1)
        };
        let cells = leaf.iter().enumerate().map(is_alike).fold(left, |cells, alike| cells & alike);
        left &= !cells;
        Some((cells, state))
    })
}

pub fn set(leaf: &mut Leaf, cells: u32, y: i64, state: u8) {
    for (bit, plane) in leaf.iter_mut().enumerate() {
        let word = &mut plane[word_of(y)];
        *word = if state >> bit & 1 == 1 { *word | cells } else { *word & !cells };
    }
}

/// Fills `out` with the part of four leaves that has its corner at (x, y), each from 0 to 31.
#[inline(always)]
pub fn window(leaves: [&Leaf; 4], x: i64, y: i64, out: &mut Leaf) {
    for (bit, plane) in out.iter_mut().enumerate() {
        for row in 0..SIDE {
            let (half, word) = (2 * ((y + row) / SIDE) as usize, word_of((y + row) % SIDE));
            let cells = u64::from(leaves[half][bit][word]) | u64::from(leaves[half + 1][bit][word]) << 32;
            plane[word_of(row)] = (cells >> x) as u32;
        }
    }
}

/// The state of each cell, row by row.
pub fn to_bytes(leaf: &Leaf) -> [[u8; 32]; 32] {
    let mut cells = [[0; 32]; 32];
    for (y, row) in (0..).zip(&mut cells) {
        for (bits, state) in layers(leaf, y) {
            set_bits(bits.into()).for_each(|x| row[x as usize] = state);
        }
    }
    cells
}

pub fn from_bytes(cells: &[[u8; 32]; 32], leaf: &mut Leaf) {
    for (bit, plane) in leaf.iter_mut().enumerate() {
        for (y, row) in (0..).zip(cells) {
            plane[word_of(y)] = u32::from_le_bytes(std::array::from_fn(|group| {
                low_bits(u64::from_le_bytes(row.as_chunks().0[group]) >> bit)
            }));
        }
    }
}

/// A kernel, for a rule of so many states.
pub struct BitBaseCase<'a>(pub &'a Kernel, pub u16);

impl BaseCase for BitBaseCase<'_> {
    type LeafPlane = BitPlane;

    fn advance(&self, squares: &[[&Leaf; 4]], generations: u64, out: &mut [BitPlane]) {
        advance(self.0, self.1, squares, generations, out);
    }

    fn cost(&self, generations: u64) -> u64 {
        LEAF_COST + generations * self.0.square_cost()
    }
}

#[inline(never)]
fn advance(kernel: &Kernel, states: u16, squares: &[[&Leaf; 4]], generations: u64, out: &mut [BitPlane]) {
    let planes = planes_for(states);
    with_logic!(kernel, simd, logic => {
        for (leaves, out) in squares.iter().zip(out.chunks_exact_mut(planes)) {
            if planes == 1 {
                let mut rows = load(simd, leaves, 0);
                for _ in 0..generations {
                    square::step(logic, &mut rows);
                }
                store_middle(&rows, &mut out[0]);
            } else {
                advance_with_dying(simd, logic, states, leaves, generations, out);
            }
        }
    })
}

#[inline(always)]
fn load<S: Simd>(simd: S, leaves: &[&Leaf; 4], plane: usize) -> square::Rows<S> {
    let halves = [[&leaves[0][plane], &leaves[1][plane]], [&leaves[2][plane], &leaves[3][plane]]];
    let mut rows = [u64x8::splat(simd, 0); LANES];
    for (vector, row) in rows.iter_mut().enumerate() {
        let mut lanes = [0; LANES];
        for (lane, cells) in lanes.iter_mut().enumerate() {
            let ([west, east], word) = (halves[lane / 4], 4 * vector + lane % 4);
            *cells = u64::from(west[word]) | u64::from(east[word]) << 32;
        }
        *row = u64x8::load_array_ref(simd, &lanes);
    }
    rows
}

#[inline(always)]
fn store_middle<S: Simd>(rows: &square::Rows<S>, out: &mut BitPlane) {
    for (words, row) in out.as_chunks_mut::<4>().0.iter_mut().zip(rows) {
        let lanes = (*row >> 16).to_array();
        *words = [lanes[2] as u32, lanes[3] as u32, lanes[4] as u32, lanes[5] as u32];
    }
}

/// Under a Generations rule the circuit sees only state 1. A cell that fails to survive, or is dying already,
/// counts up by one, and after the last state it is dead.
#[inline(always)]
fn advance_with_dying<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, u64x8<S>>,
    states: u16,
    leaves: &[&Leaf; 4],
    generations: u64,
    out: &mut Leaf,
) {
    let zero = u64x8::splat(simd, 0);
    let mut planes = [[zero; LANES]; MOST_PLANES];
    let planes = &mut planes[..out.len()];
    for (bit, plane) in planes.iter_mut().enumerate() {
        *plane = load(simd, leaves, bit);
    }
    for _ in 0..generations {
        let (mut dying, mut alive) = ([zero; LANES], [zero; LANES]);
        for vector in 0..LANES {
            for plane in &planes[1..] {
                dying[vector] |= plane[vector];
            }
            alive[vector] = planes[0][vector] & !dying[vector];
        }
        let mut next = alive;
        square::step(logic, &mut next);
        for vector in 0..LANES {
            let (lives, mut goes_on) = (next[vector] & !dying[vector], zero);
            for (bit, plane) in planes.iter().enumerate() {
                goes_on |= plane[vector] ^ u64::from((states - 1) >> bit & 1).wrapping_neg();
            }
            let mut carry = dying[vector] | (alive[vector] & !lives);
            for plane in planes.iter_mut() {
                (plane[vector], carry) = ((plane[vector] ^ carry) & goes_on, plane[vector] & carry);
            }
            planes[0][vector] |= lives;
        }
    }
    for (plane, out) in planes.iter().zip(out) {
        store_middle(plane, out);
    }
}
