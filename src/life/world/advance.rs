//! Advances a world, either all the way or within a budget.

use super::World;
use crate::life::engines::budget::{Budget, StepRequest};
use crate::life::error::WorldError;

impl World {
    /// Roughly the nanoseconds that the next generation will take, so that callers can ration their work without a
    /// clock.
    pub fn generation_cost(&self) -> u64 {
        self.space.generation_cost() + self.rim_cost()
    }

    /// Computes the next generations. On an error the world is whole, at the generation that it reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), WorldError> {
        let mut remaining = generations;
        while remaining > 0 {
            let mut budget = Budget::UNLIMITED;
            remaining -= self.advance_within(StepRequest::over(remaining), &mut budget)?;
        }
        Ok(())
    }

    /// Goes some of the way, for not much more than the budget, and returns how many generations that was.
    ///
    /// The count may be zero. The engine then keeps its unfinished work, and a later call goes on with it.
    pub fn advance_within(&mut self, request: StepRequest, budget: &mut Budget) -> Result<u64, WorldError> {
        if request.total_remaining > Self::LAST_GENERATION.saturating_sub(self.generation) {
            return Err(WorldError::PastLastGeneration);
        }
        if request.total_remaining == 0 {
            return Ok(0);
        }
        let request = self.prepare_period_search(request);
        let computed = if self.has_rim {
            self.step_with_rim()?;
            budget.spend(self.generation_cost());
            1
        } else {
            let settings = self.step_settings();
            self.space.advance_within(request, budget, settings)?
        };
        if computed == 0 {
            return Ok(0);
        }
        self.generation += computed;
        Ok(computed + self.skip_whole_periods())
    }
}
