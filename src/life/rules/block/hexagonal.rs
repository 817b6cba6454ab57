//! The letters for the arrangements of a cell's six neighbours, named as in a benzene ring.

use super::Block3x3;

/// The bits of a block, in order round the cell.
const RING: [u32; 6] = [1, 5, 8, 7, 3, 0];

/// Meta, ortho and para, as places round the ring. Four neighbours have the letter of the two that are missing.
const PAIRS: [(char, u32); 3] = [('m', 0b000101), ('o', 0b000011), ('p', 0b001001)];
const TRIPLES: [(char, u32); 3] = [('m', 0b001011), ('o', 0b000111), ('p', 0b010101)];

/// The letters for `count` neighbours in alphabetical order, each with all of its turns and mirror images.
pub fn letters(count: u32) -> Vec<(char, Vec<Block3x3>)> {
    let (shapes, negative) = match count {
        2 => (PAIRS, 0),
        3 => (TRIPLES, 0),
        4 => (PAIRS, 0b111111),
        _ => return Vec::new(),
    };
    let images = |ring: u32| {
        let image = move |(turn, direction): (usize, usize)| {
            (0..6)
                .filter(|place| ring >> place & 1 == 1)
                .map(|place| 1 << RING[(turn + direction * place) % 6])
                .sum::<u16>()
        };
        (0..6).flat_map(|turn| [(turn, 1), (turn, 5)]).map(image).collect()
    };
    shapes.into_iter().map(|(letter, ring)| (letter, images(ring ^ negative))).collect()
}
