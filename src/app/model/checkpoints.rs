//! Copies of past generations, from which any other can be recomputed.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::life::{Budget, World};

const MEMORY_BUDGET: u64 = 256 << 20;
const MOST: usize = 128;
/// The work between checkpoints near the present, and so the cost of a step back.
pub const SPACING: Budget = Budget::of(Duration::from_millis(2));

#[derive(Default)]
pub struct Checkpoints {
    worlds: BTreeMap<u64, World>,
}

impl Checkpoints {
    pub fn at_or_before(&self, generation: u64) -> Option<&World> {
        self.worlds.range(..=generation).next_back().map(|(_, world)| world)
    }

    /// False if there were none.
    pub fn drop_all(&mut self) -> bool {
        !std::mem::take(&mut self.worlds).is_empty()
    }

    pub fn memory(&self) -> u64 {
        self.worlds.values().map(World::memory).sum()
    }

    /// Keeps a copy of `world` if recomputing it, from a checkpoint or from generation `start`, would
    /// be slow and cost well more than the copy does.
    pub fn offer(&mut self, world: &World, start: u64) {
        // On the open plane they must stay a small part of the limit on its memory.
        let share = if world.topology().size().is_none() { world.memory_limit() << 17 } else { u64::MAX };
        let room = MEMORY_BUDGET.min(share);
        let now = world.generation();
        let gap = now - self.at_or_before(now).map_or(start, World::generation);
        if gap.saturating_mul(world.generation_cost()) < SPACING.nanoseconds() + 2 * world.memory()
            || world.memory() > room
        {
            return;
        }
        while self.worlds.len() >= MOST || self.memory() + world.memory() > room {
            self.drop_least_useful(start, now);
        }
        self.worlds.insert(now, world.clone());
    }

    /// Drops the one whose loss opens the smallest gap for its distance from the present. What remains
    /// thins out geometrically, so a long rewind is never far from a checkpoint.
    fn drop_least_useful(&mut self, start: u64, now: u64) {
        let generations: Vec<u64> = [start].into_iter().chain(self.worlds.keys().copied()).collect();
        let loss = |index: &usize| {
            let next = generations.get(index + 1).map_or(now.max(generations[*index] + 1), |&next| next);
            (next - generations[index - 1]) as f64 / (generations[*index].abs_diff(now) + 1) as f64
        };
        if let Some(index) = (1..generations.len()).min_by(|a, b| loss(a).total_cmp(&loss(b))) {
            self.worlds.remove(&generations[index]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{DEFAULT_SIZE, Rule, Topology};

    #[test]
    fn the_count_is_bounded_and_gaps_grow_with_distance() {
        let mut world = World::new(Topology::Dead(DEFAULT_SIZE), Rule::LIFE).unwrap();
        let mut checkpoints = Checkpoints::default();
        for generation in (0..=20_000_000).step_by(5000) {
            world.set_generation(generation);
            checkpoints.offer(&world, 0);
        }
        assert_eq!(checkpoints.worlds.len(), MOST);
        for back in [1, 1000, 100_000, 10_000_000] {
            let redo = 20_000_000 - back - checkpoints.at_or_before(20_000_000 - back).unwrap().generation();
            assert!(redo <= 10_000 + back / 4, "{redo} generations to go back {back}");
        }
    }
}
