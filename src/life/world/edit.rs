//! Changes the cells of a world.

use super::World;
use crate::geom::CellRect;
use crate::life::cells::strip::Strip;
use crate::life::engines::space::Space;
use crate::life::error::WorldError;
use crate::life::patterns::pattern_cells::PatternCells;

impl World {
    /// Adds all the cells, or adds none and says why.
    pub fn stamp(&mut self, cells: &PatternCells) -> Result<(), WorldError> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        let state = cells.highest_state();
        if state > self.rule.highest_state() {
            return Err(WorldError::NoSuchState { state, rule: self.rule.to_string() });
        }
        self.topology.check_room_for(bounds)?;
        match cells {
            PatternCells::Listed(cell_set) => {
                let mut areas = cell_set.strips().iter().filter_map(|(strip, _)| strip.bounds());
                self.reserve(bounds, &mut areas)?;
                self.space_to_edit().write(&mut cell_set.strips().iter().copied());
                Ok(())
            }
            PatternCells::Tree(tree) => {
                let memory_limit = self.memory_limit;
                self.space_to_edit().overlay(tree, memory_limit)
            }
        }
    }

    /// Kills every cell in `rect`.
    pub fn clear(&mut self, rect: CellRect) {
        self.space_to_edit().clear(rect);
    }

    /// Kills the cells of some strips.
    pub fn erase(&mut self, strips: impl IntoIterator<Item = Strip>) {
        self.space_to_edit().write(&mut strips.into_iter().map(|strip| (strip, 0)));
    }

    /// Checks that cells can be put in `areas`, which are within `bounds`, without passing the memory limit.
    pub(super) fn reserve(
        &mut self,
        bounds: CellRect,
        areas: &mut dyn Iterator<Item = CellRect>,
    ) -> Result<(), WorldError> {
        match &mut self.space {
            Space::BitBoard(_) | Space::ByteBoard(_) => Ok(()),
            Space::Open(open_plane) => open_plane.reserve(bounds, areas, self.memory_limit),
        }
    }

    /// After an edit, the generations before it say nothing about the period.
    fn space_to_edit(&mut self) -> &mut Space {
        self.period_search = None;
        &mut self.space
    }
}
