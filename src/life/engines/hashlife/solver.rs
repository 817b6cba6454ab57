//! The recursion that computes the results of quads. The idea is explained at the top of the engine.
//!
//! # Batches
//!
//! The tables of a large run are far bigger than the cache, so nearly every look-up waits for memory. Taken one
//! quad at a time, each wait would begin only when the last had ended. So every function here takes several quads,
//! and does each stage for all of them before the next stage. The waits then overlap.
//!
//! ```text
//! find_results(up to 63 quads):
//!     hash every quad, and prefetch its slot in the table of results
//!     read every home slot; most quads are answered here
//!     while some quads are unanswered:
//!         probe for them fully, until 7 distinct ones are unknown, and prefetch the nodes of those
//!         solve the 7: by the base case, or by find_results(7 x 9 quads) and then find_results(7 x 4 quads)
//!         put their results in the table
//! ```
//!
//! # Fewer generations than full speed
//!
//! At full speed, each of the two rounds of smaller results covers half of the generations. If more than half are
//! wanted, the first round still runs at full speed, and the second covers the rest. Otherwise the first round
//! only takes the centres of its nine quads as they are, and the second covers all the generations.

use super::hashing::hash_quad;
use super::node_store::{LeafPlane, NodeStore};
use super::quad::{EMPTY_NODE, EMPTY_QUAD, NodeId, NodeLevel, Quad, quad_at};
use super::result_table::{LevelResults, ResultEntry};
use crate::life::set_bits;

/// The estimated nanoseconds of solving one quad above level 0, without those of the smaller quads.
pub const BRANCH_COST: u64 = 200;
/// The most quads that are solved together. Each asks about nine more, and a `u64` has a bit for each of those.
pub const BATCH_SIZE: usize = 7;
/// The most quads that are looked up together.
const MOST_LOOKUPS: usize = 9 * BATCH_SIZE;

/// Advances quads of leaves, which is all that the recursion needs of a rule.
pub trait BaseCase {
    type Plane: LeafPlane;

    /// Fills `results` with the planes of the centre of each quad, after at most half a leaf's side in generations.
    fn advance(&self, quads: &[[&[Self::Plane]; 4]], generations: u64, results: &mut [Self::Plane]);

    /// The estimated nanoseconds of advancing one quad.
    fn cost(&self, generations: u64) -> u64;
}

/// The recursion reached its limit on cost. All that it had finished is in the tables of results.
pub struct CostLimitReached;

pub struct ResultSolver<'a, B: BaseCase> {
    pub nodes: &'a mut NodeStore<B::Plane>,
    /// The tables must exist for every level that is asked about.
    pub results: &'a mut [LevelResults],
    pub base_case: &'a B,
    /// The estimated nanoseconds spent so far.
    pub cost: u64,
    pub cost_limit: u64,
    /// When the recursion gives up, it lists here the nodes that it was working on.
    pub pinned: &'a mut Vec<(NodeLevel, NodeId)>,
    /// Space for the planes of [`BATCH_SIZE`] leaves.
    pub leaf_buffer: Vec<B::Plane>,
}

/// Distinct quads that are to be solved together.
#[derive(Default)]
struct QuadBatch {
    quads: [Quad; BATCH_SIZE],
    hashes: [u32; BATCH_SIZE],
    len: usize,
}

impl QuadBatch {
    /// Adds a quad unless the batch has it already, and returns its position. The batch must not be full.
    #[inline(always)]
    fn include(&mut self, quad: Quad, hash: u32) -> usize {
        // Most quads are new, which their hashes alone show at once.
        if self.hashes.contains(&hash)
            && let Some(position) = self.quads[..self.len].iter().position(|&other| other == quad)
        {
            return position;
        }
        let position = self.len;
        self.quads[position] = quad;
        self.hashes[position] = hash;
        self.len += 1;
        position
    }
}

impl<B: BaseCase> ResultSolver<'_, B> {
    /// Fills `results` with the centres of at most [`MOST_LOOKUPS`] quads of `level`, `generations` later.
    #[inline(never)]
    pub fn find_results(
        &mut self,
        level: NodeLevel,
        quads: &[Quad],
        generations: u64,
        results: &mut [NodeId],
    ) -> Result<(), CostLimitReached> {
        let mut table = self.results[level].table_for(generations);
        let mut hashes = [0; MOST_LOOKUPS];
        for (hash, &quad) in hashes.iter_mut().zip(quads) {
            *hash = hash_quad(quad);
            table.prefetch(*hash);
        }

        // Bit i of a set stands for `quads[i]`.
        let mut unanswered_set = 0u64;
        for (index, (&quad, result)) in quads.iter().zip(results.iter_mut()).enumerate() {
            let (candidate, is_found) = table.get_from_home_slot(quad, hashes[index]);
            *result = candidate;
            unanswered_set |= u64::from(!is_found) << index;
        }

        // Several of `quads` may be equal. They share a position in the batch, so that they are solved only once.
        let mut unanswered = indices_in(unanswered_set);
        let mut positions_in_batch = [0u8; MOST_LOOKUPS];
        loop {
            let mut batch = QuadBatch::default();
            let mut waiting_set = 0u64;
            for index in unanswered.by_ref() {
                let quad = quads[index];
                let hash = hashes[index];
                // The quad may be beyond its home slot, or an earlier batch may have solved it.
                if let Some(result) = table.get(quad, hash) {
                    results[index] = result;
                    continue;
                }
                for id in quad {
                    self.nodes.prefetch(level, id);
                }
                positions_in_batch[index] = batch.include(quad, hash) as u8;
                waiting_set |= 1 << index;
                if batch.len == BATCH_SIZE {
                    break;
                }
            }
            if waiting_set == 0 {
                return Ok(());
            }

            let unknown = &batch.quads[..batch.len];
            let solved = if level == 0 {
                Ok(self.solve_leaves(unknown, generations))
            } else {
                self.solve_branches(level, unknown, generations)
            };
            let Ok(solved) = solved else {
                self.pin(level, quads.as_flattened());
                self.pin(level, results);
                return Err(CostLimitReached);
            };

            table = self.results[level].table_for(generations);
            for ((&quad, result), hash) in unknown.iter().zip(solved).zip(batch.hashes) {
                table.insert(ResultEntry { quad, result, hits: 0 }, hash);
            }
            for index in indices_in(waiting_set) {
                results[index] = solved[usize::from(positions_in_batch[index])];
            }
        }
    }

    #[cold]
    fn pin(&mut self, level: NodeLevel, ids: &[NodeId]) {
        self.pinned.extend(ids.iter().map(|&id| (level, id)));
    }

    /// Computes the results of a batch of quads above level 0, in two rounds of results from the level below.
    #[inline(never)]
    fn solve_branches(
        &mut self,
        level: NodeLevel,
        quads: &[Quad],
        generations: u64,
    ) -> Result<[NodeId; BATCH_SIZE], CostLimitReached> {
        if self.cost >= self.cost_limit {
            return Err(CostLimitReached);
        }
        let count = quads.len();
        let level_below = level - 1;

        // The first round turns the nine overlapping quads of each 4x4 grid into a 3x3 grid of nodes.
        let mut first_quads = [[EMPTY_QUAD; 9]; BATCH_SIZE];
        for (nine_quads, &quad) in first_quads.iter_mut().zip(quads) {
            let grid = self.nodes.quadrant_grid(level, quad);
            *nine_quads = std::array::from_fn(|index| quad_at(&grid, index % 3, index / 3));
        }
        let first_quads = first_quads[..count].as_flattened();
        let mut first_results = [[EMPTY_NODE; 9]; BATCH_SIZE];
        let half_way = B::Plane::full_speed(level_below);
        let mut generations_left = generations;
        let mut cost_per_quad = BRANCH_COST;
        if generations > half_way {
            self.find_results(level_below, first_quads, half_way, first_results.as_flattened_mut())?;
            generations_left -= half_way;
        } else {
            for (centre, &quad) in first_results.as_flattened_mut().iter_mut().zip(first_quads) {
                *centre = self.add_centre(level_below, quad);
            }
            // Taking the nine centres costs about as much again as the rest of the work on the quad.
            cost_per_quad += BRANCH_COST;
        }

        // The second round turns the four overlapping quads of each 3x3 grid into the quadrants of a result.
        let mut second_quads = [[EMPTY_QUAD; 4]; BATCH_SIZE];
        for (four_quads, grid) in second_quads.iter_mut().zip(&first_results[..count]) {
            // The grid is in reading order, and these are the north-west nodes of its four quads.
            let quad_from = |nw: usize| [grid[nw], grid[nw + 1], grid[nw + 3], grid[nw + 4]];
            // An array's `map` would not be inlined here, and this loop is hot.
            *four_quads = [quad_from(0), quad_from(1), quad_from(3), quad_from(4)];
        }
        let second_quads = second_quads[..count].as_flattened();
        let mut second_results = [EMPTY_QUAD; BATCH_SIZE];
        self.find_results(level_below, second_quads, generations_left, second_results.as_flattened_mut())?;
        // Only finished work counts as cost, so that even the lowest limit gets something done.
        self.cost += count as u64 * cost_per_quad;

        let mut hashes = [0; BATCH_SIZE];
        for (hash, &quadrants) in hashes.iter_mut().zip(&second_results[..count]) {
            *hash = hash_quad(quadrants);
            self.nodes.levels[level].index.prefetch(*hash);
        }
        let mut results = [EMPTY_NODE; BATCH_SIZE];
        for ((result, quadrants), hash) in results[..count].iter_mut().zip(second_results).zip(hashes) {
            *result = self.nodes.add_hashed_branch(level, quadrants, hash);
        }
        Ok(results)
    }

    /// Returns the node at the centre of a quad, as it is now.
    fn add_centre(&mut self, level: NodeLevel, quad: Quad) -> NodeId {
        if quad == EMPTY_QUAD {
            return EMPTY_NODE;
        }
        if level > 0 {
            let centre = quad_at(&self.nodes.quadrant_grid(level, quad), 1, 1);
            return self.nodes.add_hashed_branch(level, centre, hash_quad(centre));
        }
        let centre = &mut self.leaf_buffer[..self.nodes.planes_per_leaf];
        B::Plane::copy_centre(quad.map(|id| self.nodes.leaf(id)), centre);
        self.nodes.add_leaf(centre)
    }

    /// Computes the results of a batch of quads of leaves, by the base case.
    #[inline(never)]
    fn solve_leaves(&mut self, quads: &[Quad], generations: u64) -> [NodeId; BATCH_SIZE] {
        let count = quads.len();
        let planes_per_leaf = self.nodes.planes_per_leaf;
        let mut leaf_quads: [[&[B::Plane]; 4]; BATCH_SIZE] = [[&[]; 4]; BATCH_SIZE];
        for (leaves, quad) in leaf_quads.iter_mut().zip(quads) {
            *leaves = quad.map(|id| self.nodes.leaf(id));
        }
        self.base_case.advance(&leaf_quads[..count], generations, &mut self.leaf_buffer);
        self.cost += count as u64 * self.base_case.cost(generations);

        let new_leaves = self.leaf_buffer[..count * planes_per_leaf].chunks_exact(planes_per_leaf);
        let mut hashes = [0; BATCH_SIZE];
        for (hash, leaf) in hashes.iter_mut().zip(new_leaves.clone()) {
            *hash = B::Plane::hash_leaf(leaf);
            self.nodes.levels[0].index.prefetch(*hash);
        }
        let mut results = [EMPTY_NODE; BATCH_SIZE];
        for ((result, leaf), hash) in results.iter_mut().zip(new_leaves).zip(hashes) {
            *result = self.nodes.add_hashed_leaf(leaf, hash);
        }
        results
    }
}

#[inline(always)]
fn indices_in(set: u64) -> impl Iterator<Item = usize> {
    set_bits(set).map(|index| index as usize)
}
