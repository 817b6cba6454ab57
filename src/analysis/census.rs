//! Counts a world's objects by apgcode.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::objects::{
    LONGEST_WINDOW, Object, ObjectSeparator, OnActivity, Separation, SeparationError, common_period,
};
use super::population::cell_count;
use super::runner::CensusError;
use super::settle::Stable;
use crate::formats;
use crate::life::{BlockRule, CellSet, DEFAULT_MEMORY_MIB, Pattern, Rule, Topology, World, name_of};
use crate::sorting;

/// The range of windows for a census of a world that has not settled.
const SHORTEST_WINDOW: u64 = 8;
const USUAL_WINDOW: u64 = 256;
/// Within that range, the window is cut so that cells times generations stay below this.
const MOST_CELL_GENERATIONS: u64 = 1 << 26;
/// Past this, separating the objects takes gigabytes.
const MOST_CELLS: u64 = 10_000_000;

impl From<SeparationError> for CensusError {
    fn from(error: SeparationError) -> Self {
        match error {
            SeparationError::Memory(error) => error.into(),
            SeparationError::World(error) => error.into(),
        }
    }
}

/// All the objects that have one apgcode.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CensusEntry {
    pub code: Arc<str>,
    name: Option<String>,
    /// There is at least one.
    pub objects: Vec<Object>,
}

impl CensusEntry {
    /// Objects have names in Life only, and not all of them do.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn name_or_code(&self) -> &str {
        self.name().unwrap_or(&self.code)
    }

    pub fn count(&self) -> u64 {
        self.objects.len() as u64
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Census {
    pub generation: u64,
    /// The most common come first.
    pub entries: Vec<CensusEntry>,
    /// The number of cells that are in no entry: those that do not repeat yet, and those that have no apgcode.
    pub active: u64,
    /// The period and the name of each gun, such as `p46 gun`, once they have been [looked for](Self::find_guns).
    pub guns: Vec<String>,
}

impl Census {
    /// Says why a world with this rule and topology cannot have a census, if it cannot.
    pub fn check(rule: Rule, topology: Topology) -> Result<(), CensusError> {
        suitable_block_rule(rule, topology)?;
        Ok(())
    }

    /// Takes a thorough census. `stable` is how the world settled, if it is known to have.
    pub fn take(
        world: &World,
        stable: Option<Stable>,
        separator: &mut ObjectSeparator,
    ) -> Result<Self, CensusError> {
        let Some(stable) = stable else {
            let affordable_window = MOST_CELL_GENERATIONS / cell_count(world).max(1);
            let window = affordable_window.clamp(SHORTEST_WINDOW, USUAL_WINDOW);
            return Self::take_within_window(world, window, separator);
        };
        // A settled world is all objects, so a short window is tried first and lengthened until all are found.
        // The world's period leaves out the spaceships of the open plane, which nearly always have period 4. On a board
        // it is only made even, so that worlds with and without blinkers use the same entries of the cache.
        let likely_period = if world.topology() == Topology::Open { 4 } else { 2 };
        let period = common_period([stable.period, likely_period]);
        let mut window = period.saturating_mul(2).min(USUAL_WINDOW);
        loop {
            let separation = separate(world, window, separator)?;
            if separation.active_cells == 0 || window == LONGEST_WINDOW {
                return Ok(Self::from_separation(world, separation));
            }
            window = (window * 4).min(LONGEST_WINDOW);
        }
    }

    /// Takes the census of the cells that an apgcode spells, under a rule. None if it spells none, or there can be none.
    pub fn of_apgcode(code: &str, rule: Rule) -> Option<Self> {
        let pattern = Pattern { rule: Some(rule), ..formats::read(code.into(), None).ok()?.pattern };
        let world = pattern.to_world(DEFAULT_MEMORY_MIB).ok()?;
        Self::take(&world, None, &mut ObjectSeparator::default()).ok()
    }

    /// Takes a census of the objects that repeat within `window` generations.
    pub fn take_within_window(
        world: &World,
        window: u64,
        separator: &mut ObjectSeparator,
    ) -> Result<Self, CensusError> {
        let separation = separate(world, window, separator)?;
        Ok(Self::from_separation(world, separation))
    }

    fn from_separation(world: &World, separation: Separation) -> Self {
        let mut active = separation.active_cells;
        let mut objects_by_code = FxHashMap::<Arc<str>, Vec<Object>>::default();
        for object in separation.objects {
            match &object.orbit.code {
                Some(code) => objects_by_code.entry(code.clone()).or_default().push(object),
                None => active += object.cells_after(0).len() as u64,
            }
        }

        // Markings change nothing about an object, so the names of Life hold in LifeHistory too.
        let naming_rule = world.rule().live_cell_rule().map_or(world.rule(), Rule::from_block_rule);
        let mut entries = Vec::new();
        for (code, objects) in objects_by_code {
            let name = name_of(&code, naming_rule).map(String::from);
            entries.push(CensusEntry { code, name, objects });
        }
        let mut census = Self { generation: world.generation(), entries, active, guns: Vec::new() };
        census.sort_entries();
        census
    }

    pub(super) fn sort_entries(&mut self) {
        sorting::sort_by_key(&mut self.entries, |entry| (Reverse(entry.count()), entry.code.clone()));
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.entries.iter().flat_map(|entry| &entry.objects)
    }

    /// The cells that are in no entry. `world` is the one that the census was taken of.
    pub fn active_cells(&self, world: &World) -> CellSet {
        let mut counted_cells = FxHashSet::default();
        for object in self.objects() {
            counted_cells
                .extend(object.cells_after(0).filter_map(|(cell, _)| world.topology().resolve(cell)));
        }
        world.cells().iter().filter(|(cell, _)| !counted_cells.contains(cell)).collect()
    }
}

/// An apgcode stands for an object however it is turned, so it needs a space in which turning changes nothing.
fn suitable_block_rule(rule: Rule, topology: Topology) -> Result<BlockRule, CensusError> {
    let Some(block_rule) = rule.live_cell_rule() else {
        return Err(CensusError::Unsuitable("a two-state rule in which a cell sees only its 3x3 block"));
    };
    if block_rule.states() > 2 || block_rule.fills_empty_space() {
        return Err(CensusError::Unsuitable("a two-state rule without B0"));
    }
    // The test for isotropy is slow, and a search comes here for every soup.
    if block_rule != BlockRule::LIFE && !block_rule.is_isotropic() {
        return Err(CensusError::Unsuitable("a rule that is the same in every direction"));
    }
    if !topology.is_plain() {
        return Err(CensusError::Unsuitable(
            "the open plane, or a board with dead or plainly wrapping edges",
        ));
    }
    Ok(block_rule)
}

fn separate(world: &World, window: u64, separator: &mut ObjectSeparator) -> Result<Separation, CensusError> {
    let block_rule = suitable_block_rule(world.rule(), world.topology())?;
    let mut world = world.live().to_world()?;
    if cell_count(&world) > MOST_CELLS {
        return Err(CensusError::TooManyCells);
    }
    if world.is_tree() {
        world.to_mut().keep_to_tiles()?;
    }
    Ok(separator.separate(&world, block_rule, window, OnActivity::LookCloser)?)
}
