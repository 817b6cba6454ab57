//! What the gallery asks of a search of soups, and what it gets back.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::analysis::SoupSource;
use crate::formats::soup_id_text;
use crate::life::{CellSet, Credits, HashSymmetry, Pattern, Rule, rule_as_text};

/// Catagolue's soups of one root. Each has a seed, which is the number at the end of its id.
#[derive(Clone, Serialize, Deserialize)]
pub struct SoupSeries {
    pub root: String,
    pub symmetry: HashSymmetry,
    #[serde(with = "rule_as_text")]
    pub rule: Rule,
}

impl SoupSeries {
    pub fn source(&self) -> SoupSource {
        SoupSource::Hashed { root: self.root.clone(), symmetry: self.symmetry, rule: self.rule }
    }

    pub fn id_of(&self, seed: u64) -> String {
        format!("{}{seed}", self.root)
    }

    /// The soup is named by the text that opens it again.
    pub fn soup(&self, seed: u64) -> Pattern {
        let id = self.id_of(seed);
        let credits = Credits { name: Some(soup_id_text(self.symmetry, &id)), ..Credits::default() };
        Pattern { credits, ..self.pattern_of(self.symmetry.soup(&id)) }
    }

    pub fn pattern_of(&self, cells: CellSet) -> Pattern {
        Pattern { cells: cells.into(), rule: Some(self.rule), ..Pattern::default() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SearchBatch {
    pub series: SoupSeries,
    pub seeds: RangeInclusive<u64>,
}

/// One kind of thing that soups have left.
#[derive(Serialize, Deserialize)]
pub struct Find {
    pub code: String,
    pub name: String,
    pub kind: FindKind,
    pub count: u64,
    /// The lowest seed that leaves it.
    pub first_seed: u64,
    /// One of its phases. For an unsettled soup with no gun or puffer in it, this is the soup itself.
    pub cells: CellSet,
}

/// Of finds that are equally rare, the kind that comes first here is shown first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FindKind {
    /// The find's cells are placed as in its soup at this generation.
    Unsettled {
        generation: u64,
    },
    Spaceship,
    Oscillator,
    StillLife,
}
