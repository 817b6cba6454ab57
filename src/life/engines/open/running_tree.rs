//! A tree that is being advanced, and the choice of how long its next jump should be.
//!
//! A long jump is far cheaper for each generation than a short one, but it shows nothing until it ends and it may not
//! fit in memory. So each jump that succeeds makes the next one longer, and each that fails makes it shorter.

use super::settings::GrowthLimit;
use super::tile_load::TileLoad;
use crate::geom::CellRect;
use crate::life::engines::budget::Budget;
use crate::life::engines::hashlife::{JumpError, JumpMemory, JumpRule, Tree};
use crate::life::engines::stepping::PreparedRule;
use crate::life::error::WorldError;

const FIRST_JUMP: u64 = 256;
/// Every jump is a pass over the whole tree, so a tree that is sure to beat the tiles starts with a long one.
const FIRST_JUMP_OF_REGULAR_TREE: u64 = 1 << 20;
const LONGEST_JUMP: u64 = 1 << 59;
/// After a jump that cost fewer nanoseconds than this, the next is eight times as long and not just twice.
const CHEAP_JUMP_COST: u64 = 50_000_000;
/// A tile seldom has cells in all the leaves that it covers, so this is a guess.
const TYPICAL_LEAVES_PER_TILE: u64 = 2;

#[derive(Clone)]
pub struct RunningTree {
    pub tree: Tree,
    /// The longest jump to try next. The first jump chooses it.
    jump_limit: Option<u64>,
    /// What the unfinished jump has cost so far.
    jump_cost: u64,
    /// The cost of one generation in the last jump that succeeded.
    generation_cost: u64,
    tile_baseline: Option<TileBaseline>,
}

/// What the tiles took, or would have taken, at some population.
#[derive(Clone, Copy)]
struct TileBaseline {
    load: TileLoad,
    population: u128,
}

/// What came of one call of [`RunningTree::jump`].
pub struct JumpReport {
    /// The length of the jump that was tried.
    pub length: u64,
    /// The whole length if the jump succeeded, and otherwise zero.
    pub generations_done: u64,
    /// The nanoseconds that this call spent.
    pub cost: u64,
    /// Why a jump of this length cannot succeed. A jump that is only unfinished has no failure.
    pub failure: Option<WorldError>,
}

impl RunningTree {
    pub fn new(tree: Tree) -> Self {
        Self { tree, jump_limit: None, jump_cost: 0, generation_cost: 1, tile_baseline: None }
    }

    /// The cells have just come from tiles, whose load is therefore known.
    pub fn from_tiles(tree: Tree, load: TileLoad) -> Self {
        let tile_baseline = Some(TileBaseline { load, population: tree.population() });
        Self { generation_cost: load.generation_cost, tile_baseline, ..Self::new(tree) }
    }

    pub fn generation_cost(&self) -> u64 {
        self.generation_cost.max(1)
    }

    /// Works on a jump of at most `remaining` generations, until it ends or the budget is spent.
    pub fn jump(
        &mut self,
        rule: JumpRule,
        remaining: u64,
        budget: &mut Budget,
        memory_limit: GrowthLimit,
        is_hurried: bool,
    ) -> JumpReport {
        let jump_limit = *self.jump_limit.get_or_insert_with(|| first_jump(&self.tree, is_hurried));
        let length = remaining.min(jump_limit);
        let memory = JumpMemory { bytes: memory_limit.bytes(), is_hurried };

        let budget_before = *budget;
        let result = self.tree.jump(rule, length, budget, memory);
        let cost = budget.spent_since(budget_before);
        self.jump_cost += cost;

        let mut report = JumpReport { length, generations_done: 0, cost, failure: None };
        match result {
            Ok(later) if later.is_within(CellRect::ALLOWED) => {
                let growth = if self.jump_cost < CHEAP_JUMP_COST { 8 } else { 2 };
                let longer = length.saturating_mul(growth).min(LONGEST_JUMP).next_power_of_two();
                self.jump_limit = Some(jump_limit.max(longer));
                self.generation_cost = self.jump_cost / length;
                self.jump_cost = 0;
                self.tree = later;
                report.generations_done = length;
            }
            Ok(_) => report.failure = Some(WorldError::PastCoordinateLimit),
            Err(JumpError::OutOfMemory) => report.failure = Some(memory_limit.error()),
            Err(JumpError::StartedOver) => self.jump_limit = Some((length / 4).max(1)),
            Err(JumpError::Unfinished) => {}
        }
        if report.failure.is_some() {
            // Ever shorter jumps find the last generation that there is room for.
            self.jump_limit = Some((length / 16).max(1));
            self.jump_cost = 0;
        }
        report
    }

    /// What the tiles would take for these cells, on the assumption that their load grows with the population. Cells
    /// that did not come from tiles get their baseline from the tree, at the first call.
    pub fn estimate_tile_load(&mut self, stepping: &PreparedRule) -> TileLoad {
        let population = self.tree.population();
        let baseline = *self.tile_baseline.get_or_insert_with(|| {
            let tile_count = self.tree.occupied_leaf_count() / TYPICAL_LEAVES_PER_TILE;
            let generation_cost = tile_count.saturating_mul(stepping.empty_tiles().tile_cost()).max(1);
            // A tree does not show which tiles would sleep, so all are counted as awake.
            TileBaseline {
                load: TileLoad { tile_count, generation_cost, is_busy_throughout: true },
                population,
            }
        });
        let growth = (population as f64 / baseline.population.max(1) as f64).max(1.0);
        baseline.load.grown(growth)
    }
}

fn first_jump(tree: &Tree, is_hurried: bool) -> u64 {
    if !is_hurried && tree.has_mostly_repeated_leaves() { FIRST_JUMP_OF_REGULAR_TREE } else { FIRST_JUMP }
}
