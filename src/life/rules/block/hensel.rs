//! Alan Hensel's letters for the arrangements of a cell's neighbours.

use super::{Block3x3, Neighbourhood};

/// One arrangement of each letter for 0 to 4 neighbours. Its turns and mirror images share the
/// letter, and so does its negative, which covers 5 to 8.
const ARRANGEMENTS: [&[(char, Block3x3)]; 5] = [
    &[],
    &[('c', 0b000_000_001), ('e', 0b000_000_010)],
    &[
        ('a', 0b000_000_011),
        ('c', 0b000_000_101),
        ('e', 0b000_001_010),
        ('i', 0b000_101_000),
        ('k', 0b000_001_100),
        ('n', 0b001_000_100),
    ],
    &[
        ('a', 0b000_001_011),
        ('c', 0b001_000_101),
        ('e', 0b000_101_010),
        ('i', 0b000_000_111),
        ('j', 0b000_001_110),
        ('k', 0b001_100_010),
        ('n', 0b000_001_101),
        ('q', 0b001_000_110),
        ('r', 0b000_101_001),
        ('y', 0b001_100_001),
    ],
    &[
        ('a', 0b000_001_111),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b000_101_101),
        ('j', 0b001_101_010),
        ('k', 0b001_100_011),
        ('n', 0b001_000_111),
        ('q', 0b001_100_110),
        ('r', 0b000_101_011),
        ('t', 0b001_101_001),
        ('w', 0b001_001_110),
        ('y', 0b001_100_101),
        ('z', 0b001_101_100),
    ],
];

/// The letters for `count` neighbours in alphabetical order, each with one of its arrangements.
pub fn letters(count: u32) -> impl Iterator<Item = (char, Block3x3)> {
    let negative = if count > 4 { Neighbourhood::Moore.mask() } else { 0 };
    ARRANGEMENTS[count.min(8 - count) as usize].iter().map(move |&(letter, block)| (letter, block ^ negative))
}

/// The eight turns and mirror images of an arrangement.
pub fn images(block: Block3x3) -> impl Iterator<Item = Block3x3> {
    (0..8).map(move |symmetry| {
        (0..9).filter(|bit| block >> bit & 1 == 1).fold(0, |image, bit| {
            let column = if symmetry & 1 == 0 { bit % 3 } else { 2 - bit % 3 };
            let row = if symmetry & 2 == 0 { bit / 3 } else { 2 - bit / 3 };
            image | 1 << if symmetry & 4 == 0 { 3 * row + column } else { 3 * column + row }
        })
    })
}
