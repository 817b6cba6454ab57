//! Finds the objects of a whole world.
//!
//! The fast engine traces where cells go during the next few generations. Traces that never come
//! near each other are independent clusters, and a soup's ash is mostly the same few clusters over
//! and over, so each shape is [untangled](super::untangle) only once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::within_reach;
use super::object::{Cells, Object, Orbit, common_period};
use super::untangle::Untangler;
use crate::geom::{CellPos, CellRect};
use crate::life::{Strip, Topology, World, WorldError};

/// The longest look ahead, which finds periods up to eight less.
pub const LONGEST_WINDOW: u64 = 2048;
/// The look ahead for objects that something is about to hit.
const GLANCE: u64 = 8;
/// Cells times generations: a cluster is not followed for longer than this allows.
const MOST_WORK: u64 = 1 << 22;
/// More unexplained cells than this are not just sparks whose owner is yet to be met.
const MOST_SPARKS: usize = 100;
const MOST_REMEMBERED: usize = 20_000;

/// The objects of one generation.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub objects: Vec<Object>,
    /// The number of cells that belong to no object.
    pub active: u64,
    /// Whether some neighbouring objects were not seen in every combination of their phases.
    pub is_tentative: bool,
}

/// How to treat a cluster that is not all objects.
#[derive(Clone, Copy, PartialEq)]
pub enum OnActivity {
    GiveUp,
    LookCloser,
}

/// Remembers the clusters that it has met. Use one for worlds of one rule only.
#[derive(Default)]
pub struct Separator {
    /// By window, and by cells measured from the first of them.
    known: FxHashMap<(u64, Cells), Vec<Arc<Orbit>>>,
}

impl Separator {
    /// Looks `window` generations ahead. The rule must not be B0.
    pub(super) fn survey(
        &mut self,
        world: &World,
        window: u64,
        on_activity: OnActivity,
    ) -> Result<Survey, WorldError> {
        let mut survey = Survey::default();
        // A spark may be a cluster of its own, and yet belong to an object of another.
        let (mut unclaimed, mut borrowed) = (Vec::new(), FxHashSet::default());
        for (cells, topology) in clusters(world, window)? {
            let untangler = Untangler { rule: world.rule(), topology };
            let mut is_claimed = vec![false; cells.len()];
            let first_object = survey.objects.len();
            let glance = (on_activity == OnActivity::LookCloser && window > GLANCE).then_some(GLANCE);
            for window in [window].into_iter().chain(glance) {
                let affordable = window <= GLANCE || cells.len() as u64 * window <= MOST_WORK;
                if !affordable || !is_claimed.contains(&false) {
                    continue;
                }
                for object in self.objects(&untangler, &cells, window) {
                    let places = || {
                        let placed = object
                            .cells_after(0)
                            .map(|(cell, state)| (topology.resolve(cell).unwrap_or(cell), state));
                        placed.map(|cell| cells.binary_search(&cell).map_err(|_| cell))
                    };
                    if places().all(|place| {
                        place.map_or_else(|(cell, state)| world.state(cell) == state, |own| !is_claimed[own])
                    }) {
                        places().for_each(|place| match place {
                            Ok(own) => is_claimed[own] = true,
                            Err((cell, _)) => drop(borrowed.insert(cell)),
                        });
                        survey.objects.push(object);
                    }
                }
            }
            survey.is_tentative |=
                common_period(survey.objects[first_object..].iter().map(Object::period)) > window;
            unclaimed.extend(
                cells.iter().zip(is_claimed).filter(|(_, is_claimed)| !is_claimed).map(|(cell, _)| cell.0),
            );
            if on_activity == OnActivity::GiveUp && unclaimed.len() > MOST_SPARKS + borrowed.len() {
                break;
            }
        }
        survey.active = unclaimed.iter().filter(|cell| !borrowed.contains(*cell)).count() as u64;
        Ok(survey)
    }

    fn objects(&mut self, untangler: &Untangler, cells: &Cells, window: u64) -> Vec<Object> {
        let placed = |orbits: &[Arc<Orbit>], offset| {
            orbits.iter().map(|orbit| Object { orbit: orbit.clone(), offset }).collect()
        };
        if untangler.topology != Topology::Open || cells.len() > 200 {
            return placed(&untangler.objects(cells, window), CellPos::default());
        }
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
        }
        let offset = cells[0].0;
        let shape = cells.iter().map(|&(cell, state)| (cell - offset, state)).collect();
        placed(
            self.known
                .entry((window, shape))
                .or_insert_with_key(|(_, shape)| untangler.objects(shape, window)),
            offset,
        )
    }
}

/// The world's cells in groups that cannot affect each other within `window` generations, each with
/// the topology that it needs: the open plane, unless it comes near an edge.
fn clusters(world: &World, window: u64) -> Result<Vec<(Cells, Topology)>, WorldError> {
    let mut visited = FxHashMap::<CellPos, u64>::default();
    let mut future = world.clone();
    for _ in 0..=window {
        future.scan(CellRect::EVERYWHERE, |strip| *visited.entry(strip.start).or_default() |= strip.bits);
        future.advance(1)?;
        if world.topology() != Topology::Open && future.same_cells(world) {
            break;
        }
    }
    let mut trace: Vec<CellPos> =
        visited.into_iter().flat_map(|(start, bits)| Strip { start, bits }.cells()).collect();
    trace.sort_unstable();

    let mut groups = within_reach(&trace, 2, world.topology());
    let mut clusters: Vec<(Cells, Topology)> = Vec::new();
    let mut cluster_of = Vec::with_capacity(trace.len());
    for (index, &cell) in trace.iter().enumerate() {
        let root = groups.root(index as u32) as usize;
        if root == index {
            clusters.push((Cells::new(), Topology::Open));
        }
        cluster_of.push(if root == index { clusters.len() - 1 } else { cluster_of[root] });
        let (cells, topology) = &mut clusters[cluster_of[index]];
        cells.extend(Some((cell, world.state(cell))).filter(|&(_, state)| state > 0));
        if world.topology().board().is_some_and(|board| !board.encloses(CellRect::at(cell).grown(1))) {
            *topology = world.topology();
        }
    }
    Ok(clusters)
}
