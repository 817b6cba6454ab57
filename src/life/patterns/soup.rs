//! The recipe for a random soup. The cells that a seed gives are promised never to change.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::random::random_state;
use super::symmetric_soup::symmetric_cells;
use super::symmetry::Symmetry;
use super::uniform_soup::uniform_strips;
use crate::geom::{CellRect, Size};
use crate::life::cells::set::{CellSet, CellSetBuilder};
use crate::life::cells::strip::Strip;
use crate::life::cells::topology::{Edges, Topology, check_board_size};
use crate::life::error::WorldError;
use crate::life::rules::Rule;

const DEFAULT_DENSITY: f64 = 1.0 / 16.0;

/// The recipe for a world of live cells that are placed uniformly. There are exactly `cells` of them, or as near to
/// that as the symmetry allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub size: Size,
    pub edges: Edges,
    /// The board, if it has a shift or the like, which `edges` and `size` cannot say.
    pub unusual_board: Option<Topology>,
    pub rule: Rule,
    pub cell_count: u64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl Soup {
    /// Seeds that the program picks are below this, to be easy to write down.
    pub const SEED_LIMIT: u64 = 1_000_000;

    /// A soup with no symmetry, on a board that `size` and `edges` describe.
    pub const fn plain(size: Size, edges: Edges, rule: Rule, cells: u64, seed: u64) -> Self {
        Self { size, edges, unusual_board: None, rule, cell_count: cells, seed, symmetry: Symmetry::C1 }
    }

    /// Random cells that fill `area` to a density.
    pub fn fill(area: CellRect, rule: Rule, density: f64, seed: u64) -> Result<CellSet, WorldError> {
        let size = check_board_size(area.width(), area.height())?;
        let soup = Self::plain(size, Edges::Dead, rule, Self::cells_at(size, density), seed);
        Ok(soup.to_cells()?.moved(area.min - CellRect::centred(size).min))
    }

    pub fn default_cells(size: Size) -> u64 {
        Self::cells_at(size, DEFAULT_DENSITY).max(1)
    }

    pub fn cells_at(size: Size, density: f64) -> u64 {
        (size.area() as f64 * density).round() as u64
    }

    /// The share that is alive of the area that the symmetry can fill.
    pub fn density(self) -> f64 {
        self.cell_count as f64 / self.symmetry.fitting(self.size).area() as f64
    }

    /// The same recipe at another density, with at least one cell.
    pub fn at_density(self, density: f64) -> Self {
        let cells = Self::cells_at(self.symmetry.fitting(self.size), density.min(1.0));
        Self { cell_count: cells.max(1), ..self }
    }

    pub fn topology(self) -> Topology {
        self.unusual_board.unwrap_or(Topology::new(self.edges, self.size))
    }

    /// The same recipe for another board, at the same density.
    pub fn on_topology(self, topology: Topology) -> Self {
        let size = topology.soup_size(self.size);
        let resized = Self { size, edges: topology.edges(), unusual_board: topology.if_unusual(), ..self };
        resized.at_density(self.density())
    }

    /// The cells alone, which can be had even if the rule cannot run on a board of this size.
    pub fn to_cells(self) -> Result<CellSet, WorldError> {
        self.check()?;
        let mut builder = CellSetBuilder::default();
        for (strip, state) in self.strips() {
            builder.add_strip(strip, state);
        }
        Ok(builder.finish())
    }

    pub(in crate::life) fn check(self) -> Result<(), WorldError> {
        check_board_size(self.size.width.into(), self.size.height.into())?;
        if self.cell_count > self.size.area() {
            return Err(WorldError::TooManyCells { cells: self.cell_count, size: self.size });
        }
        Ok(())
    }

    /// The recipe must have passed [`Self::check`].
    pub(in crate::life) fn strips(self) -> Box<dyn Iterator<Item = (Strip, u8)>> {
        let highest_state = self.rule.highest_soup_state();
        let rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        if self.symmetry != Symmetry::C1 {
            let cells = symmetric_cells(self.symmetry, self.size, self.cell_count, highest_state, rng);
            return Box::new(cells.map(|(cell, state)| (Strip::single(cell), state)));
        }
        let strips = uniform_strips(self.size, self.cell_count, rng);
        if highest_state == 1 {
            return Box::new(strips.map(|strip| (strip, 1)));
        }
        // The states have a generator of their own, so that a seed gives the same places under every rule.
        let mut state_rng = Xoshiro256PlusPlus::seed_from_u64(!self.seed);
        let cells = strips.flat_map(Strip::cells);
        Box::new(cells.map(move |cell| (Strip::single(cell), random_state(&mut state_rng, highest_state))))
    }
}
