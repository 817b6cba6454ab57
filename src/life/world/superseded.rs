//! Methods that [`World::live`], [`World::occupied_count`] and `LiveSnapshot` replace.

use std::borrow::Cow;

use super::World;
use crate::geom::CellRect;
use crate::life::{PatternCells, WorldError};

impl World {
    pub fn population(&self) -> u64 {
        self.occupied_count().try_into().unwrap_or(u64::MAX)
    }

    pub fn exact_population(&self) -> u128 {
        self.occupied_count()
    }

    pub fn live_cells(&self) -> PatternCells {
        self.live().cells()
    }

    pub fn live_population(&self) -> u128 {
        self.live().population()
    }

    pub fn live_bounds(&self) -> Option<CellRect> {
        self.live().bounds()
    }

    pub fn unmarked(&self) -> Result<Cow<'_, Self>, WorldError> {
        self.live().to_world()
    }

    pub fn is_in_step_with(&self, other: &Self) -> bool {
        self.phase() == other.phase() || self.is_empty()
    }
}
