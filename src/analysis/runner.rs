//! Advances worlds on behalf of a long analysis, so that it can show progress, be cancelled and limit its work.

use std::time::Duration;

use super::memory::NotEnoughMemory;
use crate::life::{Budget, StepRequest, World, WorldError};

/// The work between two chances to cancel.
const WORK_BETWEEN_REPORTS: Budget = Budget::of(Duration::from_millis(20));

/// Why an analysis ended without an answer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    #[error("interrupted")]
    Cancelled,
    /// Nothing has gone wrong, but the answer lies beyond what the analysis can do.
    #[error(transparent)]
    Undecided(#[from] UndecidedReason),
    /// The analysis is not for such a pattern, for this reason.
    #[error("{0}")]
    Unsuitable(String),
    #[error(transparent)]
    Memory(#[from] NotEnoughMemory),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error(transparent)]
    Census(#[from] CensusError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UndecidedReason {
    #[error("the population repeats, but an object is too large, too slow or too far away to follow")]
    ObjectOutOfReach,
    #[error("the live cells would be stable on their own, but spaceships are not followed among walls")]
    Walls,
    #[error("the world does not repeat as a whole, and has too many cells to be searched for spaceships")]
    TooManyCells,
    #[error("the limit on work was reached")]
    TooMuchWork,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("a census needs {0}")]
    Unsuitable(&'static str),
    #[error("a census is limited to 10 million cells")]
    TooManyCells,
    #[error(transparent)]
    Memory(#[from] NotEnoughMemory),
    #[error(transparent)]
    World(#[from] WorldError),
}

pub struct Runner<'a> {
    /// This is told the progress, and returns false to cancel.
    keep_going: &'a mut dyn FnMut(u64) -> bool,
    /// Without this, the progress is the generation of the world that was last advanced.
    fixed_progress: Option<u64>,
    /// The engines' own estimate of the time that they have taken, so that no clock is needed.
    work_done: Duration,
    work_limit: Option<Duration>,
}

impl<'a> Runner<'a> {
    pub fn new(keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { keep_going, fixed_progress: None, work_done: Duration::ZERO, work_limit: None }
    }

    /// Sets what is reported from here on, however far any world is advanced.
    pub fn set_progress(&mut self, progress: u64) {
        self.fixed_progress = Some(progress);
    }

    /// Work that has already been done counts towards the limit.
    pub fn set_work_limit(&mut self, limit: Option<Duration>) {
        self.work_limit = limit;
    }

    /// A runner for a part of the analysis whose work is counted and limited apart from the rest.
    pub fn with_own_work_limit(&mut self, limit: Duration) -> Runner<'_> {
        Runner {
            keep_going: self.keep_going,
            fixed_progress: self.fixed_progress,
            work_done: Duration::ZERO,
            work_limit: Some(limit),
        }
    }

    pub fn work_done(&self) -> Duration {
        self.work_done
    }

    pub fn advance(&mut self, world: &mut World, generations: u64) -> Result<(), AnalysisError> {
        let mut remaining = generations;
        while remaining > 0 {
            if self.work_limit.is_some_and(|limit| self.work_done > limit) {
                return Err(UndecidedReason::TooMuchWork.into());
            }
            let mut budget = WORK_BETWEEN_REPORTS;
            remaining -= world.advance_within(StepRequest::over(remaining), &mut budget)?;
            self.work_done += Duration::from_nanos(budget.spent_since(WORK_BETWEEN_REPORTS));
            self.report_progress(world)?;
        }
        Ok(())
    }

    /// Returns a copy of `world`, so many generations later.
    pub fn advanced_copy(&mut self, world: &World, generations: u64) -> Result<World, AnalysisError> {
        let mut copy = world.clone();
        self.advance(&mut copy, generations)?;
        Ok(copy)
    }

    /// Gives the caller a chance to cancel.
    pub fn report_progress(&mut self, world: &World) -> Result<(), AnalysisError> {
        let progress = self.fixed_progress.unwrap_or(world.generation());
        if (self.keep_going)(progress) { Ok(()) } else { Err(AnalysisError::Cancelled) }
    }
}
