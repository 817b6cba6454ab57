//! A set of cell states, with a bit for each of the 256.

use crate::life::set_bits;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    /// Every state of a rule that has so many.
    pub fn all(states: usize) -> Self {
        let mut set = Self::default();
        for state in 0..states {
            set.insert(state as u8);
        }
        set
    }

    pub fn only(state: u8) -> Self {
        let mut set = Self::default();
        set.insert(state);
        set
    }

    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    fn insert(&mut self, state: u8) {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..4).flat_map(move |word| set_bits(self.0[word]).map(move |bit| word as u8 * 64 + bit as u8))
    }
}
