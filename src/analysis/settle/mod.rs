//! Finds the first *stable* generation of a world: the one from which nothing new happens.
//!
//! What that means depends on whether anything can leave:
//!
//! - A board has finitely many states, so one of them must come round again. The world is stable from the first
//!   generation that later recurs exactly. [`recurrence`] finds it.
//! - On the open plane, or on a band, a glider may fly off for ever, and the world then never recurs. It is stable
//!   from the first generation that is only periodic objects, none of which will ever meet. [`unbounded`] finds it.
//!
//! Either way the answer is proved, and is exact to the generation. The *cap* is the last generation, counted from
//! the start, that is accepted as an answer.

mod collisions;
#[cfg(test)]
mod properties;
mod recurrence;
mod schedule;
mod stable;
#[cfg(test)]
mod tests;
mod unbounded;

pub(super) use collisions::{first_meeting, is_made_of};
pub use stable::Stable;

use super::objects::ObjectSeparator;
use super::runner::{AnalysisError, Runner, UndecidedReason};
use crate::life::World;

/// How many generations to wait unless told otherwise.
pub const DEFAULT_CAP: u64 = 100_000;

/// Advances the world to its first stable generation, or by `cap` generations if it has none that soon.
///
/// `keep_going` is told the generations that are reached, and returns false to cancel.
pub fn settle(
    world: &mut World,
    cap: u64,
    separator: &mut ObjectSeparator,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Option<Stable>, AnalysisError> {
    settle_with_runner(world, cap, separator, &mut Runner::new(keep_going))
}

pub(super) fn settle_with_runner(
    world: &mut World,
    cap: u64,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Option<Stable>, AnalysisError> {
    if !world.rule().has_markings() {
        return settle_unmarked(world, cap, separator, runner);
    }
    if world.has_walls() {
        return settle_among_walls(world, cap, separator, runner);
    }
    // Other markings have no effect on the live cells, which are far quicker to run alone.
    let mut live_world = world.live().to_world()?.into_owned();
    let outcome = settle_unmarked(&mut live_world, cap, separator, runner);
    if outcome != Err(AnalysisError::Cancelled) {
        runner.advance(world, live_world.generation() - world.generation())?;
    }
    outcome
}

/// Objects are not followed past walls, so the live cells must recur as a whole.
fn settle_among_walls(
    world: &mut World,
    cap: u64,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Option<Stable>, AnalysisError> {
    if let Some(stable) = recurrence::settle(world, cap, runner)? {
        return Ok(Some(stable));
    }
    // The world is at the cap and has not recurred, perhaps only because a spaceship is leaving. To answer "not
    // stable" would then be wrong, so that answer is kept for live cells that are not stable without the walls either.
    let mut without_walls = world.live().to_world()?.into_owned();
    match settle_unmarked(&mut without_walls, 0, separator, runner) {
        Ok(None) => Ok(None),
        Ok(Some(_)) => Err(UndecidedReason::Walls.into()),
        Err(AnalysisError::Cancelled) => Err(AnalysisError::Cancelled),
        Err(_) => Err(UndecidedReason::ObjectOutOfReach.into()),
    }
}

fn settle_unmarked(
    world: &mut World,
    cap: u64,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Option<Stable>, AnalysisError> {
    let Some(size) = world.topology().size() else {
        return unbounded::settle(world, cap, separator, runner);
    };
    separator.memory_limit().check(recurrence::memory_needed(world, size))?;
    recurrence::settle(world, cap, runner)
}
