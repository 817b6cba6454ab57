//! The one timeline behind undo, stepping back and going to a generation. Every change to the world
//! goes through it.
//!
//! It is a list of *chapters*. An edit, a soup or a file starts one, and within it the world follows
//! from the rule, so any of its generations can be recomputed from its start or from a checkpoint.

use std::collections::VecDeque;
use std::sync::Arc;

use super::checkpoints::{self, Checkpoints};
use super::event::{ChapterId, DrawingId, Snapshot};
use super::trend::Trend;
use crate::life::{Credits, Soup, World, WorldError};

/// The oldest chapters are forgotten past either of these, but never the one before the present.
const UNDO_MEMORY: u64 = 512 << 20;
const MOST_CHAPTERS: usize = 2000;

/// Where a world came from.
#[derive(Clone, Default)]
pub struct Origin {
    /// The seed of the soup that it is, or was before it was edited.
    pub seed: Option<u64>,
    pub credits: Arc<Credits>,
    pub file_name: Option<String>,
    /// Whether the user's own work is in it.
    pub is_drawn: bool,
}

impl Origin {
    pub fn is_plain_soup(&self) -> bool {
        self.seed.is_some() && !self.is_drawn
    }
}

struct Chapter {
    id: ChapterId,
    drawing: DrawingId,
    origin: Origin,
    /// The recipe for new soups, but for their seeds.
    recipe: Soup,
    start: Arc<World>,
    /// Where it was when another chapter took over.
    left_at: Arc<World>,
}

/// A journey to another generation, made on a copy so that it can be called off.
struct Seek {
    world: World,
    from: u64,
    target: u64,
}

/// What has been noted of the present chapter as it ran.
#[derive(Default)]
struct Past {
    checkpoints: Checkpoints,
    trend: Trend,
}

pub struct Timeline {
    chapters: VecDeque<Chapter>,
    current: usize,
    world: World,
    past: Past,
    seek: Option<Seek>,
    /// Where the first chapter was when an undo took it back to its start.
    undone_run: Option<World>,
    revision: u64,
}

impl Timeline {
    pub fn new(world: World, origin: Origin, recipe: Soup) -> Self {
        let start = Arc::new(world.clone());
        let first = Chapter {
            id: ChapterId(0),
            drawing: DrawingId(0),
            origin,
            recipe,
            left_at: start.clone(),
            start,
        };
        Self {
            chapters: [first].into(),
            current: 0,
            world,
            past: Past::default(),
            seek: None,
            undone_run: None,
            revision: 0,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Changes whenever the world does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn chapter(&self) -> ChapterId {
        self.chapters[self.current].id
    }

    pub fn drawing(&self) -> DrawingId {
        self.chapters[self.current].drawing
    }

    pub fn origin(&self) -> &Origin {
        &self.chapters[self.current].origin
    }

    pub fn recipe(&self) -> Soup {
        self.chapters[self.current].recipe
    }

    /// Changes the recipe as part of the edit that was just made.
    pub fn set_recipe(&mut self, recipe: Soup) {
        self.chapters[self.current].recipe = recipe;
    }

    /// The world just after the last edit.
    pub fn start(&self) -> &Arc<World> {
        &self.chapters[self.current].start
    }

    /// Whether the world has moved on since the last edit.
    pub fn has_run(&self) -> bool {
        self.world.generation() != self.start().generation()
    }

    /// The earliest generation of this drawing that [`Self::seek`] can reach.
    pub fn earliest(&self) -> u64 {
        let same_drawing = self
            .chapters
            .range(..=self.current)
            .rev()
            .take_while(|chapter| chapter.drawing == self.drawing());
        same_drawing.map(|chapter| chapter.start.generation()).min().unwrap_or(0)
    }

    /// Generation and population, from the last edit to the present.
    pub fn trend(&self) -> &[(u64, u64)] {
        self.past.trend.up_to(self.world.generation())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { world: Arc::new(self.world.clone()), credits: self.origin().credits.clone() }
    }

    /// The board as the last edit left it, even if that is a stroke still being made.
    pub fn edited_board(&self) -> Snapshot {
        if !self.has_run() {
            return self.snapshot();
        }
        Snapshot { world: self.start().clone(), credits: self.origin().credits.clone() }
    }

    /// Starts on an unrelated world.
    pub fn begin(&mut self, world: World, origin: Origin) {
        self.add_chapter(world, origin, DrawingId(self.revision + 1));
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
    pub fn edit(&mut self, world: World, is_drawn: bool) {
        let origin = Origin { is_drawn: is_drawn || self.origin().is_drawn, ..self.origin().clone() };
        self.add_chapter(world, origin, self.drawing());
    }

    /// Adds to the edit that was just made, as a stroke does. [`Self::seal`] must follow before time moves.
    pub fn amend(&mut self) -> &mut World {
        self.revision += 1;
        &mut self.world
    }

    pub fn seal(&mut self) {
        let chapter = &mut self.chapters[self.current];
        chapter.start = Arc::new(self.world.clone());
        chapter.left_at = chapter.start.clone();
    }

    fn add_chapter(&mut self, world: World, origin: Origin, drawing: DrawingId) {
        let start = Arc::new(world.clone());
        self.leave_for(world);
        self.undone_run = None;
        self.chapters.truncate(self.current + 1);
        self.chapters.push_back(Chapter {
            id: ChapterId(self.revision),
            drawing,
            origin,
            recipe: self.recipe(),
            left_at: start.clone(),
            start,
        });
        let memory = |chapter: &Chapter| chapter.start.memory() + chapter.left_at.memory();
        let mut total: u64 = self.chapters.iter().map(memory).sum();
        while self.chapters.len() > MOST_CHAPTERS || (self.chapters.len() > 2 && total > UNDO_MEMORY) {
            total -= self.chapters.pop_front().as_ref().map_or(0, memory);
        }
        self.current = self.chapters.len() - 1;
    }

    /// Remembers where the present chapter has got to, and puts another chapter's world on the screen.
    fn leave_for(&mut self, world: World) {
        let has_run = self.has_run();
        let chapter = &mut self.chapters[self.current];
        chapter.left_at = if has_run { Arc::new(self.world.clone()) } else { chapter.start.clone() };
        self.past = Past::default();
        self.show(world);
    }

    fn show(&mut self, world: World) {
        (self.world, self.seek) = (world, None);
        self.revision += 1;
    }

    /// Returns to just before the last edit, or if there is none, to the start. False if already there.
    pub fn undo(&mut self) -> bool {
        if self.current == 0 {
            let has_run = self.has_run();
            if has_run {
                self.undone_run = Some(self.world.clone());
            }
            self.show(World::clone(self.start()));
            return has_run;
        }
        self.leave_for(World::clone(&self.chapters[self.current - 1].left_at));
        self.current -= 1;
        true
    }

    pub fn redo(&mut self) -> bool {
        if let Some(world) = self.undone_run.take() {
            self.show(world);
            return true;
        }
        let Some(next) = self.chapters.get(self.current + 1) else { return false };
        self.show(World::clone(&next.left_at));
        self.past = Past::default();
        self.current += 1;
        true
    }

    /// Runs for about `budget` nanoseconds or `generations`, whichever ends first, and returns how far it got.
    pub fn advance(&mut self, generations: u64, budget: u64) -> Result<u64, WorldError> {
        self.revision += 1;
        let start = self.start().generation();
        self.past.run(&mut self.world, generations, budget, start)
    }

    /// Sets out for a generation, no earlier than [`Self::earliest`]. Edits made after it are undone.
    pub fn seek(&mut self, target: u64) {
        let target = target.max(self.earliest());
        while target < self.start().generation() && self.undo() {}
        let known = [
            Some(&self.world),
            self.past.checkpoints.at_or_before(target),
            self.seek.as_ref().map(|seek| &seek.world),
        ];
        let nearest = known
            .into_iter()
            .flatten()
            .filter(|world| world.generation() <= target)
            .max_by_key(|world| world.generation());
        let world = nearest.unwrap_or(self.start()).clone();
        self.seek = Some(Seek { from: world.generation(), world, target });
    }

    /// The generations that a seek set out from, has reached, and is bound for.
    pub fn seeking(&self) -> Option<[u64; 3]> {
        self.seek.as_ref().map(|seek| [seek.from, seek.world.generation(), seek.target])
    }

    pub fn cancel_seek(&mut self) {
        self.seek = None;
    }

    /// Works on the journey for about `budget` nanoseconds. On an error it ends where it got to.
    pub fn continue_seek(&mut self, budget: u64) -> Result<(), WorldError> {
        let Some(mut seek) = self.seek.take() else { return Ok(()) };
        let (remaining, start) = (seek.target - seek.world.generation(), self.start().generation());
        let done = self.past.run(&mut seek.world, remaining, budget, start);
        if done.as_ref().is_ok_and(|&done| done < remaining) {
            self.seek = Some(seek);
        } else {
            self.show(seek.world);
        }
        done.map(drop)
    }
}

impl Past {
    /// Advances a world of the chapter that began at generation `start`, taking notes on the way.
    fn run(
        &mut self,
        world: &mut World,
        generations: u64,
        budget: u64,
        start: u64,
    ) -> Result<u64, WorldError> {
        let (mut done, mut spent) = (0, 0);
        if world.generation() == start {
            self.trend.record(world);
        }
        while done < generations && spent < budget {
            // A large board is much quicker several generations at a time, so it may take the whole budget at once.
            let mut part =
                world.generations_within(checkpoints::SPACING).max(world.generations_within(budget).min(8));
            if generations > 64 {
                // A long jump stops often enough for the population curve to keep its shape.
                part = part.min(8 + (world.generation() - start) / 1024 * 8);
            }
            part = part.min(generations - done);
            spent += 1000 + (part + 1) * world.generation_cost();
            world.advance(part)?;
            done += part;
            self.checkpoints.offer(world, start);
            self.trend.record(world);
        }
        Ok(done)
    }
}
