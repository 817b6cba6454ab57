//! What the edges of a world mean for an object: where its shape begins, where it can fly, and whether it needs them.

use super::object::{CellList, Orbit};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{BlockRule, CellSet, DEFAULT_MEMORY_MIB, Pattern, Rule, Side, Topology};

/// Some cells, apart from their place.
pub struct Shape {
    /// These are measured from the corner.
    pub cells: CellList,
    /// The top left of the bounding box. On a torus that is the smallest box, even if it crosses an edge.
    pub corner: CellPos,
}

impl Shape {
    pub fn new(mut cells: CellList, topology: Topology) -> Self {
        let corner = match topology {
            Topology::Wrap(size) => measure_on_torus(&mut cells, size),
            _ => measure_on_plane(&mut cells),
        };
        cells.sort_unstable();
        Self { cells, corner }
    }
}

/// Makes the cells relative to their corner, and returns it.
fn measure_on_plane(cells: &mut CellList) -> CellPos {
    let bounds = CellRect::around(cells.iter().map(|&(cell, _)| cell));
    let corner = bounds.map_or(CellPos::default(), |bounds| bounds.min);
    for (cell, _) in cells {
        *cell = *cell - corner;
    }
    corner
}

/// Makes the cells relative to their corner, and returns it.
fn measure_on_torus(cells: &mut CellList, size: Size) -> CellPos {
    let width = i64::from(size.width);
    let height = i64::from(size.height);
    let left = first_after_widest_gap(cells.iter().map(|(cell, _)| cell.x).collect(), width);
    let top = first_after_widest_gap(cells.iter().map(|(cell, _)| cell.y).collect(), height);
    for (cell, _) in cells {
        *cell = CellPos::new((cell.x - left).rem_euclid(width), (cell.y - top).rem_euclid(height));
    }
    CellPos::new(left, top)
}

/// On a circle, a shape begins where the widest gap between its coordinates ends.
fn first_after_widest_gap(mut coordinates: Vec<i64>, circumference: i64) -> i64 {
    coordinates.sort_unstable();
    let Some(&lowest) = coordinates.first() else { return 0 };
    let highest = coordinates[coordinates.len() - 1];

    let mut widest_gap = 0;
    let mut first = lowest;
    for pair in coordinates.windows(2) {
        let gap = pair[1] - pair[0];
        if gap >= widest_gap {
            widest_gap = gap;
            first = pair[1];
        }
    }
    let gap_across_edge = lowest + circumference - highest;
    if gap_across_edge >= widest_gap { lowest } else { first }
}

/// Whether a pattern can be shifted by this again and again without ever coming to an edge.
pub fn can_shift_for_ever(topology: Topology, shift: CellPos) -> bool {
    match topology {
        Topology::Open => true,
        Topology::Band { finite: Side::Width, .. } => shift.x == 0,
        Topology::Band { finite: Side::Height, .. } => shift.y == 0,
        _ => shift == CellPos::default(),
    }
}

/// Whether an object lives only because it meets itself round a torus. An apgcode would describe something else.
pub fn needs_wrapping(orbit: &Orbit, rule: BlockRule, topology: Topology) -> bool {
    let Topology::Wrap(size) = topology else { return false };
    // With two empty cells between an object and its next copy, no cell sees both.
    let with_margin = orbit.envelope.grown(1);
    if with_margin.width() <= size.width.into() && with_margin.height() <= size.height.into() {
        return false;
    }
    !runs_alike_on_open_plane(orbit, rule)
}

fn runs_alike_on_open_plane(orbit: &Orbit, rule: BlockRule) -> bool {
    let first_phase = &orbit.phases[0];
    let cells: CellSet = first_phase.iter().copied().collect();
    let pattern =
        Pattern { cells: cells.into(), rule: Some(Rule::from_block_rule(rule)), ..Pattern::default() };
    let Ok(mut world) = pattern.to_world(DEFAULT_MEMORY_MIB) else { return false };
    let first_bounds = world.bounds();

    for phase in orbit.phases[1..].iter().chain([first_phase]) {
        if world.advance(1).is_err() {
            return false;
        }
        let shape_on_plane = Shape::new(world.cells().iter().collect(), Topology::Open);
        let shape_on_torus = Shape::new(phase.clone(), Topology::Open);
        if shape_on_plane.cells != shape_on_torus.cells {
            return false;
        }
    }
    // A spaceship that goes exactly once round in a period looks like an oscillator.
    let has_moved = world.bounds() != first_bounds;
    has_moved == (orbit.shift != CellPos::default())
}
