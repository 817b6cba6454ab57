//! Stores every distinct node once. Adding a node that exists already returns the id that it has.

use super::hashing::hash_quad;
use super::node_index::NodeIndex;
use super::quad::{EMPTY_NODE, EMPTY_QUAD, MOST_NODES_PER_LEVEL, NodeId, NodeLevel, Quad, Root};
use crate::life::engines::kernel::prefetch;

/// What leaves are made of. A leaf is a slice of planes, and all the leaves of a store have equally many.
pub trait LeafPlane: Copy + PartialEq {
    /// The side of a leaf in cells.
    const SIDE: i64;
    const EMPTY: Self;
    /// How full the tables of results may get. Emptier tables are quicker, but take more memory.
    const RESULT_TABLE_PERCENT: u64;

    fn hash_leaf(leaf: &[Self]) -> u32;

    fn is_empty_leaf(leaf: &[Self]) -> bool;

    /// Fills `centre` with the leaf at the centre of a quad of leaves.
    fn copy_centre(leaves: [&[Self]; 4], centre: &mut [Self]);

    /// The side of a node in cells.
    #[inline(always)]
    fn node_side(level: NodeLevel) -> i64 {
        Self::SIDE << level
    }

    /// The most generations for which a quad of nodes of this level decides its centre.
    #[inline(always)]
    fn full_speed(level: NodeLevel) -> u64 {
        Self::node_side(level) as u64 / 2
    }
}

/// The nodes of one level.
pub struct LevelNodes {
    /// The quadrants of each node, by its id. Level 0 does not use this, because its nodes are leaves.
    pub quadrants: Vec<Quad>,
    pub index: NodeIndex,
    /// The population of each node that has been counted, by its id, and 0 for the others.
    pub populations: Vec<u64>,
}

pub struct NodeStore<P> {
    pub planes_per_leaf: usize,
    /// The planes of all the leaves, in the order of their ids.
    pub leaf_planes: Vec<P>,
    pub levels: Vec<LevelNodes>,
}

impl<P: LeafPlane> NodeStore<P> {
    pub fn new(planes_per_leaf: usize) -> Self {
        let empty_leaf = vec![P::EMPTY; planes_per_leaf];
        let mut nodes = Self { planes_per_leaf, leaf_planes: empty_leaf, levels: Vec::new() };
        nodes.ensure_level(1);
        nodes
    }

    /// Adds any levels up to this one that are missing, each with only its empty node.
    pub fn ensure_level(&mut self, level: NodeLevel) {
        while self.levels.len() <= level {
            self.levels.push(LevelNodes {
                quadrants: vec![EMPTY_QUAD],
                index: NodeIndex::with_capacity(0),
                populations: Vec::new(),
            });
        }
    }

    /// The number of nodes at a level, the empty one included.
    pub fn count(&self, level: NodeLevel) -> usize {
        self.levels[level].index.len() + 1
    }

    /// Whether every level has ids for `more` nodes.
    pub fn has_ids_for(&self, more: usize) -> bool {
        (0..self.levels.len()).all(|level| self.count(level) + more < MOST_NODES_PER_LEVEL)
    }

    /// The memory of the nodes and their populations, without that of the indexes.
    pub fn node_bytes(&self) -> u64 {
        let mut bytes = size_of_val(self.leaf_planes.as_slice()) as u64;
        for level in &self.levels {
            bytes += size_of_val(level.quadrants.as_slice()) as u64;
            bytes += size_of_val(level.populations.as_slice()) as u64;
        }
        bytes
    }

    #[inline(always)]
    pub fn leaf(&self, id: NodeId) -> &[P] {
        &self.leaf_planes[id as usize * self.planes_per_leaf..][..self.planes_per_leaf]
    }

    /// The quadrants of a node above level 0.
    #[inline(always)]
    pub fn quadrants(&self, level: NodeLevel, id: NodeId) -> Quad {
        self.levels[level].quadrants[id as usize]
    }

    /// The sixteen quadrants of the nodes of a quad, as four rows of four.
    #[inline(always)]
    pub fn quadrant_grid(&self, level: NodeLevel, quad: Quad) -> [[NodeId; 4]; 4] {
        let quadrants = &self.levels[level].quadrants;
        let nw = quadrants[quad[0] as usize];
        let ne = quadrants[quad[1] as usize];
        let sw = quadrants[quad[2] as usize];
        let se = quadrants[quad[3] as usize];
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }

    /// Starts to bring a node into the cache.
    #[inline(always)]
    pub fn prefetch(&self, level: NodeLevel, id: NodeId) {
        if level == 0 {
            let first_plane = self.leaf_planes.as_ptr().wrapping_add(id as usize * self.planes_per_leaf);
            // A plane of 128 bytes is not aligned, so it can lie in three cache lines.
            for offset in [0, 64, 127] {
                if offset < size_of::<P>() {
                    prefetch(first_plane.cast::<u8>().wrapping_add(offset));
                }
            }
        } else {
            prefetch(self.levels[level].quadrants.as_ptr().wrapping_add(id as usize));
        }
    }

    pub fn add_leaf(&mut self, leaf: &[P]) -> NodeId {
        self.add_hashed_leaf(leaf, P::hash_leaf(leaf))
    }

    #[inline(always)]
    pub fn add_hashed_leaf(&mut self, leaf: &[P], hash: u32) -> NodeId {
        let leaf_planes = &self.leaf_planes;
        let planes_per_leaf = self.planes_per_leaf;
        let index = &mut self.levels[0].index;
        if P::is_empty_leaf(leaf) {
            return EMPTY_NODE;
        }
        let new_id = index.len() as NodeId + 1;
        let is_match = |id: NodeId| leaf_planes[id as usize * planes_per_leaf..][..planes_per_leaf] == *leaf;
        let id = index.find_or_insert(hash, new_id, is_match);
        if id == new_id {
            self.leaf_planes.extend_from_slice(leaf);
        }
        id
    }

    /// Adds the node of `level` that has these quadrants.
    pub fn add_branch(&mut self, level: NodeLevel, quad: Quad) -> NodeId {
        self.ensure_level(level);
        self.add_hashed_branch(level, quad, hash_quad(quad))
    }

    /// Does the same for the recursion, which has the hash already and knows that the level exists.
    #[inline(always)]
    pub fn add_hashed_branch(&mut self, level: NodeLevel, quad: Quad, hash: u32) -> NodeId {
        if quad == EMPTY_QUAD {
            return EMPTY_NODE;
        }
        let LevelNodes { quadrants, index, .. } = &mut self.levels[level];
        let new_id = quadrants.len() as NodeId;
        let id = index.find_or_insert(hash, new_id, |id| quadrants[id as usize] == quad);
        if id == new_id {
            quadrants.push(quad);
        }
        id
    }

    /// The same cells in a root of at least `level`, with empty space all round them.
    pub fn padded_to(&mut self, mut root: Root, level: NodeLevel) -> Root {
        while root.level < level {
            // Each node becomes the innermost quadrant of a node that is otherwise empty.
            let [nw, ne, sw, se] = root.quad;
            let larger_nodes = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
            root.level += 1;
            root.quad = larger_nodes.map(|quad| self.add_branch(root.level, quad));
        }
        root
    }

    /// The same cells in the smallest root that holds them.
    pub fn trimmed(&self, mut root: Root) -> Root {
        while root.level > 0 {
            let grid = self.quadrant_grid(root.level, root.quad);
            // The root can be halved if the twelve outer nodes of the grid are empty.
            let [[0, 0, 0, 0], [0, nw, ne, 0], [0, sw, se, 0], [0, 0, 0, 0]] = grid else { break };
            root = Root { level: root.level - 1, quad: [nw, ne, sw, se] };
        }
        root
    }

    /// The root that holds the cells of one node, with the node's centre at the origin.
    pub fn root_of_node(&self, level: NodeLevel, id: NodeId) -> Root {
        Root { level: level - 1, quad: self.quadrants(level, id) }
    }
}
