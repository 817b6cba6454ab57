//! Works out what a world would come to if a piece were put on it.
//!
//! Three worlds are run: the two parts together, and each of them alone. If the first is only ever the sum of the
//! other two, then nothing was hit.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::census::Census;
use crate::analysis::guns::Gun;
use crate::analysis::identify::{Classification, identify_within};
use crate::analysis::objects::{Object, ObjectKind, ObjectSeparator};
use crate::analysis::population::cell_count;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::analysis::settle::{Stable, settle_with_runner};
use crate::life::{CellSet, PasteMode, Pattern, World};
use crate::serialize;

/// The generations of the first look ahead, and of the second, for a world that has not settled in the first.
pub(super) const FIRST_CAP: u64 = 1000;
const SECOND_CAP: u64 = 10_000;
/// The estimated stepping for each of those. Proving that a world has settled takes several times as long again.
pub(super) const WORK_LIMIT: Duration = Duration::from_millis(40);
const MOST_CELLS: u64 = 20_000;
const MOST_BYTES: u64 = 1 << 20;
/// How far a world may grow while it is looked into.
const MEMORY_MIB: u64 = 48;
/// The generations in which an engine that has had time to start must show its period.
const EMITTER_CAP: u64 = 1024;
/// An eater is out of shape while it eats, so a piece survives if it is whole in any of this many generations.
const RECOVERY_GENERATIONS: u64 = 32;
/// A census with this window leaves a gun's moving parts as active cells.
const GUN_WINDOW: u64 = 8;
/// No gun has a shorter period.
const SHORTEST_GUN_PERIOD: u64 = 4;

/// A piece at its place in a world, before it is put down.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placement {
    #[serde(with = "serialize::shared_world")]
    pub beneath: Arc<World>,
    pub piece: CellSet,
    pub mode: PasteMode,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prediction {
    NothingIsHit,
    /// The world does not settle, so this is all that was seen.
    NothingIsHitWithin {
        generations: u64,
    },
    Settles {
        generation: u64,
        remains: Remains,
    },
    /// Something is hit, and the world goes on as this gun or puffer.
    Emits {
        verdict: String,
    },
    /// Something is hit, and the world has not settled this much later.
    Unsettled {
        generations: u64,
    },
    /// The world is too large or too busy, and the work was given up.
    TooMuchWork,
    /// The piece cannot be put there, for this reason.
    Impossible(String),
}

/// What is left of a world that has settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Remains {
    /// The guns that still fire, but whose output never gets away.
    pub stopped_guns: usize,
    /// The name or the apgcode of each other object, with its count. The most common comes first.
    pub objects: Vec<(String, u64)>,
    /// The live cells that are in no named object, which is all of them under a rule that has no census.
    pub other_cells: u64,
    /// Whether the piece is still what it would have been alone.
    pub piece_survives: bool,
}

impl Placement {
    /// A larger world, or a larger piece, is not looked into.
    pub fn is_small_enough(world: &World, piece_population: u128) -> bool {
        world.memory() <= MOST_BYTES && world.occupied_count() + piece_population <= MOST_CELLS.into()
    }
}

/// None if the work was called off.
pub fn predict(placement: &Placement, keep_going: &mut dyn FnMut(u64) -> bool) -> Option<Prediction> {
    let mut runner = Runner::new(keep_going);
    let mut predictor = Predictor::new(&placement.beneath, placement.mode);
    let mut prediction =
        predictor.predict(&placement.piece, FIRST_CAP, &mut runner.with_own_work_limit(WORK_LIMIT))?;
    let (Prediction::Unsettled { .. } | Prediction::NothingIsHitWithin { .. }, Some(world)) =
        (&prediction, &predictor.last_world)
    else {
        return Some(prediction);
    };

    // A gun would only use up the second look.
    let identity = identify_within(world, EMITTER_CAP, WORK_LIMIT, &mut predictor.separator, &mut runner);
    if let Ok(identity) = identity
        && let Classification::Emits(_) = identity.classification
    {
        if let Prediction::Unsettled { .. } = prediction {
            prediction = Prediction::Emits { verdict: identity.verdict() };
        }
        return Some(prediction);
    }
    match predictor.predict(&placement.piece, SECOND_CAP, &mut runner.with_own_work_limit(WORK_LIMIT))? {
        Prediction::TooMuchWork => Some(prediction),
        further => Some(further),
    }
}

/// Predicts for many pieces on one world, and keeps what those have in common.
pub(super) struct Predictor {
    beneath: World,
    mode: PasteMode,
    separator: ObjectSeparator,
    /// The moving parts of each gun that is beneath the piece, once they have been looked for.
    guns_beneath: Option<Vec<FiringGun>>,
    /// The world in which the last prediction ended.
    pub last_world: Option<World>,
}

#[derive(Clone)]
struct FiringGun {
    period: u64,
    active_cells: CellSet,
}

impl Predictor {
    pub fn new(beneath: &World, mode: PasteMode) -> Self {
        let beneath = beneath.independent_copy(beneath.memory_limit().min(MEMORY_MIB));
        Self { beneath, mode, separator: ObjectSeparator::default(), guns_beneath: None, last_world: None }
    }

    /// None if the work was called off.
    pub fn predict(&mut self, piece: &CellSet, cap: u64, runner: &mut Runner) -> Option<Prediction> {
        self.last_world = None;
        let together = match self.beneath.with_pasted(&piece.clone().into(), self.mode) {
            Ok(together) => together,
            Err(error) => return Some(Prediction::Impossible(error.to_string())),
        };
        match self.run(together, piece, cap, runner) {
            Ok(prediction) => Some(prediction),
            Err(AnalysisError::Cancelled) => None,
            Err(_) => Some(Prediction::TooMuchWork),
        }
    }

    fn run(
        &mut self,
        mut together: World,
        piece: &CellSet,
        cap: u64,
        runner: &mut Runner,
    ) -> Result<Prediction, AnalysisError> {
        together.keep_to_tiles()?;
        let stable = match settle_with_runner(&mut together, cap, &mut self.separator, runner) {
            // The run reached its cap, and only a proof is missing, so the world is as good as unsettled.
            Err(AnalysisError::Undecided(_)) if together.generation() == self.beneath.generation() + cap => {
                None
            }
            outcome => outcome?,
        };
        let generations = together.generation() - self.beneath.generation();
        let piece_world = Pattern {
            cells: self.beneath.wrapped(&piece.clone().into()).into_owned(),
            ..Pattern::blank_like(&self.beneath)
        }
        .to_world(MEMORY_MIB)?;
        // Settling may have used up the limit, and what is left to do is little beside that.
        let runner = &mut runner.with_own_work_limit(WORK_LIMIT);
        let piece_alone = runner.advanced_copy(&piece_world, generations)?;
        let beneath_alone = runner.advanced_copy(&self.beneath, generations)?;

        // On an empty board there is nothing to hit, and what the piece itself does is of more interest.
        let may_miss = !self.beneath.is_empty() || generations == 0;
        let prediction = match stable {
            Some(_) if may_miss && stays_sum(&together, [&piece_alone, &beneath_alone], runner)? => {
                Prediction::NothingIsHit
            }
            Some(stable) => {
                let mut remains = self.remains_of(&together, stable, &piece_world, runner)?;
                remains.piece_survives =
                    !self.beneath.is_empty() && survives(piece_alone, together.clone(), runner)?;
                Prediction::Settles { generation: stable.generation, remains }
            }
            None if may_miss && is_sum(&together, [&piece_alone, &beneath_alone]) => {
                Prediction::NothingIsHitWithin { generations }
            }
            None => Prediction::Unsettled { generations },
        };
        self.last_world = Some(together);
        Ok(prediction)
    }

    fn remains_of(
        &mut self,
        settled: &World,
        stable: Stable,
        piece: &World,
        runner: &mut Runner,
    ) -> Result<Remains, AnalysisError> {
        let Ok(mut census) = Census::take(settled, Some(stable), &mut self.separator) else {
            return Ok(Remains { other_cells: settled.live().population() as u64, ..Remains::default() });
        };
        let mut remains = Remains { other_cells: census.active, ..Remains::default() };
        if stable.period >= SHORTEST_GUN_PERIOD {
            let mut guns = self
                .guns_beneath
                .get_or_insert_with(|| firing_guns(&self.beneath, &mut self.separator))
                .clone();
            guns.extend(firing_guns(piece, &mut self.separator));
            for gun in guns {
                if gun.still_fires(settled, self.beneath.generation(), runner)? {
                    remains.stopped_guns += 1;
                    gun.remove_from(&mut census);
                }
            }
        }
        for entry in census.entries.iter().filter(|entry| entry.count() > 0) {
            remains.objects.push((entry.name_or_code().into(), entry.count()));
        }
        Ok(remains)
    }
}

fn firing_guns(world: &World, separator: &mut ObjectSeparator) -> Vec<FiringGun> {
    let Ok(world) = world.live().to_world() else { return Vec::new() };
    let Ok(census) = Census::take_within_window(&world, GUN_WINDOW, separator) else { return Vec::new() };
    let active_cells = census.active_cells(&world);
    let firing = |gun: Gun| FiringGun {
        period: gun.period,
        active_cells: active_cells.iter().filter(|&(cell, _)| gun.area.contains(cell)).collect(),
    };
    census.guns_in(&world, &[], separator).into_iter().map(firing).collect()
}

impl FiringGun {
    /// Whether a later world has the gun's moving parts as they were at generation `found_at`, whole periods on.
    fn still_fires(&self, later: &World, found_at: u64, runner: &mut Runner) -> Result<bool, AnalysisError> {
        let rest_of_period = self.period - (later.generation() - found_at) % self.period;
        let in_phase = runner.advanced_copy(later, rest_of_period)?;
        Ok(self.active_cells.iter().all(|(cell, state)| in_phase.live().state(cell) == state))
    }

    /// A gun, its stream and what stops the stream are one oscillator to a census.
    fn remove_from(&self, census: &mut Census) {
        let has_gun = |object: &Object| {
            let envelope = object.envelope();
            object.kind() == ObjectKind::Oscillator
                && self.active_cells.iter().any(|(cell, _)| envelope.contains(cell))
        };
        for entry in &mut census.entries {
            entry.objects.retain(|object| !has_gun(object));
        }
    }
}

/// Whether the live cells of `whole` are just those of the parts.
pub(super) fn is_sum(whole: &World, parts: [&World; 2]) -> bool {
    let [first, second] = parts.map(World::live);
    whole.live().population() == first.population() + second.population()
        && whole.live().list() == first.list().iter().chain(second.list().iter()).collect()
}

/// Whether `whole` is the sum of the parts now, and still is much later. Now alone would not do: a world in which an
/// eater stops a stream is stable before the first glider would have got past the eater.
fn stays_sum(whole: &World, parts: [&World; 2], runner: &mut Runner) -> Result<bool, AnalysisError> {
    if !is_sum(whole, parts) {
        return Ok(false);
    }
    let mut later = |world| runner.advanced_copy(world, FIRST_CAP);
    Ok(is_sum(&later(whole)?, [&later(parts[0])?, &later(parts[1])?]))
}

/// Whether `together` has all the cells of `piece_alone` in this generation or one of the next few.
pub(super) fn survives(
    mut piece_alone: World,
    mut together: World,
    runner: &mut Runner,
) -> Result<bool, AnalysisError> {
    for _ in 0..RECOVERY_GENERATIONS {
        let is_whole =
            piece_alone.live().list().iter().all(|(cell, state)| together.live().state(cell) == state);
        if is_whole && cell_count(&piece_alone) > 0 {
            return Ok(true);
        }
        runner.advance(&mut piece_alone, 1)?;
        runner.advance(&mut together, 1)?;
    }
    Ok(false)
}
