//! Reads a world's cells, from whichever engine holds them.

use super::{Space, World};
use crate::geom::{CellPos, CellRect};
use crate::life::engines::grid::Grid;
use crate::life::engines::hashlife;
use crate::life::engines::open::{OpenPlane, Store};
use crate::life::engines::tiles::Tiles;
use crate::life::{
    CellSet, CellSetBuilder, Density, DominantStates, PatternCells, Ranks, Strip, Topology, Tree,
};

/// What holds the cells just now.
pub(super) enum Holder<'a> {
    Grid(&'a Grid),
    Tiles(&'a dyn Tiles),
    Tree(&'a Tree),
}

impl World {
    pub(super) fn holder(&self) -> Holder<'_> {
        match &self.space {
            Space::Board(grid) => Holder::Grid(grid),
            Space::Open(OpenPlane { store: Store::Tiles(plane), .. }) => Holder::Tiles(&**plane),
            Space::ByteBoard(quilt) => Holder::Tiles(quilt),
            Space::Open(OpenPlane { store: Store::Tree(tree, _), .. }) => Holder::Tree(tree),
        }
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.holder(), Holder::Tree(_))
    }

    /// The number of cells that are not dead, markings included, or `u64::MAX` if that is less. What is shown is
    /// [`Self::live_population`].
    pub fn population(&self) -> u64 {
        self.exact_population().try_into().unwrap_or(u64::MAX)
    }

    pub fn exact_population(&self) -> u128 {
        self.occupied_count()
    }

    pub fn is_empty(&self) -> bool {
        self.occupied_count() == 0
    }

    /// The number of cells that are not dead, markings included. People are told the population of [`Self::live`].
    pub fn occupied_count(&self) -> u128 {
        match self.holder() {
            Holder::Grid(grid) => grid.population().into(),
            Holder::Tiles(plane) => plane.population().into(),
            Holder::Tree(tree) => tree.population(),
        }
    }

    pub fn bounds(&self) -> Option<CellRect> {
        match self.holder() {
            Holder::Grid(grid) => grid.bounds(),
            Holder::Tiles(plane) => plane.bounds(),
            Holder::Tree(tree) => tree.bounds(),
        }
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        match self.holder() {
            Holder::Grid(grid) => grid.state(cell),
            Holder::Tiles(plane) => plane.state(cell),
            Holder::Tree(tree) => tree.state(cell),
        }
    }

    /// Roughly the bytes that a copy takes. A copy of a tree shares all its nodes.
    pub fn memory(&self) -> u64 {
        2048 + match self.holder() {
            Holder::Grid(grid) => grid.memory(),
            Holder::Tiles(plane) => plane.memory(),
            Holder::Tree(_) => 0,
        }
    }

    /// Visits the cells in `rect` that are not dead, with their state, in no particular order. The visitor
    /// must not use the world.
    pub fn scan(&self, rect: CellRect, mut visit: impl FnMut(Strip, u8)) {
        match self.holder() {
            Holder::Tree(tree) => tree.scan(rect, &mut visit),
            Holder::Tiles(plane) => plane.scan(rect, &mut visit),
            Holder::Grid(grid) => grid.scan(rect, &mut |strip| {
                strip.by_state(self.rule.states() > 2, |cell| grid.state(cell), &mut visit)
            }),
        }
    }

    /// The same without the states, which is quicker.
    pub(super) fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        match self.holder() {
            Holder::Grid(grid) => grid.scan(rect, visit),
            Holder::Tiles(plane) => plane.scan_occupied(rect, visit),
            Holder::Tree(tree) => tree.scan(rect, &mut |strip, _| visit(strip)),
        }
    }

    /// Large squares are moved by a cell, which cannot be seen, to lie on the lattice of a tree's nodes.
    fn aligned(&self, cells: CellRect, side: i64) -> CellRect {
        if side >= 32 && self.topology == Topology::Open { cells.moved(hashlife::ORIGIN) } else { cells }
    }

    /// The state that ranks highest in each of the squares of this side that make up `cells`.
    pub fn dominant_states(&self, cells: CellRect, side: i64, ranks: &Ranks) -> DominantStates {
        let mut picture = DominantStates::new(self.aligned(cells, side), side);
        match self.holder() {
            Holder::Tree(tree) => tree.add_states_to(&mut picture, ranks),
            _ => self.scan(picture.cells(), |strip, state| picture.add_strip(strip, state, ranks)),
        }
        picture
    }

    /// How full the squares of this side are that make up `cells`.
    pub fn density(&self, cells: CellRect, side: i64) -> Density {
        let mut density = Density::new(self.aligned(cells, side), side);
        match self.holder() {
            Holder::Tree(tree) => tree.add_to(&mut density),
            _ => self.scan_occupied(density.cells(), &mut |strip| density.add_strip(strip)),
        }
        density
    }

    /// A live cell that is about the nearest to `place`.
    pub fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        if let Holder::Tree(tree) = self.holder() {
            return tree.cell_near(place);
        }
        (6..61).step_by(2).find_map(|reach| {
            let mut nearest = None;
            self.scan_occupied(CellRect::at(place).grown(1 << reach), &mut |strip| {
                nearest = strip.cells().take(1).chain(nearest).min_by_key(|cell| cell.distance_to(place))
            });
            nearest
        })
    }

    /// Lists every cell, so it is only for a world that is known to be small, or to be on tiles.
    pub fn cells(&self) -> CellSet {
        self.cells_in(CellRect::EVERYWHERE)
    }

    pub fn cells_in(&self, rect: CellRect) -> CellSet {
        let mut cells = CellSetBuilder::default();
        self.scan(rect, |strip, state| cells.add_strip(strip, state));
        cells.finish()
    }

    /// The cells in `rect`, however many.
    pub fn pattern_cells_in(&self, rect: CellRect) -> PatternCells {
        match self.holder() {
            Holder::Tree(tree) => tree.cut(rect, true).into(),
            _ => self.cells_in(rect).into(),
        }
    }

    /// Whether a world of the same topology and rule holds the same cells in the same places.
    pub fn same_cells(&self, other: &Self) -> bool {
        match (self.holder(), other.holder()) {
            (Holder::Grid(grid), Holder::Grid(other)) => grid.same_cells(other),
            _ => {
                let everywhere = CellRect::EVERYWHERE;
                self.population() == other.population()
                    && self.pattern_cells_in(everywhere) == other.pattern_cells_in(everywhere)
            }
        }
    }
}
