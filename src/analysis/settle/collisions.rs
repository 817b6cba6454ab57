//! Whether spaceships will ever disturb anything, however far ahead.
//!
//! Boxes that move with the objects rule out nearly every meeting. Where two boxes do come close,
//! the objects are put where they will be by then, and run through the encounter.

use std::ops::RangeInclusive;

use crate::analysis::objects::object::{Kind, Object, common_period};
use crate::analysis::runner::{Interrupted, Runner};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Pattern, World};

/// The most generations for which one encounter is followed.
const LONGEST_ENCOUNTER: i64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Courses {
    Clear,
    Collide,
    /// An encounter is too long, or too far away, to be run.
    Unknown,
}

/// What lies ahead for `objects`, which make up `world`.
pub fn follow(world: &World, objects: &[Object], runner: &mut Runner) -> Result<Courses, Interrupted> {
    let mut encounters: Vec<_> = ships(objects)
        .flat_map(|ship| objects.iter().filter_map(move |other| encounter(ship, other)))
        .collect();
    encounters.sort_unstable_by_key(|times| *times.start());
    let mut clear_until = 0;
    for times in encounters {
        let (first, last) = (clear_until.max(*times.start()), *times.end());
        if last <= first {
            continue;
        }
        if last - first > LONGEST_ENCOUNTER.into() || last > CellPos::LIMIT.into() {
            return Ok(Courses::Unknown);
        }
        let cells: CellSet = objects.iter().flat_map(|object| object.cells_after(first as i64)).collect();
        if cells.bounds().is_some_and(|bounds| !CellRect::ALLOWED.encloses(bounds)) {
            return Ok(Courses::Unknown);
        }
        let pattern = Pattern {
            cells: cells.into(),
            rule: Some(world.rule()),
            generation: world.generation(),
            ..Pattern::default()
        };
        let mut trial = pattern.to_world(world.memory_limit())?;
        for elapsed in first + 1..=last {
            runner.advance(&mut trial, 1)?;
            if !is_made_of(&trial, objects, elapsed as i64) {
                return Ok(Courses::Collide);
            }
        }
        clear_until = last;
    }
    Ok(Courses::Clear)
}

/// Whether `world` is just `objects`, as they are `elapsed` generations after they were found.
pub fn is_made_of(world: &World, objects: &[Object], elapsed: i64) -> bool {
    let phases = || objects.iter().map(|object| object.cells_after(elapsed));
    phases().map(|cells| cells.len() as u64).sum::<u64>() == world.population()
        && phases().flatten().all(|(cell, state)| world.state(cell) == state)
}

/// Ships that fly together never part, so the survey must have seen all their combinations of phases.
pub fn convoys_are_proven(objects: &[Object], window: u64) -> bool {
    let mut kinds: Vec<_> = ships(objects).collect();
    kinds.sort_unstable_by_key(|ship| (ship.period(), ship.orbit.shift));
    kinds.dedup_by_key(|ship| (ship.period(), ship.orbit.shift));
    kinds.iter().all(|ship| {
        let convoy = kinds.iter().filter(|other| relative_velocity(ship, other) == CellPos::default());
        common_period(convoy.map(|other| other.period())) <= window
    })
}

fn ships(objects: &[Object]) -> impl Iterator<Item = &Object> {
    objects.iter().filter(|object| object.kind() == Kind::Spaceship)
}

/// The velocity of `a` as seen from `b`, times both their periods.
fn relative_velocity(a: &Object, b: &Object) -> CellPos {
    a.orbit.shift.times(b.period() as i64) - b.orbit.shift.times(a.period() as i64)
}

/// The generations from now in which boxes that move with two objects, at different velocities, are close.
fn encounter(a: &Object, b: &Object) -> Option<RangeInclusive<i128>> {
    let velocity = relative_velocity(a, b);
    if velocity == CellPos::default() {
        return None;
    }
    // A ship moves in jerks, up to a period's shift behind a box that moves evenly.
    let hull = |object: &Object| -> CellRect {
        let envelope = object.orbit.envelope.moved(object.offset);
        envelope.union(envelope.moved(object.orbit.shift.times(-1)))
    };
    let (mover, target) = (hull(a), hull(b).grown(3));
    let (enter, leave) = (target.min - mover.max, target.max - mover.min);
    let periods = i128::from(a.period() * b.period());
    let overlap = |enter: i64, leave: i64, speed: i64| {
        if speed == 0 {
            return (enter..=leave).contains(&0).then_some((0, i128::MAX));
        }
        let [one, other] = [enter, leave].map(|distance| i128::from(distance) * periods / i128::from(speed));
        // The division rounds, so allow a generation more at each end.
        Some((one.min(other) - 1, one.max(other) + 1))
    };
    let (across, down) = (overlap(enter.x, leave.x, velocity.x)?, overlap(enter.y, leave.y, velocity.y)?);
    Some(across.0.max(down.0).max(0)..=across.1.min(down.1)).filter(|times| !times.is_empty())
}
