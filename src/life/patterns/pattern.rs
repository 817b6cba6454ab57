//! Everything that a pattern file can say.

use serde::{Deserialize, Serialize};

use crate::geom::CellRect;
use crate::life::{PatternCells, Rule, Topology, World, WorldError};

/// The words that travel with a pattern. Each is one line of plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credits {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

/// Cells, and what is needed to continue them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub cells: PatternCells,
    /// None if the source named no rule, which means Life.
    pub rule: Option<Rule>,
    pub topology: Topology,
    pub generation: u64,
    pub credits: Credits,
}

impl Pattern {
    pub fn of(world: &World, credits: Credits) -> Self {
        Self { cells: world.pattern_cells_in(CellRect::EVERYWHERE), credits, ..Self::blank_like(world) }
    }

    /// With a world's rule, board and generation, and no cells.
    pub fn blank_like(world: &World) -> Self {
        Self {
            rule: Some(world.rule()),
            topology: world.topology(),
            generation: world.generation(),
            ..Self::default()
        }
    }

    /// The population that people are told, which leaves out the markings of History and Super.
    pub fn live_population(&self) -> u128 {
        match self.rule.and_then(|rule| rule.base_rule()) {
            Some(_) => self.cells.odd_cells().population(),
            None => self.cells.population(),
        }
    }

    /// The pattern as a world. It keeps its position if that is on the board, and is centred if not.
    pub fn to_world(&self, memory_mib: u64) -> Result<World, WorldError> {
        let mut world =
            World::new(self.topology, self.rule.unwrap_or_default())?.with_memory_limit(memory_mib);
        world.set_generation(self.generation);
        match self.cells.bounds() {
            Some(bounds) if !self.topology.extent().encloses(bounds) => {
                world.stamp(&self.cells.centred_under(world.rule()))?
            }
            _ => world.stamp(&self.cells)?,
        }
        Ok(world)
    }
}
