//! The letters for the arrangements of a cell's six neighbours on a hexagonal lattice.
//!
//! The idea is that of `hensel`, but the names are those that chemists use for places on a benzene ring: ortho, meta
//! and para. With the ring laid out in a row, and up to turns and mirror images:
//!
//! ```text
//! 2o  oo....     2m  o.o...     2p  o..o..
//! 3o  ooo...     3m  oo.o..     3p  o.o.o.
//! ```
//!
//! Four neighbours take the letter of the two that are missing. The other counts have only one arrangement.

use std::collections::BTreeMap;

use crate::life::rules::block3x3::Block3x3;
use crate::life::rules::block3x3::place::{E, N, NW, S, SE, W};

pub const LETTERS: [char; 3] = ['m', 'o', 'p'];

/// Where the six neighbours are in a block, in order round the cell.
const RING: [u8; 6] = [N, E, SE, S, W, NW];

/// For each of [`LETTERS`], one of its arrangements. Bit `n` stands for `RING[n]`.
const PAIRS: [u8; 3] = [0b000101, 0b000011, 0b001001];
const TRIPLES: [u8; 3] = [0b001011, 0b000111, 0b010101];
const WHOLE_RING: u8 = 0b111111;

/// Each letter for `count` neighbours, with all the arrangements that it names.
pub fn letters(count: u32) -> BTreeMap<char, Vec<Block3x3>> {
    let examples = match count {
        2 => PAIRS,
        3 => TRIPLES,
        4 => PAIRS.map(|pair| pair ^ WHOLE_RING),
        _ => return BTreeMap::new(),
    };
    let mut letters = BTreeMap::new();
    for (letter, example) in LETTERS.into_iter().zip(examples) {
        letters.insert(letter, turns_and_mirror_images(example));
    }
    letters
}

fn turns_and_mirror_images(ring_bits: u8) -> Vec<Block3x3> {
    let mut images = Vec::new();
    let mut places = RING;
    for _ in 0..2 {
        for _ in 0..RING.len() {
            images.push(block_of(ring_bits, places));
            places.rotate_left(1);
        }
        places.reverse();
    }
    images
}

/// The block in which the cell at `places[n]` is alive if bit `n` is set.
fn block_of(ring_bits: u8, places: [u8; 6]) -> Block3x3 {
    let mut block = 0;
    for (bit, place) in places.into_iter().enumerate() {
        block |= Block3x3::from(ring_bits >> bit & 1) << place;
    }
    block
}
