//! Everything that a pattern file can say.

use serde::{Deserialize, Serialize};

use super::pattern_cells::PatternCells;
use crate::geom::{CellRect, Size};
use crate::life::cells::topology::{DEFAULT_SIZE, Topology, check_board_size};
use crate::life::error::WorldError;
use crate::life::rules::Rule;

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
    /// This is absent if the source named no rule, which means Life.
    pub rule: Option<Rule>,
    pub topology: Topology,
    pub generation: u64,
    pub credits: Credits,
}

impl Pattern {
    /// Moves the cells so that a board of the size that is returned just holds `area`, or if there is none, the cells.
    pub fn centre_for_fitting(&mut self, area: Option<CellRect>) -> Result<Size, WorldError> {
        let area =
            area.or(self.topology.board()).or(self.cells.bounds()).unwrap_or(CellRect::centred(DEFAULT_SIZE));
        let size = check_board_size(area.width(), area.height())?;
        let offset = CellRect::centred(size).min - area.min;
        self.cells = self.cells.moved_by(self.rule.unwrap_or_default().align(offset));
        Ok(size)
    }

    /// The population that people are told, which leaves out the markings of History and Super.
    pub fn live_population(&self) -> u128 {
        let has_markings = self.rule.is_some_and(|rule| rule.has_markings());
        if has_markings { self.cells.odd_cells().population() } else { self.cells.population() }
    }
}
