//! Random soups. The cells that a seed gives are promised never to change.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::patterns::random::{random_below, random_bits};
use crate::life::{CellSet, CellSetBuilder, Edges, Rule, Strip, Symmetry, Topology, WorldError};

/// The recipe for a world of exactly `cells` live cells, placed uniformly, or as near as its symmetry allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub size: Size,
    pub edges: Edges,
    /// The board, if it has a shift or the like, which `edges` and `size` cannot say.
    pub unusual_board: Option<Topology>,
    pub rule: Rule,
    pub cells: u64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl Soup {
    /// Seeds that the program picks are below this, to be easy to write down.
    pub const SEED_LIMIT: u64 = 1_000_000;

    /// With no symmetry, on a board that `size` and `edges` describe.
    pub const fn plain(size: Size, edges: Edges, rule: Rule, cells: u64, seed: u64) -> Self {
        Self { size, edges, unusual_board: None, rule, cells, seed, symmetry: Symmetry::C1 }
    }

    pub fn default_cells(size: Size) -> u64 {
        Self::cells_at(size, 1.0 / 16.0).max(1)
    }

    pub fn cells_at(size: Size, density: f64) -> u64 {
        (size.area() as f64 * density).round() as u64
    }

    pub fn density(self) -> f64 {
        self.cells as f64 / self.symmetry.fitting(self.size).area() as f64
    }

    /// With that share of what its symmetry can fill alive, and at least one cell.
    pub fn at_density(self, density: f64) -> Self {
        Self { cells: Self::cells_at(self.symmetry.fitting(self.size), density.min(1.0)).max(1), ..self }
    }

    pub fn topology(self) -> Topology {
        self.unusual_board.unwrap_or(Topology::new(self.edges, self.size))
    }

    /// The same recipe for another board, at the same density.
    pub fn on(self, topology: Topology) -> Self {
        let size = topology.soup_size(self.size);
        Self { size, edges: topology.edges(), unusual_board: topology.if_unusual(), ..self }
            .at_density(self.density())
    }

    /// Its cells alone, even if its rule could not run on a board of its size.
    pub fn to_cells(self) -> Result<CellSet, WorldError> {
        self.check()?;
        let mut cells = CellSetBuilder::default();
        self.strips().for_each(|(strip, state)| cells.add_strip(strip, state));
        Ok(cells.finish())
    }

    pub(in crate::life) fn check(self) -> Result<(), WorldError> {
        crate::life::cells::topology::check_board_size(self.size.width.into(), self.size.height.into())?;
        if self.cells > self.size.area() {
            return Err(WorldError::TooManyCells { cells: self.cells, size: self.size });
        }
        Ok(())
    }

    pub(in crate::life) fn strips(self) -> Box<dyn Iterator<Item = (Strip, u8)>> {
        let highest_state = self.rule.family().map_or(1, |family| family.highest_soup_state());
        let alone = |(start, state)| (Strip { start, bits: 1 }, state);
        if self.symmetry != Symmetry::C1 {
            let rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
            return Box::new(self.symmetry.soup(self.size, self.cells, highest_state, rng).map(alone));
        }
        let (corner, row_words) = (CellRect::centred(self.size).min, i64::from(self.size.width.div_ceil(64)));
        let starts =
            (0..).flat_map(move |y| (0..row_words).map(move |word| corner + CellPos::new(64 * word, y)));
        let strips = self.bitmap().into_iter().zip(starts).map(|(bits, start)| Strip { start, bits });
        if highest_state == 1 {
            return Box::new(strips.map(|strip| (strip, 1)));
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!self.seed);
        let in_any_state = move |cell| (cell, 1 + random_below(&mut rng, highest_state.into()) as u8);
        Box::new(strips.flat_map(Strip::cells).map(in_any_state).map(alone))
    }

    /// Rows of whole words. Cells are first drawn independently, 64 at a time, at about the right
    /// density; random ones are then added or removed until the count is exact. Neither step
    /// favours any cell, so every arrangement is equally likely. A soup over half full is made as
    /// its own negative, to keep the second step short.
    fn bitmap(self) -> Vec<u64> {
        let (width, area) = (u64::from(self.size.width), self.size.area());
        let row_words = width.div_ceil(64);
        let on_board = |word: usize| u64::MAX >> (64 - (width - word as u64 % row_words * 64).min(64));
        let negative = self.cells > area / 2;
        let wanted = if negative { area - self.cells } else { self.cells };

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let chance = (wanted * 256 / area) as u8;
        let length = (row_words * u64::from(self.size.height)) as usize;
        let mut bitmap: Vec<u64> =
            (0..length).map(|word| random_bits(&mut rng, chance) & on_board(word)).collect();

        let mut count: u64 = bitmap.iter().map(|word| u64::from(word.count_ones())).sum();
        while count != wanted {
            let cell = random_below(&mut rng, area);
            let (x, y) = (cell % width, cell / width);
            let (word, bit) = (&mut bitmap[(y * row_words + x / 64) as usize], 1 << (x % 64));
            if (*word & bit != 0) == (count > wanted) {
                *word ^= bit;
                count = if count > wanted { count - 1 } else { count + 1 };
            }
        }
        if negative {
            bitmap.iter_mut().enumerate().for_each(|(word, bits)| *bits ^= on_board(word));
        }
        bitmap
    }
}
