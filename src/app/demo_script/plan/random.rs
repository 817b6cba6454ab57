//! The random choices that go into one script.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub struct RandomChoices(Xoshiro256PlusPlus);

impl RandomChoices {
    pub fn new(demo_seed: u64, script_number: u64) -> Self {
        // The number goes into the high bits, so that demos with neighbouring seeds share no scripts.
        Self(Xoshiro256PlusPlus::seed_from_u64(demo_seed ^ script_number.rotate_left(40)))
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        self.0.next_u64() % limit
    }

    /// Both ends are possible.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.below(most - least + 1)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}
