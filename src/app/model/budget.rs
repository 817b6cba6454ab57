//! Work is rationed by estimates of its cost, so the app needs no clock and every run repeats exactly.

use std::time::Duration;

use crate::life::World;

/// What each visit to an engine costs besides its generations, in nanoseconds.
const OVERHEAD: u64 = 1000;

/// Estimated processor time that may still be spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget {
    nanoseconds: u64,
}

impl Budget {
    pub const fn of(time: Duration) -> Self {
        Self { nanoseconds: time.as_nanos() as u64 }
    }

    /// What some generations of a world should cost.
    pub fn for_generations(world: &World, generations: u64) -> Self {
        Self { nanoseconds: generations.saturating_mul(world.generation_cost()) }
    }

    /// This and the time that it takes to copy a world.
    pub fn with_copy_of(self, world: &World) -> Self {
        Self { nanoseconds: self.nanoseconds + 2 * world.memory() }
    }

    /// How many generations it pays for: at least one.
    pub fn generations(self, world: &World) -> u64 {
        world.generations_within(self.nanoseconds)
    }

    pub fn pay_for(&mut self, world: &World, generations: u64) {
        let cost = Self::for_generations(world, generations + 1).nanoseconds.saturating_add(OVERHEAD);
        self.nanoseconds = self.nanoseconds.saturating_sub(cost);
    }

    pub fn is_spent(self) -> bool {
        self.nanoseconds == 0
    }
}
