//! Recognises a gun, a puffer or a rake: a pattern whose *engine* repeats, and emits some objects each time.
//!
//! There are three steps, each of which may fail:
//!
//! 1. **Guess the period.** The population grows by the same amount in every period.
//! 2. **Find the engine.** Take a census now, and another some periods later. The active cells are the engine, and must
//!    be the same in both, though perhaps shifted. The difference between the counts is what was emitted.
//! 3. **Confirm the period.** Compare the world with itself one period later, as seen from the engine. With the true
//!    period each emitted object takes the place of the one before it, and only the very first has no match:
//!
//!    ```text
//!    now               GUN  g  g  g
//!    a period later    GUN  g  g  g  g
//!                                    ^ the nearest difference
//!    ```
//!
//!    That difference recedes as the world gets older. With a false period, some difference stays near the engine.
//!
//! Step 2 finds a multiple of the period, so step 3 tries its divisors, the shortest first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::census::Census;
use crate::analysis::objects::ObjectSeparator;
use crate::analysis::population::cell_count;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::CellPos;
use crate::life::{Strip, Topology, World};
use crate::sorting;

/// The multiples of the population's period that are tried. A symmetric engine repeats its population in a half, a
/// third or a quarter of its own period.
const PERIOD_MULTIPLES: [u64; 2] = [2, 12];
/// The windows of the censuses, each with the most cells that it is tried on. The longer ones are for slow spaceships,
/// such as Corderships, and for debris with a long period.
const WINDOWS: [(u64, u64); 4] = [(16, 240_000), (72, 12_000), (224, 12_000), (400, 400)];
/// To count as receding, a difference must get half as far away again, and this many cells more.
const LEAST_RECESSION: i64 = 8;

/// So many of one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Emission {
    pub code: Arc<str>,
    pub name: Option<String>,
    pub count: u64,
}

impl Emission {
    pub fn name_or_code(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Emitter {
    pub period: u64,
    /// How far the engine moves in a period.
    pub shift: CellPos,
    /// What is emitted in one period. The most common comes first.
    pub emissions: Vec<Emission>,
}

/// An emitter whose period is yet to be confirmed, and may be a multiple of the true one.
struct Candidate {
    emitter: Emitter,
    /// Distances from the engine are measured from this cell of it.
    engine_cell: CellPos,
}

impl Emitter {
    /// The world has run for `age` generations, and grows by the same amount in every `growth_period`.
    pub(super) fn find(
        world: &World,
        age: u64,
        growth_period: u64,
        separator: &mut ObjectSeparator,
        runner: &mut Runner,
    ) -> Result<Option<Self>, AnalysisError> {
        if Census::check(world.rule(), Topology::Open).is_err() {
            return Ok(None);
        }

        for multiple in PERIOD_MULTIPLES {
            let later = runner.advanced_copy(world, multiple * growth_period)?;
            for (window, most_cells) in WINDOWS {
                if cell_count(&later) > most_cells {
                    break;
                }
                runner.report_progress(world)?;
                if let Some(candidate) = Candidate::between(world, &later, window, separator) {
                    return candidate.confirm(world, age, runner);
                }
            }
        }
        Ok(None)
    }

    /// The emitter with a fraction of this one's period, if its shift and its emissions can be divided too.
    fn divided_by(&self, divisor: u64) -> Option<Self> {
        let divides = |amount: u64| amount.is_multiple_of(divisor);
        let is_divisible = divides(self.period)
            && divides(self.shift.x.unsigned_abs())
            && divides(self.shift.y.unsigned_abs())
            && self.emissions.iter().all(|emission| divides(emission.count));
        if !is_divisible {
            return None;
        }
        let mut emissions = self.emissions.clone();
        for emission in &mut emissions {
            emission.count /= divisor;
        }
        let shift = CellPos::new(self.shift.x / divisor as i64, self.shift.y / divisor as i64);
        Some(Self { period: self.period / divisor, shift, emissions })
    }

    /// The distance from `engine_cell` to the nearest cell that is different a period later, as seen from the engine.
    fn distance_to_difference(
        &self,
        world: &World,
        engine_cell: CellPos,
        runner: &mut Runner,
    ) -> Result<i64, AnalysisError> {
        let cells = world.cells();
        let later = runner.advanced_copy(world, self.period)?;
        let later_cells = later.cells().moved(self.shift.times(-1));
        let differences = cells.differences(&later_cells).flat_map(Strip::cells);
        Ok(differences.map(|cell| cell.distance_to(engine_cell)).min().unwrap_or(0))
    }
}

impl Candidate {
    /// Returns None unless two generations have the same engine, and the later one has only gained objects.
    fn between(world: &World, later: &World, window: u64, separator: &mut ObjectSeparator) -> Option<Self> {
        let census = Census::take_within_window(world, window, separator).ok()?;
        let later_census = Census::take_within_window(later, window, separator).ok()?;

        let engine = census.active_cells(world);
        let later_engine = later_census.active_cells(later);
        let (engine_cell, _) = engine.iter().next()?;
        let (later_engine_cell, _) = later_engine.iter().next()?;
        let shift = later_engine_cell - engine_cell;
        if engine.moved(shift) != later_engine {
            return None;
        }

        let emissions = objects_gained(&census, &later_census)?;
        if emissions.is_empty() {
            return None;
        }
        let period = later.generation() - world.generation();
        Some(Self { emitter: Emitter { period, shift, emissions }, engine_cell })
    }

    /// Finds the shortest fraction of the period that the cells bear out. `world` has run for `age` generations.
    fn confirm(self, world: &World, age: u64, runner: &mut Runner) -> Result<Option<Emitter>, AnalysisError> {
        let Self { emitter, engine_cell } = self;
        // The older world is about three times the age, so a receding difference is about three times as far away.
        let periods = (2 * age).div_ceil(emitter.period);
        let older_world = runner.advanced_copy(world, periods * emitter.period)?;
        let older_engine_cell = engine_cell + emitter.shift.times(periods as i64);

        let largest_divisor = emitter.emissions.iter().map(|emission| emission.count).min().unwrap_or(1);
        for divisor in (1..=largest_divisor).rev() {
            let Some(shorter) = emitter.divided_by(divisor) else { continue };
            let distance = shorter.distance_to_difference(world, engine_cell, runner)?;
            let older_distance = shorter.distance_to_difference(&older_world, older_engine_cell, runner)?;
            if older_distance > distance + distance / 2 + LEAST_RECESSION {
                return Ok(Some(shorter));
            }
        }
        Ok(None)
    }
}

/// The objects that `later` has and `earlier` does not. Returns None if there are fewer of any object.
fn objects_gained(earlier: &Census, later: &Census) -> Option<Vec<Emission>> {
    let mut emissions_by_code = BTreeMap::new();
    for entry in &later.entries {
        let name = entry.name().map(String::from);
        emissions_by_code
            .insert(&entry.code, Emission { code: entry.code.clone(), name, count: entry.count() });
    }
    for entry in &earlier.entries {
        let emission = emissions_by_code.get_mut(&entry.code)?;
        emission.count = emission.count.checked_sub(entry.count())?;
    }
    let mut emissions: Vec<Emission> = emissions_by_code.into_values().collect();
    emissions.retain(|emission| emission.count > 0);
    sorting::sort_by_key(&mut emissions, |emission| Reverse(emission.count));
    Some(emissions)
}
