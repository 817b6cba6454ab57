//! The world's past and present. Every change to the world goes through here.
//!
//! The timeline is a list of [`UndoEntry`]s, one for each edit, soup or file. The world moves in two ways:
//!
//! ```text
//! entry 0: a soup     start ---------> reached       undo and redo move between the entries
//! entry 1: an edit                     start ------> reached
//! entry 2: an edit                                   start ---> reached
//!                                      running, stepping back and going to a generation move along one
//! ```
//!
//! Going to a generation may take long, so it is a *seek*: a copy of the world is run there a little at each update,
//! and becomes the present only when it arrives. Until then the seek can be called off.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::checkpoints::{self, Checkpoints};
use super::population_history::PopulationHistory;
use super::undo_entry::{EditKind, UndoEntry, UndoEntryId};
use crate::app::Origin;
use crate::app::job::Snapshot;
use crate::life::{Budget, Credits, Soup, StepRequest, World, WorldError};

/// The nanoseconds that a stop for a checkpoint and a sample costs, besides counting the cells.
const STOP_COST: u64 = 1000;
/// A large board is much quicker several generations at a time, so it stops no more often than this.
const FEWEST_GENERATIONS_BETWEEN_STOPS: u64 = 8;
/// The oldest entries are forgotten past this many bytes, but never the one before the present.
const MOST_BYTES: u64 = if cfg!(target_family = "wasm") { 128 << 20 } else { 512 << 20 };
const MOST_ENTRIES: usize = 2000;

/// How far a seek has come.
#[derive(Clone, Copy, Debug)]
pub struct SeekProgress {
    pub from: u64,
    pub reached: u64,
    pub target: u64,
    pub waited: Duration,
}

struct Seek {
    world: World,
    progress: SeekProgress,
}

/// The timeline as it was before a command, so that an edit can be noticed and taken back.
pub struct TimelineMark {
    entry: UndoEntryId,
    first_of_world: UndoEntryId,
    start: Arc<World>,
}

pub struct Timeline {
    entries: VecDeque<UndoEntry>,
    /// The index of the present entry. Those after it have been undone.
    current: usize,
    /// Checkpoints of the present entry only.
    checkpoints: Checkpoints,
    seek: Option<Seek>,
    /// Where the first entry had run to when an undo took it back to its start.
    undone_run: Option<Arc<World>>,
    revision: u64,
    /// The live population. It is counted once for each change, since that reads the whole of a bounded board.
    population: u128,
}

impl Timeline {
    pub fn new(world: World, origin: Origin, recipe: Soup) -> Self {
        Self::starting_with(UndoEntry::new(UndoEntryId(0), world, origin, recipe))
    }

    fn starting_with(mut first: UndoEntry) -> Self {
        Self {
            population: first.population_history.record(&first.start),
            revision: first.id.0 + 1,
            entries: [first].into(),
            current: 0,
            checkpoints: Checkpoints::default(),
            seek: None,
            undone_run: None,
        }
    }

    /// A timeline to use in place of this one. Its ids and revisions go on from these, so none can be taken for another.
    pub fn temporary(&self, world: World, origin: Origin) -> Self {
        Self::starting_with(UndoEntry::new(self.next_id(), world, origin, self.entry().recipe))
    }

    /// Goes back to the timeline that this one was used in place of.
    pub fn restore(&mut self, earlier: Self) {
        *self = Self { revision: self.revision + 1, ..earlier };
    }

    /// The present entry.
    pub fn entry(&self) -> &UndoEntry {
        &self.entries[self.current]
    }

    pub fn world(&self) -> &Arc<World> {
        self.entry().world()
    }

    /// The number of live cells, without any markings.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Whether there is nothing at all on the board, not even a marking.
    pub fn is_blank(&self) -> bool {
        // The population is known already, which usually saves reading the board.
        self.population == 0 && self.world().is_empty()
    }

    /// A number that changes whenever the world does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The earliest generation of this world that [`Self::seek`] can reach.
    pub fn earliest(&self) -> u64 {
        let mut earliest = self.entry().start.generation();
        for entry in self.entries.range(..self.current).rev() {
            if entry.first_of_world != self.entry().first_of_world {
                break;
            }
            earliest = earliest.min(entry.start.generation());
        }
        earliest
    }

    /// Pairs of generation and population, from the last edit to the present.
    pub fn population_history(&self) -> &[(u64, u128)] {
        self.entry().population_history.up_to(self.world().generation())
    }

    /// The world as it is now.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { world: self.world().clone(), credits: self.entry().origin.credits.clone() }
    }

    /// Starts on an unrelated world.
    pub fn begin(&mut self, world: World, origin: Origin) {
        self.begin_with_recipe(world, origin, self.entry().recipe);
    }

    pub fn begin_with_recipe(&mut self, world: World, origin: Origin, recipe: Soup) {
        self.add(UndoEntry::new(self.next_id(), world, origin, recipe));
    }

    /// Like [`Self::begin`], but forgets the present entry if there is an earlier one to undo to.
    pub fn begin_in_place(&mut self, world: World, origin: Origin) {
        self.begin(world, origin);
        if self.current > 1 {
            self.current -= 1;
            self.entries.remove(self.current);
        }
    }

    /// Goes on with a changed version of the present world.
    pub fn edit(&mut self, world: World, kind: EditKind) {
        self.edit_with_recipe(world, kind, self.entry().recipe);
    }

    /// An edit that also changes the recipe, so that one undo takes back both.
    pub fn edit_with_recipe(&mut self, world: World, kind: EditKind, recipe: Soup) {
        let mut entry = self.entry().edited(self.next_id(), world, kind);
        entry.recipe = recipe;
        self.add(entry);
    }

    /// Starts the present world again with other cells, which are not the user's own drawing.
    pub fn restart(&mut self, world: World) {
        let origin = Origin { is_drawn: false, ..self.entry().origin.clone() };
        let entry = UndoEntry::new(self.next_id(), world, origin, self.entry().recipe);
        self.add(UndoEntry { first_of_world: self.entry().first_of_world, ..entry });
    }

    pub fn mark(&self) -> TimelineMark {
        let entry = self.entry();
        TimelineMark { entry: entry.id, first_of_world: entry.first_of_world, start: entry.start.clone() }
    }

    /// Whether the same world now has another start, by an edit, an undo or a redo.
    pub fn is_edited_since(&self, mark: &TimelineMark) -> bool {
        self.entry().first_of_world == mark.first_of_world && !Arc::ptr_eq(&self.entry().start, &mark.start)
    }

    /// Undoes the one edit that has been made since a mark, and leaves nothing of it to redo.
    pub fn take_back_edit(&mut self, mark: TimelineMark) {
        if self.entry().id == mark.entry {
            self.amend(|world| *world = Arc::unwrap_or_clone(mark.start));
            return;
        }
        self.entries.pop_back();
        self.switch_to(self.entries.len() - 1);
    }

    /// New credits count as an edit, so that they are autosaved and can be undone.
    pub fn set_credits(&mut self, credits: Credits) {
        let mut entry = self.entry().edited(self.next_id(), World::clone(self.world()), EditKind::Drawing);
        entry.origin.credits = credits.into();
        self.add(entry);
    }

    /// Adds to the last edit, as a stroke does, so that one undo takes back all of it.
    pub fn amend<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let entry = &mut self.entries[self.current];
        let result = change(Arc::make_mut(&mut entry.start));
        entry.reached = None;
        entry.population_history = PopulationHistory::default();
        self.switch_to(self.current);
        result
    }

    /// Adding an entry raises the revision, so no id is given twice.
    fn next_id(&self) -> UndoEntryId {
        UndoEntryId(self.revision + 1)
    }

    /// Makes a new entry the present one, in place of any that were undone.
    fn add(&mut self, mut entry: UndoEntry) {
        Arc::make_mut(&mut entry.start).set_engine(self.world().engine());
        if entry.first_of_world != self.entry().first_of_world {
            // The old world stays for undo, but what HashLife learnt of it would only take up memory.
            self.checkpoints.clear();
            self.world().forget_results();
        }
        self.undone_run = None;
        self.entries.truncate(self.current + 1);
        self.entries.push_back(entry);
        self.forget_oldest_entries();
        self.switch_to(self.entries.len() - 1);
    }

    fn forget_oldest_entries(&mut self) {
        let mut bytes: u64 = self.entries.iter().map(UndoEntry::memory).sum();
        while self.entries.len() > MOST_ENTRIES || (self.entries.len() > 2 && bytes > MOST_BYTES) {
            bytes -= self.entries[0].memory();
            self.entries.pop_front();
        }
    }

    fn switch_to(&mut self, index: usize) {
        for (other_index, entry) in self.entries.iter_mut().enumerate() {
            if other_index != index {
                entry.free_spare_board();
            }
        }
        self.current = index;
        self.checkpoints.clear();
        self.set_reached(self.entry().reached.clone());
    }

    /// Puts the present entry at another generation, or at its start. Any seek is then out of date.
    fn set_reached(&mut self, reached: Option<Arc<World>>) {
        let entry = &mut self.entries[self.current];
        entry.reached = reached;
        let world = entry.world().clone();
        self.population = entry.population_history.record(&world);
        self.seek = None;
        self.revision += 1;
    }

    pub fn can_undo(&self) -> bool {
        self.current > 0 || self.entry().has_run()
    }

    pub fn can_redo(&self) -> bool {
        self.undone_run.is_some() || self.current + 1 < self.entries.len()
    }

    /// Returns to just before the last edit or, if there is none, to the start.
    pub fn undo(&mut self) {
        if self.current > 0 {
            self.switch_to(self.current - 1);
        } else if self.entry().has_run() {
            self.undone_run = Some(self.world().clone());
            self.set_reached(None);
        }
    }

    pub fn redo(&mut self) {
        if let Some(world) = self.undone_run.take() {
            self.set_reached(Some(world));
        } else if self.can_redo() {
            self.switch_to(self.current + 1);
        }
    }

    /// Undoes or redoes as far as an entry. Nothing happens if that entry has been forgotten.
    pub fn return_to(&mut self, id: UndoEntryId) {
        if let Some(index) = self.entries.iter().position(|entry| entry.id == id) {
            self.switch_to(index);
        }
    }

    /// Runs until `generations` are done or the budget is spent, and returns how many were done.
    pub fn advance(&mut self, generations: u64, budget: Budget) -> Result<u64, WorldError> {
        let entry = &mut self.entries[self.current];
        // The world is taken out of the entry so that it has one owner, and is stepped without being copied.
        let mut world = entry.reached.take().unwrap_or_else(|| entry.start.clone());
        let done = self.run(Arc::make_mut(&mut world), generations, budget);
        if done == Ok(0) {
            // The engine is in the middle of a long step, and there is nothing new to draw.
            self.entries[self.current].reached = Some(world);
        } else {
            self.set_reached(Some(world));
        }
        done
    }

    /// Starts a seek to a generation, no earlier than [`Self::earliest`]. Edits made after that generation are undone.
    pub fn seek(&mut self, target: u64) {
        let target = target.max(self.earliest());
        while target < self.entry().start.generation() {
            self.undo();
        }
        let world = self.nearest_world_before(target).clone();
        // A held key starts many seeks, and their progress bar should appear as it would for one.
        let waited = self.seek_progress().map_or(Duration::ZERO, |earlier| earlier.waited);
        let progress = SeekProgress { from: world.generation(), reached: world.generation(), target, waited };
        self.seek = Some(Seek { world, progress });
    }

    /// Of the worlds that are at hand, the latest one that is not past `target`.
    fn nearest_world_before(&self, target: u64) -> &World {
        let present = Some(self.world().as_ref());
        let checkpoint = self.checkpoints.at_or_before(target);
        let seeking = self.seek.as_ref().map(|seek| &seek.world);
        let mut nearest = self.entry().start.as_ref();
        for world in [present, checkpoint, seeking].into_iter().flatten() {
            if (nearest.generation()..=target).contains(&world.generation()) {
                nearest = world;
            }
        }
        nearest
    }

    /// None unless a seek is under way.
    pub fn seek_progress(&self) -> Option<SeekProgress> {
        self.seek.as_ref().map(|seek| seek.progress)
    }

    /// The generation that the world is at, or is on its way to.
    pub fn destination(&self) -> u64 {
        self.seek_progress().map_or(self.world().generation(), |progress| progress.target)
    }

    pub fn cancel_seek(&mut self) {
        self.seek = None;
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(seek) = &mut self.seek {
            seek.progress.waited += elapsed;
        }
    }

    /// Works on the seek, if there is one. On an error it ends at the generation that it reached.
    pub fn continue_seek(&mut self, budget: Budget) -> Result<(), WorldError> {
        let Some(mut seek) = self.seek.take() else { return Ok(()) };
        let outcome = self.run(&mut seek.world, seek.progress.target - seek.progress.reached, budget);
        seek.progress.reached = seek.world.generation();
        if outcome.is_ok() && seek.progress.reached < seek.progress.target {
            self.seek = Some(seek);
        } else {
            self.set_reached(Some(Arc::new(seek.world)));
        }
        outcome.map(|_| ())
    }

    /// Advances a world of the present entry, stopping now and then for a checkpoint and a sample of the population.
    fn run(&mut self, world: &mut World, generations: u64, mut budget: Budget) -> Result<u64, WorldError> {
        let entry = &mut self.entries[self.current];
        let start = entry.start.generation();
        let mut done = 0;
        while done < generations && !budget.is_spent() {
            let until_checkpoint = checkpoints::SPACING.affordable_generations(world.generation_cost());
            let until_sample = PopulationHistory::sample_interval(world, start);
            let most = until_checkpoint.max(FEWEST_GENERATIONS_BETWEEN_STOPS).min(until_sample);
            match world.advance_within(
                StepRequest { total_remaining: generations - done, most_per_call: most },
                &mut budget,
            ) {
                Ok(0) => {}
                Ok(part) => {
                    done += part;
                    self.checkpoints.keep_if_useful(world, start);
                    entry.population_history.record(world);
                }
                // Under HashLife the checkpoints share the world's memory, so it may go on without them.
                Err(WorldError::OutOfMemory(_)) if world.is_tree() && !self.checkpoints.is_empty() => {
                    self.checkpoints.clear();
                }
                Err(error) => return Err(error),
            }
            // Counting the cells takes about as long as a generation, except in a tree, which knows its count.
            let counting_cost = if world.is_tree() { 0 } else { world.generation_cost() };
            budget.spend(STOP_COST + counting_cost);
        }
        Ok(done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::settings_for_empty_board;

    #[test]
    fn only_the_present_entry_keeps_a_spare_board() {
        let start = settings_for_empty_board().start;
        let world = start.soup.to_world(1).unwrap();
        let mut timeline = Timeline::new(world.clone(), start.origin, start.soup);
        let spare_boards = |timeline: &Timeline| -> Vec<bool> {
            timeline.entries.iter().map(|entry| entry.world().has_spare_board()).collect()
        };
        timeline.advance(1, Budget::UNLIMITED).unwrap();
        timeline.begin(world, Origin::default());
        timeline.advance(1, Budget::UNLIMITED).unwrap();
        assert_eq!(spare_boards(&timeline), [false, true]);
        timeline.undo();
        assert_eq!(spare_boards(&timeline), [false, false]);
    }
}
