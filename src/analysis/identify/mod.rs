//! Says what a pattern is.
//!
//! It is run a generation at a time, in case it [comes back](cycle). At each of some ever later stops, its
//! population so far suggests what else to look for: an [engine](emitter) that keeps emitting, or a final state.

mod cycle;
mod emitter;
#[cfg(test)]
mod tests;
mod words;

pub use cycle::Cycle;
pub use emitter::Source;

use super::{Census, Kind, Separator, settle};
use crate::analysis::objects::object::common_period;
use crate::analysis::objects::separator::LONGEST_WINDOW;
use crate::analysis::runner::{Interrupted, Runner, Stable};
use crate::geom::CellRect;
use crate::life::{World, WorldError};

const FIRST_STOP: u64 = 256;
/// Estimated nanoseconds of stepping, after which a pattern that is still growing is given up.
const PATIENCE: u64 = 20_000_000_000;
/// The longest period that is run through, where the periods of a pattern's parts promise it.
const LONGEST_COMMON_PERIOD: u64 = 10_000_000;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Nature {
    /// A still life, an oscillator or a spaceship.
    Repeats(Cycle),
    /// A gun or a puffer.
    Emits(Source),
    Settles {
        stable: Stable,
        population: u128,
        remains: Option<Census>,
    },
    Dies {
        generation: u64,
    },
    /// Nothing was found in so many generations.
    Unknown {
        within: u64,
    },
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Identity {
    pub nature: Nature,
    /// These two are of the pattern as it was given.
    pub population: u128,
    pub bounds: Option<CellRect>,
}

/// Looks through at most `cap` generations. `keep_going` is told how many it has got through.
pub fn identify(
    world: &World,
    cap: u64,
    separator: &mut Separator,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Identity, Interrupted> {
    let mut start = if world.has_walls() { world.clone() } else { world.unmarked()?.into_owned() };
    let (first, mut furthest) = (start.generation(), 0);
    let runner = &mut Runner(&mut |generation| {
        furthest = furthest.max(generation - first);
        keep_going(furthest)
    });
    let nature = match start.keep_to_tiles() {
        Ok(()) => nature_of(&start, cap.min(World::LAST_GENERATION - first), separator, runner)?,
        Err(_) => Nature::Unknown { within: 0 },
    };
    Ok(Identity { nature, population: world.live_population(), bounds: world.live_bounds() })
}

fn nature_of(
    start: &World,
    cap: u64,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Nature, Interrupted> {
    let Some(likeness) = cycle::Likeness::of(start) else {
        return Ok(Nature::Dies { generation: start.generation() });
    };
    let (mut world, mut populations, mut spent) = (start.clone(), vec![start.live_population() as u64], 0);
    let mut stop = FIRST_STOP.min(cap);
    for age in 1..=cap {
        match runner.advance(&mut world, 1) {
            Err(Interrupted::World(WorldError::OutOfMemory(_) | WorldError::OutOfSpace)) => {
                return Ok(Nature::Unknown { within: age - 1 });
            }
            stepped => stepped?,
        }
        spent += world.generation_cost();
        let population = world.live_population() as u64;
        populations.push(population);
        if population == 0 && !world.rule().fills_empty_space() {
            return Ok(Nature::Dies { generation: world.generation() });
        }
        if let Some(shift) = likeness.shift_to(&world, population) {
            return Ok(Nature::Repeats(Cycle::measure(start, age, shift, runner)?));
        }
        if age < stop {
            continue;
        }
        let (earlier, later) = populations.split_at(populations.len() / 2);
        let is_growing = later.iter().min() > earlier[earlier.len() / 2..].iter().min()
            && later.iter().max() > earlier.iter().max();
        if is_growing && let Some(source) = Source::find(&world, &populations, separator, runner)? {
            return Ok(Nature::Emits(source));
        }
        if age == LONGEST_WINDOW.min(cap)
            && let Some(cycle) = cycle_of_parts(start, &likeness, separator, runner)?
        {
            return Ok(Nature::Repeats(cycle));
        }
        let is_last = age == cap || (is_growing && spent > PATIENCE);
        if (!is_growing || (is_last && spent < PATIENCE))
            && let Some(end) = ending(start, age, separator, runner)?
        {
            return Ok(end);
        }
        if is_last {
            return Ok(Nature::Unknown { within: age });
        }
        stop = stop.saturating_mul(2).min(cap);
    }
    Ok(Nature::Unknown { within: cap })
}

/// The cycle of a pattern that is nothing but separate oscillators, however long their common period.
fn cycle_of_parts(
    start: &World,
    likeness: &cycle::Likeness,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Option<Cycle>, Interrupted> {
    let Some(census) =
        Census::looking_ahead(start, LONGEST_WINDOW, separator).ok().filter(|census| census.active == 0)
    else {
        return Ok(None);
    };
    let period = common_period(census.entries.iter().map(|entry| entry.objects[0].period()));
    if period > LONGEST_COMMON_PERIOD
        || census.entries.iter().any(|entry| entry.objects[0].kind() == Kind::Spaceship)
    {
        return Ok(None);
    }
    let mut later = start.clone();
    runner.advance(&mut later, period)?;
    let shift = likeness.shift_to(&later, later.live_population() as u64);
    shift.map(|shift| Cycle::measure(start, period, shift, runner)).transpose()
}

/// What it comes to, if it settles within `cap` generations.
fn ending(
    start: &World,
    cap: u64,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Option<Nature>, Interrupted> {
    let mut world = start.clone();
    let stable = match settle(&mut world, cap, separator, &mut |_| (runner.0)(start.generation())) {
        // What is stable from the start may only not have come back yet.
        Ok(Some(stable)) if stable.generation == start.generation() && stable.period > cap => {
            return Ok(None);
        }
        Ok(Some(stable)) => stable,
        Err(Interrupted::Cancelled) => return Err(Interrupted::Cancelled),
        // It may yet come back, which takes less to see.
        Ok(None) | Err(_) => return Ok(None),
    };
    let remains = Census::take(&world, Some(stable), separator).ok();
    Ok(Some(Nature::Settles { stable, population: world.live_population(), remains }))
}
