//! Counts a world's objects by apgcode.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{NoRoom, Object, Separator, Stable};
use crate::analysis::objects::object::common_period;
use crate::analysis::objects::separator::{LONGEST_WINDOW, OnActivity};
use crate::life::{Rule, Topology, World, WorldError, name_of};

/// How far ahead a census of an unsettled world looks.
const USUAL_WINDOW: u64 = 256;
/// Past this, separating the objects takes gigabytes.
const MOST_CELLS: u64 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("a census needs {0}")]
    Unsuitable(&'static str),
    #[error("a census is limited to 10 million cells")]
    TooManyCells,
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    #[error(transparent)]
    World(#[from] WorldError),
}

/// All the objects with one apgcode.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    pub code: Arc<str>,
    #[serde(skip)]
    pub name: Option<&'static str>,
    usual_name: Option<String>,
    pub objects: Vec<Object>,
}

impl Entry {
    pub fn name(&self) -> Option<&str> {
        self.usual_name.as_deref()
    }

    pub fn name_or_code(&self) -> &str {
        self.name().unwrap_or(&self.code)
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Census {
    pub generation: u64,
    /// The most common first.
    pub entries: Vec<Entry>,
    /// The number of cells that are not yet periodic.
    pub active: u64,
    /// The name of each, once they have been [looked for](Self::find_guns).
    pub guns: Vec<String>,
}

impl Census {
    /// An apgcode stands for an object however it is turned, and needs a space in which that means something.
    pub fn check(rule: Rule, topology: Topology) -> Result<(), CensusError> {
        let need = match rule.base_rule().unwrap_or(rule) {
            rule if rule.family().is_some() => "a two-state rule in which a cell sees only its 3x3 block",
            rule if rule.states() > 2 || rule.fills_empty_space() => "a two-state rule without B0",
            rule if rule != Rule::LIFE && !rule.is_isotropic() => {
                "a rule that is the same in every direction"
            }
            _ if !topology.is_plain() => "the open plane, or a board with dead or plainly wrapping edges",
            _ => return Ok(()),
        };
        Err(CensusError::Unsuitable(need))
    }

    /// A thorough census. `stable` is how the world settled, if it is known to have.
    pub fn take(
        world: &World,
        stable: Option<Stable>,
        separator: &mut Separator,
    ) -> Result<Self, CensusError> {
        let Some(stable) = stable else {
            let affordable = (64 << 20) / world.population().max(1);
            return Self::looking_ahead(world, affordable.clamp(8, USUAL_WINDOW), separator);
        };
        // The period leaves out the spaceships of the open plane, which nearly always have period 4.
        let ships = if world.topology() == Topology::Open { 4 } else { 2 };
        let mut window = common_period([stable.period, ships]).saturating_mul(2).min(USUAL_WINDOW);
        loop {
            let census = Self::looking_ahead(world, window, separator)?;
            if census.active == 0 || window == LONGEST_WINDOW {
                return Ok(census);
            }
            window = (window * 4).min(LONGEST_WINDOW);
        }
    }

    /// A census of the objects that repeat within `window` generations.
    pub fn looking_ahead(world: &World, window: u64, separator: &mut Separator) -> Result<Self, CensusError> {
        Self::check(world.rule(), world.topology())?;
        let mut world = world.unmarked()?;
        if world.population() > MOST_CELLS {
            return Err(CensusError::TooManyCells);
        }
        if world.is_tree() {
            world.to_mut().keep_to_tiles()?;
        }
        let survey = separator.survey::<CensusError>(&world, window, OnActivity::LookCloser)?;
        let mut by_code = FxHashMap::<Arc<str>, Vec<Object>>::default();
        for object in survey.objects {
            by_code.entry(object.orbit.code.clone()).or_default().push(object);
        }
        let entry = |(code, objects): (Arc<str>, _)| Entry {
            name: name_of(&code, world.rule()),
            usual_name: name_of(&code, world.rule()).map(String::from),
            code,
            objects,
        };
        let mut entries: Vec<Entry> = by_code.into_iter().map(entry).collect();
        entries.sort_unstable_by_key(|entry| (Reverse(entry.objects.len()), entry.code.clone()));
        Ok(Self { generation: world.generation(), entries, active: survey.active, guns: Vec::new() })
    }
}
