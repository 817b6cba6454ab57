//! The population curve since the last edit, in bounded memory.

use crate::life::World;

const MOST_POINTS: usize = 1024;
const MOST_EXACT: u64 = 512;
/// A world whose generation costs fewer nanoseconds than this is counted at each of its first ones.
const CHEAP: u64 = 200_000;

/// Generation and population, in order. Going back in time forgets none, since the future will be the same.
#[derive(Default)]
pub struct PopulationHistory(Vec<(u64, u128)>);

impl PopulationHistory {
    /// How far a world that began at generation `start` may run between samples, for the curve to keep its shape.
    pub fn stride(world: &World, start: u64) -> u64 {
        match world.generation() - start {
            ..MOST_EXACT if world.generation_cost() < CHEAP => 1,
            age => 8 + age / 1024 * 8,
        }
    }

    /// Returns the population, which it counts only if it has no sample of this generation.
    pub fn record(&mut self, world: &World) -> u128 {
        let generation = world.generation();
        if let Some(&(_, known)) = self.up_to(generation).last().filter(|sample| sample.0 == generation) {
            return known;
        }
        if self.0.len() == MOST_POINTS {
            self.thin();
        }
        let population = world.live_population();
        self.0.insert(self.up_to(generation).len(), (generation, population));
        population
    }

    /// Of each stretch the highest sample is kept, so that the peak is never thinned away.
    fn thin(&mut self) {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        let stretch = |at: u64| (at - first.0) / (last.0 - first.0).div_ceil(MOST_POINTS as u64 / 2);
        let stretches = self.0[1..].chunk_by(|a, b| stretch(a.0) == stretch(b.0));
        let highest = stretches.filter_map(|samples| samples.iter().copied().max_by_key(|sample| sample.1));
        self.0 = std::iter::once(first).chain(highest).collect();
    }

    pub fn up_to(&self, generation: u64) -> &[(u64, u128)] {
        &self.0[..self.0.partition_point(|&(at, _)| at <= generation)]
    }
}
