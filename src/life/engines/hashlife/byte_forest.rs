//! HashLife for the rules that step one byte at a time.
//!
//! Without a SIMD kernel, a base case of 64x64 cells would take a hundred times as long as it does for bits. Such
//! a rule therefore runs in a second forest, whose leaves are 4x4, so that far more of its work is remembered.
//!
//! Trees always live in the bit forest, where the code that reads and edits them is. A jump goes round:
//!
//! ```text
//! bit forest:    start                     end
//!                  | copy in                ^ copy out
//!                  v                        |
//! byte forest:   start ------- jump -----> end
//! ```
//!
//! A bit node of level n has the same size as a byte node of level n + 3. Two such nodes with the same cells are
//! *counterparts*. Every copy notes the counterparts that it makes, both ways, so later copies cost only what is new.

use super::bit_leaf::{self, BitNodes, BitPlane, LeafStates};
use super::byte_leaf::{ByteBaseCase, BytePlane};
use super::forest::{Forest, RegisteredRoot};
use super::jump::{JumpError, JumpMemory};
use super::node_store::{LeafPlane, NodeStore};
use super::quad::{EMPTY_NODE, NodeId, NodeLevel, Root};
use crate::life::engines::budget::Budget;

/// The level of the byte nodes that are as large as a bit leaf.
const BIT_LEAF_LEVEL: NodeLevel = 3;
/// The estimated nanoseconds of copying a bit leaf, and of copying a node above one.
const LEAF_COPY_COST: u64 = 2000;
const BRANCH_COPY_COST: u64 = 100;
/// The bit forest is not worth collecting until it takes one part in this many of a jump's memory.
const BIT_FOREST_MEMORY_DIVISOR: u64 = 8;

/// Maps the nodes of one forest to their counterparts in the other. Levels are those of the bit forest.
#[derive(Default)]
struct NodeIdMap {
    /// The counterparts by level and id. A node that has not been copied has [`EMPTY_NODE`] here.
    levels: Vec<Vec<NodeId>>,
}

impl NodeIdMap {
    fn get(&self, level: NodeLevel, id: NodeId) -> Option<NodeId> {
        if id == EMPTY_NODE {
            return Some(EMPTY_NODE);
        }
        let counterpart = *self.levels.get(level)?.get(id as usize)?;
        if counterpart == EMPTY_NODE { None } else { Some(counterpart) }
    }

    fn insert(&mut self, level: NodeLevel, id: NodeId, counterpart: NodeId) {
        if self.levels.len() <= level {
            self.levels.resize(level + 1, Vec::new());
        }
        let counterparts = &mut self.levels[level];
        if counterparts.len() <= id as usize {
            counterparts.resize(id as usize + 1, EMPTY_NODE);
        }
        counterparts[id as usize] = counterpart;
    }

    fn bytes(&self) -> u64 {
        self.levels.iter().map(|counterparts| size_of_val(counterparts.as_slice()) as u64).sum()
    }
}

pub struct ByteForest {
    forest: Forest<BytePlane>,
    bit_to_byte: NodeIdMap,
    byte_to_bit: NodeIdMap,
    /// The collection counts of the bit forest and of this one, at which the two maps are valid.
    collection_counts: [u64; 2],
    /// The estimated nanoseconds of copying that have not yet been taken from a budget.
    copy_cost: u64,
}

impl ByteForest {
    pub fn new() -> Self {
        Self {
            forest: Forest::new(NodeStore::new(1)),
            bit_to_byte: NodeIdMap::default(),
            byte_to_bit: NodeIdMap::default(),
            collection_counts: [0; 2],
            copy_cost: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.forest.bytes().saturating_add(self.bit_to_byte.bytes() + self.byte_to_bit.bytes())
    }

    /// Returns a root of the bit forest as it is `generations` later. `memory` is for both forests together.
    pub fn jump(
        &mut self,
        bit_forest: &mut Forest<BitPlane>,
        start: &RegisteredRoot,
        base_case: &ByteBaseCase,
        generations: u64,
        budget: &mut Budget,
        memory: JumpMemory,
    ) -> Result<Root, JumpError> {
        // The bit forest gains only the ends of whole jumps, so it is collected only when it is large and has doubled.
        let bit_forest_bytes = bit_forest.bytes();
        let is_large = bit_forest_bytes > memory.bytes / BIT_FOREST_MEMORY_DIVISOR;
        let has_doubled = bit_forest_bytes > bit_forest.bytes_after_last_collection.saturating_mul(2);
        if is_large && has_doubled {
            bit_forest.keep_only_trees();
        }
        let byte_start = self.copy_in(bit_forest, start.get());
        let byte_start = self.forest.register(byte_start);
        let memory_left = JumpMemory { bytes: memory.bytes.saturating_sub(bit_forest.bytes()), ..memory };
        let byte_end = self.forest.jump(&byte_start, base_case, generations, budget, memory_left);
        let end = byte_end.map(|root| self.copy_out(bit_forest, root));
        budget.spend(std::mem::take(&mut self.copy_cost));
        end
    }

    fn copy_in(&mut self, bit_forest: &Forest<BitPlane>, bit_root: Root) -> Root {
        self.clear_stale_maps(bit_forest);
        let level = bit_root.level + BIT_LEAF_LEVEL;
        self.forest.nodes.ensure_level(level);
        let quad = bit_root.quad.map(|id| self.copy_node_in(&bit_forest.nodes, bit_root.level, id));
        Root { level, quad }
    }

    fn copy_out(&mut self, bit_forest: &mut Forest<BitPlane>, byte_root: Root) -> Root {
        self.clear_stale_maps(bit_forest);
        let byte_root = self.forest.nodes.padded_to(byte_root, BIT_LEAF_LEVEL);
        let level = byte_root.level - BIT_LEAF_LEVEL;
        bit_forest.nodes.ensure_level(level);
        let quad = byte_root.quad.map(|id| self.copy_node_out(&mut bit_forest.nodes, level, id));
        Root { level, quad }
    }

    /// A garbage collection in either forest changes its ids.
    fn clear_stale_maps(&mut self, bit_forest: &Forest<BitPlane>) {
        let collection_counts = [bit_forest.collection_count, self.forest.collection_count];
        if collection_counts != self.collection_counts {
            self.collection_counts = collection_counts;
            self.bit_to_byte = NodeIdMap::default();
            self.byte_to_bit = NodeIdMap::default();
        }
    }

    fn record_copy(&mut self, bit_level: NodeLevel, bit_id: NodeId, byte_id: NodeId) {
        self.bit_to_byte.insert(bit_level, bit_id, byte_id);
        self.byte_to_bit.insert(bit_level, byte_id, bit_id);
        self.copy_cost += if bit_level == 0 { LEAF_COPY_COST } else { BRANCH_COPY_COST };
    }

    /// Returns the counterpart of a bit node.
    fn copy_node_in(&mut self, bit_nodes: &BitNodes, bit_level: NodeLevel, bit_id: NodeId) -> NodeId {
        if let Some(byte_id) = self.bit_to_byte.get(bit_level, bit_id) {
            return byte_id;
        }
        let byte_id = if bit_level == 0 {
            let states = bit_leaf::to_states(bit_nodes.leaf(bit_id));
            self.add_from_states(&states, BIT_LEAF_LEVEL, 0, 0)
        } else {
            let bit_quad = bit_nodes.quadrants(bit_level, bit_id);
            let byte_quad = bit_quad.map(|id| self.copy_node_in(bit_nodes, bit_level - 1, id));
            self.forest.nodes.add_branch(bit_level + BIT_LEAF_LEVEL, byte_quad)
        };
        self.record_copy(bit_level, bit_id, byte_id);
        byte_id
    }

    /// Returns the counterpart of a byte node, which is a node of `bit_level`.
    fn copy_node_out(&mut self, bit_nodes: &mut BitNodes, bit_level: NodeLevel, byte_id: NodeId) -> NodeId {
        if let Some(bit_id) = self.byte_to_bit.get(bit_level, byte_id) {
            return bit_id;
        }
        let bit_id = if bit_level == 0 {
            let mut states = [[0; 32]; 32];
            self.write_states(&mut states, BIT_LEAF_LEVEL, byte_id, 0, 0);
            let mut planes = [BitPlane::EMPTY; bit_leaf::MOST_PLANES];
            let leaf = &mut planes[..bit_nodes.planes_per_leaf];
            bit_leaf::fill_from_states(leaf, &states);
            bit_nodes.add_leaf(leaf)
        } else {
            let byte_quad = self.forest.nodes.quadrants(bit_level + BIT_LEAF_LEVEL, byte_id);
            let bit_quad = byte_quad.map(|id| self.copy_node_out(bit_nodes, bit_level - 1, id));
            bit_nodes.add_branch(bit_level, bit_quad)
        };
        self.record_copy(bit_level, bit_id, byte_id);
        bit_id
    }

    /// Adds the byte node of `level` that has its corner at (x, y) of `states`.
    fn add_from_states(&mut self, states: &LeafStates, level: NodeLevel, x: usize, y: usize) -> NodeId {
        if level == 0 {
            let plane = std::array::from_fn(|cell| states[y + cell / 4][x + cell % 4]);
            return self.forest.nodes.add_leaf(&[plane]);
        }
        let quad = quadrant_corners(level, x, y).map(|(x, y)| self.add_from_states(states, level - 1, x, y));
        self.forest.nodes.add_branch(level, quad)
    }

    /// Writes a byte node into `states`, with its corner at (x, y). The cells there must be dead to begin with.
    fn write_states(&self, states: &mut LeafStates, level: NodeLevel, id: NodeId, x: usize, y: usize) {
        if id == EMPTY_NODE {
            return;
        }
        if level == 0 {
            let plane = &self.forest.nodes.leaf(id)[0];
            for (row, leaf_row) in states[y..].iter_mut().zip(plane.chunks(4)) {
                row[x..][..4].copy_from_slice(leaf_row);
            }
            return;
        }
        let quadrants = self.forest.nodes.quadrants(level, id);
        for (quadrant, (x, y)) in quadrants.into_iter().zip(quadrant_corners(level, x, y)) {
            self.write_states(states, level - 1, quadrant, x, y);
        }
    }
}

/// The corners of the quadrants of a byte node that has its own corner at (x, y).
fn quadrant_corners(level: NodeLevel, x: usize, y: usize) -> [(usize, usize); 4] {
    let half = BytePlane::node_side(level - 1) as usize;
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}
