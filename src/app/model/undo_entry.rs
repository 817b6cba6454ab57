//! One stretch of the timeline. An edit, a soup or a file starts it, and within it the world follows
//! from the rule, so any of its generations can be recomputed.

use std::sync::Arc;

use super::population_history::PopulationHistory;
use crate::app::Origin;
use crate::app::job::Version;
use crate::life::{Soup, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UndoEntryId(pub u64);

/// How an edit treats what was there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    /// Draws, erases or places by hand.
    Drawing,
    /// Wipes out many cells at once.
    Clearing,
    /// Changes the rule or the board.
    Setting { loses_cells: bool },
}

pub struct UndoEntry {
    pub id: UndoEntryId,
    /// The chapter that opened this world, of which the later ones are edits.
    pub opening: UndoEntryId,
    pub origin: Origin,
    /// Where it is autosaved, if the user's work is in it.
    pub version: Option<Version>,
    /// The recipe for new soups, but for their seeds.
    pub recipe: Soup,
    pub start: Arc<World>,
    /// Where it has got to, if it has run.
    pub reached: Option<Arc<World>>,
    pub trend: PopulationHistory,
}

impl UndoEntry {
    pub fn opening(id: UndoEntryId, world: World, origin: Origin, recipe: Soup) -> Self {
        let (start, trend) = (Arc::new(world), PopulationHistory::default());
        let version = origin.is_drawn.then(|| first_version(id, &origin));
        Self { id, opening: id, origin, version, recipe, start, reached: None, trend }
    }

    pub fn world(&self) -> &Arc<World> {
        self.reached.as_ref().unwrap_or(&self.start)
    }

    /// Whether the world has moved on since the edit.
    pub fn has_run(&self) -> bool {
        self.world().generation() != self.start.generation()
    }

    pub fn memory(&self) -> u64 {
        self.start.memory() + self.reached.as_ref().map_or(0, |world| world.memory())
    }

    /// The chapter in which `world` follows this one.
    pub fn edited(&self, id: UndoEntryId, world: World, edit: Edit) -> Self {
        let is_by_hand = !matches!(edit, Edit::Setting { .. });
        let (was_empty, is_empty) = (self.world().population() == 0, world.population() == 0);
        // Credits and the seed go when the pattern does, and what is drawn next is a new drawing.
        let starts_afresh = is_by_hand && (was_empty || is_empty);
        let mut origin = if starts_afresh { Origin::default() } else { self.origin.clone() };
        origin.is_drawn |= is_by_hand && !is_empty;

        let is_destructive = matches!(edit, Edit::Clearing | Edit::Setting { loses_cells: true });
        let version = match self.version.filter(|_| !starts_afresh) {
            None => origin.is_drawn.then(|| first_version(id, &origin)),
            Some(old) if self.has_run() => Some(Version { number: id.0, is_evolved: true, ..old }),
            Some(old) if is_destructive => Some(Version { number: id.0, ..old }),
            same => same,
        };
        Self { opening: self.opening, version, ..Self::opening(id, world, origin, self.recipe) }
    }
}

fn first_version(id: UndoEntryId, origin: &Origin) -> Version {
    Version { drawing: id.0, is_borrowed: origin.is_borrowed(), ..Version::default() }
}
