//! Advances a root by any number of generations, within a budget of time and a limit on memory.
//!
//! The recursion never checks the memory, and a garbage collection would change the ids that it holds. So a jump
//! is a series of short runs of the recursion, each of which starts again from the root:
//!
//! ```text
//! loop:
//!     if one more run could pass the memory limit: collect garbage
//!     pad the root with empty space, and ask for its result, at a small limit on cost
//!     if the result came: return it
//!     if the budget is spent: return Unfinished
//! ```
//!
//! Starting again is cheap, because the results that earlier runs finished are in the tables. For the same reason
//! an unfinished jump needs no saved state: the caller only asks for the same jump again.

use super::forest::{Forest, RegisteredRoot};
use super::node_store::LeafPlane;
use super::quad::{EMPTY_NODE, Root};
use super::solver::{BATCH_SIZE, BRANCH_COST, BaseCase, ResultSolver};
use crate::life::engines::budget::Budget;

/// The length of a run lies between these limits. It is counted in *steps* of the recursion, which are not
/// generations: a step is as much work as solving one quad above level 0.
const FEWEST_STEPS_PER_RUN: u64 = 8;
const MOST_STEPS_PER_RUN: u64 = 4096;
/// A step adds at most this many bytes for each plane of a leaf.
const BYTES_PER_STEP: u64 = 2500;
/// A step is assumed to add no more than this many nodes, and as many results, to any one level.
const NODES_PER_STEP: usize = 4;
/// Sorting out the useful results of a larger forest than this makes a pause that can be felt.
const MOST_BYTES_QUICKLY_COLLECTED: u64 = 24 << 20;
/// No array may pass `isize::MAX` bytes, even just after it has doubled. On a 32-bit target this is 1 GiB.
const MOST_ADDRESSABLE_BYTES: u64 = isize::MAX as u64 / 2;

/// The memory that a jump may use, and what it does when that runs out.
#[derive(Clone, Copy)]
pub struct JumpMemory {
    pub bytes: u64,
    /// Whether somebody is waiting at a window, and would rather lose all the results than sit through a collection.
    pub is_hurried: bool,
}

/// Why a jump gave no tree.
#[derive(Debug, PartialEq, Eq)]
pub enum JumpError {
    /// The budget is spent. Asking for the same jump again goes on from where this one stopped.
    Unfinished,
    /// The work so far was thrown away to free memory. A shorter jump is likelier to finish.
    StartedOver,
    /// So long a jump does not fit in the memory.
    OutOfMemory,
}

impl<P: LeafPlane> Forest<P> {
    /// Returns the root as it is `generations` later. The forest's results must be those of the same rule.
    pub fn jump(
        &mut self,
        start: &RegisteredRoot,
        base_case: &impl BaseCase<Plane = P>,
        generations: u64,
        budget: &mut Budget,
        memory: JumpMemory,
    ) -> Result<Root, JumpError> {
        // The last quarter is for the marks of a collection, and for what the allocator keeps of outgrown tables.
        let limit = memory.bytes.min(MOST_ADDRESSABLE_BYTES) / 4 * 3;
        let steps_per_run = steps_per_run(limit, self.nodes.planes_per_leaf);
        let nodes_per_run = NODES_PER_STEP * steps_per_run as usize;
        // A jump of one generation has no shorter jump to fall back on.
        let may_start_over = memory.is_hurried && generations > 1;
        loop {
            self.free_memory_for(nodes_per_run, limit, may_start_over)?;
            let Root { level, quad } = self.padded_for_jump(start.get(), generations);
            self.ensure_result_tables(level);
            self.pinned.clear();
            let mut solver = ResultSolver {
                leaf_buffer: vec![P::EMPTY; BATCH_SIZE * self.nodes.planes_per_leaf],
                nodes: &mut self.nodes,
                results: &mut self.results,
                pinned: &mut self.pinned,
                base_case,
                cost: 0,
                cost_limit: budget.nanoseconds().clamp(1, steps_per_run * BRANCH_COST),
            };
            let mut result = [EMPTY_NODE];
            let outcome = solver.find_results(level, &[quad], generations, &mut result);
            // Even a run that finds everything in the tables has padded the root and gone down through the levels.
            let restart_cost = level as u64 * BRANCH_COST / 2;
            budget.spend(solver.cost + restart_cost);
            if outcome.is_ok() {
                return Ok(self.nodes.root_of_node(level, result[0]));
            }
            if budget.is_spent() {
                return Err(JumpError::Unfinished);
            }
        }
    }

    /// Collects garbage if `more` nodes at each level would take the forest past `limit`.
    fn free_memory_for(&mut self, more: usize, limit: u64, may_start_over: bool) -> Result<(), JumpError> {
        if self.peak_bytes_with(more) <= limit {
            return Ok(());
        }
        if may_start_over && limit > MOST_BYTES_QUICKLY_COLLECTED {
            self.keep_only_trees();
            if self.has_memory_to_go_on(more, limit) {
                return Err(JumpError::StartedOver);
            }
            return Err(JumpError::OutOfMemory);
        }
        self.collect_to_fit(limit);
        if self.has_memory_to_go_on(more, limit) {
            return Ok(());
        }
        self.keep_only_trees();
        Err(JumpError::OutOfMemory)
    }

    /// With less than a quarter of the limit free after a collection, the jump would do little but collect.
    fn has_memory_to_go_on(&self, more: usize, limit: u64) -> bool {
        self.bytes() <= limit / 4 * 3 && self.peak_bytes_with(more) <= limit
    }

    /// Pads a root until its centre holds all that the cells can reach, even at one cell a generation.
    fn padded_for_jump(&mut self, root: Root, generations: u64) -> Root {
        // Both of these distances are from the origin.
        let reach_of_cells = P::node_side(root.level) + generations as i64;
        let reach_of_centre = |level| P::node_side(level) / 2;
        // One level up, the centre would be exactly the root, with no room for it to grow.
        let mut level = root.level + 2;
        while reach_of_centre(level) < reach_of_cells {
            level += 1;
        }
        self.nodes.padded_to(root, level)
    }
}

/// A run may add a sixteenth of the limit, so that the limit is never passed by much.
fn steps_per_run(limit: u64, planes_per_leaf: usize) -> u64 {
    let bytes_per_step = BYTES_PER_STEP * planes_per_leaf as u64;
    (limit / 16 / bytes_per_step).clamp(FEWEST_STEPS_PER_RUN, MOST_STEPS_PER_RUN)
}
