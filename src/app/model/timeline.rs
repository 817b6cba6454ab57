//! The one timeline behind undo, stepping back and going to a generation: a list of chapters. Every
//! change to the world goes through it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::checkpoints::{self, Checkpoints};
use super::population_history::PopulationHistory;
use super::undo_entry::{Edit, UndoEntry, UndoEntryId};
use crate::app::Origin;
use crate::app::job::Snapshot;
use crate::life::{Budget, Credits, Soup, StepRequest, World, WorldError};

/// The nanoseconds that a stop to take notes costs, besides counting the cells.
const NOTE_COST: u64 = 1000;
/// The oldest chapters are forgotten past either of these, but never the one before the present.
const UNDO_MEMORY: u64 = 512 << 20;
const MOST_CHAPTERS: usize = 2000;

/// How far a journey to another generation has come.
#[derive(Clone, Copy, Debug)]
pub struct SeekProgress {
    pub from: u64,
    pub reached: u64,
    pub target: u64,
    pub waited: Duration,
}

/// A journey is made on a copy, so that it can be called off.
struct Seek {
    world: World,
    journey: SeekProgress,
}

pub struct Timeline {
    chapters: VecDeque<UndoEntry>,
    current: usize,
    /// Of the present chapter.
    checkpoints: Checkpoints,
    seek: Option<Seek>,
    /// Where the first chapter was when an undo took it back to its start.
    undone_run: Option<Arc<World>>,
    revision: u64,
    /// Counted once for each change, since that reads the whole of a bounded board.
    population: u128,
}

impl Timeline {
    pub fn new(world: World, origin: Origin, recipe: Soup) -> Self {
        let mut timeline = Self {
            population: 0,
            chapters: [UndoEntry::opening(UndoEntryId(0), world, origin, recipe)].into(),
            current: 0,
            checkpoints: Checkpoints::default(),
            seek: None,
            undone_run: None,
            revision: 0,
        };
        timeline.show(None);
        timeline
    }

    pub fn entry(&self) -> &UndoEntry {
        &self.chapters[self.current]
    }

    pub fn world(&self) -> &Arc<World> {
        self.entry().world()
    }

    /// The live cells, without any markings.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Whether there is nothing at all on the board, not even a marking.
    pub fn is_blank(&self) -> bool {
        self.population == 0 && self.world().population() == 0
    }

    /// Changes whenever the world does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The earliest generation of this world that [`Self::seek`] can reach.
    pub fn earliest(&self) -> u64 {
        let past = self.chapters.range(..=self.current).rev();
        let edits = past.take_while(|chapter| chapter.opening == self.entry().opening);
        edits.map(|chapter| chapter.start.generation()).min().unwrap_or(0)
    }

    /// Generation and population, from the last edit to the present.
    pub fn population_history(&self) -> &[(u64, u128)] {
        self.entry().trend.up_to(self.world().generation())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { world: self.world().clone(), credits: self.entry().origin.credits.clone() }
    }

    /// Starts on an unrelated world.
    pub fn begin(&mut self, world: World, origin: Origin) {
        self.begin_with_recipe(world, origin, self.entry().recipe);
    }

    pub fn begin_with_recipe(&mut self, world: World, origin: Origin, recipe: Soup) {
        self.add(UndoEntry::opening(self.next_id(), world, origin, recipe));
    }

    /// Like [`Self::begin`], but forgets the present chapter if there is another to undo to.
    pub fn supersede(&mut self, world: World, origin: Origin) {
        self.begin(world, origin);
        if self.current > 1 {
            self.current -= 1;
            self.chapters.remove(self.current);
        }
    }

    /// Goes on with a changed version of the present world.
    pub fn edit(&mut self, world: World, edit: Edit) {
        self.add(self.entry().edited(self.next_id(), world, edit));
    }

    /// An edit that also changes the recipe, so that one undo takes back both.
    pub fn edit_with_recipe(&mut self, world: World, edit: Edit, recipe: Soup) {
        self.add(UndoEntry { recipe, ..self.entry().edited(self.next_id(), world, edit) });
    }

    /// An edit, so that it is autosaved and can be undone.
    pub fn set_credits(&mut self, credits: Credits) {
        let mut chapter = self.entry().edited(self.next_id(), World::clone(self.world()), Edit::Drawing);
        chapter.origin.credits = credits.into();
        self.add(chapter);
    }

    /// Adds to the last edit, as a stroke does.
    pub fn amend<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let chapter = &mut self.chapters[self.current];
        let result = change(Arc::make_mut(&mut chapter.start));
        (chapter.reached, chapter.trend) = (None, PopulationHistory::default());
        self.turn_to(self.current);
        result
    }

    fn next_id(&self) -> UndoEntryId {
        UndoEntryId(self.revision + 1)
    }

    fn add(&mut self, mut chapter: UndoEntry) {
        Arc::make_mut(&mut chapter.start).set_engine(self.world().engine());
        if chapter.opening != self.entry().opening {
            // The old world stays for undo, but what HashLife learnt of it would only take up room.
            self.checkpoints.drop_all();
            self.world().forget_results();
        }
        self.undone_run = None;
        self.chapters.truncate(self.current + 1);
        self.chapters.push_back(chapter);
        let mut total: u64 = self.chapters.iter().map(UndoEntry::memory).sum();
        while self.chapters.len() > MOST_CHAPTERS || (self.chapters.len() > 2 && total > UNDO_MEMORY) {
            total -= self.chapters.pop_front().as_ref().map_or(0, UndoEntry::memory);
        }
        self.turn_to(self.chapters.len() - 1);
    }

    fn turn_to(&mut self, chapter: usize) {
        (self.current, self.checkpoints) = (chapter, Checkpoints::default());
        self.show(self.entry().reached.clone());
    }

    fn show(&mut self, reached: Option<Arc<World>>) {
        (self.chapters[self.current].reached, self.seek) = (reached, None);
        self.revision += 1;
        let world = self.world().clone();
        self.population = self.chapters[self.current].trend.record(&world);
    }

    pub fn can_undo(&self) -> bool {
        self.current > 0 || self.entry().has_run()
    }

    pub fn can_redo(&self) -> bool {
        self.undone_run.is_some() || self.current + 1 < self.chapters.len()
    }

    /// Returns to just before the last edit, or if there is none, to the start.
    pub fn undo(&mut self) {
        if self.current > 0 {
            self.turn_to(self.current - 1);
        } else if self.entry().has_run() {
            self.undone_run = Some(self.world().clone());
            self.show(None);
        }
    }

    pub fn redo(&mut self) {
        if let Some(world) = self.undone_run.take() {
            self.show(Some(world));
        } else if self.can_redo() {
            self.turn_to(self.current + 1);
        }
    }

    /// Runs until `generations` are done or the budget is spent, and returns how far it got.
    pub fn advance(&mut self, generations: u64, budget: Budget) -> Result<u64, WorldError> {
        let chapter = &mut self.chapters[self.current];
        let mut world = chapter.reached.take().unwrap_or_else(|| chapter.start.clone());
        let done = self.run(Arc::make_mut(&mut world), generations, budget);
        if done == Ok(0) {
            // A jump is under way, and there is nothing new to draw.
            self.chapters[self.current].reached = Some(world);
        } else {
            self.show(Some(world));
        }
        done
    }

    /// Sets out for a generation, no earlier than [`Self::earliest`]. Edits made after it are undone.
    pub fn seek(&mut self, target: u64) {
        let target = target.max(self.earliest());
        while target < self.entry().start.generation() {
            self.undo();
        }
        let on_the_way = self.seek.as_ref().map(|seek| &seek.world);
        let known = [Some(&**self.world()), self.checkpoints.at_or_before(target), on_the_way];
        let behind = known.into_iter().flatten().filter(|world| world.generation() <= target);
        let world = behind.max_by_key(|world| world.generation()).unwrap_or(&self.entry().start).clone();
        let (from, waited) =
            (world.generation(), self.seek_progress().map_or(Duration::ZERO, |old| old.waited));
        self.seek = Some(Seek { world, journey: SeekProgress { from, reached: from, target, waited } });
    }

    pub fn seek_progress(&self) -> Option<SeekProgress> {
        self.seek.as_ref().map(|seek| seek.journey)
    }

    /// The generation that the world is at, or is on its way to.
    pub fn destination(&self) -> u64 {
        self.seek_progress().map_or(self.world().generation(), |journey| journey.target)
    }

    pub fn cancel_seek(&mut self) {
        self.seek = None;
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(seek) = &mut self.seek {
            seek.journey.waited += elapsed;
        }
    }

    /// Works on the journey. On an error it ends where it got to.
    pub fn continue_seek(&mut self, budget: Budget) -> Result<(), WorldError> {
        let Some(Seek { mut world, journey }) = self.seek.take() else { return Ok(()) };
        let done = self.run(&mut world, journey.target - journey.reached, budget);
        if done.is_ok() && world.generation() < journey.target {
            self.seek =
                Some(Seek { journey: SeekProgress { reached: world.generation(), ..journey }, world });
        } else {
            self.show(Some(Arc::new(world)));
        }
        done.map(drop)
    }

    /// Advances a world of the present chapter, taking notes on the way.
    fn run(&mut self, world: &mut World, generations: u64, mut budget: Budget) -> Result<u64, WorldError> {
        let UndoEntry { start, trend, .. } = &mut self.chapters[self.current];
        let (start, mut done) = (start.generation(), 0);
        while done < generations && !budget.is_spent() {
            // A large board is much quicker several generations at a time, so it may take the whole budget at once.
            let most = checkpoints::SPACING
                .generations(world.generation_cost())
                .max(8)
                .min(PopulationHistory::stride(world, start));
            match world.advance_within(StepRequest { remaining: generations - done, most }, &mut budget) {
                // Checkpoints hold nodes of the same forest, and can be recomputed.
                Err(WorldError::OutOfMemory(_)) if world.is_tree() && self.checkpoints.drop_all() => {}
                Err(error) => return Err(error),
                Ok(0) => {}
                Ok(part) => {
                    done += part;
                    self.checkpoints.offer(world, start);
                    trend.record(world);
                }
            }
            budget.spend(NOTE_COST + if world.is_tree() { 0 } else { world.generation_cost() });
        }
        Ok(done)
    }
}
