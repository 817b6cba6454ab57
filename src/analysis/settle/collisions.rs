//! Works out whether any spaceship will ever disturb another object, however far ahead that is.
//!
//! Each object is given a box that moves at its steady speed. Two such boxes are close for a single span of
//! generations at most, which a division along each axis gives. That span is an *encounter*:
//!
//! ```text
//! close along x        |-------------|
//! close along y                |-------------|
//! encounter                    |-----|
//! ```
//!
//! Nearly all pairs have none. For those that do, the boxes cannot tell a hit from a near miss. So all the objects are
//! put where they will be when the encounter begins, and that world is run to its end. If it is the same objects all
//! the way through, they have missed each other.
//!
//! Objects with the same velocity never get any closer, so the separation that found them has to vouch for those.

use crate::analysis::objects::{Object, common_period};
use crate::analysis::population::cell_count;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Pattern, Side, Topology, World};
use crate::sorting;

/// The most generations for which one encounter is run.
const LONGEST_ENCOUNTER: i128 = 1 << 16;
/// The furthest ahead that an encounter may end.
const LATEST_ENCOUNTER: i128 = CellPos::LIMIT as i128;

pub enum Forecast {
    NoCollision,
    Collision,
    /// An encounter is too long, or too far away, to be run.
    OutOfReach,
}

/// Some generations, counted from when the objects were found. Both ends are included.
#[derive(Clone, Copy)]
struct TimeSpan {
    first: i128,
    last: i128,
}

impl TimeSpan {
    const FOR_EVER: Self = Self { first: 0, last: i128::MAX };

    fn overlap(self, other: Self) -> Option<Self> {
        let first = self.first.max(other.first);
        let last = self.last.min(other.last);
        if first <= last { Some(Self { first, last }) } else { None }
    }
}

/// Says what lies ahead for `objects`, which make up `world`.
pub fn forecast(world: &World, objects: &[Object], runner: &mut Runner) -> Result<Forecast, AnalysisError> {
    let mut encounters = Vec::new();
    for ship in objects.iter().filter(|object| object.is_spaceship()) {
        encounters.extend(
            objects.iter().filter_map(|other| encounter(ship, other, world.rule().range(), world.topology())),
        );
    }
    sorting::sort_by_key(&mut encounters, |encounter| encounter.first);

    // Encounters may overlap, and each run has all the objects in it, so no generation needs running twice.
    let mut checked_until = 0;
    for encounter in encounters {
        let first = encounter.first.max(checked_until);
        let last = encounter.last;
        if last <= first {
            continue;
        }
        if last - first > LONGEST_ENCOUNTER || last > LATEST_ENCOUNTER {
            return Ok(Forecast::OutOfReach);
        }
        match run_encounter(world, objects, first as i64, last as i64, runner)? {
            Forecast::NoCollision => checked_until = last,
            forecast => return Ok(forecast),
        }
    }
    Ok(Forecast::NoCollision)
}

fn run_encounter(
    world: &World,
    objects: &[Object],
    first: i64,
    last: i64,
    runner: &mut Runner,
) -> Result<Forecast, AnalysisError> {
    let cells: CellSet = objects.iter().flat_map(|object| object.cells_after(first)).collect();
    if cells.bounds().is_some_and(|bounds| !CellRect::ALLOWED.encloses(bounds)) {
        return Ok(Forecast::OutOfReach);
    }
    // The trial's generation is reported as progress, so it is kept near the world's. Only whether it is odd or even
    // has to be right, for a B0 rule.
    let generation = world.generation() + (first % 2) as u64;
    let pattern = Pattern { cells: cells.into(), generation, ..Pattern::blank_like(world) };
    let mut trial = pattern.to_world(world.memory_limit())?;
    for elapsed in first + 1..=last {
        runner.advance(&mut trial, 1)?;
        if !is_made_of(&trial, objects, elapsed) {
            return Ok(Forecast::Collision);
        }
    }
    Ok(Forecast::NoCollision)
}

/// Whether `world` is just `objects`, as they are `elapsed` generations after they were found.
pub fn is_made_of(world: &World, objects: &[Object], elapsed: i64) -> bool {
    let population: u64 = objects.iter().map(|object| object.cells_after(elapsed).len() as u64).sum();
    if population != cell_count(world) {
        return false;
    }
    let mut cells = objects.iter().flat_map(|object| object.cells_after(elapsed));
    cells.all(|(cell, state)| world.state(cell) == state)
}

/// Whether `window` generations show every combination of phases in each *convoy*: the ships that share a velocity.
pub fn covers_all_convoy_phases(objects: &[Object], window: u64) -> bool {
    let mut ships: Vec<&Object> = objects.iter().filter(|object| object.is_spaceship()).collect();
    sorting::sort_by_key(&mut ships, |ship| (ship.period(), ship.orbit.shift));
    ships.dedup_by_key(|ship| (ship.period(), ship.orbit.shift));
    for ship in &ships {
        let convoy = ships.iter().filter(|other| relative_shift(ship, other) == CellPos::default());
        if common_period(convoy.map(|other| other.period())) > window {
            return false;
        }
    }
    true
}

/// How far `a` moves as seen from `b`, in as many generations as the product of their periods.
fn relative_shift(a: &Object, b: &Object) -> CellPos {
    a.orbit.shift.times(b.period() as i64) - b.orbit.shift.times(a.period() as i64)
}

/// A box that holds an object at all times, if it moves at the object's steady speed.
fn moving_box(object: &Object) -> CellRect {
    // The envelope jumps forward once in each period, and so lags up to one shift behind a steady box.
    let envelope = object.envelope();
    envelope.union(envelope.moved(object.orbit.shift.times(-1)))
}

/// Two objects can interact once a cell sees them both. One more cell allows for rounding.
fn reach(range: u32) -> i64 {
    2 * i64::from(range) + 1
}

/// The first generation, from `earliest` on, at which two ships on the open plane may be close enough to interact
/// under a rule of range 1. Generations count from when both were found.
pub fn first_meeting(ship: &Object, other: &Object, earliest: u64) -> Option<u64> {
    if relative_shift(ship, other) == CellPos::default() {
        return moving_box(ship).intersection(moving_box(other).grown(reach(1))).map(|_| earliest);
    }
    let meeting = encounter(ship, other, 1, Topology::Open)?
        .overlap(TimeSpan { first: earliest.into(), ..TimeSpan::FOR_EVER })?;
    Some(meeting.first.try_into().unwrap_or(u64::MAX))
}

/// The generations in which the boxes of two objects with different velocities are close.
fn encounter(ship: &Object, other: &Object, range: u32, topology: Topology) -> Option<TimeSpan> {
    let shift = relative_shift(ship, other);
    if shift == CellPos::default() {
        return None;
    }
    let generations = ship.period() * other.period();

    let ship_box = moving_box(ship);
    let other_box = moving_box(other).grown(reach(range));
    // The boxes overlap while the distance that the ship has moved, as seen from the other, is between these two.
    let least_move = other_box.min - ship_box.max;
    let greatest_move = other_box.max - ship_box.min;
    let along_x = times_between(least_move.x, greatest_move.x, shift.x, generations);
    let along_y = times_between(least_move.y, greatest_move.y, shift.y, generations);

    let close = match topology {
        // Objects on a tube can also meet round the back, so only their places along it count.
        Topology::Band { finite: Side::Width, wraps: true, .. } => along_y?,
        Topology::Band { finite: Side::Height, wraps: true, .. } => along_x?,
        _ => along_x?.overlap(along_y?)?,
    };
    close.overlap(TimeSpan::FOR_EVER)
}

/// The times at which a point is between `least` and `greatest`, if it starts at 0 and moves by `shift` in every
/// so many `generations`.
fn times_between(least: i64, greatest: i64, shift: i64, generations: u64) -> Option<TimeSpan> {
    if shift == 0 {
        return if least <= 0 && 0 <= greatest { Some(TimeSpan::FOR_EVER) } else { None };
    }
    let time_to_reach = |place: i64| i128::from(place) * i128::from(generations) / i128::from(shift);
    let at_least = time_to_reach(least);
    let at_greatest = time_to_reach(greatest);
    // The division rounds, so each end gets one more generation.
    Some(TimeSpan { first: at_least.min(at_greatest) - 1, last: at_least.max(at_greatest) + 1 })
}
