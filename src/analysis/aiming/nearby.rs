//! Tries a piece in every place, phase and orientation round where it is, and lists the different outcomes.
//!
//! A piece makes *contact* when it first comes near enough to the world's cells to affect them. The whole world in that
//! generation is the *meeting*, and decides everything after it.
//!
//! There are thousands of *candidates* to try, and settling one takes far longer than ruling one out:
//!
//! ```text
//! 1. for each candidate, look up when it first comes near the world's cells       (Surroundings)
//!        drop it if that is at once, or never
//! 2. run it until a little after that
//!        drop it if another candidate has led to the very same meeting
//!        note whether the piece has survived, as an eater does
//! 3. predict the rest in full, the survivors and the nearest first, until the work is spent
//! ```

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::REACH;
use super::prediction::{FIRST_CAP, Placement, Prediction, Predictor, Remains, WORK_LIMIT, survives};
use crate::analysis::census::Census;
use crate::analysis::motion::PeriodicMotion;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, PasteMode, World};
use crate::sorting;

/// The piece is tried this many cells each way.
const RADIUS: i64 = 12;
/// It has to meet something within this many generations, and this many cells further.
const HORIZON: usize = 256;
const MEETING_DISTANCE: i64 = 64;
const MOST_PHASES: u64 = 16;
const MOST_PIECE_CELLS: u64 = 300;
const LONGEST_PIECE_SIDE: i64 = 80;
/// A piece that is hit has been destroyed this many generations later, if it is going to be.
const AFTERMATH_GENERATIONS: u64 = 48;
/// The estimated stepping for each of steps 1 and 2.
const MEETING_WORK: Duration = Duration::from_millis(400);
/// The limit on the time of step 3. Most of that goes on finding objects, so it is counted in the cells of the worlds
/// that are settled, and not in stepping.
const MOST_CELLS_PREDICTED: u128 = 60_000;
/// A prediction that reaches its own limit counts as this many.
const CELLS_PER_FAILURE: u128 = 6000;

/// One of the things that the piece can do.
#[derive(Clone, Serialize, Deserialize)]
pub struct NearbyOutcome {
    pub remains: Remains,
    /// The piece at the place from which it does this soonest, and the generation at which the world has then settled.
    pub piece: CellSet,
    pub generation: u64,
    /// What is left near the piece at that generation.
    pub picture: CellSet,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NearbyOutcomes {
    /// Those that the piece survives come first, and then those that leave the least.
    pub outcomes: Vec<NearbyOutcome>,
    /// Whether the work ran out before every candidate had been tried.
    pub has_given_up: bool,
}

/// The piece in one phase and orientation, with its middle at the origin.
struct Variant {
    cells: CellSet,
    /// Its cells in each generation up to the horizon, if it is left alone.
    future: Vec<Vec<CellPos>>,
}

struct Candidate {
    piece: CellSet,
    /// The generations until the piece first comes near something.
    contact: u64,
}

pub fn try_nearby(
    placement: &Placement,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<NearbyOutcomes, AnalysisError> {
    let Placement { beneath, piece, .. } = placement;
    if let Err(error) = Census::check(beneath.rule(), beneath.topology()) {
        return Err(AnalysisError::Unsuitable(format!(
            "outcomes are told apart by their objects, and {error}"
        )));
    }
    let Some(bounds) = piece.bounds() else {
        return Err(AnalysisError::Unsuitable("the piece has no cells".into()));
    };
    if piece.population() > MOST_PIECE_CELLS || bounds.width().max(bounds.height()) > LONGEST_PIECE_SIDE {
        return Err(AnalysisError::Unsuitable(format!(
            "the piece may have at most {MOST_PIECE_CELLS} cells, and {LONGEST_PIECE_SIDE} to a side"
        )));
    }
    let Some(nearest_cell) = beneath.cell_near(bounds.centre()) else {
        return Err(AnalysisError::Unsuitable("there is nothing on the board for the piece to hit".into()));
    };

    let runner = &mut Runner::new(keep_going);
    let mut beneath = World::clone(beneath);
    beneath.keep_to_tiles()?;
    let variants = variants_of(piece, &beneath, runner)?;
    let mut candidates = candidates_round(bounds.centre(), &variants, &beneath, runner)?;
    // A piece that is held far from everything, as it is before the pointer has rested, is tried at the nearest cell.
    if candidates.is_empty() {
        candidates = candidates_round(nearest_cell, &variants, &beneath, runner)?;
    }
    let (pieces, has_skipped_meetings) = different_meetings(candidates, &beneath, runner)?;
    let mut found = outcomes_of(pieces, &beneath, runner)?;
    found.has_given_up |= has_skipped_meetings;
    Ok(found)
}

fn variants_of(piece: &CellSet, world: &World, runner: &mut Runner) -> Result<Vec<Variant>, AnalysisError> {
    let mut alone = world.alone_on_plane(piece.centred().into())?;
    let phase_count = PeriodicMotion::of(&alone).map_or(1, |motion| motion.period.min(MOST_PHASES));
    let mut variants: Vec<Variant> = Vec::new();
    for _ in 0..phase_count {
        for cells in world.lattice().orientations(&alone.cells()) {
            let cells = cells.centred();
            if variants.iter().all(|variant| variant.cells != cells) {
                variants.push(Variant { future: future_of(&cells, world, runner)?, cells });
            }
        }
        runner.advance(&mut alone, 1)?;
    }
    Ok(variants)
}

/// The future ends early for a piece that grows too large to follow.
fn future_of(
    cells: &CellSet,
    world: &World,
    runner: &mut Runner,
) -> Result<Vec<Vec<CellPos>>, AnalysisError> {
    let mut alone = world.alone_on_plane(cells.clone().into())?;
    let mut future = Vec::new();
    while future.len() < HORIZON && alone.live().population() <= MOST_PIECE_CELLS.into() {
        future.push(alone.live().list().iter().map(|(cell, _)| cell).collect());
        runner.advance(&mut alone, 1)?;
    }
    Ok(future)
}

/// For each generation up to the horizon, which cells of an area are within reach of the world's own.
struct Surroundings {
    area: CellRect,
    is_within_reach: Vec<Vec<bool>>,
}

impl Surroundings {
    fn of(world: &World, area: CellRect, runner: &mut Runner) -> Result<Self, AnalysisError> {
        let mut surroundings = Self { area, is_within_reach: Vec::new() };
        let runner = &mut runner.with_own_work_limit(MEETING_WORK);
        let mut world = world.clone();
        for _ in 0..HORIZON {
            let mut is_within_reach = vec![false; (area.width() * area.height()) as usize];
            for (cell, _) in world.cells_in(area).iter().filter(|&(_, state)| world.rule().is_live(state)) {
                for index in
                    CellRect::at(cell).grown(REACH).cells().filter_map(|near| surroundings.index_of(near))
                {
                    is_within_reach[index] = true;
                }
            }
            surroundings.is_within_reach.push(is_within_reach);
            runner.advance(&mut world, 1)?;
        }
        Ok(surroundings)
    }

    fn index_of(&self, cell: CellPos) -> Option<usize> {
        let place = cell - self.area.min;
        self.area.contains(cell).then(|| (place.y * self.area.width() + place.x) as usize)
    }

    /// The first generation in which a variant that starts at `offset` is within reach.
    fn first_contact(&self, variant: &Variant, offset: CellPos) -> Option<usize> {
        variant.future.iter().zip(&self.is_within_reach).position(|(cells, is_within_reach)| {
            cells.iter().filter_map(|&cell| self.index_of(cell + offset)).any(|index| is_within_reach[index])
        })
    }
}

/// Step 1. The candidates that are nearest to `centre` come first.
fn candidates_round(
    centre: CellPos,
    variants: &[Variant],
    beneath: &World,
    runner: &mut Runner,
) -> Result<Vec<Candidate>, AnalysisError> {
    let area = CellRect::at(centre).grown(RADIUS + MEETING_DISTANCE);
    let surroundings = Surroundings::of(beneath, area, runner)?;
    let mut offsets: Vec<CellPos> = CellRect::at(centre).grown(RADIUS).cells().collect();
    sorting::sort_by_key(&mut offsets, |offset| offset.distance_to(centre));
    let mut candidates = Vec::new();
    for offset in offsets {
        runner.report_progress(beneath)?;
        for variant in variants {
            let Some(contact @ 1..) = surroundings.first_contact(variant, offset) else { continue };
            let piece = variant.cells.moved(offset);
            if piece.bounds().is_some_and(|bounds| beneath.topology().extent().encloses(bounds)) {
                candidates.push(Candidate { piece, contact: contact as u64 });
            }
        }
    }
    Ok(candidates)
}

/// Step 2. Returns the pieces, the survivors first, and whether the work ran out.
fn different_meetings(
    candidates: Vec<Candidate>,
    beneath: &World,
    runner: &mut Runner,
) -> Result<(Vec<CellSet>, bool), AnalysisError> {
    let mut meetings = FxHashSet::default();
    let mut survivors = Vec::new();
    let mut others = Vec::new();
    let work_limit = runner.work_done() + MEETING_WORK;
    let mut has_given_up = false;
    for Candidate { piece, contact } in candidates {
        if runner.work_done() > work_limit {
            has_given_up = true;
            break;
        }
        let mut together = beneath.with_pasted(&piece.clone().into(), PasteMode::Over)?;
        runner.advance(&mut together, contact)?;
        if !meetings.insert(FxBuildHasher.hash_one(together.cells().centred())) {
            continue;
        }
        runner.advance(&mut together, AFTERMATH_GENERATIONS)?;
        let mut piece_alone = beneath.alone_on_plane(piece.clone().into())?;
        runner.advance(&mut piece_alone, contact + AFTERMATH_GENERATIONS)?;
        if survives(piece_alone, together, runner)? { survivors.push(piece) } else { others.push(piece) }
    }
    Ok(([survivors, others].concat(), has_given_up))
}

/// Step 3.
fn outcomes_of(
    pieces: Vec<CellSet>,
    beneath: &World,
    runner: &mut Runner,
) -> Result<NearbyOutcomes, AnalysisError> {
    let mut predictor = Predictor::new(beneath, PasteMode::Over);
    let mut outcomes = FxHashMap::<Remains, NearbyOutcome>::default();
    let mut cells_predicted = 0;
    let mut has_given_up = false;
    for piece in pieces {
        if cells_predicted > MOST_CELLS_PREDICTED {
            has_given_up = true;
            break;
        }
        let prediction = predictor.predict(&piece, FIRST_CAP, &mut runner.with_own_work_limit(WORK_LIMIT));
        let prediction = prediction.ok_or(AnalysisError::Cancelled)?;
        let Some(last_world) = &predictor.last_world else {
            cells_predicted += CELLS_PER_FAILURE;
            continue;
        };
        cells_predicted += last_world.occupied_count() + beneath.occupied_count();
        let (Prediction::Settles { generation, remains }, Some(bounds)) = (prediction, piece.bounds()) else {
            continue;
        };
        if outcomes.get(&remains).is_none_or(|known| generation < known.generation) {
            let picture = last_world.cells_in(bounds.grown(MEETING_DISTANCE));
            outcomes.insert(remains.clone(), NearbyOutcome { remains, piece, generation, picture });
        }
    }
    let mut outcomes: Vec<NearbyOutcome> = outcomes.into_values().collect();
    sorting::sort_by_key(&mut outcomes, |NearbyOutcome { remains, picture, generation, .. }| {
        let object_count: u64 = remains.objects.iter().map(|(_, count)| count).sum();
        (!remains.piece_survives, remains.stopped_guns == 0, object_count, picture.population(), *generation)
    });
    Ok(NearbyOutcomes { outcomes, has_given_up })
}
