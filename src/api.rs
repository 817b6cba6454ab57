//! The public face of worlds and patterns. Everything here is promised to keep working.

use crate::formats::{self, Format, LibraryPattern};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{self, CellSet, DEFAULT_MEMORY_MIB, Strip, Topology};
use crate::{Edges, Error, Rule};

/// Cells under a rule, on a bounded board or the open plane.
///
/// Coordinates are Golly's: y grows downward, and a bounded board's top-left cell is
/// (−⌊width/2⌋, −⌊height/2⌋). A cell's state is 0 if dead, 1 if alive, and higher while it is dying
/// under a Generations rule. A rule table gives its states their own meanings. Under a History or Super rule a cell
/// is read as 1 if its state is odd and as 0 if not, and only [`World::to_pattern`] shows the markings.
#[derive(Clone)]
pub struct World(pub(crate) life::World);

impl World {
    /// An empty world. With [`Edges::Open`] the size is ignored.
    ///
    /// # Errors
    /// If a side is not 1 to 32768, or the rule cannot run with these edges.
    pub fn new(width: u32, height: u32, edges: Edges, rule: Rule) -> Result<Self, Error> {
        life::World::new(Topology::new(edges, Size::new(width, height)), rule).map(Self).map_err(Error::new)
    }

    /// A world with exactly `cells` live cells at random in `width` by `height`: the same ones as
    /// `life13h --seed` gives, on every platform and in every release.
    ///
    /// # Errors
    /// As [`World::new`], and if there are more cells than places for them.
    pub fn soup(
        width: u32,
        height: u32,
        edges: Edges,
        rule: Rule,
        cells: u64,
        seed: u64,
    ) -> Result<Self, Error> {
        let soup = life::Soup::plain(Size::new(width, height), edges, rule, cells, seed);
        soup.to_world(DEFAULT_MEMORY_MIB).map(Self).map_err(Error::new)
    }

    /// Computes the next `generations` generations. The open plane uses HashLife where that is quicker. A board that is
    /// asked for more than 10^9 generations skips whole periods once it has come to repeat.
    ///
    /// # Errors
    /// If the open plane outgrows 1 GiB, a cell would be over 10^15 from the origin, or the generation would pass
    /// 10^18. The world is then whole, at the generation that it reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.0.advance(generations).map_err(Error::new)
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.0.generation()
    }

    /// The number of cells that are not dead, however many.
    pub fn exact_population(&self) -> u128 {
        self.0.live().population()
    }

    /// The number of cells that are not dead, or `u64::MAX` if there are more than that.
    pub fn population(&self) -> u64 {
        self.exact_population().try_into().unwrap_or(u64::MAX)
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        self.0.rule()
    }

    /// What lies beyond its edge.
    pub fn edges(&self) -> Edges {
        self.0.topology().edges()
    }

    /// The state of one cell. Beyond the edge of a board it is 0.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        // The engines' arithmetic would overflow on the largest coordinates.
        self.0.live().state(CellRect::EVERYWHERE.clamp(CellPos::new(x, y)))
    }

    /// Sets the state of one cell.
    ///
    /// # Errors
    /// If the cell is off the board or over 10^15 from the origin, the rule has no such state, or the
    /// open plane would outgrow 1 GiB.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        let cell = CellPos::new(x, y);
        if !self.0.topology().extent().contains(cell) {
            return Err(Error::new(life::WorldError::OverTheEdge));
        }
        if state == 0 {
            self.0.erase([Strip::single(cell)]);
            return Ok(());
        }
        self.0.stamp(&CellSet::from_iter([(cell, state)]).into()).map_err(Error::new)
    }

    /// The x, y and state of every cell that is not dead, in reading order. Those of a huge world are
    /// found as they are asked for.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> + use<> {
        self.0.live().cells().into_cells().map(|(cell, state)| (cell.x, cell.y, state))
    }

    /// The world as a pattern, with its position, generation, rule and edges.
    pub fn to_pattern(&self) -> Pattern {
        Pattern { pattern: life::Pattern::of(&self.0, life::Credits::default()), warnings: Vec::new() }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "World({}, {}, generation {})", self.rule(), self.0.topology(), self.generation())
    }
}

/// What a pattern file holds: cells, rule, edges, generation, name and comments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pattern: life::Pattern,
    warnings: Vec<String>,
}

impl Pattern {
    /// Reads RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell, dblife, an apgcode or a typed board, which may be
    /// gzipped or alone in a zip.
    ///
    /// A rule table is read if the bytes carry it, as saved patterns do. No folder is searched for one.
    ///
    /// # Errors
    /// If the bytes are not a pattern that can be run, or are over the size limits. The error names
    /// the line, where there is one.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let loaded = formats::read(bytes.as_ref().to_vec(), None).map_err(Error::new)?;
        Ok(Self { pattern: loaded.pattern, warnings: loaded.warnings })
    }

    /// What was doubtful in reading it, such as a file that may be cut short. The wording may change.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// One of the patterns that `life13h patterns` lists, such as `acorn`.
    pub fn built_in(name: &str) -> Option<Self> {
        LibraryPattern::find(name).map(|entry| Self { pattern: entry.pattern.clone(), warnings: Vec::new() })
    }

    /// The name that the file gave it.
    pub fn name(&self) -> Option<&str> {
        self.pattern.credits.name.as_deref()
    }

    /// The pattern as Golly would run it: on the open plane, unless its rule names a board.
    ///
    /// # Errors
    /// If it does not fit its board or 1 GiB, or its rule cannot run on that board.
    pub fn to_world(&self) -> Result<World, Error> {
        self.pattern.to_world(DEFAULT_MEMORY_MIB).map(World).map_err(Error::new)
    }

    /// The pattern as RLE text, which keeps everything. One with too many cells to list, such as 10^12, comes as
    /// macrocell text instead, which [`Pattern::parse`] reads too.
    pub fn to_rle(&self) -> String {
        Format::lossless_text(&self.pattern)
    }

    /// Writes the pattern as RLE, and never as anything else.
    ///
    /// # Errors
    /// If `out` fails, or before anything is written, if there are too many cells to list.
    pub fn write_rle(&self, mut out: impl std::io::Write) -> Result<(), Error> {
        Format::Rle.write(&self.pattern, &mut out).map(drop).map_err(Error::new)
    }
}
