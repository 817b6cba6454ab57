//! Settling on the open plane: only periodic objects remain, and no spaceship will ever meet anything.
//!
//! A repeating population only suggests that. The proof is a survey of the objects and a check of
//! their courses. The objects are then projected back in time, to find the generation from which the
//! world has been just those.

use super::object::common_period;
use super::separate::{LONGEST_WINDOW, OnActivity};
use super::settle::{Interrupted, Runner, Stable};
use super::{Kind, Object, Separator};
use crate::geom::{CellPos, CellRect};
use crate::life::World;

/// Generations between two samples of the population.
const SAMPLE: u64 = 12;
/// The longest repeat looked for, in samples.
const LONGEST_REPEAT: usize = 1024;
/// How far past the cap to run, since proof comes some time after the fact.
const GRACE: u64 = 1200;
/// Many unrelated periods hide the population's repeat, so at this age, and each time the age
/// doubles, a world that is not growing is examined anyway.
const FIRST_SPOT_CHECK: u64 = 16384;

pub fn settle(
    world: &mut World,
    cap: u64,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Option<Stable>, Interrupted> {
    let start = world.clone();
    let mut at_cap = None;
    let mut suspicion = Suspicion::default();
    let mut age = 0;
    while age < cap.saturating_add(GRACE) {
        if at_cap.is_none() && cap - age < SAMPLE {
            let mut copy = world.clone();
            runner.advance(&mut copy, cap - age)?;
            at_cap = Some(copy);
        }
        match runner.advance(world, SAMPLE) {
            Err(Interrupted::World(_)) if at_cap.is_some() => break,
            result => result?,
        }
        age += SAMPLE;
        let Some(window) = suspicion.window_to_try(age, age >= cap, world.population()) else { continue };
        let survey = separator.survey(world, window, OnActivity::GiveUp)?;
        let (ships, rest): (Vec<&Object>, _) =
            survey.objects.iter().partition(|object| object.kind() == Kind::Spaceship);
        if survey.active > 0 || survey.is_tentative || !convoys_are_proven(&ships, window) {
            suspicion.look_further();
        } else if ships.iter().all(|ship| survey.objects.iter().all(|other| !may_meet(ship, other))) {
            let first = first_generation(start.clone(), &survey.objects, world.generation(), runner)?;
            if first.generation() - start.generation() > cap {
                break;
            }
            *world = first;
            let period = common_period(rest.into_iter().map(Object::period));
            return Ok(Some(Stable { generation: world.generation(), period }));
        }
    }
    *world = at_cap.unwrap_or(start);
    Ok(None)
}

/// Decides when a survey is worth its cost.
#[derive(Default)]
struct Suspicion {
    populations: Vec<u64>,
    /// Surveys since the population began to repeat, and how many of them found activity.
    attempts: u32,
    failures: u32,
    not_before: u64,
    spot_checks: u32,
    /// The highest population before the last spot check, and since.
    peaks: [u64; 2],
}

impl Suspicion {
    fn window_to_try(&mut self, age: u64, is_past_cap: bool, population: u64) -> Option<u64> {
        if self.populations.len() == 4 * LONGEST_REPEAT {
            self.populations.drain(..2 * LONGEST_REPEAT);
        }
        self.populations.push(population);
        self.peaks[1] = self.peaks[1].max(population);
        if age >= (FIRST_SPOT_CHECK / 2) << self.spot_checks {
            self.spot_checks += 1;
            let is_growing = population > self.peaks[0];
            self.peaks[0] = self.peaks[1];
            if !is_growing {
                return Some(LONGEST_WINDOW / 4);
            }
        }
        let repeats = |period: &usize| {
            let recent = self.populations.iter().rev();
            recent.clone().zip(recent.skip(*period)).take(*period + 2).take_while(|(a, b)| a == b).count()
                == period + 2
        };
        let Some(period) = (1..=LONGEST_REPEAT.min(self.populations.len() / 2)).find(repeats) else {
            (self.attempts, self.failures, self.not_before) = (0, 0, 0);
            return None;
        };
        if age < self.not_before && !(is_past_cap && age.is_multiple_of(GRACE / 2)) {
            return None;
        }
        self.not_before = age.saturating_add((2 * SAMPLE) << self.attempts.min(40));
        self.attempts += 1;
        Some(((2 * SAMPLE * period as u64) << self.failures.min(8)).min(LONGEST_WINDOW))
    }

    fn look_further(&mut self) {
        self.failures += 1;
    }
}

/// The velocity of `a` as seen from `b`, times both their periods.
fn relative_velocity(a: &Object, b: &Object) -> CellPos {
    a.orbit.shift.times(b.period() as i64) - b.orbit.shift.times(a.period() as i64)
}

/// Ships that fly together never part, so the survey must have seen all their combinations of phases.
fn convoys_are_proven(ships: &[&Object], window: u64) -> bool {
    let mut kinds = ships.to_vec();
    kinds.sort_unstable_by_key(|ship| (ship.period(), ship.orbit.shift));
    kinds.dedup_by_key(|ship| (ship.period(), ship.orbit.shift));
    kinds.iter().all(|ship| {
        let convoy = kinds.iter().filter(|other| relative_velocity(ship, other) == CellPos::default());
        common_period(convoy.map(|other| other.period())) <= window
    })
}

/// Whether boxes that move with two objects, at different velocities, ever come close.
fn may_meet(a: &Object, b: &Object) -> bool {
    let velocity = relative_velocity(a, b);
    if velocity == CellPos::default() {
        return false;
    }
    // A ship moves in jerks, up to a period's shift behind a box that moves evenly.
    let hull = |object: &Object| -> CellRect {
        let envelope = object.orbit.envelope.moved(object.offset);
        envelope.union(envelope.moved(object.orbit.shift.times(-1)))
    };
    let (mover, target) = (hull(a), hull(b).grown(3));
    let (enter, leave) = (target.min - mover.max, target.max - mover.min);
    let overlap = |enter: i64, leave: i64, speed: i64| {
        let [first, second] = [enter, leave].map(|distance| distance as f64 / speed as f64);
        match speed {
            0 if (enter..=leave).contains(&0) => (0.0, f64::INFINITY),
            0 => (0.0, -1.0),
            _ => (first.min(second), first.max(second)),
        }
    };
    let (across, down) = (overlap(enter.x, leave.x, velocity.x), overlap(enter.y, leave.y, velocity.y));
    across.0.max(down.0).max(0.0) <= across.1.min(down.1)
}

/// Replays `world` to the first generation from which it is only `objects`, as found at `found_at`.
fn first_generation(
    mut world: World,
    objects: &[Object],
    found_at: u64,
    runner: &mut Runner,
) -> Result<World, Interrupted> {
    let is_final = |world: &World| {
        let elapsed = world.generation() as i64 - found_at as i64;
        let phases = || objects.iter().map(|object| object.cells_after(elapsed));
        phases().map(|cells| cells.len() as u64).sum::<u64>() == world.population()
            && phases().flatten().all(|(cell, state)| world.state(cell) == state)
    };
    // Stride to shortly before the first match, then look at every generation up to the proof.
    let mut probe = world.clone();
    while !is_final(&probe) && probe.generation() < found_at {
        world = probe.clone();
        runner.advance(&mut probe, (found_at - world.generation()).min(8 * SAMPLE))?;
    }
    let mut first = world.generation();
    probe = world.clone();
    while probe.generation() < found_at {
        if !is_final(&probe) {
            first = probe.generation() + 1;
        }
        runner.advance(&mut probe, 1)?;
    }
    let remaining = first - world.generation();
    runner.advance(&mut world, remaining)?;
    Ok(world)
}
