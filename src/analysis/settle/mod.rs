//! When nothing new can happen any more.

mod collisions;
#[cfg(test)]
mod properties;
mod recurrence;
mod unbounded;

use crate::analysis::objects::separator::Separator;
use crate::analysis::runner::{Interrupted, Runner, Stable};

use crate::life::World;

/// How many generations to wait unless told otherwise.
pub const DEFAULT_CAP: u64 = 100_000;

/// Advances the world to its first stable generation, or by `cap` generations if it has none that soon.
pub fn settle(
    world: &mut World,
    cap: u64,
    separator: &mut Separator,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Option<Stable>, Interrupted> {
    let runner = &mut Runner(keep_going);
    if world.rule().base_rule().is_none() {
        return settle_exactly(world, cap, separator, runner);
    }
    let mut live = world.unmarked()?.into_owned();
    if world.has_walls() {
        return settle_among_walls(world, cap, separator, runner);
    }
    // Markings follow the live cells, which are far quicker to run alone.
    let stable = settle_exactly(&mut live, cap, separator, runner);
    if stable != Err(Interrupted::Cancelled) {
        runner.advance(world, live.generation() - world.generation())?;
    }
    stable
}

/// Objects are not followed past walls, so the live cells must recur as a whole.
fn settle_among_walls(
    world: &mut World,
    cap: u64,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Option<Stable>, Interrupted> {
    let stable = recurrence::settle(world, cap, runner)?;
    if stable.is_none() && settle_exactly(world.unmarked()?.to_mut(), 0, separator, runner) != Ok(None) {
        return Err(Interrupted::Unproven);
    }
    Ok(stable)
}

fn settle_exactly(
    world: &mut World,
    cap: u64,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Option<Stable>, Interrupted> {
    let rule = world.rule();
    let has_objects = world.topology().is_plain() && rule.family().is_none() && !rule.fills_empty_space();
    match world.topology().size() {
        // Where objects cannot be told apart, a ship never comes back, and counts as never settling.
        None if !has_objects => recurrence::settle(world, cap, runner),
        None => {
            let engine = world.engine();
            world.keep_to_tiles()?;
            let stable = unbounded::settle(world, cap, separator, runner);
            world.set_engine(engine);
            stable
        }
        Some(size) => {
            separator.room().check(recurrence::memory_needed(world, size))?;
            recurrence::settle(world, cap, runner)
        }
    }
}
