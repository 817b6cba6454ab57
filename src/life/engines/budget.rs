//! Rations work by estimates of its cost, so that nothing needs a clock and every run repeats exactly.

use std::time::Duration;

/// The grid and the bit tiles are fastest on multiples of this many generations.
const BATCH_GENERATIONS: u64 = 8;

/// Estimated processor time that may still be spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget {
    /// This falls below zero when the budget is overspent.
    nanoseconds: i64,
}

impl Budget {
    /// Over thirty years, for a caller who will wait however long the work takes.
    pub const UNLIMITED: Self = Self::of(Duration::from_secs(1 << 30));

    pub const fn of(time: Duration) -> Self {
        Self { nanoseconds: time.as_nanos() as i64 }
    }

    pub fn nanoseconds(self) -> u64 {
        self.nanoseconds.max(0) as u64
    }

    pub fn spend(&mut self, nanoseconds: u64) {
        self.nanoseconds = self.nanoseconds.saturating_sub_unsigned(nanoseconds);
    }

    pub fn spent_since(self, earlier: Self) -> u64 {
        earlier.nanoseconds.abs_diff(self.nanoseconds)
    }

    pub fn is_spent(self) -> bool {
        self.nanoseconds <= 0
    }

    /// How many generations to compute next, if each costs so many nanoseconds. The answer is at least one, and is
    /// rounded down to 1, 2, 4 or a whole number of batches.
    pub fn affordable_generations(self, generation_cost: u64) -> u64 {
        let affordable = (self.nanoseconds() / generation_cost).max(1);
        if affordable < BATCH_GENERATIONS {
            return 1 << affordable.ilog2();
        }
        affordable - affordable % BATCH_GENERATIONS
    }
}

/// How far a world is asked to go.
#[derive(Clone, Copy)]
pub struct StepRequest {
    /// The generations that the caller wants in all. A world chooses its method by this number.
    pub total_remaining: u64,
    /// The most to compute in one call. A HashLife jump and a skip over whole periods ignore this.
    pub most_per_call: u64,
}

impl StepRequest {
    pub fn over(remaining: u64) -> Self {
        Self { total_remaining: remaining, most_per_call: remaining }
    }

    /// How many generations an engine that computes every one of them should do next.
    pub fn next_batch(self, budget: Budget, generation_cost: u64) -> u64 {
        budget.affordable_generations(generation_cost).min(self.most_per_call).min(self.total_remaining)
    }
}
