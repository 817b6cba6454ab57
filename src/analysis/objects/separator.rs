//! Finds the objects of a whole world.
//!
//! The fast engine traces where cells go during the next few generations. Traces that never come
//! near each other are independent clusters, and a soup's ash is mostly the same few clusters over
//! and over, so each shape is [untangled](super::labels) only once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::within_reach;
use super::labels::Untangler;
use super::object::{Cells, Object, Orbit, common_period};
use crate::analysis::memory::{NoRoom, Room};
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
/// Its position, its group and its cluster.
const BYTES_PER_TRACED_CELL: u64 = 28;
/// Its place in a cluster, with room to grow, and its share of the cluster and of an object.
const BYTES_PER_LIVE_CELL: u64 = 64;

/// The objects of one generation.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub objects: Vec<Object>,
    /// The number of cells that belong to no object.
    pub active: u64,
    /// Whether some neighbouring objects were not seen in every combination of their phases.
    pub is_tentative: bool,
    /// The shortest look ahead that any cluster was given: less than was asked, if one was too large.
    pub window: u64,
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
    room: Room,
}

impl Separator {
    pub fn within(room: Room) -> Self {
        Self { room, ..Self::default() }
    }

    pub(in crate::analysis) fn room(&self) -> Room {
        self.room
    }

    /// Looks `window` generations ahead. The rule must not be B0.
    pub(in crate::analysis) fn survey<E: From<WorldError> + From<NoRoom>>(
        &mut self,
        world: &World,
        window: u64,
        on_activity: OnActivity,
    ) -> Result<Survey, E> {
        let mut survey = Survey { window, ..Survey::default() };
        // A spark may be a cluster of its own, and yet belong to an object of another.
        let (mut unclaimed, mut borrowed) = (Vec::new(), FxHashSet::default());
        for Cluster { cells, topology, final_population } in clusters::<E>(world, window, self.room)? {
            let untangler = Untangler { rule: world.rule(), topology };
            let mut is_claimed = vec![false; cells.len()];
            let first_object = survey.objects.len();
            // A cluster that explodes costs what it grows to, however small it starts.
            let size = final_population.max(cells.len() as u64);
            let affordable = window.min(GLANCE.max(MOST_WORK / size.max(1)));
            survey.window = survey.window.min(affordable);
            let looks = match on_activity {
                OnActivity::GiveUp => &[affordable][..],
                OnActivity::LookCloser if window <= GLANCE => &[window],
                OnActivity::LookCloser if affordable < window => &[GLANCE],
                OnActivity::LookCloser => &[window, GLANCE],
            };
            for &window in looks {
                if !is_claimed.contains(&false) {
                    break;
                }
                self.room.check(Untangler::memory_needed(size, window))?;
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
                common_period(survey.objects[first_object..].iter().map(Object::period)) > affordable;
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

/// Cells that no others can affect within some window of generations.
struct Cluster {
    cells: Cells,
    /// The open plane, unless it comes near an edge.
    topology: Topology,
    /// The number of its cells at the end of the window.
    final_population: u64,
}

fn clusters<E: From<WorldError> + From<NoRoom>>(
    world: &World,
    window: u64,
    room: Room,
) -> Result<Vec<Cluster>, E> {
    room.check(2 * world.memory())?;
    let mut visited = FxHashMap::<CellPos, u64>::default();
    let mut future = world.clone();
    for _ in 0..=window {
        future.scan(CellRect::EVERYWHERE, |strip, _| *visited.entry(strip.start).or_default() |= strip.bits);
        future.advance(1)?;
        if world.topology() != Topology::Open && future.same_cells(world) {
            break;
        }
    }
    let traced: u64 = visited.values().map(|bits| u64::from(bits.count_ones())).sum();
    room.check(traced * BYTES_PER_TRACED_CELL + world.population() * BYTES_PER_LIVE_CELL)?;
    let mut trace = Vec::with_capacity(traced as usize);
    trace.extend(visited.into_iter().flat_map(|(start, bits)| Strip { start, bits }.cells()));
    trace.sort_unstable();

    let mut groups = within_reach(&trace, 2, world.topology());
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut cluster_of = Vec::with_capacity(trace.len());
    for (index, &cell) in trace.iter().enumerate() {
        let root = groups.root(index as u32) as usize;
        if root == index {
            clusters.push(Cluster { cells: Cells::new(), topology: Topology::Open, final_population: 0 });
        }
        cluster_of.push(if root == index { clusters.len() - 1 } else { cluster_of[root] });
        let Cluster { cells, topology, final_population } = &mut clusters[cluster_of[index]];
        *final_population += u64::from(future.state(cell) > 0);
        cells.extend(Some((cell, world.state(cell))).filter(|&(_, state)| state > 0));
        if world.topology().board().is_some_and(|board| !board.encloses(CellRect::at(cell).grown(1))) {
            *topology = world.topology();
        }
    }
    Ok(clusters)
}
