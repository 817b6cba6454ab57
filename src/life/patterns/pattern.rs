//! Everything that a pattern file can say.

use serde::{Deserialize, Serialize};

use super::pattern_cells::PatternCells;
use crate::life::cells::topology::Topology;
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
    /// The population that people are told, which leaves out the markings of History and Super.
    pub fn live_population(&self) -> u128 {
        let has_markings = self.rule.is_some_and(|rule| rule.has_markings());
        if has_markings { self.cells.odd_cells().population() } else { self.cells.population() }
    }
}
