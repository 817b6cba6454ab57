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
            let (first, mut last_slot) = (self.0[0].0, None);
            let slot = |at: u64| (at - first) / (generation - first).div_ceil(MOST_POINTS as u64 / 2);
            self.0.retain(|&(at, _)| last_slot.replace(slot(at)) != Some(slot(at)));
        }
        self.0.push((generation, world.population()));
    }

    pub fn up_to(&self, generation: u64) -> &[(u64, u64)] {
        &self.0[..self.0.partition_point(|&(at, _)| at <= generation)]
    }
}
