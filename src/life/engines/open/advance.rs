//! One stride of the open plane, on whichever engine should take it.

use std::time::Duration;

use super::choice::TileLoad;
use super::{Engine, FAR_FROM_THE_LIMIT, OpenPlane, Store, load_of};
use crate::geom::CellRect;
use crate::life::engines::hashlife::{Halt, Law, Room};
use crate::life::engines::tiles::Tiles;
use crate::life::{Budget, StepRequest, WorldError};

/// The tiles may grow meanwhile, so their cost is trusted for only so many generations.
const LONGEST_ON_TILES: u64 = 512;
/// The work between two looks at which engine should have the cells.
const SLICE: Budget = Budget::of(Duration::from_millis(2));
/// A caller with less than this to spend has frames to show.
const HURRIED: Budget = Budget::of(Duration::from_millis(15));
const LONGEST_RANGE: i64 = 500;
const FIRST_JUMP: u64 = 256;
/// Every jump is a pass over the whole tree, so one that is sure to beat the tiles does not feel its way.
const FIRST_BOLD_JUMP: u64 = 1 << 20;
/// After a jump that cost less than this, in nanoseconds, the next is eight times as long, and not just twice.
const CHEAP_JUMP: u64 = 50_000_000;

impl OpenPlane {
    /// Returns the generations done, which are none if a jump is unfinished or the cells have only moved.
    pub fn stride(
        &mut self,
        stride: StepRequest,
        budget: &mut Budget,
        memory_mib: u64,
    ) -> Result<u64, WorldError> {
        let (granted, is_hurried) = (SLICE.min(*budget), *budget < HURRIED);
        let mut slice = granted;
        let done = self.stride_within(stride, &mut slice, Room { bytes: memory_mib << 20, is_hurried });
        budget.spend(slice.spent_since(granted));
        done
    }

    fn stride_within(
        &mut self,
        stride: StepRequest,
        budget: &mut Budget,
        room: Room,
    ) -> Result<u64, WorldError> {
        let (limit, no_room) = (room.bytes, WorldError::OutOfMemory(room.bytes >> 20));
        match &self.store {
            _ if self.rule.is_long_range() => self.keep_to_tiles(room)?,
            Store::Tiles(plane) if self.wants_tree(&**plane, stride.remaining) => self.move_to_tree(),
            Store::Tiles(plane) if self.is_outgrowing(&**plane, limit) => self.try_to_shrink(limit),
            Store::Tree(tree, _) if self.engine == Engine::Tiles && tree.is_within(FAR_FROM_THE_LIMIT) => {
                self.move_to_tiles(limit).then_some(()).ok_or(no_room.clone())?
            }
            _ => {}
        }
        let (may_move, longest) =
            (self.may_choose_tree(), if self.is_near_the_limit { 1 } else { LONGEST_ON_TILES });
        match &mut self.store {
            Store::Tiles(plane) => {
                let cost = plane.generation_cost();
                let wanted = budget.generations(cost).min(longest).min(stride.most).min(stride.remaining);
                let done = plane.advance(wanted, self.phase, if may_move { limit / 2 } else { limit });
                budget.spend(cost.saturating_mul(done));
                self.ledger.note_tile_work(cost.saturating_mul(done));
                if done > 0 || may_move { Ok(done) } else { Err(no_room) }
            }
            Store::Tree(..) => self.jump(stride.remaining, budget, room),
        }
    }

    /// With no tree to turn to, the cells stop short of the limit on coordinates by the longest range.
    fn keep_to_tiles(&mut self, room: Room) -> Result<(), WorldError> {
        self.move_to_tiles(room.bytes).then_some(()).ok_or(WorldError::OutOfMemory(room.bytes >> 20))?;
        let is_out = |bounds: CellRect| !CellRect::ALLOWED.grown(-LONGEST_RANGE).encloses(bounds);
        match &self.store {
            Store::Tiles(plane) if self.is_near_the_limit && plane.bounds().is_some_and(is_out) => {
                Err(WorldError::OutOfSpace)
            }
            _ => Ok(()),
        }
    }

    fn may_choose_tree(&self) -> bool {
        self.engine == Engine::Auto && !self.has_outgrown_tiles && !self.rule.is_long_range()
    }

    fn wants_tree(&self, plane: &dyn Tiles, generations: u64) -> bool {
        self.is_near_the_limit
            || self.engine == Engine::HashLife
            || (self.may_choose_tree() && self.ledger.affords_trial(load_of(plane), generations))
    }

    /// Past half the limit there would be no room for both the tiles and the tree.
    fn is_outgrowing(&self, plane: &dyn Tiles, limit: u64) -> bool {
        self.may_choose_tree() && plane.memory() > limit / 2
    }

    /// Moves to the tree if the cells take far less room there. If not, the tiles may have all the memory.
    fn try_to_shrink(&mut self, limit: u64) {
        self.forget_results();
        if self.to_tree().fits_in(limit / 8) {
            self.move_to_tree();
        } else {
            self.has_outgrown_tiles = true;
            self.forget_results();
        }
    }

    fn jump(&mut self, remaining: u64, budget: &mut Budget, room: Room) -> Result<u64, WorldError> {
        let (limit, rival) = (room.bytes, self.rival());
        let Store::Tree(tree, run) = &mut self.store else { return Ok(0) };
        if run.stride == 0 {
            run.stride = if !room.is_hurried && tree.repeats_itself() { FIRST_BOLD_JUMP } else { FIRST_JUMP };
        }
        let (length, before) = (remaining.min(run.stride), *budget);
        let law = Law { rule: self.rule, stepping: &self.stepping, phase: self.phase };
        let jump = tree.jump(law, length, budget, room);
        run.jump_cost += budget.spent_since(before);

        let (mut done, mut failure) = (0, None);
        match jump {
            Ok(later) if later.is_within(CellRect::ALLOWED) => {
                let cost = std::mem::take(&mut run.jump_cost);
                let growth = if cost < CHEAP_JUMP { 8 } else { 2 };
                run.stride = run.stride.max(length.saturating_mul(growth).min(1 << 59).next_power_of_two());
                (*tree, run.generation_cost, done) = (later, cost / length, length);
            }
            Ok(_) => failure = Some(WorldError::OutOfSpace),
            Err(Halt::NoRoom) => failure = Some(WorldError::OutOfMemory(limit >> 20)),
            Err(Halt::StartedOver) => run.stride = (length / 4).max(1),
            Err(Halt::Unfinished) => {}
        }
        if failure.is_some() {
            // Shorter jumps find the last generation that there is room for.
            (run.stride, run.jump_cost) = ((length / 16).max(1), 0);
        }
        if let Some(load) = rival {
            self.ledger.note_tree_work(budget.spent_since(before), load, done);
            let is_cramped = matches!(failure, Some(WorldError::OutOfMemory(_)));
            if is_cramped || self.ledger.is_trial_lost(load, length - done, remaining) {
                let has_moved = self.give_up_tree(is_cramped && length == 1, limit);
                if has_moved {
                    self.ledger.end_trial(load);
                    return Ok(done);
                }
                self.ledger.forgive();
            }
        }
        failure.filter(|_| length == 1).map_or(Ok(done), Err)
    }

    /// Moves to the tiles if there is room for them beside the tree, or as a last resort if they fit at all.
    fn give_up_tree(&mut self, is_last_resort: bool, limit: u64) -> bool {
        let Store::Tree(tree, _) = &self.store else { return true };
        let room = if is_last_resort { limit } else { limit / 4 * 3 };
        let may_move = tree.is_within(FAR_FROM_THE_LIMIT)
            && self.might_fit_in_tiles(tree, room)
            && (tree.fits_in(limit / 4) || is_last_resort);
        let has_moved = may_move && self.move_to_tiles(room);
        if has_moved {
            self.has_outgrown_tiles |= is_last_resort;
            self.seedling.fits_in(limit / 8);
        }
        has_moved
    }

    /// What the tiles would take now, if they are an option. It goes by how the population has grown.
    fn rival(&mut self) -> Option<TileLoad> {
        let Store::Tree(tree, run) = &mut self.store else { return None };
        let population = (self.engine == Engine::Auto).then(|| tree.population())?;
        let (load, then) = *run.rival.get_or_insert_with(|| {
            let tiles = tree.occupied_leaves() / 2;
            (
                TileLoad {
                    tiles,
                    generation_cost: tiles.saturating_mul(self.stepping.tiles().tile_cost()).max(1),
                },
                population,
            )
        });
        let grown = |amount: u64| (amount as f64 * (population as f64 / then.max(1) as f64).max(1.0)) as u64;
        Some(TileLoad { tiles: grown(load.tiles), generation_cost: grown(load.generation_cost) })
    }
}
