//! Finds the objects of a whole world, under a rule that is a table of 3x3 blocks.
//!
//! ```text
//! for each cluster of the trace:
//!     find the orbits of its objects, or take them from the cache
//!     let each object claim its cells
//! the cells that nothing claims are active
//! ```
//!
//! Finding orbits is slow, but a soup's ash is mostly the same few clusters over and over, so the cache does nearly
//! all of the work.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels;
use super::object::{CellList, Object, Orbit, common_period};
use super::orbit_search::find_orbits;
use super::trace::{Cluster, Trace};
use crate::analysis::memory::{AnalysisMemoryLimit, NotEnoughMemory};
use crate::analysis::runner::AnalysisError;
use crate::geom::CellPos;
use crate::life::{BlockRule, Topology, World, WorldError};

/// This window finds periods up to 2040, since a few generations are left for sparks to die in.
pub const LONGEST_WINDOW: u64 = 2048;
/// This window finds the objects that a longer one misses because something hits them before it ends.
const SHORT_WINDOW: u64 = 8;
/// A cluster's window is cut so that its cells times the window stay below this.
const MOST_CELL_GENERATIONS: u64 = 1 << 22;
/// More unclaimed cells than this cannot all be sparks of objects that are still to be found.
const MOST_SPARKS: usize = 100;
/// Larger clusters seldom turn up twice.
const LARGEST_CACHED_CLUSTER: usize = 200;
const MOST_CACHED_CLUSTERS: usize = 20_000;

/// The objects of one generation.
#[derive(Debug)]
pub struct Separation {
    pub objects: Vec<Object>,
    /// The number of cells that belong to no object.
    pub active_cells: u64,
    /// Whether the objects of each cluster were seen in every combination of their phases. If not, they may yet interact.
    pub covers_all_phases: bool,
    /// The shortest window that any cluster was given. That is less than was asked for if a cluster was too large.
    pub window: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum SeparationError {
    #[error(transparent)]
    Memory(#[from] NotEnoughMemory),
    #[error(transparent)]
    World(#[from] WorldError),
}

impl From<SeparationError> for AnalysisError {
    fn from(error: SeparationError) -> Self {
        match error {
            SeparationError::Memory(error) => error.into(),
            SeparationError::World(error) => error.into(),
        }
    }
}

/// What to do about a cluster that is not all objects.
#[derive(Clone, Copy, PartialEq)]
pub enum OnActivity {
    /// Stop as soon as it is clear that the world has active cells.
    GiveUp,
    /// Try a short window too, and go on to the other clusters.
    LookCloser,
}

impl OnActivity {
    /// The windows in which a cluster is examined, in order, for as long as it has unclaimed cells.
    fn windows_to_try(self, window: u64, affordable_window: u64) -> impl Iterator<Item = u64> {
        let is_closer_look = self == Self::LookCloser && window > SHORT_WINDOW;
        let first = if is_closer_look && affordable_window < window {
            // A cluster that is too large for the whole window is most likely active, so it gets only the short one.
            SHORT_WINDOW
        } else {
            affordable_window
        };
        let second = if is_closer_look && first > SHORT_WINDOW { Some(SHORT_WINDOW) } else { None };
        std::iter::once(first).chain(second)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    window: u64,
    /// These are measured from the first of them.
    cells: CellList,
}

/// Separates worlds into objects, and keeps the clusters that it has met for the next world under the same rule.
#[derive(Default)]
pub struct ObjectSeparator {
    cache: FxHashMap<CacheKey, Vec<Arc<Orbit>>>,
    cached_rule: Option<BlockRule>,
    memory_limit: AnalysisMemoryLimit,
}

impl ObjectSeparator {
    pub fn with_memory_limit(memory_limit: AnalysisMemoryLimit) -> Self {
        Self { memory_limit, ..Self::default() }
    }

    pub(in crate::analysis) fn memory_limit(&self) -> AnalysisMemoryLimit {
        self.memory_limit
    }

    /// Looks `window` generations ahead. `rule` is the world's, and must not be a B0 rule.
    pub(in crate::analysis) fn separate(
        &mut self,
        world: &World,
        rule: BlockRule,
        window: u64,
        on_activity: OnActivity,
    ) -> Result<Separation, SeparationError> {
        if self.cached_rule != Some(rule) {
            self.cache.clear();
            self.cached_rule = Some(rule);
        }
        let mut separation =
            Separation { objects: Vec::new(), active_cells: 0, covers_all_phases: true, window };
        let mut unclaimed_cells = Vec::new();
        let mut sparks = FxHashSet::default();

        for cluster in self.trace_clusters(world, window)? {
            // A cluster that explodes costs what it grows to, however small it starts.
            let size = cluster.final_population.max(cluster.cells.len() as u64).max(1);
            let affordable_window = window.min(SHORT_WINDOW.max(MOST_CELL_GENERATIONS / size));
            separation.window = separation.window.min(affordable_window);

            let mut claims = Claims::new(&cluster, world);
            let first_object = separation.objects.len();
            for window in on_activity.windows_to_try(window, affordable_window) {
                if claims.is_complete() {
                    break;
                }
                self.memory_limit.check(labels::memory_needed(size, window))?;
                for object in self.find_objects(&cluster.cells, window, rule, claims.topology) {
                    if claims.try_claim(&object, &mut sparks) {
                        separation.objects.push(object);
                    }
                }
            }

            let periods = separation.objects[first_object..].iter().map(Object::period);
            if common_period(periods) > affordable_window {
                separation.covers_all_phases = false;
            }
            unclaimed_cells.extend(claims.unclaimed_cells());
            if on_activity == OnActivity::GiveUp && unclaimed_cells.len() > MOST_SPARKS + sparks.len() {
                break;
            }
        }
        separation.active_cells =
            unclaimed_cells.iter().filter(|cell| !sparks.contains(*cell)).count() as u64;
        Ok(separation)
    }

    fn trace_clusters(&self, world: &World, window: u64) -> Result<Vec<Cluster>, SeparationError> {
        self.memory_limit.check(2 * world.memory())?;
        let mut trace = Trace::default();
        let mut future = world.clone();
        for _ in 0..=window {
            trace.add_generation(&future);
            future.advance(1)?;
            // Boards are quick to compare, and one that has come round again has nothing more to trace.
            if world.topology() != Topology::Open && future.repeats(world) {
                break;
            }
        }
        Ok(trace.into_clusters(world, &future, self.memory_limit)?)
    }

    fn find_objects(
        &mut self,
        cells: &CellList,
        window: u64,
        rule: BlockRule,
        topology: Topology,
    ) -> Vec<Object> {
        // What happens at an edge depends on the place, so it cannot be used again elsewhere.
        if topology != Topology::Open || cells.len() > LARGEST_CACHED_CLUSTER {
            return objects_at(&find_orbits(cells, window, rule, topology), CellPos::default());
        }
        if self.cache.len() > MOST_CACHED_CLUSTERS {
            self.cache.clear();
        }
        let (first_cell, _) = cells[0];
        let cells = cells.iter().map(|&(cell, state)| (cell - first_cell, state)).collect();
        let entry = self.cache.entry(CacheKey { window, cells });
        let orbits = entry.or_insert_with_key(|key| find_orbits(&key.cells, window, rule, topology));
        objects_at(orbits, first_cell)
    }
}

fn objects_at(orbits: &[Arc<Orbit>], offset: CellPos) -> Vec<Object> {
    orbits.iter().map(|orbit| Object { orbit: orbit.clone(), offset }).collect()
}

/// Which cells of one cluster belong to an object so far.
struct Claims<'a> {
    cells: &'a CellList,
    is_claimed: Vec<bool>,
    world: &'a World,
    /// A cluster that stays clear of the edges behaves as on the open plane.
    topology: Topology,
}

impl<'a> Claims<'a> {
    fn new(cluster: &'a Cluster, world: &'a World) -> Self {
        let topology = if cluster.touches_edge { world.topology() } else { Topology::Open };
        Self { cells: &cluster.cells, is_claimed: vec![false; cluster.cells.len()], world, topology }
    }

    fn is_complete(&self) -> bool {
        !self.is_claimed.contains(&false)
    }

    /// Gives an object its cells, unless one of them is missing or belongs to another object.
    ///
    /// A dying spark may be a cluster of its own, and yet belong to this object. Such cells are added to `sparks`.
    fn try_claim(&mut self, object: &Object, sparks: &mut FxHashSet<CellPos>) -> bool {
        let topology = self.topology;
        let on_board = |(cell, state)| (topology.resolve(cell).unwrap_or(cell), state);
        for (cell, state) in object.cells_after(0).map(on_board) {
            let is_available = match self.cells.binary_search(&(cell, state)) {
                Ok(index) => !self.is_claimed[index],
                Err(_) => self.world.state(cell) == state,
            };
            if !is_available {
                return false;
            }
        }
        for (cell, state) in object.cells_after(0).map(on_board) {
            if let Ok(index) = self.cells.binary_search(&(cell, state)) {
                self.is_claimed[index] = true;
            } else {
                sparks.insert(cell);
            }
        }
        true
    }

    fn unclaimed_cells(&self) -> impl Iterator<Item = CellPos> {
        let cells_with_claims = self.cells.iter().zip(&self.is_claimed);
        cells_with_claims.filter(|&(_, &is_claimed)| !is_claimed).map(|(&(cell, _), _)| cell)
    }
}
