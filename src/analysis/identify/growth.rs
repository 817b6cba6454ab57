//! Measures how fast a population grows.
//!
//! Steady growth repeats exactly, with some period. Any other is judged from samples at ages 1, 2, 4, 8 and so on.
//! When the age doubles, a population that grows linearly doubles too, and one that grows quadratically is four times
//! what it was. A breeder may take millions of generations to get going, so HashLife takes the samples.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::runner::{AnalysisError, Runner};
use crate::life::{Engine, World};

/// Growth is judged over this many doublings of the age, since that of many breeders is uneven.
const DOUBLINGS: usize = 3;
/// Over those, quadratic growth multiplies the population by 64. This leaves room for what it started with.
const LEAST_QUADRATIC_FACTOR: u128 = 44;
/// Linear growth multiplies it by 8.
const MOST_LINEAR_FACTOR: u128 = 10;
/// Before this age, growth that looks quadratic may still be a pattern starting up.
const CONVINCING_AGE: u64 = 1 << 17;
const LAST_AGE: u64 = 1 << 32;
const WORK_LIMIT: Duration = Duration::from_millis(1500);
const MEMORY_MIB: u64 = 256;
/// A period of the population is believed only if it has held for at least this many generations.
const SHORTEST_REGULAR_GROWTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GrowthRate {
    Linear,
    Quadratic,
}

impl GrowthRate {
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
        }
    }
}

/// The populations at ages 1, 2, 4 and so on.
#[derive(Default)]
pub struct GrowthSamples(Vec<u128>);

impl GrowthSamples {
    /// `populations` are those of every age from 0 on.
    pub fn from_history(populations: &[u64]) -> Self {
        let ages = (0..).map(|doublings| 1 << doublings).take_while(|&age| age < populations.len());
        Self(ages.map(|age| populations[age].into()).collect())
    }

    /// Goes on from the last sample, which is of `world`, until the answer is clear or the work is spent.
    pub fn extend(&mut self, world: &World, runner: &mut Runner) -> Result<(), AnalysisError> {
        let mut world = world.independent_copy(world.memory_limit().min(MEMORY_MIB));
        world.set_engine(Engine::HashLife);
        let mut runner = runner.with_own_work_limit(WORK_LIMIT);
        while self.last_age() < LAST_AGE && !self.has_stopped_growing() && !self.is_convincingly_quadratic() {
            match runner.advance(&mut world, self.last_age()) {
                Ok(()) => self.0.push(world.live().population()),
                Err(AnalysisError::Cancelled) => return Err(AnalysisError::Cancelled),
                // The samples so far still say something.
                Err(_) => break,
            }
        }
        Ok(())
    }

    pub fn last_age(&self) -> u64 {
        (1 << self.0.len()) / 2
    }

    /// How many times larger the population has become in the last few doublings.
    fn factor(&self) -> Option<u128> {
        let earlier = self.0[self.0.len().checked_sub(DOUBLINGS + 1)?];
        self.0.last()?.checked_div(earlier)
    }

    fn has_stopped_growing(&self) -> bool {
        self.factor().is_none_or(|factor| factor <= 1) && self.last_age() >= CONVINCING_AGE
    }

    pub fn is_quadratic(&self) -> bool {
        self.factor().is_some_and(|factor| factor >= LEAST_QUADRATIC_FACTOR)
    }

    pub fn is_convincingly_quadratic(&self) -> bool {
        self.is_quadratic() && self.last_age() >= CONVINCING_AGE
    }

    pub fn may_be_linear(&self) -> bool {
        !self.has_stopped_growing() && self.factor().is_some_and(|factor| factor < MOST_LINEAR_FACTOR)
    }
}

/// The shortest period in each of which the population has lately grown by as much as in the one before.
pub fn period_of_growth(populations: &[u64]) -> Option<u64> {
    let last = populations.len() - 1;
    let period = (1..=last / 3).find(|&period| grows_with_period(populations, period))?;
    Some(period as u64)
}

fn grows_with_period(populations: &[u64], period: usize) -> bool {
    let last = populations.len() - 1;
    // Each check looks back two periods. Together the checks cover the later half of the run, and at least a period.
    let checks = (last / 2).saturating_sub(2 * period).max(period).max(SHORTEST_REGULAR_GROWTH);
    if checks + 2 * period > last || populations[last] <= populations[last - period] {
        return false;
    }
    let grows_as_before = |generation: usize| {
        let newest = populations[generation];
        let middle = populations[generation - period];
        let oldest = populations[generation - 2 * period];
        newest + oldest == 2 * middle
    };
    (last - checks..=last).rev().all(grows_as_before)
}
