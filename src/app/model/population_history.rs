//! Samples of the population since the last edit, for its graph, in bounded memory.

use crate::life::World;

const MOST_SAMPLES: usize = 1024;
/// So many generations at the start are each sampled, if that is cheap.
const EXACT_GENERATIONS: u64 = 512;
/// The nanoseconds for one generation, up to which sampling every one counts as cheap.
const CHEAP_GENERATION: u64 = 200_000;
/// Later samples are a multiple of this many generations apart, because the engines are fastest on those.
const INTERVAL_UNIT: u64 = 8;
/// The interval grows by one unit each time that the world has run this much further.
const GENERATIONS_PER_UNIT: u64 = 1024;

#[derive(Default)]
pub struct PopulationHistory {
    /// Pairs of generation and population, in order. Stepping back forgets none, since the future will be the same.
    samples: Vec<(u64, u128)>,
}

impl PopulationHistory {
    /// How far a world that began at generation `start` may run between samples, for the graph to keep its shape.
    pub fn sample_interval(world: &World, start: u64) -> u64 {
        let age = world.generation() - start;
        if age < EXACT_GENERATIONS && world.generation_cost() < CHEAP_GENERATION {
            return 1;
        }
        INTERVAL_UNIT * (1 + age / GENERATIONS_PER_UNIT)
    }

    /// Samples the world's generation, unless that has been done, and returns its population.
    pub fn record(&mut self, world: &World) -> u128 {
        let generation = world.generation();
        if let Some(&(sampled, population)) = self.up_to(generation).last()
            && sampled == generation
        {
            return population;
        }
        if self.samples.len() == MOST_SAMPLES {
            self.thin_out();
        }
        let population = world.live().population();
        self.samples.insert(self.up_to(generation).len(), (generation, population));
        population
    }

    /// The samples that are not later than a generation.
    pub fn up_to(&self, generation: u64) -> &[(u64, u128)] {
        let count = self.samples.partition_point(|&(sampled, _)| sampled <= generation);
        &self.samples[..count]
    }

    pub fn memory(&self) -> u64 {
        size_of_val(self.samples.as_slice()) as u64
    }

    /// Cuts the generations into equal intervals, and keeps the highest sample of each so that no peak is lost.
    fn thin_out(&mut self) {
        let (first_generation, _) = self.samples[0];
        let (last_generation, _) = self.samples[self.samples.len() - 1];
        let interval_length = (last_generation - first_generation).div_ceil(MOST_SAMPLES as u64 / 2);
        let interval_of = |&(generation, _): &(u64, u128)| (generation - first_generation) / interval_length;

        let mut kept = vec![self.samples[0]];
        for interval in self.samples[1..].chunk_by(|sample, next| interval_of(sample) == interval_of(next)) {
            kept.extend(interval.iter().max_by_key(|(_, population)| population));
        }
        self.samples = kept;
    }
}
