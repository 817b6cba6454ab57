//! Splits a world into clusters that cannot affect each other for some generations.
//!
//! The *trace* is every cell that is alive in any of those generations: a blinker leaves a cross, and a glider a
//! diagonal stripe. Under a rule of range 1, two cells can be seen by a third only if they are at most 2 apart. So
//! parts of the trace that are further apart than twice the range go on as if each were alone.

use rustc_hash::FxHashMap;

use super::neighbours::group_within_reach;
use super::object::CellList;
use crate::analysis::memory::{AnalysisMemoryLimit, NotEnoughMemory};
use crate::analysis::population::cell_count;
use crate::geom::{CellPos, CellRect};
use crate::life::{Strip, World};

/// A traced cell takes its position, its group and the index of its cluster.
const BYTES_PER_TRACED_CELL: u64 = 28;
/// A live cell takes its place in a cluster, with room to grow, and its share of the cluster and of an object.
const BYTES_PER_LIVE_CELL: u64 = 64;

/// Cells that no others can affect during the traced generations.
#[derive(Default)]
pub struct Cluster {
    pub cells: CellList,
    /// The number of its cells at the end of the trace.
    pub final_population: u64,
    pub touches_edge: bool,
}

#[derive(Default)]
pub struct Trace {
    bits_by_strip_start: FxHashMap<CellPos, u64>,
}

impl Trace {
    pub fn add_generation(&mut self, world: &World) {
        world.scan(CellRect::EVERYWHERE, |strip, _| {
            *self.bits_by_strip_start.entry(strip.start).or_default() |= strip.bits;
        });
    }

    /// Shares out the cells of `world`, which is one of the traced generations. `final_world` is where the trace ended.
    pub fn into_clusters(
        self,
        world: &World,
        final_world: &World,
        memory_limit: AnalysisMemoryLimit,
    ) -> Result<Vec<Cluster>, NotEnoughMemory> {
        let traced_count: u64 =
            self.bits_by_strip_start.values().map(|bits| u64::from(bits.count_ones())).sum();
        memory_limit.check(traced_count * BYTES_PER_TRACED_CELL + cell_count(world) * BYTES_PER_LIVE_CELL)?;
        let mut traced_cells = Vec::with_capacity(traced_count as usize);
        for (start, bits) in self.bits_by_strip_start {
            traced_cells.extend(Strip { start, bits }.cells());
        }
        traced_cells.sort_unstable();
        // The engines start their strips at different places, so a world that changes engine gives some cells twice.
        traced_cells.dedup();
        Ok(clusters_of(&traced_cells, world, final_world))
    }
}

fn clusters_of(traced_cells: &[CellPos], world: &World, final_world: &World) -> Vec<Cluster> {
    let range = i64::from(world.rule().range());
    let board = world.topology().board();
    let mut groups = group_within_reach(traced_cells, 2 * range, world.topology());

    let mut clusters = Vec::new();
    let mut cluster_index_by_cell = Vec::with_capacity(traced_cells.len());
    for (index, &cell) in traced_cells.iter().enumerate() {
        // The root of a group is its first cell, so it has been met before any of the others.
        let root = groups.root(index as u32) as usize;
        let cluster_index = if root == index {
            clusters.push(Cluster::default());
            clusters.len() - 1
        } else {
            cluster_index_by_cell[root]
        };
        cluster_index_by_cell.push(cluster_index);

        let cluster = &mut clusters[cluster_index];
        let state = world.state(cell);
        if state > 0 {
            cluster.cells.push((cell, state));
        }
        if final_world.state(cell) > 0 {
            cluster.final_population += 1;
        }
        if board.is_some_and(|board| !board.encloses(CellRect::at(cell).grown(range))) {
            cluster.touches_edge = true;
        }
    }
    clusters
}
