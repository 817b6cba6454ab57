//! Which cells of the 3x3 block count as neighbours.

use std::collections::BTreeMap;

use super::{hensel, hexagonal};
use crate::life::rules::block3x3::{BLOCK_COUNT, Block3x3};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight cells.
    Moore,
    /// All but north-east and south-west, which is a hexagonal lattice sheared onto a square one.
    Hexagonal,
    /// North, east, south and west.
    VonNeumann,
}

impl Neighbourhood {
    /// The block in which just the neighbours are alive.
    pub fn mask(self) -> Block3x3 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub fn neighbour_count(self) -> u32 {
        self.mask().count_ones()
    }

    /// Every block in which `count` of the neighbours are alive, and no other cell.
    pub fn arrangements(self, count: u32) -> impl Iterator<Item = Block3x3> {
        (0..BLOCK_COUNT).filter(move |block| block & !self.mask() == 0 && block.count_ones() == count)
    }

    /// The letters that tell the arrangements of `count` neighbours apart, each with those that it names.
    pub fn letters(self, count: u32) -> BTreeMap<char, Vec<Block3x3>> {
        match self {
            Self::Moore => hensel::letters(count),
            Self::Hexagonal => hexagonal::letters(count),
            Self::VonNeumann => BTreeMap::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_arrangement_has_exactly_one_letter() {
        for (neighbourhood, counts) in [(Neighbourhood::Moore, 1..=7), (Neighbourhood::Hexagonal, 2..=4)] {
            for count in counts {
                let letters = neighbourhood.letters(count);
                for block in neighbourhood.arrangements(count) {
                    let naming = letters.values().filter(|arrangements| arrangements.contains(&block));
                    assert_eq!(naming.count(), 1, "{block:09b} in {neighbourhood:?}");
                }
            }
        }
    }

    #[test]
    fn opposite_hexagonal_neighbours_are_para() {
        assert!(Neighbourhood::Hexagonal.letters(2)[&'p'].contains(&0b100_000_001));
    }
}
