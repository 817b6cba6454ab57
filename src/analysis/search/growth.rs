//! Says what keeps a soup from settling, by Catagolue's codes for things that grow.
//!
//! | Code | Meaning |
//! |---|---|
//! | `yl144_1_16_afb5…` | An *emitter*: a gun or a puffer. The code is made from how the population of that object alone grows. |
//! | `zz_REPLICATOR` and the like | Anything else that grows, by the power of time that its population follows |

use std::time::Duration;

use super::general_path::JUMP_MEMORY_MIB;
use crate::analysis::census::Census;
use crate::analysis::objects::{ObjectSeparator, boxes_round_groups};
use crate::analysis::population::cell_count;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::CellRect;
use crate::life::{CellSet, Engine, Pattern, World};

/// The soup is looked at when it is this old. Nearly always, its emitters are then well clear of its ash.
const AGE: u64 = 1 << 15;
const WORK_LIMIT: Duration = Duration::from_millis(500);
/// A census with this window leaves the emitters as its active cells.
const CENSUS_WINDOW: u64 = 16;
const MOST_ACTIVE_CELLS: u64 = 4000;
/// Active cells that are this close belong to one emitter.
const EMITTER_GAP: i64 = 24;
/// An emitter may need some of its wake. It is tried alone, and then with the objects as far as these from it.
const WAKE_REACHES: [i64; 3] = [0, 32, 128];
/// Apart from the soup, it must do as it does in the soup for this many generations.
const TRIAL_GENERATIONS: u64 = 512;
/// A `yl` code has periods below this, and is made from three times as many generations.
const LONGEST_PERIOD: usize = 4800;
/// For a `zz` code, the mean population is taken from this age to twice that, and so on for some more doublings.
/// apgsearch follows a soup eight times as far, which takes seconds, so its code may be another.
const FIRST_SAMPLE_AGE: u64 = 1 << 13;
const DOUBLINGS: usize = 4;
const SAMPLE_INTERVAL: u64 = 1024;

/// Something in a soup that grows for ever.
#[derive(Debug, PartialEq)]
pub struct Growth {
    pub code: String,
    /// For a `yl` code, the gun or the puffer as it is at `generation`. For a `zz` code, the soup at generation 0.
    pub cells: CellSet,
    pub generation: u64,
}

/// Finds nothing if the soup only takes long to settle, or if it is too much work to follow.
pub fn growth_in(
    soup: &World,
    separator: &mut ObjectSeparator,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Vec<Growth>, AnalysisError> {
    let mut runner = Runner::new(keep_going);
    runner.set_work_limit(Some(WORK_LIMIT));
    match find_growth(soup, separator, &mut runner) {
        Err(AnalysisError::Cancelled) => Err(AnalysisError::Cancelled),
        outcome => Ok(outcome.unwrap_or_default()),
    }
}

fn find_growth(
    soup: &World,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Vec<Growth>, AnalysisError> {
    let mut start = soup.independent_copy(JUMP_MEMORY_MIB);
    start.set_engine(Engine::HashLife);
    let world = runner.advanced_copy(&start, AGE)?;
    let twice_as_old = runner.advanced_copy(&world, AGE)?;
    let three_times_as_old = runner.advanced_copy(&twice_as_old, AGE)?;
    let [first, second, third] =
        [&world, &twice_as_old, &three_times_as_old].map(|world| cell_count(world) as f64);
    let (earlier_gain, later_gain) = (second - first, third - second);
    // Ash that has settled changes only by the phases of its oscillators.
    if earlier_gain.abs().max(later_gain.abs()) < first / 8.0 {
        return Ok(Vec::new());
    }
    if earlier_gain > 0.0 && (later_gain - earlier_gain).abs() < earlier_gain / 4.0 {
        let emitters = linear_emitters(&world, separator, runner)?;
        if !emitters.is_empty() {
            return Ok(emitters);
        }
    }
    let code = power_code(&start, runner)?;
    Ok(Vec::from_iter(code.map(|code| Growth { code: code.into(), cells: soup.cells(), generation: 0 })))
}

fn linear_emitters(
    world: &World,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Result<Vec<Growth>, AnalysisError> {
    let mut emitters = Vec::new();
    let census = match Census::take_within_window(world, CENSUS_WINDOW, separator) {
        Ok(census) if census.active <= MOST_ACTIVE_CELLS => census,
        _ => return Ok(emitters),
    };
    let active_cells = census.active_cells(world);
    let later = runner.advanced_copy(world, TRIAL_GENERATIONS)?;
    for area in boxes_round_groups(active_cells.iter().map(|(cell, _)| CellRect::at(cell)), EMITTER_GAP) {
        for reach in WAKE_REACHES {
            let is_near = |&(cell, _): &_| area.grown(reach).contains(cell);
            let near_objects = census
                .objects()
                .map(|object| object.cells_after(0))
                .filter(|cells| cells.clone().any(|cell| is_near(&cell)));
            let cells: CellSet = active_cells.iter().filter(is_near).chain(near_objects.flatten()).collect();
            let mut alone = Pattern { cells: cells.clone().into(), ..Pattern::blank_like(world) }
                .to_world(JUMP_MEMORY_MIB)?;
            alone.keep_to_tiles()?;
            runner.advance(&mut alone, TRIAL_GENERATIONS)?;
            if !alone.is_empty() && alone.cells().iter().all(|(cell, state)| later.state(cell) == state) {
                emitters.extend(linear_code(alone, runner)?.map(|code| Growth {
                    code,
                    cells,
                    generation: AGE,
                }));
                break;
            }
        }
    }
    Ok(emitters)
}

/// The `yl` code of a pattern that is past its start-up. None if its population does not grow by a period.
pub(super) fn linear_code(mut world: World, runner: &mut Runner) -> Result<Option<String>, AnalysisError> {
    let mut populations = Vec::new();
    for _ in 0..3 * LONGEST_PERIOD {
        populations.push(cell_count(&world) as i64);
        runner.advance(&mut world, 1)?;
    }
    Ok(linear_code_of(&populations))
}

fn linear_code_of(populations: &[i64]) -> Option<String> {
    let gain = |generation: usize, span: usize| populations[generation + span] - populations[generation];
    let gain_repeats = |span: usize, lag: usize| {
        (0..LONGEST_PERIOD).all(|generation| gain(generation, span) == gain(generation + lag, span))
    };
    let period = (1..LONGEST_PERIOD).find(|&period| gain_repeats(period, period))?;
    let lag = (1..LONGEST_PERIOD).find(|&lag| gain_repeats(period, lag))?;
    // apgsearch adds these up in 32 bits, so its codes depend on how those overflow.
    let sum_of_powers = |power: u32| {
        let powers = (0..period).map(|generation| (gain(generation, lag) as i32).wrapping_pow(power));
        powers.fold(0, i32::wrapping_add)
    };
    if sum_of_powers(1) == 0 {
        return None;
    }
    let hash = md5::compute(format!("{}#{}", sum_of_powers(2), sum_of_powers(3)));
    Some(format!("yl{period}_{lag}_{}_{hash:x}", sum_of_powers(1)))
}

/// The `zz` code, from the power of time that the population follows. None if it does not grow.
fn power_code(soup: &World, runner: &mut Runner) -> Result<Option<&'static str>, AnalysisError> {
    let mut world = runner.advanced_copy(soup, FIRST_SAMPLE_AGE)?;
    let mut points = Vec::new();
    for _ in 0..DOUBLINGS {
        let age = world.generation();
        let samples = age / SAMPLE_INTERVAL;
        let mut total = 1.0;
        for _ in 0..samples {
            runner.advance(&mut world, SAMPLE_INTERVAL)?;
            total += cell_count(&world) as f64;
        }
        points.push(((age as f64).ln(), (total / samples as f64).ln()));
    }
    // These are Catagolue's thresholds minus one, since that fits the running total and not the population.
    Ok(match slope(&points) {
        ..0.15 => None,
        ..0.65 => Some("zz_REPLICATOR"),
        ..1.1 => Some("zz_LINEAR"),
        ..1.9 => Some("zz_EXPLOSIVE"),
        _ => Some("zz_QUADRATIC"),
    })
}

/// The slope of the line that fits some points best, by least squares.
fn slope(points: &[(f64, f64)]) -> f64 {
    let mean_x = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let covariance: f64 = points.iter().map(|(x, y)| (x - mean_x) * y).sum();
    let variance: f64 = points.iter().map(|(x, _)| (x - mean_x).powi(2)).sum();
    covariance / variance
}
