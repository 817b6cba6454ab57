//! Finds the first generation of a world that later recurs exactly.
//!
//! The generations form a lead-in and then a cycle. Remembering them all would take too much memory, and hashes would
//! not be proof, so there are three steps, each with only a few copies of the world:
//!
//! ```text
//! start --> o --> o --> first --> o --> o
//!                         ^             |
//!                         '----- o <----'
//! ```
//!
//! 1. Run until the world is the same as a copy that was left behind. It is then somewhere in the cycle.
//! 2. Go round once, a generation at a time, to measure the period.
//! 3. Start again with two copies, one of them a period ahead. They first agree where the cycle begins.
//!
//! Comparing two boards is cheap, since they nearly always differ in the first word.

use super::stable::{SettledWorld, Stable};
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::Size;
use crate::life::World;

/// The generations between two comparisons. This is a multiple of nearly every period that soups end in.
pub const COMPARISON_INTERVAL: u64 = 60;
/// The steps with which the start of the cycle is approached, before the last few generations are taken singly.
const APPROACH_STEPS: [u64; 2] = [COMPARISON_INTERVAL, 8];

/// A copy of the world that is left behind for twice as long each time, so that it catches a cycle of any length in
/// the end. This is Brent's algorithm.
pub struct CycleDetector {
    copy: World,
    first_generation: u64,
}

impl CycleDetector {
    pub fn new(start: &World) -> Self {
        Self { copy: start.clone(), first_generation: start.generation() }
    }

    /// If `world` repeats the copy, returns the generations between them, which are a multiple of the period.
    pub fn check(&mut self, world: &World) -> Option<u64> {
        let lag = world.generation() - self.copy.generation();
        if world.repeats(&self.copy) {
            return Some(lag);
        }
        let age_of_copy = self.copy.generation() - self.first_generation;
        if lag >= age_of_copy {
            self.copy = world.clone();
        }
        None
    }
}

/// The bytes that [`settle`] takes beside the world: five copies, of which four are being advanced and so hold a
/// second bit for each cell.
pub fn memory_needed(world: &World, size: Size) -> u64 {
    5 * world.memory() + 4 * (size.area() / 8)
}

/// Finds any recurrence whose first generation and whose period are both within `cap`.
pub fn settle(world: &mut World, cap: u64, runner: &mut Runner) -> Result<Option<Stable>, AnalysisError> {
    let start = world.clone();
    let before_cycle = run_into_cycle(world, cap, runner)?;
    // Short periods are always looked for, so that even a cap of 0 finds an oscillator stable.
    let longest_period = cap.max(COMPARISON_INTERVAL);
    let Some(period) = measure_period(world, longest_period, runner)? else { return Ok(None) };
    let settled = first_in_cycle(before_cycle.unwrap_or(start), period, runner)?;
    *world = settled.world;
    Ok(Some(settled.stable))
}

/// Advances `world` until it is in its cycle, or else by `cap` generations.
///
/// May return a late generation from before the cycle, which saves running the whole lead-in again.
fn run_into_cycle(world: &mut World, cap: u64, runner: &mut Runner) -> Result<Option<World>, AnalysisError> {
    let mut cycle_detector = CycleDetector::new(world);
    // Most worlds have a period that divides the interval, and the previous copy shows that at once.
    let mut previous = world.clone();
    let mut before_previous = None;
    let mut remaining = cap;
    while remaining >= COMPARISON_INTERVAL {
        runner.advance(world, COMPARISON_INTERVAL)?;
        remaining -= COMPARISON_INTERVAL;
        if world.repeats(&previous) {
            return Ok(before_previous);
        }
        if cycle_detector.check(world).is_some() {
            return Ok(None);
        }
        before_previous = Some(previous);
        previous = world.clone();
    }
    runner.advance(world, remaining)?;
    Ok(None)
}

/// If `world` comes round again within `longest_period` generations, finds where its cycle began. `start` is an
/// earlier generation of it.
pub fn find_cycle(
    start: &World,
    world: &World,
    longest_period: u64,
    runner: &mut Runner,
) -> Result<Option<SettledWorld>, AnalysisError> {
    let Some(period) = measure_period(world, longest_period, runner)? else { return Ok(None) };
    Ok(Some(first_in_cycle(start.clone(), period, runner)?))
}

fn measure_period(
    world: &World,
    longest_period: u64,
    runner: &mut Runner,
) -> Result<Option<u64>, AnalysisError> {
    let mut later = world.clone();
    for period in 1..=longest_period {
        runner.advance(&mut later, 1)?;
        if later.repeats(world) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// Advances `world` to the first generation that is the same `period` generations later. There must be one.
fn first_in_cycle(mut world: World, period: u64, runner: &mut Runner) -> Result<SettledWorld, AnalysisError> {
    let mut ahead = runner.advanced_copy(&world, period)?;
    // Long steps are quicker. The step that enters the cycle is thrown away, and taken again in shorter ones.
    for step in APPROACH_STEPS {
        while !world.repeats(&ahead) {
            let next = runner.advanced_copy(&world, step)?;
            let next_ahead = runner.advanced_copy(&ahead, step)?;
            if next.repeats(&next_ahead) {
                break;
            }
            world = next;
            ahead = next_ahead;
        }
    }
    while !world.repeats(&ahead) {
        runner.advance(&mut world, 1)?;
        runner.advance(&mut ahead, 1)?;
    }
    Ok(SettledWorld::new(world, period, false))
}
