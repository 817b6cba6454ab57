//! What the ways of settling share: their answer, their failures, and the advancing of worlds.

use std::time::Duration;

use crate::analysis::memory::NoRoom;
use crate::life::{Budget, StepRequest, World, WorldError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stable {
    /// The first generation of the final state.
    pub generation: u64,
    /// The period of the whole board, or on the open plane of what stays behind.
    pub period: u64,
}

/// Why a search for the final state ended without an answer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interrupted {
    #[error("interrupted")]
    Cancelled,
    /// The world is at the cap, and may or may not be stable.
    #[error("the population repeats, but an object is too large, too slow or too far away to follow")]
    Unproven,
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    #[error(transparent)]
    World(#[from] WorldError),
}

/// Advances worlds on behalf of a caller who is told each generation reached, and may call a halt.
pub struct Runner<'a>(pub &'a mut dyn FnMut(u64) -> bool);

impl Runner<'_> {
    pub fn advance(&mut self, world: &mut World, mut generations: u64) -> Result<(), Interrupted> {
        while generations > 0 {
            generations -= world
                .advance_within(StepRequest::over(generations), &mut Budget::of(Duration::from_millis(20)))?;
            self.report(world)?;
        }
        Ok(())
    }

    pub fn report(&mut self, world: &World) -> Result<(), Interrupted> {
        if (self.0)(world.generation()) { Ok(()) } else { Err(Interrupted::Cancelled) }
    }
}
