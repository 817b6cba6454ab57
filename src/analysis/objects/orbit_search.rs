//! Finds the labels of a cluster whose cells repeat. Each of those is an object.
//!
//! The period is read from the *end* of the labelled history, where a loose spark has the label of the object that
//! threw it out. The orbit is then projected back to the start, to check that the object was already there, and was
//! not still forming.

use std::sync::Arc;

use super::apgcode;
use super::edges::{Shape, needs_wrapping};
use super::labels::{LabelledCell, LabelledCells, labelled_history};
use super::object::{CellList, Orbit};
use crate::geom::CellPos;
use crate::life::{BlockRule, Topology};

/// The generations at the start of a long window that are left for loose sparks to die in.
const SPARK_LIFETIME: usize = 8;

/// The orbits of the objects among `cells` that are undisturbed for `window` generations, and repeat within them.
///
/// An object may have more cells than were given, such as a distant spark. The caller must check that those are there.
pub fn find_orbits(cells: &CellList, window: u64, rule: BlockRule, topology: Topology) -> Vec<Arc<Orbit>> {
    let history = labelled_history(cells, window, rule, topology);
    let last_generation = &history[window as usize];
    let mut orbits = Vec::new();
    for survivors in last_generation.chunk_by(|a, b| a.label == b.label) {
        let label_history = LabelHistory { history: &history, label: survivors[0].label, topology };
        if let Some(mut orbit) = label_history.orbit() {
            if !needs_wrapping(&orbit, rule, topology) {
                orbit.code = Some(apgcode::encode(&orbit.phases, orbit.kind(), rule).into());
            }
            orbits.push(Arc::new(orbit));
        }
    }
    orbits
}

/// The cells of one label through the window.
struct LabelHistory<'a> {
    history: &'a [LabelledCells],
    label: u32,
    topology: Topology,
}

impl LabelHistory<'_> {
    fn orbit(&self) -> Option<Orbit> {
        let end = self.history.len() - 1;
        let last_shape = self.shape_at(end);
        // A short window cannot spare the whole lifetime of a spark, and leaves its first half instead.
        let longest_period = (end / 2).max(end.saturating_sub(SPARK_LIFETIME));
        let period = (1..=longest_period).find(|period| self.has_shape_at(end - period, &last_shape))?;
        let shift = self.topology.shortest_offset(last_shape.corner - self.shape_at(end - period).corner);

        let mut phases = vec![CellList::new(); period];
        for generation in end + 1 - period..=end {
            let shape = self.shape_at(generation);
            // On a torus, all the phases are kept on the same side of an edge as the last one.
            let corner = last_shape.corner + self.topology.shortest_offset(shape.corner - last_shape.corner);
            let corner_in_first_period = corner - shift.times((generation / period) as i64);
            let placed_cells =
                shape.cells.into_iter().map(|(cell, state)| (cell + corner_in_first_period, state));
            phases[generation % period] = placed_cells.collect();
        }
        if !self.starts_within(&phases[0]) {
            return None;
        }
        Orbit::new(phases, shift)
    }

    fn cells_at(&self, generation: usize) -> &[LabelledCell] {
        let cells = &self.history[generation];
        let start = cells.partition_point(|cell| cell.label < self.label);
        let end = cells.partition_point(|cell| cell.label <= self.label);
        &cells[start..end]
    }

    fn shape_at(&self, generation: usize) -> Shape {
        let cells = self.cells_at(generation).iter().map(|labelled| (labelled.cell, labelled.state));
        Shape::new(cells.collect(), self.topology)
    }

    fn has_shape_at(&self, generation: usize, shape: &Shape) -> bool {
        self.cells_at(generation).len() == shape.cells.len() && self.shape_at(generation).cells == shape.cells
    }

    /// Whether every cell that has the label in generation 0 is a cell of `first_phase`.
    fn starts_within(&self, first_phase: &CellList) -> bool {
        let on_board = |&(cell, state): &(CellPos, u8)| Some((self.topology.resolve(cell)?, state));
        let mut expected: CellList = first_phase.iter().filter_map(on_board).collect();
        expected.sort_unstable();
        self.cells_at(0)
            .iter()
            .all(|labelled| expected.binary_search(&(labelled.cell, labelled.state)).is_ok())
    }
}
