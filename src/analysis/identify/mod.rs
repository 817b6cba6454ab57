//! Says what a pattern is: a still life, an oscillator, a spaceship, a gun, a puffer, or something that settles or dies.
//!
//! The pattern is run one generation at a time. Each generation gets two cheap tests. The dearer ones wait for a
//! *checkpoint*, at generations 256, 512, 1024 and so on, where the population so far says which is worth trying:
//!
//! ```text
//! for each generation:
//!     if nothing is left:                    it dies
//!     if it is back as it began:             it is a still life, an oscillator or a spaceship   (cycle.rs)
//!     at a checkpoint:
//!         if growing, with a repeating engine:   it is a gun or a puffer                        (emitter.rs)
//!         if growing, in one piece:              it is a wickstretcher                          (wickstretcher.rs)
//!         if growing ever faster:                it grows quadratically                         (growth.rs)
//!         if not growing, and stable by now:     it settles
//! ```
//!
//! Oscillators that lie side by side may take millions of generations to come back all together. So at one checkpoint
//! a census gives the periods of the parts, and their common period is tried directly.
//!
//! A growing pattern costs more with each generation. So while it grows, all the stepping that is done on its behalf
//! counts towards one limit on work, which may end the search at any generation.

mod cell_periods;
mod cycle;
mod emitter;
#[cfg(test)]
mod figure_tests;
mod growth;
mod identity;
mod near_origin;
mod rule_range;
mod symmetry;
#[cfg(test)]
mod tests;
mod wickstretcher;
mod words;

use std::time::Duration;

pub use cell_periods::CellPeriods;
use cycle::{Cycle, ReturnDetector};
use emitter::Emitter;
pub use growth::GrowthRate;
use growth::{GrowthSamples, period_of_growth};
use wickstretcher::Wickstretcher;

pub use identity::{Classification, Identity};

use super::census::Census;
use super::objects::{LONGEST_WINDOW, Object, ObjectSeparator, common_period};
use super::population::has_exploded;
use super::runner::{AnalysisError, Runner, UndecidedReason};
use super::settle::{DEFAULT_CAP, settle_with_runner};
use crate::geom::CellPos;
use crate::life::{Lattice, Topology, World, WorldError};

const FIRST_CHECKPOINT: u64 = 256;
/// The estimated stepping after which a growing pattern is given up. The engines' estimates are for long runs on a
/// fast processor. One generation at a time on a slow one takes up to six times as long: some twenty seconds.
const WORK_LIMIT: Duration = Duration::from_secs(3);
/// The longest common period of separate oscillators that is run through.
const LONGEST_COMMON_PERIOD: u64 = 10_000_000;
/// If growth is unexplained at this checkpoint, it is followed far ahead.
const GROWTH_CHECKPOINT: u64 = 1024;
/// Growth is not judged from a shorter run, since every methuselah grows at first.
const SHORTEST_JUDGED_GROWTH: u64 = 256;
const MOST_CELLS_FOR_SYMMETRY: u128 = 4_000_000;

/// Looks through at most `cap` generations. `keep_going` is told how many it has got through, and returns false to cancel.
pub fn identify(
    world: &World,
    cap: u64,
    separator: &mut ObjectSeparator,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Identity, AnalysisError> {
    identify_within(world, cap, WORK_LIMIT, separator, &mut Runner::new(keep_going))
}

pub(super) fn identify_within(
    world: &World,
    cap: u64,
    work_limit: Duration,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Identity, AnalysisError> {
    // Of all the markings, only walls change what a pattern does.
    let mut start = if world.has_walls() { world.clone() } else { world.live().to_world()?.into_owned() };
    let offset = near_origin::offset_to_origin(&start);
    if let Some(offset) = offset {
        start = near_origin::moved_world(&start, offset)?;
    }
    let mut classification = if start.keep_to_tiles().is_ok() {
        let cap = cap.min(World::LAST_GENERATION - start.generation());
        Classifier::new(&start, cap, work_limit, separator, runner).classify()?
    } else {
        Classification::Unknown { within: 0 }
    };
    if let Some(offset) = offset {
        near_origin::move_back(&mut classification, offset);
    }
    let population = world.live().population();
    let mut symmetry = None;
    if world.lattice() == Lattice::Square && (1..=MOST_CELLS_FOR_SYMMETRY).contains(&population) {
        symmetry = Some(symmetry::symmetry_of(&world.live().list()).into());
    }
    Ok(Identity { classification, population, bounds: world.live().bounds(), symmetry })
}

struct Classifier<'a, 'r> {
    start: &'a World,
    cap: u64,
    work_limit: Duration,
    separator: &'a mut ObjectSeparator,
    runner: &'a mut Runner<'r>,
    world: World,
    /// The live population of every generation so far, the first included.
    populations: Vec<u64>,
    return_detector: ReturnDetector<'a>,
    /// Whether the population has ever been many times what it began as.
    has_exploded: bool,
    /// None until growth has been followed far ahead.
    growth_ahead: Option<GrowthSamples>,
}

impl<'a, 'r> Classifier<'a, 'r> {
    fn new(
        start: &'a World,
        cap: u64,
        work_limit: Duration,
        separator: &'a mut ObjectSeparator,
        runner: &'a mut Runner<'r>,
    ) -> Self {
        Self {
            start,
            cap,
            work_limit,
            separator,
            runner,
            world: start.clone(),
            populations: vec![start.live().population() as u64],
            return_detector: ReturnDetector::new(start),
            has_exploded: false,
            growth_ahead: None,
        }
    }

    /// The generations that have been looked through.
    fn age(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    fn classify(&mut self) -> Result<Classification, AnalysisError> {
        match self.search() {
            Ok(Some(classification)) => Ok(classification),
            Ok(None)
            | Err(AnalysisError::Undecided(UndecidedReason::TooMuchWork))
            | Err(AnalysisError::World(WorldError::OutOfMemory(_) | WorldError::PastCoordinateLimit)) => {
                Ok(self.classify_by_growth())
            }
            Err(error) => Err(error),
        }
    }

    /// Says what can be said of a pattern that no test has explained.
    fn classify_by_growth(&mut self) -> Classification {
        let samples =
            self.growth_ahead.take().unwrap_or_else(|| GrowthSamples::from_history(&self.populations));
        if self.start.topology() == Topology::Open && samples.last_age() >= SHORTEST_JUDGED_GROWTH {
            if samples.is_quadratic() {
                return Classification::Grows { rate: GrowthRate::Quadratic, within: samples.last_age() };
            }
            if samples.may_be_linear() && period_of_growth(&self.populations).is_some() {
                return Classification::Grows { rate: GrowthRate::Linear, within: self.age() };
            }
        }
        Classification::Unknown { within: self.age() }
    }

    fn search(&mut self) -> Result<Option<Classification>, AnalysisError> {
        if self.start.has_died_out() {
            return Ok(Some(Classification::Dies { generation: self.start.generation() }));
        }
        let mut next_checkpoint = FIRST_CHECKPOINT.min(self.cap);
        while self.age() < self.cap {
            let population = self.step()?;
            if population == 0 && self.world.has_died_out() {
                return Ok(Some(Classification::Dies { generation: self.world.generation() }));
            }
            if let Some(shift) = self.return_detector.check(&self.world, self.runner)? {
                return self.measure_cycle(self.age(), shift).map(Some);
            }
            if self.age() == next_checkpoint {
                if let Some(classification) = self.try_checkpoint_tests()? {
                    return Ok(Some(classification));
                }
                next_checkpoint = next_checkpoint.saturating_mul(2).min(self.cap);
            }
        }
        Ok(None)
    }

    /// Advances one generation, and returns its population.
    fn step(&mut self) -> Result<u64, AnalysisError> {
        self.runner.set_progress(self.age() + 1);
        self.runner.advance(&mut self.world, 1)?;
        let population = self.world.live().population() as u64;
        self.populations.push(population);
        // Under some rules a pattern takes minutes to reach even the first checkpoint.
        if has_exploded(self.populations[0], population) {
            self.has_exploded = true;
            self.runner.set_work_limit(Some(self.work_limit));
        }
        Ok(population)
    }

    fn try_checkpoint_tests(&mut self) -> Result<Option<Classification>, AnalysisError> {
        let is_growing = is_growing(&self.populations);
        let work_limit = if is_growing || self.has_exploded { Some(self.work_limit) } else { None };
        self.runner.set_work_limit(work_limit);

        if is_growing && let Some(classification) = self.try_growth_tests()? {
            return Ok(Some(classification));
        }

        // By this age, any one part whose period a census can find has shown all of its phases.
        let is_time_for_parts = self.age() == LONGEST_WINDOW.min(self.cap);
        if is_time_for_parts
            && !self.has_exploded
            && let Some(classification) = self.try_common_period()?
        {
            return Ok(Some(classification));
        }
        if !is_growing || self.age() == self.cap {
            return self.try_settling();
        }
        Ok(None)
    }

    fn try_growth_tests(&mut self) -> Result<Option<Classification>, AnalysisError> {
        if self.world.topology() != Topology::Open {
            return Ok(None);
        }
        let age = self.age();
        if let Some(period) = period_of_growth(&self.populations) {
            if let Some(emitter) = Emitter::find(&self.world, age, period, self.separator, self.runner)? {
                return Ok(Some(Classification::Emits(emitter)));
            }
            if let Some(stretcher) = Wickstretcher::find(&self.world, period, self.runner)? {
                return Ok(Some(Classification::StretchesWick(stretcher)));
            }
        }

        // The look ahead goes far past the cap, so it is left out for a caller who has asked for a short search.
        if age == GROWTH_CHECKPOINT && self.cap >= DEFAULT_CAP && !self.world.rule().is_long_range() {
            let mut samples = GrowthSamples::from_history(&self.populations);
            samples.extend(&self.world, self.runner)?;
            let is_convincing = samples.is_convincingly_quadratic();
            self.growth_ahead = Some(samples);
            if is_convincing {
                return Ok(Some(self.classify_by_growth()));
            }
        }
        Ok(None)
    }

    fn measure_cycle(&mut self, period: u64, shift: CellPos) -> Result<Classification, AnalysisError> {
        // A pattern that is known to repeat is not growing, whatever its population suggested.
        self.runner.set_work_limit(None);
        match Cycle::measure(self.start, period, shift, self.runner)? {
            Some(cycle) => Ok(Classification::Repeats(Box::new(cycle))),
            None => Ok(Classification::Dies { generation: self.start.generation() }),
        }
    }

    /// Finds the cycle of a pattern that is nothing but separate oscillators, however long their common period.
    fn try_common_period(&mut self) -> Result<Option<Classification>, AnalysisError> {
        let Ok(census) = Census::take_within_window(self.start, LONGEST_WINDOW, self.separator) else {
            return Ok(None);
        };
        if census.active > 0 || census.objects().any(Object::is_spaceship) {
            return Ok(None);
        }
        let period = common_period(census.objects().map(Object::period));
        if period > LONGEST_COMMON_PERIOD {
            return Ok(None);
        }
        // Oscillators do not grow, whatever their population suggested.
        self.runner.set_work_limit(None);
        let later = self.runner.advanced_copy(self.start, period)?;
        if !later.repeats(self.start) {
            return Ok(None);
        }
        self.measure_cycle(period, CellPos::default()).map(Some)
    }

    /// Says what the pattern comes to, if it has settled by now.
    fn try_settling(&mut self) -> Result<Option<Classification>, AnalysisError> {
        let mut world = self.start.clone();
        let stable = match settle_with_runner(&mut world, self.age(), self.separator, self.runner) {
            Ok(Some(stable)) => stable,
            Err(AnalysisError::Cancelled) => return Err(AnalysisError::Cancelled),
            // Where settling fails, the pattern may yet be seen to come back, which takes less.
            Ok(None) | Err(_) => return Ok(None),
        };
        // A pattern that is stable from the start may be an oscillator that has not come round yet.
        if stable.generation == self.start.generation() && stable.period > self.age() {
            return Ok(None);
        }
        let remains = Census::take(&world, Some(stable), self.separator).ok();
        Ok(Some(Classification::Settles { stable, population: world.live().population(), remains }))
    }
}

/// Whether both the lowest and the highest population are higher in the later half of the run than before it.
fn is_growing(populations: &[u64]) -> bool {
    let (earlier_half, later_half) = populations.split_at(populations.len() / 2);
    // A pattern often starts smaller than it will ever be again, so the first quarter is left out of the lowest.
    let second_quarter = &earlier_half[earlier_half.len() / 2..];
    let lowest_has_risen = later_half.iter().min() > second_quarter.iter().min();
    let highest_has_risen = later_half.iter().max() > earlier_half.iter().max();
    lowest_has_risen && highest_has_risen
}
