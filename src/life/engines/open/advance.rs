//! Advances the open plane by one slice of work, on whichever engine should do it.
//!
//! ```text
//! move the cells, if the other engine should have them
//! on tiles:   compute a batch of generations
//! in a tree:  work on a jump; then, if the tree is on trial and has lost, move back to the tiles
//! ```
//!
//! A move holds the cells twice for a while. So the tiles stop at half the memory limit as long as the tree is an
//! option, and the tree is cut down to a quarter of it before the cells move back.

use std::time::Duration;

use super::running_tree::JumpReport;
use super::settings::{Engine, GrowthLimit, StepSettings};
use super::tile_load::TileLoad;
use super::{OpenPlane, SAFE_FOR_TILES, Store};
use crate::geom::CellRect;
use crate::life::engines::budget::{Budget, StepRequest};
use crate::life::engines::hashlife::JumpRule;
use crate::life::engines::tiles::{MemoryFull, Tiles};
use crate::life::error::WorldError;

/// The tiles may grow meanwhile, so an estimate of their cost holds for only so many generations.
const LONGEST_TILE_BATCH: u64 = 256;
/// The work between two looks at which engine should have the cells.
const SLICE: Budget = Budget::of(Duration::from_millis(2));
/// A caller with less than this to spend has frames to show.
const HURRIED: Budget = Budget::of(Duration::from_millis(15));
/// A forest counts as small if it takes no more than one part in this many of the memory limit.
const SMALL_FOREST_DIVISOR: u64 = 8;

impl OpenPlane {
    /// Returns the number of generations completed. That is zero if a jump or a costly generation is unfinished, or if
    /// the cells have only moved.
    pub fn advance_within(
        &mut self,
        request: StepRequest,
        budget: &mut Budget,
        settings: StepSettings,
    ) -> Result<u64, WorldError> {
        let is_hurried = *budget < HURRIED;
        if self.rule.is_long_range() {
            // HashLife cannot run such a rule, so there is no choice to look at between slices.
            self.prepare_long_range_step(settings.memory_limit)?;
            return self.advance_store(request, budget, settings, is_hurried);
        }
        self.choose_store(request.total_remaining, settings)?;
        let granted = SLICE.min(*budget);
        let mut slice = granted;
        let done = self.advance_store(request, &mut slice, settings, is_hurried);
        budget.spend(slice.spent_since(granted));
        done
    }

    /// Puts the cells on tiles, and checks that one generation cannot take them past the limit on coordinates.
    fn prepare_long_range_step(&mut self, memory_limit: GrowthLimit) -> Result<(), WorldError> {
        self.move_to_tiles(memory_limit.bytes()).map_err(|MemoryFull| memory_limit.error())?;
        let safe_area = CellRect::ALLOWED.grown(-i64::from(self.rule.range()));
        if self.is_near_coordinate_limit
            && let Some(bounds) = self.reader().bounds()
            && !safe_area.encloses(bounds)
        {
            return Err(WorldError::PastCoordinateLimit);
        }
        Ok(())
    }

    /// Moves the cells to the other engine if it should have them.
    fn choose_store(&mut self, remaining: u64, settings: StepSettings) -> Result<(), WorldError> {
        let StepSettings { engine, memory_limit, .. } = settings;
        match &self.store {
            Store::Tiles(tiles) => {
                if self.should_move_to_tree(tiles.as_ref(), remaining, engine) {
                    self.move_to_tree();
                } else if self.is_tree_an_option(engine) && tiles.memory() > memory_limit.bytes() / 2 {
                    self.move_to_tree_if_far_smaller(memory_limit);
                }
            }
            Store::Tree(running) => {
                if engine == Engine::Tiles && running.tree.is_within(SAFE_FOR_TILES) {
                    self.move_to_tiles(memory_limit.bytes()).map_err(|MemoryFull| memory_limit.error())?;
                }
            }
        }
        Ok(())
    }

    fn is_tree_an_option(&self, engine: Engine) -> bool {
        engine == Engine::Auto && !self.is_tree_too_large && !self.rule.is_long_range()
    }

    fn should_move_to_tree(&self, tiles: &dyn Tiles, remaining: u64, engine: Engine) -> bool {
        // Only the tree checks the limit on coordinates.
        if self.is_near_coordinate_limit || engine == Engine::HashLife {
            return true;
        }
        self.is_tree_an_option(engine) && self.trials.can_afford_trial(TileLoad::of(tiles), remaining)
    }

    /// The tiles have filled their half of the memory. Unless the tree does far better, they may have all of it.
    fn move_to_tree_if_far_smaller(&mut self, memory_limit: GrowthLimit) {
        self.forget_results();
        if self.to_tree().shrink_forest_to(memory_limit.bytes() / SMALL_FOREST_DIVISOR).is_ok() {
            self.move_to_tree();
        } else {
            self.is_tree_too_large = true;
            self.forget_results();
        }
    }

    /// Advances the cells where they are.
    fn advance_store(
        &mut self,
        request: StepRequest,
        budget: &mut Budget,
        settings: StepSettings,
        is_hurried: bool,
    ) -> Result<u64, WorldError> {
        let StepSettings { engine, phase, memory_limit } = settings;
        let is_tree_an_option = self.is_tree_an_option(engine);
        match &mut self.store {
            Store::Tiles(tiles) => {
                let longest_batch = if self.is_near_coordinate_limit { 1 } else { LONGEST_TILE_BATCH };
                let generations = request.next_batch(*budget, tiles.generation_cost()).min(longest_batch);
                let limit_bytes =
                    if is_tree_an_option { memory_limit.bytes() / 2 } else { memory_limit.bytes() };
                let budget_before = *budget;
                let result = tiles.advance_within(generations, phase, limit_bytes, budget);
                self.trials.record_tile_work(budget.spent_since(budget_before), result.unwrap_or(0));
                match result {
                    Ok(done) => Ok(done),
                    // The next slice moves the cells to the tree, or gives the tiles all the memory.
                    Err(MemoryFull) if is_tree_an_option => Ok(0),
                    Err(MemoryFull) => Err(memory_limit.error()),
                }
            }
            Store::Tree(running) => {
                let is_on_trial = engine == Engine::Auto;
                let tile_load =
                    if is_on_trial { Some(running.estimate_tile_load(&self.stepping)) } else { None };
                let rule = JumpRule { rule: self.rule, stepping: &self.stepping, phase };
                let report = running.jump(rule, request.total_remaining, budget, memory_limit, is_hurried);
                if let Some(tile_load) = tile_load {
                    self.review_trial(&report, tile_load, request.total_remaining, memory_limit);
                }
                // A failure is final only if there is neither a shorter jump nor another engine left to try.
                let is_last_try = report.length == 1 && self.tree().is_some();
                match report.failure {
                    Some(error) if is_last_try => Err(error),
                    _ => Ok(report.generations_done),
                }
            }
        }
    }

    /// Charges a jump to the trial, and moves back to the tiles if the tree is too slow or too large.
    fn review_trial(
        &mut self,
        report: &JumpReport,
        tile_load: TileLoad,
        remaining: u64,
        memory_limit: GrowthLimit,
    ) {
        self.trials.record_tree_work(report.cost, tile_load, report.generations_done);
        let is_out_of_memory = matches!(report.failure, Some(WorldError::OutOfMemory(_)));
        let unfinished = report.length - report.generations_done;
        if !is_out_of_memory && !self.trials.is_trial_lost(tile_load, unfinished, remaining) {
            return;
        }
        // The tree cannot go on at all if a jump of one generation does not fit.
        let is_last_resort = is_out_of_memory && report.length == 1;
        if self.try_to_leave_tree(is_last_resort, memory_limit) {
            self.trials.end_trial(tile_load);
        } else {
            self.trials.restart_trial();
        }
    }

    /// Moves to the tiles if there is room for them beside the tree, or as a last resort if they fit at all.
    /// Returns whether the cells are on tiles.
    fn try_to_leave_tree(&mut self, is_last_resort: bool, memory_limit: GrowthLimit) -> bool {
        let Some(tree) = self.tree() else { return true };
        let tree_bytes = memory_limit.bytes() / 4;
        let tile_bytes =
            if is_last_resort { memory_limit.bytes() } else { memory_limit.bytes() - tree_bytes };
        if !tree.is_within(SAFE_FOR_TILES) || !self.might_fit_in_tiles(tree, tile_bytes) {
            return false;
        }
        if tree.shrink_forest_to(tree_bytes).is_err() && !is_last_resort {
            return false;
        }
        if self.move_to_tiles(tile_bytes).is_err() {
            return false;
        }
        self.is_tree_too_large |= is_last_resort;
        // A small forest keeps its results for the next trial. What stays of a large one belongs to other copies.
        _ = self.empty_tree.shrink_forest_to(memory_limit.bytes() / SMALL_FOREST_DIVISOR);
        true
    }
}
