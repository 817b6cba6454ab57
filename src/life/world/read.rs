//! Reads a world's cells as they are stored, markings included. A cell is *occupied* if its state is not 0.

use super::World;
use crate::geom::{CellPos, CellRect};
use crate::life::cells::density::{Density, DominantStates, Ranks};
use crate::life::cells::set::{CellSet, CellSetBuilder};
use crate::life::cells::strip::Strip;
use crate::life::cells::topology::Topology;
use crate::life::engines::hashlife;
use crate::life::engines::space::Space;
use crate::life::patterns::pattern_cells::PatternCells;

/// Roughly the bytes that a world takes apart from its cells.
const EMPTY_WORLD_MEMORY: u64 = 2048;

/// From this side up, a square of a picture is as large as a leaf of a tree.
const LARGE_SQUARE_SIDE: i64 = 32;

impl World {
    /// Whether the cells are in a HashLife tree just now.
    pub fn is_tree(&self) -> bool {
        self.space.tree().is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.occupied_count() == 0
    }

    /// This count includes markings. People are told the population of [`Self::live`].
    pub fn occupied_count(&self) -> u128 {
        self.space.reader().occupied_count()
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.space.reader().bounds()
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        self.space.reader().state(cell)
    }

    /// Roughly the bytes that a copy takes, or keeps from being freed.
    pub fn memory(&self) -> u64 {
        let search_memory = self.period_search.as_ref().map_or(0, |search| search.earlier.memory());
        EMPTY_WORLD_MEMORY + self.space.reader().copy_memory() + search_memory
    }

    /// Whether the world holds room for its next generation, as a bounded board does once it has run. That is not counted in
    /// [`Self::memory`].
    pub fn has_spare_board(&self) -> bool {
        matches!(&self.space, Space::BitBoard(cells) if cells.grid.has_spare())
    }

    /// Visits the occupied cells in `rect` with their state, in no particular order.
    ///
    /// The visitor must not use the world, because a tree is locked during the scan.
    pub fn scan(&self, rect: CellRect, mut visit: impl FnMut(Strip, u8)) {
        self.space.reader().scan(rect, &mut visit);
    }

    /// The state that ranks highest in each of the squares of this side that make up `area`.
    pub fn dominant_states(&self, area: CellRect, side: i64, ranks: &Ranks) -> DominantStates {
        let mut dominant_states = DominantStates::new(self.aligned_with_nodes(area, side), side);
        self.space.reader().fill_dominant_states(&mut dominant_states, ranks);
        dominant_states
    }

    /// How full the squares of this side are that make up `area`.
    pub fn density(&self, area: CellRect, side: i64) -> Density {
        let mut density = Density::new(self.aligned_with_nodes(area, side), side);
        self.space.reader().fill_density(&mut density);
        density
    }

    /// Moves large squares by one cell, which cannot be seen, so that each holds whole nodes of a tree. Tiles get the
    /// same move, so that the picture does not depend on the engine.
    fn aligned_with_nodes(&self, area: CellRect, side: i64) -> CellRect {
        if side >= LARGE_SQUARE_SIDE && self.topology == Topology::Open {
            area.moved(hashlife::ORIGIN)
        } else {
            area
        }
    }

    /// An occupied cell that is about the nearest to `place`.
    pub fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        self.space.reader().cell_near(place)
    }

    /// Lists every cell, so the world must be known to be small, or be on tiles.
    pub fn cells(&self) -> CellSet {
        self.cells_in(CellRect::EVERYWHERE)
    }

    pub fn cells_in(&self, rect: CellRect) -> CellSet {
        let mut builder = CellSetBuilder::default();
        self.scan(rect, |strip, state| builder.add_strip(strip, state));
        builder.finish()
    }

    /// The cells in `rect`, however many they are.
    pub fn pattern_cells_in(&self, rect: CellRect) -> PatternCells {
        match self.space.tree() {
            Some(tree) => tree.cells_inside(rect).into(),
            None => self.cells_in(rect).into(),
        }
    }

    /// Whether a world of the same topology and rule holds the same cells in the same places.
    pub fn same_cells(&self, other: &Self) -> bool {
        if let (Space::BitBoard(own), Space::BitBoard(other)) = (&self.space, &other.space) {
            return own.grid.same_cells(&other.grid);
        }
        self.occupied_count() == other.occupied_count()
            && self.pattern_cells_in(CellRect::EVERYWHERE) == other.pattern_cells_in(CellRect::EVERYWHERE)
    }
}
