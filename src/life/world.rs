//! A world: cells, a rule and a generation count, on whichever engine its edges need.

use fearless_simd::Level;

use super::grid::Grid;
use super::kernel::{self, Kernel};
use super::plane::Plane;
use super::{CellSet, CellSetBuilder, MAX_SIDE, Rule, Strip, Topology};
use crate::geom::{CellPos, CellRect, Size};

/// How large the open plane may grow unless told otherwise.
pub const DEFAULT_MEMORY_MIB: u64 = 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    #[error("a size of {0} is not allowed: each side must be 1 to {MAX_SIDE}")]
    BadSize(Size),
    #[error("{cells} cells do not fit in {size}: the most is {}", size.area())]
    TooManyCells { cells: u64, size: Size },
    #[error("{0} would fill the open plane at once: B0 rules need dead or wrapping edges")]
    FillsThePlane(String),
    #[error("the pattern is {width}x{height} and does not fit on the {board} board")]
    DoesNotFit { width: i64, height: i64, board: Size },
    #[error("the pattern would reach over the edge of the world")]
    OverTheEdge,
    #[error("the pattern has cells in state {state}, which {rule} does not have")]
    NoSuchState { state: u8, rule: String },
    #[error("the world reached the memory limit of {0} MiB")]
    OutOfMemory(u64),
    #[error("the generation count would pass {}", World::LAST_GENERATION)]
    OutOfTime,
}

#[derive(Clone)]
enum Engine {
    Grid(Grid),
    Plane(Plane),
}

/// Calls the same method on either engine.
macro_rules! either {
    ($engine:expr, $name:ident => $body:expr) => {
        match $engine {
            Engine::Grid($name) => $body,
            Engine::Plane($name) => $body,
        }
    };
}

#[derive(Clone)]
pub struct World {
    engine: Engine,
    topology: Topology,
    rule: Rule,
    generation: u64,
    memory_mib: u64,
}

impl World {
    /// Centuries away at any speed, and low enough that sums of generations cannot overflow.
    pub const LAST_GENERATION: u64 = 1_000_000_000_000_000_000;

    pub fn new(topology: Topology, rule: Rule) -> Result<Self, WorldError> {
        Self::on_level(topology, rule, kernel::chosen_level())
    }

    pub(super) fn on_level(topology: Topology, rule: Rule, level: Level) -> Result<Self, WorldError> {
        let kernel = Kernel::new(&rule, level);
        let engine = match topology.size() {
            Some(size) => {
                Self::check_size(size)?;
                Engine::Grid(Grid::new(size, topology == Topology::Wrap(size), kernel))
            }
            None if rule.fills_empty_space() => return Err(WorldError::FillsThePlane(rule.to_string())),
            None => Engine::Plane(Plane::new(kernel)),
        };
        Ok(Self { engine, topology, rule, generation: 0, memory_mib: DEFAULT_MEMORY_MIB })
    }

    pub(super) fn check_size(size: Size) -> Result<(), WorldError> {
        let allowed = [size.width, size.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        if allowed { Ok(()) } else { Err(WorldError::BadSize(size)) }
    }

    /// Limits the growth of the open plane. A bounded board never grows.
    pub fn with_memory_limit(self, memory_mib: u64) -> Self {
        Self { memory_mib, ..self }
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory_mib
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u64 {
        either!(&self.engine, engine => engine.population())
    }

    pub fn bounds(&self) -> Option<CellRect> {
        either!(&self.engine, engine => engine.bounds())
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        either!(&self.engine, engine => engine.state(cell))
    }

    /// Roughly the bytes that a copy takes.
    pub fn memory(&self) -> u64 {
        2048 + either!(&self.engine, engine => engine.memory())
    }

    /// Roughly the nanoseconds that the next generation will take, so that callers can ration their
    /// work without a clock.
    pub fn generation_cost(&self) -> u64 {
        either!(&self.engine, engine => engine.generation_cost())
    }

    /// A number of generations, at least one, that should take about `nanoseconds`.
    pub fn generations_within(&self, nanoseconds: u64) -> u64 {
        let estimate = match &self.engine {
            Engine::Grid(grid) => nanoseconds / grid.generation_cost(),
            // The plane may grow meanwhile, so its estimate is trusted only so far.
            Engine::Plane(plane) => (nanoseconds / plane.generation_cost()).min(512),
        };
        // Both engines are fastest on multiples of eight.
        if estimate >= 8 { estimate / 8 * 8 } else { 1 << estimate.max(1).ilog2() }
    }

    /// Computes the next generations. On an error the world is whole, at the generation it reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), WorldError> {
        if generations > Self::LAST_GENERATION.saturating_sub(self.generation) {
            return Err(WorldError::OutOfTime);
        }
        let done = match &mut self.engine {
            Engine::Grid(grid) => {
                grid.advance(generations);
                generations
            }
            Engine::Plane(plane) => plane.advance(generations, self.memory_mib << 20),
        };
        self.generation += done;
        if done == generations { Ok(()) } else { Err(WorldError::OutOfMemory(self.memory_mib)) }
    }

    /// Visits the cells in `rect` that are not dead, in no particular order.
    pub fn scan(&self, rect: CellRect, mut visit: impl FnMut(Strip)) {
        either!(&self.engine, engine => engine.scan(rect, &mut visit));
    }

    /// A live cell that is about the nearest to `place`.
    pub fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        let distance = |cell: &CellPos| (cell.x - place.x).abs().max((cell.y - place.y).abs());
        (6..61).step_by(2).find_map(|reach| {
            let mut nearest = None;
            self.scan(CellRect::at(place).grown(1 << reach), |strip| {
                nearest = strip.cells().take(1).chain(nearest).min_by_key(distance)
            });
            nearest
        })
    }

    pub fn cells(&self) -> CellSet {
        self.cells_in(CellRect::EVERYWHERE)
    }

    pub fn cells_in(&self, rect: CellRect) -> CellSet {
        let mut cells = CellSetBuilder::default();
        self.scan(rect, |strip| match self.rule.states() {
            2 => cells.add_strip(strip, 1),
            _ => strip.cells().for_each(|cell| cells.add_run(cell, 1, self.state(cell))),
        });
        cells.finish()
    }

    /// Whether a world of the same topology and rule holds the same cells in the same places.
    pub fn same_cells(&self, other: &Self) -> bool {
        match (&self.engine, &other.engine) {
            (Engine::Grid(grid), Engine::Grid(other)) => grid.same_cells(other),
            _ => self.population() == other.population() && self.cells() == other.cells(),
        }
    }

    /// Adds all the cells, or none and says why.
    pub fn stamp(&mut self, cells: &CellSet) -> Result<(), WorldError> {
        let state = cells.highest_state();
        if u16::from(state) >= self.rule.states() {
            return Err(WorldError::NoSuchState { state, rule: self.rule.to_string() });
        }
        if let Some(bounds) = cells.bounds().filter(|&bounds| !self.topology.extent().encloses(bounds)) {
            let (width, height) = (bounds.width(), bounds.height());
            return Err(match self.topology.size() {
                Some(board) if width > board.width.into() || height > board.height.into() => {
                    WorldError::DoesNotFit { width, height, board }
                }
                _ => WorldError::OverTheEdge,
            });
        }
        self.reserve(cells.strips().iter().filter_map(|(strip, _)| strip.bounds()))?;
        self.write(cells.strips().iter().copied());
        Ok(())
    }

    /// Kills every cell in `rect`.
    pub fn clear(&mut self, rect: CellRect) {
        let mut strips = Vec::new();
        self.scan(rect, |strip| strips.push(strip));
        self.erase(strips);
    }

    /// Kills the cells of some strips.
    pub fn erase(&mut self, strips: impl IntoIterator<Item = Strip>) {
        self.write(strips.into_iter().map(|strip| (strip, 0)));
    }

    /// Checks that cells can be put in `areas` within the memory limit.
    pub(super) fn reserve(&mut self, areas: impl Iterator<Item = CellRect>) -> Result<(), WorldError> {
        let fits = match &mut self.engine {
            Engine::Grid(_) => true,
            Engine::Plane(plane) => plane.reserve(areas, self.memory_mib << 20),
        };
        if fits { Ok(()) } else { Err(WorldError::OutOfMemory(self.memory_mib)) }
    }

    pub(super) fn write(&mut self, strips: impl Iterator<Item = (Strip, u8)>) {
        either!(&mut self.engine, engine => strips.for_each(|(strip, state)| engine.set(strip, state)));
        if let Engine::Plane(plane) = &mut self.engine {
            plane.take_stock();
        }
    }
}
