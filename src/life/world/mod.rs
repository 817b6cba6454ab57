//! A world: cells, a rule and a generation count, on whichever engine its edges need.

pub mod generations;
mod live;
mod read;
pub mod repetition;
mod rim;
pub mod transition;

use std::time::Duration;

use fearless_simd::Level;

use crate::geom::{CellRect, Size};
use crate::life::engines::byte_tiles::ByteTiles;
use crate::life::engines::grid::Grid;
use crate::life::engines::kernel;
use crate::life::engines::open::{Engine, OpenPlane, Store};
use crate::life::engines::stepping::Stepping;
use crate::life::engines::tiles::Tiles;
use crate::life::rules::Phase;
use crate::life::{Budget, Edges, MAX_SIDE, PatternCells, Rule, StepRequest, Strip, Topology, WorldError};

/// How large the open plane may grow unless told otherwise.
pub const DEFAULT_MEMORY_MIB: u64 = 1024;

#[derive(Clone)]
enum Space {
    Board(Grid),
    ByteBoard(ByteTiles),
    Open(OpenPlane),
}

#[derive(Clone)]
pub struct World {
    space: Space,
    topology: Topology,
    rule: Rule,
    rule_as_run: Rule,
    generation: u64,
    memory_mib: u64,
    engine: Engine,
    /// Whether its edges are joined by [`rim`], and not by its engine.
    has_rim: bool,
    /// Whether it steps differently from even and from odd generations.
    alternates: bool,
}

impl World {
    /// Low enough that sums of generations cannot overflow.
    pub const LAST_GENERATION: u64 = 1_000_000_000_000_000_000;

    pub fn new(topology: Topology, rule: Rule) -> Result<Self, WorldError> {
        Self::on_level(topology, rule, kernel::chosen_level())
    }

    pub(super) fn on_level(topology: Topology, rule: Rule, level: Level) -> Result<Self, WorldError> {
        let stepped = Self::check_rule(topology, rule)?;
        let stepping = Stepping::new(stepped, level);
        let has_rim = match stepping {
            Stepping::Bytes(_) if !rule.is_long_range() && topology.edges() == Edges::Wrap => true,
            _ => !topology.is_plain(),
        };
        let space = match topology.size() {
            Some(size) => {
                Self::check_size(size)?;
                if topology.edges() == Edges::Sphere && size.width != size.height {
                    return Err(WorldError::NotSquare(size));
                }
                let rimmed = Size::new(size.width + 2, size.height + 2);
                match stepping {
                    Stepping::Bits(kernel) if has_rim => Space::Board(Grid::new(rimmed, false, kernel)),
                    Stepping::Bits(kernel) => {
                        Space::Board(Grid::new(size, topology == Topology::Wrap(size), kernel))
                    }
                    Stepping::Bytes(family) => Space::ByteBoard(ByteTiles::new(
                        family,
                        if has_rim { Topology::Dead(rimmed) } else { topology },
                    )),
                }
            }
            None => Space::Open(OpenPlane::new(stepping, stepped)),
        };
        Ok(Self {
            space,
            topology,
            rule,
            rule_as_run: stepped,
            generation: 0,
            memory_mib: DEFAULT_MEMORY_MIB,
            engine: Engine::Auto,
            has_rim,
            alternates: stepped.family().is_some_and(|family| family.alternates()),
        })
    }

    /// Returns the rule that is run for this one on such a board, if any can be.
    pub fn check_rule(topology: Topology, rule: Rule) -> Result<Rule, WorldError> {
        match topology.size() {
            _ if rule.is_long_range() && !topology.is_plain() => {
                Err(WorldError::SeesPastSeams(rule.to_string()))
            }
            Some(size) if rule.is_long_range() && size.width.min(size.height) < rule.least_side() => {
                Err(WorldError::SeesRoundBoard(rule.least_side()))
            }
            None if rule.fills_empty_space() => {
                rule.against_its_background().ok_or_else(|| WorldError::FillsThePlane(rule.to_string()))
            }
            _ => Ok(rule),
        }
    }

    pub(super) fn check_size(size: Size) -> Result<(), WorldError> {
        let allowed = [size.width, size.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        if allowed { Ok(()) } else { Err(WorldError::BadSize(size)) }
    }

    /// Limits the growth of the open plane. A bounded board never grows.
    pub fn with_memory_limit(self, memory_mib: u64) -> Self {
        Self { memory_mib, ..self }
    }

    /// A copy with a memory limit of its own. A plain clone shares its HashLife forest with the original, so a
    /// low limit on the clone would throw away the original's results.
    pub fn independent_copy(&self, memory_mib: u64) -> Self {
        let mut copy = self.clone().with_memory_limit(memory_mib);
        if let Space::Open(open) = &mut copy.space {
            open.move_to_new_forest();
        }
        copy
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory_mib
    }

    /// It takes effect when the open plane next advances.
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Moves a tree's cells into tiles and keeps them there, for work that looks at every cell and generation.
    pub fn keep_to_tiles(&mut self) -> Result<(), WorldError> {
        if let Space::Open(open) = &mut self.space
            && !open.move_to_tiles(self.memory_mib << 20)
        {
            return Err(WorldError::TooManyToList(self.exact_population()));
        }
        self.engine = Engine::Tiles;
        Ok(())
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

    /// Always even, unless that matters.
    pub(super) fn phase(&self) -> Phase {
        Phase::Even.after(if self.alternates { self.generation } else { 0 })
    }

    /// Frees the results that HashLife remembers for this world and its copies.
    pub fn forget_results(&self) {
        if let Space::Open(open) = &self.space {
            open.forget_results();
        }
    }

    /// Roughly the nanoseconds that the next generation will take, so that callers can ration their
    /// work without a clock.
    pub fn generation_cost(&self) -> u64 {
        match &self.space {
            Space::Board(grid) => grid.generation_cost() + self.seam_cost(),
            Space::ByteBoard(quilt) => quilt.generation_cost() + self.seam_cost(),
            Space::Open(open) => open.generation_cost(),
        }
    }

    /// Computes the next generations. On an error the world is whole, at the generation it reached.
    pub fn advance(&mut self, mut generations: u64) -> Result<(), WorldError> {
        while generations > 0 {
            generations -= self.advance_within(
                StepRequest::over(generations),
                &mut Budget::of(Duration::from_secs(1 << 30)),
            )?;
        }
        Ok(())
    }

    /// Goes some of the way, for not much more than the budget, and returns how far. That may be nowhere yet:
    /// HashLife keeps its unfinished work, and a later call for as many generations goes on with it.
    pub fn advance_within(&mut self, stride: StepRequest, budget: &mut Budget) -> Result<u64, WorldError> {
        if stride.remaining > Self::LAST_GENERATION.saturating_sub(self.generation) {
            return Err(WorldError::OutOfTime);
        }
        let phase = self.phase();
        let done = match &mut self.space {
            _ if self.has_rim && stride.remaining > 0 => {
                self.step_across_seams()?;
                budget.spend(self.generation_cost());
                1
            }
            Space::Board(grid) => {
                let done = budget.generations(grid.generation_cost()).min(stride.most).min(stride.remaining);
                grid.advance(done);
                budget.spend(grid.generation_cost().saturating_mul(done));
                done
            }
            Space::ByteBoard(quilt) => {
                // Its cost follows what is going on, which may soon be more.
                let wanted = budget
                    .generations(quilt.generation_cost())
                    .min(64)
                    .min(stride.most)
                    .min(stride.remaining);
                let done = quilt.advance(wanted, phase, u64::MAX);
                budget.spend(quilt.generation_cost().saturating_mul(done));
                done
            }
            Space::Open(open) => {
                (open.engine, open.phase) = (self.engine, phase);
                open.stride(stride, budget, self.memory_mib)?
            }
        };
        self.generation += done;
        Ok(done)
    }

    /// Adds all the cells, or none and says why.
    pub fn stamp(&mut self, content: &PatternCells) -> Result<(), WorldError> {
        let Some(bounds) = content.bounds() else { return Ok(()) };
        let state = content.highest_state();
        if u16::from(state) >= self.rule.states() {
            return Err(WorldError::NoSuchState { state, rule: self.rule.to_string() });
        }
        self.topology.check_room_for(bounds)?;
        match (content, &mut self.space) {
            (PatternCells::Listed(cells), _) => {
                self.reserve(bounds, cells.strips().iter().filter_map(|(strip, _)| strip.bounds()))?;
                self.write(cells.strips().iter().copied());
            }
            (PatternCells::Tree(tree), Space::Board(grid)) => {
                tree.scan(bounds, &mut |strip, state| grid.set(strip, state))
            }
            (PatternCells::Tree(tree), Space::ByteBoard(quilt)) => {
                tree.scan(bounds, &mut |strip, state| quilt.set(strip, state))
            }
            (PatternCells::Tree(tree), Space::Open(open)) => open
                .overlay(tree, self.memory_mib << 20)
                .then_some(())
                .ok_or(WorldError::OutOfMemory(self.memory_mib))?,
        }
        Ok(())
    }

    /// Kills every cell in `rect`.
    pub fn clear(&mut self, rect: CellRect) {
        if let Space::Open(OpenPlane { store: Store::Tree(tree, _), .. }) = &mut self.space {
            return *tree = tree.cut(rect, false);
        }
        let mut strips = Vec::new();
        self.scan_occupied(rect, &mut |strip| strips.push(strip));
        self.erase(strips);
    }

    /// Kills the cells of some strips.
    pub fn erase(&mut self, strips: impl IntoIterator<Item = Strip>) {
        self.write(strips.into_iter().map(|strip| (strip, 0)));
    }

    /// Checks that cells can be put in `areas`, which are within `bounds`, without passing the memory limit.
    pub(super) fn reserve(
        &mut self,
        bounds: CellRect,
        areas: impl Iterator<Item = CellRect>,
    ) -> Result<(), WorldError> {
        let fits = match &mut self.space {
            Space::Board(_) | Space::ByteBoard(_) => true,
            Space::Open(open) => open.reserve(bounds, areas, self.memory_mib << 20),
        };
        if fits { Ok(()) } else { Err(WorldError::OutOfMemory(self.memory_mib)) }
    }

    pub(super) fn write(&mut self, strips: impl Iterator<Item = (Strip, u8)>) {
        match &mut self.space {
            Space::Board(grid) => strips.for_each(|(strip, state)| grid.set(strip, state)),
            Space::ByteBoard(quilt) => strips.for_each(|(strip, state)| quilt.set(strip, state)),
            Space::Open(open) => open.write(strips),
        }
    }
}
