//! The leaves of a tree: 32x32 cells, held as one plane of bits for each bit of their states.
//!
//! A two-state leaf is one plane, and a leaf of 256 states is eight. The planes spell the states in binary, so a
//! leaf can be read and edited without knowing the rule.

use super::hashing::{hash_words, mix};
use super::node_store::{LeafPlane, NodeStore};
use super::quad::NodeLevel;
use crate::life::cells::bits::{low_bits, set_bits};

/// The side of a leaf in cells.
pub const SIDE: i64 = 32;
/// This many planes are enough for 256 states.
pub const MOST_PLANES: usize = 8;

/// One bit of the state of each cell. Bit x of a word is column x, and [`word_of_row`] gives the order of the rows.
pub type BitPlane = [u32; 32];

/// The planes of a leaf, from that of the lowest bit of the state up.
pub type BitLeaf = [BitPlane];

pub type BitNodes = NodeStore<BitPlane>;

/// The state of each cell of a leaf, row by row.
pub type LeafStates = [[u8; 32]; 32];

/// Some cells of one row of a leaf, which all have the same state.
#[derive(Clone, Copy)]
pub struct LeafStrip {
    pub y: i64,
    /// Bit x stands for column x.
    pub cells: u32,
    pub state: u8,
}

/// The side of a node in cells.
pub fn node_side(level: NodeLevel) -> i64 {
    BitPlane::node_side(level)
}

/// The number of planes that hold so many states.
pub fn planes_for(states: u16) -> usize {
    (states - 1).ilog2() as usize + 1
}

/// The rows are stored as 0, 8, 16, 24, 1, 9 and so on, because that is how the kernel's vectors hold them.
#[inline(always)]
pub fn word_of_row(y: i64) -> usize {
    (y % 8 * 4 + y / 8) as usize
}

impl LeafPlane for BitPlane {
    const SIDE: i64 = SIDE;
    const EMPTY: Self = [0; 32];
    const RESULT_TABLE_PERCENT: u64 = 66;

    /// The products do not depend on each other, so the processor works on them all at once. The salt and the
    /// rotation make the same words count differently in another row or plane.
    #[inline(always)]
    fn hash_leaf(leaf: &BitLeaf) -> u32 {
        let mut sum = 0u64;
        for plane in leaf {
            sum = sum.rotate_left(17);
            for (words, position) in plane.as_chunks::<4>().0.iter().zip(1u64..) {
                let [a, b, c, d] = words.map(u64::from);
                let salt = position.wrapping_mul(0x9E37_79B9_7F4A_7C15);
                sum = sum.wrapping_add(mix((a | b << 32) ^ salt, (c | d << 32) ^ salt.rotate_left(29)));
            }
        }
        hash_words(sum, 0)
    }

    #[inline(always)]
    fn is_empty_leaf(leaf: &BitLeaf) -> bool {
        // Without an early exit, the loop compiles to a few vector instructions.
        let mut any_cells = 0;
        for word in leaf.as_flattened() {
            any_cells |= word;
        }
        any_cells == 0
    }

    #[inline(always)]
    fn copy_centre(leaves: [&BitLeaf; 4], centre: &mut BitLeaf) {
        copy_window(leaves, SIDE / 2, SIDE / 2, centre);
    }
}

/// The cells of a row that are not dead.
pub fn occupied_in_row(leaf: &BitLeaf, y: i64) -> u32 {
    let mut cells = 0;
    for plane in leaf {
        cells |= plane[word_of_row(y)];
    }
    cells
}

/// The cells that are not dead.
pub fn occupied(leaf: &BitLeaf) -> BitPlane {
    let mut cells = BitPlane::EMPTY;
    for plane in leaf {
        for (cells, word) in cells.iter_mut().zip(plane) {
            *cells |= word;
        }
    }
    cells
}

pub fn population(leaf: &BitLeaf) -> u64 {
    let population: u32 = occupied(leaf).iter().map(|word| word.count_ones()).sum();
    population.into()
}

pub fn state(leaf: &BitLeaf, x: i64, y: i64) -> u8 {
    let mut state = 0;
    for (bit, plane) in leaf.iter().enumerate() {
        let is_set = plane[word_of_row(y)] >> x & 1;
        state |= (is_set as u8) << bit;
    }
    state
}

/// The cells of a row that are not dead, as one strip for each state that occurs.
pub fn strips_in_row(leaf: &BitLeaf, y: i64) -> impl Iterator<Item = LeafStrip> {
    let mut remaining = occupied_in_row(leaf, y);
    std::iter::from_fn(move || {
        if remaining == 0 {
            return None;
        }
        // The strip is the first remaining cell and all the others that agree with it in every plane.
        let state = state(leaf, remaining.trailing_zeros().into(), y);
        let mut cells = remaining;
        for (bit, plane) in leaf.iter().enumerate() {
            let word = plane[word_of_row(y)];
            cells &= if state >> bit & 1 == 1 { word } else { !word };
        }
        remaining &= !cells;
        Some(LeafStrip { y, cells, state })
    })
}

/// All the cells that are not dead, from the top row down.
pub fn strips(leaf: &BitLeaf) -> impl Iterator<Item = LeafStrip> {
    (0..SIDE).flat_map(|y| strips_in_row(leaf, y))
}

pub fn set_strip(leaf: &mut BitLeaf, strip: LeafStrip) {
    for (bit, plane) in leaf.iter_mut().enumerate() {
        let word = &mut plane[word_of_row(strip.y)];
        *word = if strip.state >> bit & 1 == 1 { *word | strip.cells } else { *word & !strip.cells };
    }
}

/// Adds some cells of a row to a mask.
pub fn add_to_mask(mask: &mut BitPlane, y: i64, cells: u32) {
    mask[word_of_row(y)] |= cells;
}

/// Gives the cells in `mask` the states that they have in `source`.
pub fn replace_cells(leaf: &mut BitLeaf, mask: &BitPlane, source: &BitLeaf) {
    for (plane, source_plane) in leaf.iter_mut().zip(source) {
        for word in 0..plane.len() {
            plane[word] = plane[word] & !mask[word] | source_plane[word] & mask[word];
        }
    }
}

/// Fills `window` with the part of a quad of leaves that has its corner at (x, y) of the north-west one.
#[inline(always)]
pub fn copy_window(leaves: [&BitLeaf; 4], x: i64, y: i64, window: &mut BitLeaf) {
    for (bit, plane) in window.iter_mut().enumerate() {
        for row in 0..SIDE {
            let west = 2 * ((y + row) / SIDE) as usize;
            let word = word_of_row((y + row) % SIDE);
            let whole_row = u64::from(leaves[west][bit][word]) | u64::from(leaves[west + 1][bit][word]) << 32;
            plane[word_of_row(row)] = (whole_row >> x) as u32;
        }
    }
}

pub fn to_states(leaf: &BitLeaf) -> LeafStates {
    let mut states = [[0; 32]; 32];
    for (y, row) in (0..).zip(&mut states) {
        for strip in strips_in_row(leaf, y) {
            for x in set_bits(strip.cells.into()) {
                row[x as usize] = strip.state;
            }
        }
    }
    states
}

pub fn fill_from_states(leaf: &mut BitLeaf, states: &LeafStates) {
    for (bit, plane) in leaf.iter_mut().enumerate() {
        for (y, row) in (0..).zip(states) {
            let groups_of_eight = row.as_chunks::<8>().0;
            let bits_of_group = |group: usize| low_bits(u64::from_le_bytes(groups_of_eight[group]) >> bit);
            plane[word_of_row(y)] = u32::from_le_bytes(std::array::from_fn(bits_of_group));
        }
    }
}
