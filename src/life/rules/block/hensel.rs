//! Alan Hensel's letters for the arrangements of a cell's eight neighbours.
//!
//! A *totalistic* rule such as Life asks only how many neighbours are alive. An *isotropic non-totalistic* rule may
//! also ask where they are, but must answer alike for arrangements that are turns or mirror images of each other.
//! That leaves 51 classes of arrangement. Each is named by its number of live neighbours and a letter. These are the
//! six classes of two neighbours, with `+` for the cell itself:
//!
//! ```text
//!  2a      2c      2e      2i      2k      2n
//! o o .   o . o   . o .   . . .   . . o   . . o
//! . + .   . + .   o + .   o + o   o + .   . + .
//! . . .   . . .   . . .   . . .   . . .   o . .
//! ```
//!
//! Five, six or seven neighbours take the letter of the three, two or one that are missing. No letter is needed for
//! none or for all eight.

use std::collections::BTreeMap;

use crate::life::rules::block3x3::{Block3x3, CENTRE, FULL_BLOCK};

/// For 0 to 4 neighbours, each letter with one of its arrangements.
const EXAMPLES: [&[(char, Block3x3)]; 5] = [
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

/// Each letter for `count` neighbours, with all the arrangements that it names.
pub fn letters(count: u32) -> BTreeMap<char, Vec<Block3x3>> {
    let mut letters = BTreeMap::new();
    for &(letter, example) in EXAMPLES[count.min(8 - count) as usize] {
        let arrangement = if count > 4 { FULL_BLOCK & !CENTRE & !example } else { example };
        letters.insert(letter, turns_and_mirror_images(arrangement));
    }
    letters
}

pub fn turns_and_mirror_images(mut block: Block3x3) -> Vec<Block3x3> {
    let mut images = Vec::new();
    for _ in 0..4 {
        images.push(block);
        images.push(with_cells_moved(block, |row, column| (row, 2 - column)));
        block = with_cells_moved(block, |row, column| (column, 2 - row));
    }
    images
}

/// `destination` gives the new row and column of the cell at a row and a column.
fn with_cells_moved(block: Block3x3, destination: fn(u16, u16) -> (u16, u16)) -> Block3x3 {
    let mut moved = 0;
    for place in 0..9 {
        let (row, column) = destination(place / 3, place % 3);
        moved |= (block >> place & 1) << (3 * row + column);
    }
    moved
}
