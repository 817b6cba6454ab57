//! Settling as a whole: the first generation that later recurs exactly. A bounded board knows no other way.
//!
//! Only whole boards are compared, never hashes. A comparison usually ends at the first word.

use crate::analysis::runner::{Interrupted, Runner, Stable};
use crate::geom::Size;
use crate::life::World;

/// Generations between comparisons: a multiple of nearly every period that soups end in.
const STRIDE: u64 = 60;

/// The bytes that [`settle`] takes beside the world: five copies, of which four are being advanced
/// and so hold a second plane of live cells.
pub fn memory_needed(world: &World, size: Size) -> u64 {
    5 * world.memory() + 4 * (size.area() / 8)
}

/// Finds any recurrence whose first generation and whose period are both within `cap`.
pub fn settle(world: &mut World, cap: u64, runner: &mut Runner) -> Result<Option<Stable>, Interrupted> {
    let start = world.clone();
    // The anchor is left behind for twice as long each time, so any period is caught in the end.
    let (mut anchor, mut previous, mut before_that) = (start.clone(), start.clone(), None);
    let age = |world: &World| world.generation() - start.generation();
    let mut lead_in = None;
    while cap - age(world) >= STRIDE {
        runner.advance(world, STRIDE)?;
        if world.repeats(&previous) {
            lead_in = before_that;
            break;
        }
        if world.repeats(&anchor) {
            break;
        }
        if age(world) >= 2 * age(&anchor) {
            anchor = world.clone();
        }
        before_that = Some(std::mem::replace(&mut previous, world.clone()));
    }
    if cap - age(world) < STRIDE {
        runner.advance(world, cap - age(world))?;
    }
    drop((anchor, previous));
    let Some(period) = period_of(world, cap.max(STRIDE), runner)? else { return Ok(None) };
    *world = first_repeated(lead_in.unwrap_or(start), period, runner)?;
    Ok(Some(Stable { generation: world.generation(), period }))
}

/// If `world` is the same again after `lag` generations, finds the first generation since `start` that
/// recurs, and gives the world at that generation and its period.
pub fn first_if_recurring(
    start: &World,
    world: &World,
    lag: u64,
    runner: &mut Runner,
) -> Result<Option<(World, u64)>, Interrupted> {
    let mut later = world.clone();
    runner.advance(&mut later, lag)?;
    if !later.repeats(world) {
        return Ok(None);
    }
    let period = period_of(world, lag, runner)?.unwrap_or(lag);
    Ok(Some((first_repeated(start.clone(), period, runner)?, period)))
}

fn period_of(world: &World, longest: u64, runner: &mut Runner) -> Result<Option<u64>, Interrupted> {
    let mut later = world.clone();
    for period in 1..=longest {
        runner.advance(&mut later, 1)?;
        if later.repeats(world) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// Walks two copies a period apart until they agree: in strides, then through the last stride singly.
fn first_repeated(mut world: World, period: u64, runner: &mut Runner) -> Result<World, Interrupted> {
    let mut ahead = world.clone();
    runner.advance(&mut ahead, period)?;
    for stride in [STRIDE, 8] {
        while !world.repeats(&ahead) {
            let (mut next, mut next_ahead) = (world.clone(), ahead.clone());
            runner.advance(&mut next, stride)?;
            runner.advance(&mut next_ahead, stride)?;
            if next.repeats(&next_ahead) {
                break;
            }
            (world, ahead) = (next, next_ahead);
        }
    }
    while !world.repeats(&ahead) {
        runner.advance(&mut world, 1)?;
        runner.advance(&mut ahead, 1)?;
    }
    Ok(world)
}
