//! The soups that a search runs. Each has a number, which is called its seed.

use serde::{Deserialize, Serialize};

use crate::formats::soup_id_text;
use crate::geom::Size;
use crate::life::{
    CellSet, Credits, HashSymmetry, Pattern, Rule, Soup, Topology, World, WorldError, rule_as_text,
};

/// A larger soup would soon outgrow the flat world.
const LARGEST_FAST_SOUP: Size = Size::new(256, 128);

#[derive(Clone)]
pub enum SoupSource {
    /// Our own soups of this recipe.
    Seeded(Soup),
    Hashed(SoupSeries),
}

/// Catagolue's soups of one root. The id of each is the root and then its seed.
#[derive(Clone, Serialize, Deserialize)]
pub struct SoupSeries {
    pub root: String,
    pub symmetry: HashSymmetry,
    #[serde(with = "rule_as_text")]
    pub rule: Rule,
}

impl SoupSeries {
    fn id_of(&self, seed: u64) -> String {
        format!("{}{seed}", self.root)
    }

    pub fn cells(&self, seed: u64) -> CellSet {
        self.symmetry.soup(&self.id_of(seed))
    }

    /// The text that opens a soup.
    pub fn name_of(&self, seed: u64) -> String {
        soup_id_text(self.symmetry, &self.id_of(seed))
    }

    pub fn soup(&self, seed: u64) -> Pattern {
        let credits = Credits { name: Some(self.name_of(seed)), ..Credits::default() };
        Pattern { credits, ..self.pattern_of(self.cells(seed)) }
    }

    pub fn pattern_of(&self, cells: CellSet) -> Pattern {
        Pattern { cells: cells.into(), rule: Some(self.rule), ..Pattern::default() }
    }
}

impl SoupSource {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Seeded(recipe) => recipe.rule,
            Self::Hashed(series) => series.rule,
        }
    }

    pub fn topology(&self) -> Topology {
        match self {
            Self::Seeded(recipe) => recipe.topology(),
            Self::Hashed(_) => Topology::Open,
        }
    }

    /// None unless the soups are Catagolue's.
    pub fn id_of(&self, seed: u64) -> Option<String> {
        match self {
            Self::Seeded(_) => None,
            Self::Hashed(series) => Some(series.id_of(seed)),
        }
    }

    pub(super) fn cells(&self, seed: u64) -> Result<CellSet, WorldError> {
        match self {
            Self::Seeded(recipe) => Soup { seed, ..*recipe }.to_cells(),
            Self::Hashed(series) => Ok(series.cells(seed)),
        }
    }

    pub(super) fn world(&self, seed: u64, memory_mib: u64) -> Result<World, WorldError> {
        match self {
            Self::Seeded(recipe) => Soup { seed, ..*recipe }.to_world(memory_mib),
            Self::Hashed(series) => series.pattern_of(series.cells(seed)).to_world(memory_mib),
        }
    }

    pub(super) fn is_small_and_open(&self) -> bool {
        match self {
            Self::Seeded(recipe) => {
                recipe.topology() == Topology::Open && LARGEST_FAST_SOUP.can_contain(recipe.size)
            }
            Self::Hashed(_) => true,
        }
    }
}
