//! Settles a world that has no end in some direction, so that spaceships can escape from it.
//!
//! ```text
//! until some way past the cap:
//!     advance a little, and sample the population
//!     if the schedule says that an attempt is due:
//!         if the whole world comes round again:           it is stable
//!         separate it into objects
//!         if no cell is active, and no ship will collide:  it is stable
//! ```
//!
//! Proof comes some time after the fact. To find the first stable generation, the objects are projected back in time,
//! and the world is run again from the start and compared with them. The same delay is why the run goes past the cap.
//!
//! There are three answers: stable, not stable within the cap, and undecided. The last is given when the population
//! still repeats at the end, and the last attempt failed only because it could not see far enough.

use super::collisions::{self, Forecast};
use super::recurrence::{self, COMPARISON_INTERVAL, CycleDetector};
use super::schedule::{ProofSchedule, SAMPLE_INTERVAL};
use super::stable::{SettledWorld, Stable};
use crate::analysis::objects::isolation::{self, IsolationOutcome};
use crate::analysis::objects::{LONGEST_WINDOW, Object, ObjectSeparator, OnActivity, common_period};
use crate::analysis::population::{cell_count, has_exploded};
use crate::analysis::runner::{AnalysisError, Runner, UndecidedReason};
use crate::life::{BlockRule, Topology, World};

/// How far past the cap to run in search of proof.
const GENERATIONS_PAST_CAP: u64 = 1200;
/// The step with which the world is run again, until it is near its first stable generation.
const REPLAY_STEP: u64 = 96;

/// How the world is separated into objects.
#[derive(Clone, Copy)]
enum SeparationMethod {
    Labels(BlockRule),
    /// This cannot split a cluster, and so misses more. To make up for that, the world is also watched for a cycle of
    /// any length, as a board is.
    Isolation,
}

impl SeparationMethod {
    fn for_world(world: &World) -> Self {
        match world.rule().block_rule() {
            Some(rule) if world.topology() == Topology::Open && !rule.fills_empty_space() => {
                Self::Labels(rule)
            }
            _ => Self::Isolation,
        }
    }
}

/// What came of one attempt at proof.
enum Attempt {
    Proved(Box<SettledWorld>),
    /// Some cells were not shown to be objects. If a limit was reached, they may be objects all the same.
    Activity {
        reached_limit: bool,
    },
    /// There are only objects, but a spaceship will hit one.
    CollisionAhead,
    /// There are only objects, but an encounter of two of them cannot be followed.
    EncounterOutOfReach,
}

/// What the run as a whole found.
enum RunOutcome {
    Settled(Box<SettledWorld>),
    NotWithinCap,
    NoProof { is_undecided: bool },
}

/// Advances a world without markings to its first stable generation, or by `cap` generations.
pub fn settle(
    world: &mut World,
    cap: u64,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Option<Stable>, AnalysisError> {
    let method = SeparationMethod::for_world(world);
    let engine = world.engine();
    if let Err(error) = world.keep_to_tiles() {
        if let SeparationMethod::Labels(_) = method {
            return Err(error.into());
        }
        // The cells are too many to list, but the world can still be compared with itself as a whole.
        let stable = recurrence::settle(world, cap, runner)?.ok_or(UndecidedReason::TooManyCells)?;
        return Ok(Some(stable));
    }
    let mut search = StabilitySearch { start: world.clone(), cap, method, separator, runner };
    let outcome = search.settle(world);
    world.set_engine(engine);
    outcome
}

struct StabilitySearch<'a, 'r> {
    start: World,
    cap: u64,
    method: SeparationMethod,
    separator: &'a mut ObjectSeparator,
    runner: &'a mut Runner<'r>,
}

impl StabilitySearch<'_, '_> {
    fn settle(&mut self, world: &mut World) -> Result<Option<Stable>, AnalysisError> {
        let mut world_at_cap = None;
        let mut outcome = self.run(world, &mut world_at_cap)?;
        if let RunOutcome::NoProof { .. } = outcome
            && let Some(world_at_cap) = &world_at_cap
            && let Some(settled) = self.find_long_cycle(world_at_cap)?
        {
            outcome = RunOutcome::Settled(Box::new(settled));
        }

        if let RunOutcome::Settled(settled) = outcome {
            *world = settled.world;
            return Ok(Some(settled.stable));
        }
        // The world is to be left at the cap. The run has usually passed that, but isolation looks ahead, and so may
        // show from before the cap that the first stable generation is after it.
        match world_at_cap {
            Some(world_at_cap) => *world = world_at_cap,
            None => self.runner.advance(world, self.cap - self.age_of(world))?,
        }
        match outcome {
            RunOutcome::NoProof { is_undecided: true } => Err(UndecidedReason::ObjectOutOfReach.into()),
            _ => Ok(None),
        }
    }

    fn age_of(&self, world: &World) -> u64 {
        world.generation() - self.start.generation()
    }

    /// Runs the world and makes attempts at proof. A copy is left in `world_at_cap` when the cap is passed.
    fn run(
        &mut self,
        world: &mut World,
        world_at_cap: &mut Option<World>,
    ) -> Result<RunOutcome, AnalysisError> {
        let mut schedule = ProofSchedule::new(self.cap);
        let mut cycle_detector = match self.method {
            SeparationMethod::Labels(_) => None,
            SeparationMethod::Isolation => Some(CycleDetector::new(world)),
        };
        let mut peak_within_cap = cell_count(world);
        let mut last_attempt_reached_limit = false;
        let mut age = 0;

        while age < self.cap.saturating_add(GENERATIONS_PAST_CAP) {
            if world_at_cap.is_none() && self.cap - age < SAMPLE_INTERVAL {
                *world_at_cap = Some(self.runner.advanced_copy(world, self.cap - age)?);
            }
            match self.runner.advance(world, SAMPLE_INTERVAL) {
                // Nobody asked for the generations past the cap, so running out of room there is no failure.
                Err(AnalysisError::World(_)) if world_at_cap.is_some() => break,
                result => result?,
            }
            age += SAMPLE_INTERVAL;

            let population = cell_count(world);
            if age <= self.cap {
                peak_within_cap = peak_within_cap.max(population);
            } else if has_exploded(peak_within_cap, population) {
                // A world that was stable by the cap would not have grown like this since.
                return Ok(RunOutcome::NotWithinCap);
            }

            let mut window = schedule.add_sample(age, population);
            if let Some(cycle_detector) = &mut cycle_detector
                && age.is_multiple_of(COMPARISON_INTERVAL)
                && let Some(lag) = cycle_detector.check(world)
            {
                // The world is known to come round again, so an attempt is made at once, and will succeed.
                window = Some(lag);
            }
            let Some(window) = window else { continue };

            match self.attempt_proof(world, window)? {
                Attempt::Proved(settled) if self.age_of(&settled.world) <= self.cap => {
                    return Ok(RunOutcome::Settled(settled));
                }
                Attempt::Proved(_) => return Ok(RunOutcome::NotWithinCap),
                Attempt::Activity { reached_limit } => {
                    last_attempt_reached_limit = reached_limit;
                    schedule.note_activity();
                }
                Attempt::CollisionAhead => last_attempt_reached_limit = false,
                Attempt::EncounterOutOfReach => last_attempt_reached_limit = true,
            }
        }
        Ok(RunOutcome::NoProof {
            is_undecided: last_attempt_reached_limit && schedule.is_population_repeating(),
        })
    }

    /// The cycle detector needs a few periods to see a cycle, so one whose period is near the cap is looked for here.
    fn find_long_cycle(&mut self, world_at_cap: &World) -> Result<Option<SettledWorld>, AnalysisError> {
        if let SeparationMethod::Labels(_) = self.method {
            return Ok(None);
        }
        match recurrence::find_cycle(&self.start, world_at_cap, self.cap, self.runner) {
            // A world that runs out of room is growing, and so is in no cycle.
            Err(AnalysisError::World(_)) => Ok(None),
            result => result,
        }
    }

    fn attempt_proof(&mut self, world: &World, window: u64) -> Result<Attempt, AnalysisError> {
        let comes_round_again = self.runner.advanced_copy(world, window)?.repeats(world);
        if comes_round_again
            && let Some(settled) = recurrence::find_cycle(&self.start, world, window, self.runner)?
        {
            return Ok(Attempt::Proved(Box::new(settled)));
        }
        let window = window.min(LONGEST_WINDOW);
        match self.method {
            SeparationMethod::Labels(rule) => self.attempt_with_labels(world, rule, window),
            SeparationMethod::Isolation => self.attempt_with_isolation(world, window),
        }
    }

    fn attempt_with_labels(
        &mut self,
        world: &World,
        rule: BlockRule,
        window: u64,
    ) -> Result<Attempt, AnalysisError> {
        let separation = self.separator.separate(world, rule, window, OnActivity::GiveUp)?;
        let is_only_objects = separation.active_cells == 0
            && separation.covers_all_phases
            && collisions::covers_all_convoy_phases(&separation.objects, separation.window);
        if !is_only_objects {
            let reached_limit = separation.window < window || window == LONGEST_WINDOW;
            return Ok(Attempt::Activity { reached_limit });
        }
        self.attempt_with_objects(world, &separation.objects)
    }

    fn attempt_with_isolation(&mut self, world: &World, window: u64) -> Result<Attempt, AnalysisError> {
        match isolation::find_objects(world, window, self.separator.memory_limit(), self.runner)? {
            // A cluster that reaches new cells and does not repeat may be two spaceships that have yet to draw apart,
            // or one that has yet to go round a tube. So it counts as a limit, however short the window.
            IsolationOutcome::Activity { has_new_cells } => {
                Ok(Attempt::Activity { reached_limit: has_new_cells })
            }
            IsolationOutcome::Objects { world, objects, window } => {
                if !collisions::covers_all_convoy_phases(&objects, window) {
                    return Ok(Attempt::Activity { reached_limit: true });
                }
                self.attempt_with_objects(&world, &objects)
            }
        }
    }

    /// `world` is nothing but `objects`, so it is stable unless they collide.
    fn attempt_with_objects(&mut self, world: &World, objects: &[Object]) -> Result<Attempt, AnalysisError> {
        match collisions::forecast(world, objects, self.runner)? {
            Forecast::Collision => return Ok(Attempt::CollisionAhead),
            Forecast::OutOfReach => return Ok(Attempt::EncounterOutOfReach),
            Forecast::NoCollision => {}
        }
        let first_stable = self.first_generation_of(objects, world.generation())?;
        let staying_objects = objects.iter().filter(|object| !object.is_spaceship());
        let period = common_period(staying_objects.map(Object::period));
        let has_spaceships = objects.iter().any(Object::is_spaceship);
        Ok(Attempt::Proved(Box::new(SettledWorld::new(first_stable, period, has_spaceships))))
    }

    /// Runs the world again, to the first generation from which it is only `objects`. They were found at `found_at`.
    fn first_generation_of(&mut self, objects: &[Object], found_at: u64) -> Result<World, AnalysisError> {
        let is_only_objects = |world: &World| {
            let elapsed = world.generation() as i64 - found_at as i64;
            collisions::is_made_of(world, objects, elapsed)
        };

        let mut before_first_match = self.start.clone();
        let mut probe = self.start.clone();
        while !is_only_objects(&probe) && probe.generation() < found_at {
            before_first_match = probe.clone();
            let step = REPLAY_STEP.min(found_at - probe.generation());
            self.runner.advance(&mut probe, step)?;
        }

        // A match may not last, as when two ships disturb each other in passing and come out as they would have
        // anyway. So every generation up to the proof is checked.
        let mut first_stable = before_first_match.generation();
        let mut probe = before_first_match.clone();
        while probe.generation() < found_at {
            if !is_only_objects(&probe) {
                first_stable = probe.generation() + 1;
            }
            self.runner.advance(&mut probe, 1)?;
        }

        let mut world = before_first_match;
        let remaining = first_stable - world.generation();
        self.runner.advance(&mut world, remaining)?;
        Ok(world)
    }
}
