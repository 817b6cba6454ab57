//! The population curve since the last edit, in bounded memory.

use crate::life::World;

const MOST_POINTS: usize = 1024;

/// Generation and population, in order.
#[derive(Default)]
pub struct Trend(Vec<(u64, u64)>);

impl Trend {
    /// Takes a sample, and forgets any that come after it.
    pub fn record(&mut self, world: &World) {
        let generation = world.generation();
        self.0.truncate(self.0.partition_point(|&(at, _)| at < generation));
        if self.0.len() == MOST_POINTS {
            // Of each stretch the highest sample is kept, so that the peak is never thinned away.
            let first = self.0[0];
            let stretch = |at: u64| (at - first.0) / (generation - first.0).div_ceil(MOST_POINTS as u64 / 2);
            let stretches = self.0[1..].chunk_by(|a, b| stretch(a.0) == stretch(b.0));
            let highest =
                stretches.filter_map(|samples| samples.iter().copied().max_by_key(|sample| sample.1));
            self.0 = std::iter::once(first).chain(highest).collect();
        }
        self.0.push((generation, world.population()));
    }

    pub fn up_to(&self, generation: u64) -> &[(u64, u64)] {
        &self.0[..self.0.partition_point(|&(at, _)| at <= generation)]
    }
}
