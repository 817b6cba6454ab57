//! Work is rationed by estimates of its cost, so nothing needs a clock and every run repeats exactly.

use std::time::Duration;

/// Estimated processor time that may still be spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget {
    /// Below zero once it is overspent.
    nanoseconds: i64,
}

impl Budget {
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

    /// A number of generations, at least one, that it pays for if each costs so many nanoseconds.
    pub fn generations(self, cost: u64) -> u64 {
        match self.nanoseconds() / cost {
            // The grid and the tiles are fastest on multiples of eight.
            many @ 8.. => many / 8 * 8,
            few => 1 << few.max(1).ilog2(),
        }
    }
}

/// How far a world is asked to go.
#[derive(Clone, Copy)]
pub struct StepRequest {
    /// In all. The open plane chooses its engine by this.
    pub remaining: u64,
    /// At one go, where stopping is cheap. HashLife goes as far as suits it.
    pub most: u64,
}

impl StepRequest {
    pub fn over(remaining: u64) -> Self {
        Self { remaining, most: remaining }
    }
}
