//! Copies of past generations, which make stepping back quick.
//!
//! Life cannot be run backwards. To show an earlier generation, the timeline takes the nearest checkpoint before it and
//! runs forwards from there. People mostly step back a little, so checkpoints are kept close together near the present
//! and ever further apart towards the start:
//!
//! ```text
//! start                                         present
//!   |               |        |     |   |  | | |||
//! ```

use std::collections::BTreeMap;
use std::time::Duration;

use crate::life::{Budget, World};

const MOST_BYTES: u64 = if cfg!(target_family = "wasm") { 64 << 20 } else { 256 << 20 };
const MOST_CHECKPOINTS: usize = 128;
/// The work between checkpoints near the present, and so the cost of a step back.
pub const SPACING: Budget = Budget::of(Duration::from_millis(2));
/// A checkpoint must save at least this many nanoseconds for each of its bytes, or copying it would not pay.
const NANOSECONDS_PER_BYTE: u64 = 2;

#[derive(Default)]
pub struct Checkpoints {
    by_generation: BTreeMap<u64, World>,
}

impl Checkpoints {
    pub fn at_or_before(&self, generation: u64) -> Option<&World> {
        self.by_generation.range(..=generation).next_back().map(|(_, world)| world)
    }

    pub fn is_empty(&self) -> bool {
        self.by_generation.is_empty()
    }

    pub fn clear(&mut self) {
        self.by_generation.clear();
    }

    /// Keeps a copy of `world` if it would be slow to compute again, from a checkpoint or from generation `start`.
    pub fn keep_if_useful(&mut self, world: &World, start: u64) {
        let now = world.generation();
        let last_kept = self.at_or_before(now).map_or(start, World::generation);
        let cost_to_recompute = (now - last_kept).saturating_mul(world.generation_cost());
        if cost_to_recompute < SPACING.nanoseconds() + NANOSECONDS_PER_BYTE * world.memory() {
            return;
        }
        let allowance = allowance_for(world);
        if world.memory() > allowance {
            return;
        }
        while self.by_generation.len() >= MOST_CHECKPOINTS || self.memory() + world.memory() > allowance {
            self.drop_least_useful(start, now);
        }
        self.by_generation.insert(now, world.clone());
    }

    fn memory(&self) -> u64 {
        self.by_generation.values().map(World::memory).sum()
    }

    /// Drops the checkpoint whose loss opens the smallest gap for its distance from the present.
    fn drop_least_useful(&mut self, start: u64, now: u64) {
        let generations: Vec<u64> = self.by_generation.keys().copied().collect();
        let mut least_useful = None;
        let mut least_loss = f64::INFINITY;
        for (index, &generation) in generations.iter().enumerate() {
            let before = if index == 0 { start } else { generations[index - 1] };
            let after = generations.get(index + 1).copied().unwrap_or(now.max(generation + 1));
            let loss = (after - before) as f64 / (generation.abs_diff(now) + 1) as f64;
            if loss < least_loss {
                least_loss = loss;
                least_useful = Some(generation);
            }
        }
        if let Some(generation) = least_useful {
            self.by_generation.remove(&generation);
        }
    }
}

/// The bytes that all the checkpoints may take. On the open plane they must stay a small part of its memory limit.
fn allowance_for(world: &World) -> u64 {
    if world.topology().size().is_some() {
        return MOST_BYTES;
    }
    MOST_BYTES.min((world.memory_limit() << 20) / 8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{DEFAULT_SIZE, Rule, Topology};

    #[test]
    fn the_count_is_bounded_and_gaps_grow_with_distance() {
        const PRESENT: u64 = 20_000_000;
        let mut world = World::new(Topology::Dead(DEFAULT_SIZE), Rule::LIFE).unwrap();
        let mut checkpoints = Checkpoints::default();
        for generation in (0..=PRESENT).step_by(5000) {
            world.set_generation(generation);
            checkpoints.keep_if_useful(&world, 0);
        }
        assert_eq!(checkpoints.by_generation.len(), MOST_CHECKPOINTS);
        for back in [1, 1000, 100_000, 10_000_000] {
            let target = PRESENT - back;
            let to_recompute = target - checkpoints.at_or_before(target).unwrap().generation();
            assert!(to_recompute <= 10_000 + back / 4, "{to_recompute} generations to go back {back}");
        }
    }
}
