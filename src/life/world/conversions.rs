//! Makes worlds from patterns and soups, and patterns from worlds.

use super::World;
use crate::geom::CellRect;
use crate::life::cells::topology::Topology;
use crate::life::error::WorldError;
use crate::life::patterns::pattern::{Credits, Pattern};
use crate::life::patterns::pattern_cells::PatternCells;
use crate::life::patterns::soup::Soup;

impl Pattern {
    pub fn of(world: &World, credits: Credits) -> Self {
        Self { cells: world.pattern_cells_in(CellRect::EVERYWHERE), credits, ..Self::blank_like(world) }
    }

    /// A pattern with a world's rule, board and generation, and no cells.
    pub fn blank_like(world: &World) -> Self {
        Self {
            rule: Some(world.rule()),
            topology: world.topology(),
            generation: world.generation(),
            ..Self::default()
        }
    }

    /// The cells keep their position if that is on the board, and are centred if it is not.
    pub fn to_world(&self, memory_mib: u64) -> Result<World, WorldError> {
        let rule = self.rule.unwrap_or_default();
        let mut world = World::new(self.topology, rule)?.with_memory_limit(memory_mib);
        world.set_generation(self.generation);
        let is_on_board = self.cells.bounds().is_none_or(|bounds| self.topology.extent().encloses(bounds));
        if is_on_board {
            world.stamp(&self.cells)?;
        } else {
            world.stamp(&self.cells.centred_under(rule))?;
        }
        Ok(world)
    }
}

impl World {
    /// A world of other cells on the open plane, under this one's rule and at its generation.
    pub fn alone_on_plane(&self, cells: PatternCells) -> Result<Self, WorldError> {
        Pattern { cells, topology: Topology::Open, ..Pattern::blank_like(self) }.to_world(self.memory_limit())
    }
}

impl Soup {
    /// The cells go straight into the world, since a list of those of a large soup would be larger than the world.
    pub fn to_world(self, memory_mib: u64) -> Result<World, WorldError> {
        self.check()?;
        let mut world = World::new(self.topology(), self.rule)?.with_memory_limit(memory_mib);
        let area = CellRect::centred(self.size);
        world.reserve(area, &mut std::iter::once(area))?;
        world.space.write(&mut *self.strips());
        Ok(world)
    }
}
