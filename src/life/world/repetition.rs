//! The test for repetition: does a world go on from here as it did from some other generation?
//!
//! Having the same live cells is not quite enough:
//!
//! - Without a board, most B0 rules are run as two rules that take turns, so both generations must be in the same
//!   phase. An empty world stays empty in either phase.
//! - On a triangular lattice, a shift by an odd number of cells turns every triangle over.
//! - Walls stay where they are, so cells that have shifted among walls have new surroundings.

use super::World;
use crate::geom::{CellPos, CellRect};
use crate::life::patterns::pattern_cells::PatternCells;
use crate::life::rules::Phase;

/// The live cells of one generation, kept so that other generations of the same world can be compared with them.
pub struct LiveSnapshot {
    cells: PatternCells,
    population: u128,
    bounds: Option<CellRect>,
    phase: Phase,
}

impl LiveSnapshot {
    pub fn of(world: &World) -> Self {
        let cells = world.live().cells();
        Self { population: cells.population(), bounds: cells.bounds(), phase: world.phase(), cells }
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.bounds
    }

    /// How far the cells have shifted, if `world` repeats them. The cheapest checks come first.
    ///
    /// Edges are not considered, so on a board the cells may be unable to go on shifting.
    pub fn shift_to(&self, world: &World) -> Option<CellPos> {
        if !is_in_phase(world, self.phase) || world.live().population() != self.population {
            return None;
        }
        let Some(old_bounds) = self.bounds else { return Some(CellPos::default()) };
        let new_bounds = world.live().bounds()?;
        let shift = new_bounds.min - old_bounds.min;
        let aligned_shift = world.rule().align(shift);
        if new_bounds != old_bounds.moved(shift) || aligned_shift.get() != shift {
            return None;
        }
        if world.live().cells() != self.cells.moved_by(aligned_shift) {
            return None;
        }
        if shift != CellPos::default() && world.has_walls() {
            return None;
        }
        Some(shift)
    }
}

impl World {
    /// Whether this world repeats another generation of itself without any shift. Markings may differ.
    ///
    /// Two boards are compared in place, which is far quicker than taking a [`LiveSnapshot`].
    pub fn repeats(&self, other: &Self) -> bool {
        if self.rule.has_markings() {
            // A rule with markings never alternates, so the phases need no check.
            return self.live().cells() == other.live().cells();
        }
        self.repeats_exactly(other)
    }

    /// Like [`Self::repeats`], but the markings must be the same too.
    pub(super) fn repeats_exactly(&self, other: &Self) -> bool {
        is_in_phase(self, other.phase()) && self.same_cells(other)
    }
}

fn is_in_phase(world: &World, phase: Phase) -> bool {
    world.phase() == phase || world.is_empty()
}
