//! Settling on the open plane: only periodic objects remain, and no spaceship will ever meet anything.
//!
//! A repeating population only suggests that. One proof is that the whole world recurs. The other is a
//! survey of the objects and a check of their [collisions]. The objects are then projected back in time,
//! to find the generation from which the world has been just those.

use super::collisions::{self, Courses};
use super::recurrence;
use crate::analysis::objects::object::{Kind, Object, common_period};
use crate::analysis::objects::separator::{LONGEST_WINDOW, OnActivity, Separator};
use crate::analysis::runner::{Interrupted, Runner, Stable};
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
    let mut schedule = SurveySchedule::default();
    // Whether the last survey ended at a limit, and not at something that happens.
    let mut is_unproven = false;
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
        let Some(lag) = schedule.lag_to_try(age, age >= cap, world.population()) else { continue };
        match examine(&start, world, lag, separator, runner)? {
            Finding::Final { first, .. } if first.generation() - start.generation() > cap => {
                is_unproven = false;
                break;
            }
            Finding::Final { first, period } => {
                *world = *first;
                return Ok(Some(Stable { generation: world.generation(), period }));
            }
            Finding::Activity { at_limit } => {
                is_unproven = at_limit;
                schedule.look_further();
            }
            Finding::Ships(courses) => is_unproven = courses == Courses::Unknown,
        }
    }
    *world = at_cap.unwrap_or(start);
    if is_unproven && schedule.population_repeats() { Err(Interrupted::Unproven) } else { Ok(None) }
}

enum Finding {
    /// The world at its first stable generation.
    Final { first: Box<World>, period: u64 },
    /// Some cells were not shown to be objects. `at_limit` if they could be followed no further.
    Activity { at_limit: bool },
    /// There are only objects, but the ships' courses are not known to be clear.
    Ships(Courses),
}

/// Looks for proof that `world`, which grew from `start`, only repeats itself within `lag` generations.
fn examine(
    start: &World,
    world: &World,
    lag: u64,
    separator: &mut Separator,
    runner: &mut Runner,
) -> Result<Finding, Interrupted> {
    if let Some((first, period)) = recurrence::first_if_recurring(start, world, lag, runner)? {
        return Ok(Finding::Final { first: Box::new(first), period });
    }
    let window = lag.min(LONGEST_WINDOW);
    let survey = separator.survey::<Interrupted>(world, window, OnActivity::GiveUp)?;
    let objects = &survey.objects;
    if survey.active > 0 || survey.is_tentative || !collisions::convoys_are_proven(objects, survey.window) {
        return Ok(Finding::Activity { at_limit: survey.window < window || window == LONGEST_WINDOW });
    }
    match collisions::follow(world, objects, runner)? {
        Courses::Clear => {
            let first = first_generation(start.clone(), objects, world.generation(), runner)?;
            let staying = objects.iter().filter(|object| object.kind() != Kind::Spaceship);
            Ok(Finding::Final { first: Box::new(first), period: common_period(staying.map(Object::period)) })
        }
        courses => Ok(Finding::Ships(courses)),
    }
}

/// Decides when a survey is worth its cost.
#[derive(Default)]
struct SurveySchedule {
    populations: Vec<u64>,
    /// Surveys since the population began to repeat, and how many of them found activity.
    attempts: u32,
    failures: u32,
    not_before: u64,
    spot_checks: u32,
    /// The highest population before the last spot check, and since.
    peaks: [u64; 2],
}

impl SurveySchedule {
    /// How far to look ahead, if this is a time to look.
    fn lag_to_try(&mut self, age: u64, is_past_cap: bool, population: u64) -> Option<u64> {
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
        let repeat = 2 * SAMPLE * period as u64;
        // It stays a multiple of the repeat, so that a world that recurs is seen to.
        Some(repeat * (1 << self.failures.min(8)).min(LONGEST_WINDOW.div_ceil(repeat)))
    }

    fn population_repeats(&self) -> bool {
        self.attempts > 0
    }

    fn look_further(&mut self) {
        self.failures += 1;
    }
}

/// Replays `world` to the first generation from which it is only `objects`, as found at `found_at`.
fn first_generation(
    mut world: World,
    objects: &[Object],
    found_at: u64,
    runner: &mut Runner,
) -> Result<World, Interrupted> {
    let is_final =
        |world: &World| collisions::is_made_of(world, objects, world.generation() as i64 - found_at as i64);
    // StepRequest to shortly before the first match, then look at every generation up to the proof.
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
