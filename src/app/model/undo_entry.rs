//! One step of undo. An edit, a soup or a file starts an entry. Within an entry the world follows from the rule alone,
//! so any of its generations can be computed again from its start.

use std::sync::Arc;

use super::population_history::PopulationHistory;
use crate::app::Origin;
use crate::app::job::{Snapshot, Version};
use crate::formats::script::Script;
use crate::life::{Soup, World};

/// No two entries of one run of the program have the same id, and a later entry has a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UndoEntryId(pub u64);

/// How an edit treats what was there, which decides whether its autosave may replace the last one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditKind {
    /// The edit draws, erases or places by hand.
    Drawing,
    /// The edit wipes out many cells at once.
    Clearing,
    /// The edit changes the rule or the board.
    Setting { loses_cells: bool },
}

pub struct UndoEntry {
    pub id: UndoEntryId,
    /// The entry in which this world first came on the screen. The entries after that one are edits of it.
    pub first_of_world: UndoEntryId,
    pub origin: Origin,
    /// Which autosave holds the entry's start. None if nothing in it is the user's work.
    pub version: Option<Version>,
    /// The recipe for new soups, apart from their seeds.
    pub recipe: Soup,
    pub start: Arc<World>,
    /// The generation that the world has been run to, if it has left its start.
    pub reached: Option<Arc<World>>,
    pub population_history: PopulationHistory,
}

impl UndoEntry {
    /// The first entry of a world.
    pub fn new(id: UndoEntryId, world: World, origin: Origin, recipe: Soup) -> Self {
        let first_version =
            Version { drawing: id.0, is_borrowed: origin.is_borrowed(), ..Version::default() };
        Self {
            id,
            first_of_world: id,
            version: origin.is_drawn.then_some(first_version),
            origin,
            recipe,
            start: Arc::new(world),
            reached: None,
            population_history: PopulationHistory::default(),
        }
    }

    /// The entry that follows this one when an edit turns the present world into `world`.
    pub fn edited(&self, id: UndoEntryId, world: World, kind: EditKind) -> Self {
        let is_by_hand = !matches!(kind, EditKind::Setting { .. });
        // Credits and the seed go when the pattern does, and what is drawn on an empty board is a new drawing.
        let is_new_drawing = is_by_hand && (self.world().is_empty() || world.is_empty());
        let mut origin = if is_new_drawing { Origin::default() } else { self.origin.clone() };
        // The user's own labels are for whatever is drawn there, even if the board is empty for a moment.
        let is_own_drawing = kind == EditKind::Drawing && !self.origin.is_borrowed();
        if is_new_drawing
            && is_own_drawing
            && Script::in_comments(&self.origin.credits.comments).has_labels_or_arrows()
        {
            origin.credits = self.origin.credits.clone();
        }
        if is_by_hand && !world.is_empty() {
            origin.is_drawn = true;
        }

        let mut entry = Self::new(id, world, origin, self.recipe);
        entry.first_of_world = self.first_of_world;
        if !is_new_drawing && let Some(version) = self.version {
            entry.version = Some(self.version_after_edit(version, id, kind));
        }
        entry
    }

    /// An edit replaces the last autosave, unless that would destroy something that the user may want again.
    fn version_after_edit(&self, version: Version, id: UndoEntryId, kind: EditKind) -> Version {
        if self.has_run() {
            return Version { number: id.0, is_evolved: true, ..version };
        }
        match kind {
            EditKind::Clearing | EditKind::Setting { loses_cells: true } => {
                Version { number: id.0, ..version }
            }
            EditKind::Drawing | EditKind::Setting { loses_cells: false } => version,
        }
    }

    /// The world at its present generation.
    pub fn world(&self) -> &Arc<World> {
        self.reached.as_ref().unwrap_or(&self.start)
    }

    /// Whether the world has moved on since the entry began.
    pub fn has_run(&self) -> bool {
        self.world().generation() != self.start.generation()
    }

    /// The world as it was before it ran.
    pub fn snapshot_of_start(&self) -> Snapshot {
        Snapshot { world: self.start.clone(), credits: self.origin.credits.clone() }
    }

    /// Frees the room for the next generation, which [`Self::memory`] does not count. Only the present entry runs.
    pub fn free_spare_board(&mut self) {
        if let Some(reached) = &mut self.reached
            && reached.has_spare_board()
        {
            // The world may be shared, so it cannot be changed. A copy of it has no spare board.
            *reached = Arc::new(World::clone(reached));
        }
    }

    /// Roughly the bytes that the entry keeps in use.
    pub fn memory(&self) -> u64 {
        let reached = self.reached.as_ref().map_or(0, |world| world.memory());
        self.start.memory() + reached + self.population_history.memory()
    }
}
