//! When nothing new can happen any more.

use super::runner::{Interrupted, Runner, Stable};
use super::separate::Separator;
use super::{escape, recurrence};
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
    match world.topology().size() {
        // A ship on an endless strip never comes back, and counts as never settling.
        None if !world.topology().is_plain() => recurrence::settle(world, cap, runner),
        None => {
            let engine = world.engine();
            world.keep_to_tiles()?;
            let stable = escape::settle(world, cap, separator, runner);
            world.set_engine(engine);
            stable
        }
        Some(size) => {
            separator.room().check(recurrence::memory_needed(world, size))?;
            recurrence::settle(world, cap, runner)
        }
    }
}
