//! One way to read cells, whichever engine holds them.

use super::grid::Grid;
use super::hashlife::Tree;
use super::tiles::Tiles;
use crate::geom::{CellPos, CellRect};
use crate::life::cells::density::{Density, DominantStates, Ranks};
use crate::life::cells::strip::Strip;

/// A cell is *occupied* if its state is not 0. Scans go in no particular order.
///
/// The provided methods go through the cells one strip at a time. A tree may hold far too many for that, so it
/// has its own.
pub trait CellReader {
    fn occupied_count(&self) -> u128;

    fn bounds(&self) -> Option<CellRect>;

    fn state(&self, cell: CellPos) -> u8;

    /// Roughly the bytes that a copy takes.
    fn copy_memory(&self) -> u64;

    /// Visits the occupied cells in `rect`, with their state.
    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8));

    /// Visits the occupied cells in `rect` without their states, which may be quicker.
    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan(rect, &mut |strip, _| visit(strip));
    }

    /// Visits the cells in `rect` whose state is odd.
    fn scan_odd(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan(rect, &mut |strip, state| {
            if state % 2 == 1 {
                visit(strip);
            }
        });
    }

    fn fill_density(&self, density: &mut Density) {
        self.scan_occupied(density.area(), &mut |strip| density.add_strip(strip));
    }

    fn fill_dominant_states(&self, dominant_states: &mut DominantStates, ranks: &Ranks) {
        self.scan(dominant_states.area(), &mut |strip, state| dominant_states.add_strip(strip, state, ranks));
    }

    /// An occupied cell that is about the nearest to `place`. The search tries ever larger squares.
    fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        let mut reach = 64;
        while reach < CellRect::EVERYWHERE.max.x / 2 {
            let mut nearest: Option<CellPos> = None;
            self.scan_occupied(CellRect::at(place).grown(reach), &mut |strip| {
                let Some(cell) = strip.cells().next() else { return };
                if nearest.is_none_or(|nearest| cell.distance_to(place) <= nearest.distance_to(place)) {
                    nearest = Some(cell);
                }
            });
            if nearest.is_some() {
                return nearest;
            }
            reach *= 4;
        }
        None
    }
}

/// A grid, with the one fact about its rule that reading it needs.
#[derive(Clone)]
pub struct GridCells {
    pub grid: Grid,
    pub has_dying_states: bool,
}

impl CellReader for GridCells {
    fn occupied_count(&self) -> u128 {
        self.grid.population().into()
    }

    fn bounds(&self) -> Option<CellRect> {
        self.grid.bounds()
    }

    fn state(&self, cell: CellPos) -> u8 {
        self.grid.state(cell)
    }

    fn copy_memory(&self) -> u64 {
        self.grid.memory()
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        self.grid.scan(rect, &mut |strip| {
            strip.visit_with_states(self.has_dying_states, |cell| self.grid.state(cell), &mut *visit);
        });
    }

    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.grid.scan(rect, visit);
    }
}

impl CellReader for Box<dyn Tiles> {
    fn occupied_count(&self) -> u128 {
        self.as_ref().population().into()
    }

    fn bounds(&self) -> Option<CellRect> {
        self.as_ref().bounds()
    }

    fn state(&self, cell: CellPos) -> u8 {
        self.as_ref().state(cell)
    }

    fn copy_memory(&self) -> u64 {
        self.as_ref().memory()
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        self.as_ref().scan(rect, visit);
    }

    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.as_ref().scan_occupied(rect, visit);
    }

    fn scan_odd(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.as_ref().scan_odd(rect, visit);
    }
}

impl CellReader for Tree {
    fn occupied_count(&self) -> u128 {
        self.population()
    }

    fn bounds(&self) -> Option<CellRect> {
        Tree::bounds(self)
    }

    fn state(&self, cell: CellPos) -> u8 {
        Tree::state(self, cell)
    }

    /// A copy of a tree shares all its nodes.
    fn copy_memory(&self) -> u64 {
        0
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        Tree::scan(self, rect, visit);
    }

    fn fill_density(&self, density: &mut Density) {
        self.add_to_density(density);
    }

    fn fill_dominant_states(&self, dominant_states: &mut DominantStates, ranks: &Ranks) {
        self.add_to_dominant_states(dominant_states, ranks);
    }

    fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        Tree::cell_near(self, place)
    }
}
