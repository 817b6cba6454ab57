//! A world: cells, a rule and a generation count, on whichever engine its board and its rule need.
//!
//! This file makes a world and holds its settings. The files beside it each add one group of methods.

mod advance;
mod conversions;
mod edit;
pub mod generations;
mod lattice;
mod live;
pub mod paste;
mod period_skipping;
mod read;
pub mod repetition;
mod rim;
mod torus;
pub mod transition;

use std::sync::Arc;

use fearless_simd::Level;

use crate::geom::Size;
use crate::life::cells::topology::{Edges, Topology, check_board_size};
use crate::life::engines::kernel;
use crate::life::engines::open::{Engine, GrowthLimit, StepSettings};
use crate::life::engines::space::Space;
use crate::life::error::WorldError;
use crate::life::limits;
use crate::life::rules::{Phase, Rule};

/// How large the open plane may grow unless told otherwise. All of a web page's memory must fit in 4 GiB.
pub const DEFAULT_MEMORY_MIB: u64 = if cfg!(target_family = "wasm") { 512 } else { 1024 };
/// The bytes that the cells of a bounded board may take in a browser. The app holds several copies of a board.
const LARGEST_BOARD_IN_BROWSER: u64 = 64 << 20;

#[derive(Clone)]
pub struct World {
    space: Space,
    topology: Topology,
    rule: Rule,
    /// This differs from `rule` only for a B0 rule without a board. See [`Self::check_rule`].
    rule_as_run: Rule,
    generation: u64,
    memory_limit: GrowthLimit,
    engine: Engine,
    /// Whether the edges are joined by a [`rim`], because the engine cannot join them.
    has_rim: bool,
    /// This exists only during a very long run. See [`period_skipping`].
    period_search: Option<PeriodSearch>,
}

#[derive(Clone)]
struct PeriodSearch {
    /// An earlier generation, with which the present one is compared.
    earlier: Arc<World>,
    /// The generation at which the search began.
    start: u64,
    /// The generation at which the run will end.
    target: u64,
}

impl World {
    pub const LAST_GENERATION: u64 = limits::LAST_GENERATION;

    pub fn new(topology: Topology, rule: Rule) -> Result<Self, WorldError> {
        Self::on_level(topology, rule, kernel::chosen_level())
    }

    /// `level` is the instruction set to use, so that tests can try each.
    pub(super) fn on_level(topology: Topology, rule: Rule, level: Level) -> Result<Self, WorldError> {
        let rule_as_run = Self::check_rule(topology, rule)?;
        if let Some(size) = topology.size() {
            check_board_size(size.width.into(), size.height.into())?;
            if topology.edges() == Edges::Sphere && size.width != size.height {
                return Err(WorldError::NotSquare(size));
            }
            if cfg!(target_family = "wasm") && board_bytes(size, rule) > LARGEST_BOARD_IN_BROWSER {
                return Err(WorldError::BoardTooLargeForBrowser(size));
            }
        }
        let has_rim = !Space::supports_edges(topology, rule_as_run);
        let engine_topology = if has_rim { with_room_for_rim(topology) } else { topology };
        Ok(Self {
            space: Space::new(engine_topology, rule_as_run, level),
            topology,
            rule,
            rule_as_run,
            generation: 0,
            memory_limit: GrowthLimit { mib: DEFAULT_MEMORY_MIB },
            engine: Engine::Auto,
            has_rim,
            period_search: None,
        })
    }

    /// Checks that a rule can run on a board, and returns the rule that the engine is to run.
    ///
    /// That is the same rule, unless it would fill an endless space with live cells. Such a B0 rule is replaced by
    /// one whose cells are those that differ from the background.
    pub fn check_rule(topology: Topology, rule: Rule) -> Result<Rule, WorldError> {
        if rule.is_long_range() {
            if !topology.is_plain() {
                return Err(WorldError::EdgesNotPlain(rule.to_string()));
            }
            if topology.size().is_some_and(|size| size.shorter_side() < rule.min_board_side()) {
                return Err(WorldError::BoardTooSmallForRange(rule.min_board_side()));
            }
        }
        if topology.size().is_none() && rule.fills_empty_space() {
            return rule.b0_stand_in().ok_or_else(|| WorldError::FillsThePlane(rule.to_string()));
        }
        Ok(rule)
    }

    /// Limits the growth of the open plane. A bounded board never grows.
    pub fn with_memory_limit(self, memory_mib: u64) -> Self {
        Self { memory_limit: GrowthLimit { mib: memory_mib }, ..self }
    }

    /// A copy with a memory limit of its own. A plain clone shares its HashLife forest with the original, so a
    /// low limit on the clone would throw away the original's results.
    pub fn independent_copy(&self, memory_mib: u64) -> Self {
        let mut copy = self.clone().with_memory_limit(memory_mib);
        if let Space::Open(open_plane) = &mut copy.space {
            open_plane.move_to_new_forest();
        }
        copy
    }

    /// The limit is in MiB.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit.mib
    }

    /// The choice takes effect when the open plane next advances.
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Moves a tree's cells into tiles and keeps them there, for work that looks at every cell and generation.
    pub fn keep_to_tiles(&mut self) -> Result<(), WorldError> {
        if let Space::Open(open_plane) = &mut self.space
            && open_plane.move_to_tiles(self.memory_limit.bytes()).is_err()
        {
            return Err(WorldError::TooManyToList(self.occupied_count()));
        }
        self.engine = Engine::Tiles;
        Ok(())
    }

    /// Frees the results that HashLife remembers for this world and its copies.
    pub fn forget_results(&self) {
        if let Space::Open(open_plane) = &self.space {
            open_plane.forget_results();
        }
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
        self.period_search = None;
    }

    /// The phase is always even under a rule that does not alternate.
    fn phase(&self) -> Phase {
        if self.rule_as_run.alternates() { Phase::Even.after(self.generation) } else { Phase::Even }
    }

    fn step_settings(&self) -> StepSettings {
        StepSettings { engine: self.engine, phase: self.phase(), memory_limit: self.memory_limit }
    }
}

/// The board that the engine is given when the world joins the edges itself.
fn with_room_for_rim(topology: Topology) -> Topology {
    match topology.size() {
        Some(size) => Topology::Dead(Size::new(size.width + 2, size.height + 2)),
        None => Topology::Open,
    }
}

/// The most that one generation of a board can take.
fn board_bytes(size: Size, rule: Rule) -> u64 {
    let bits_per_cell = if rule.block_rule().is_some() { (rule.states() - 1).ilog2() + 1 } else { 8 };
    size.area() * u64::from(bits_per_cell) / 8
}
