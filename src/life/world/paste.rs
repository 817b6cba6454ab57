//! The ways to put a pattern on cells that are already there.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{World, torus};
use crate::life::cells::set::CellSet;
use crate::life::error::WorldError;
use crate::life::patterns::pattern_cells::PatternCells;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PasteMode {
    /// The pattern's cells are added.
    #[default]
    Over,
    /// The pattern's whole rectangle is cleared first.
    Replace,
    /// A cell dies where both have it in the same state, so only their differences are left.
    Xor,
}

impl PasteMode {
    pub fn next(self) -> Self {
        match self {
            Self::Over => Self::Replace,
            Self::Replace => Self::Xor,
            Self::Xor => Self::Over,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Over => "Over",
            Self::Replace => "Replace",
            Self::Xor => "XOR",
        }
    }
}

impl World {
    /// The cells where they would land. On a torus, those that hang over an edge come in at the opposite one.
    pub fn wrapped<'a>(&self, cells: &'a PatternCells) -> Cow<'a, PatternCells> {
        torus::wrapped(cells, self.topology)
    }

    /// A copy of the world with some cells put on it.
    pub fn with_pasted(&self, cells: &PatternCells, mode: PasteMode) -> Result<Self, WorldError> {
        let mut world = self.clone();
        let Some(bounds) = cells.bounds() else { return Ok(world) };
        if mode == PasteMode::Replace {
            for area in torus::wrapped_areas(bounds, self.topology) {
                world.clear(area);
            }
        }
        let cells = &self.wrapped(cells);
        world.stamp(cells)?;
        if mode == PasteMode::Xor {
            let shared: CellSet =
                cells.listed()?.iter().filter(|&(cell, state)| self.state(cell) == state).collect();
            world.erase(shared.strips().iter().map(|&(strip, _)| strip));
        }
        Ok(world)
    }
}
