//! Builds a tree node by node, and takes one apart in the same way, for file formats that store a quadtree.
//!
//! Those formats give the size of a node as a *power*: the node's side is 2^power cells.

use super::Tree;
use super::fold::{FoldedNode, fold_root};
use crate::life::engines::hashlife::bit_leaf::{self, BitLeaf, BitNodes, BitPlane, LeafStrip};
use crate::life::engines::hashlife::forest::Forest;
use crate::life::engines::hashlife::node_store::LeafPlane;
use crate::life::engines::hashlife::quad::{NodeLevel, Root};

/// A node as [`Tree::fold`] shows it.
pub enum TreeNode<'a, T> {
    Leaf(LeafCells<'a>),
    /// A larger node, with the values that the fold gave to its quadrants.
    Branch {
        power: u32,
        quadrants: [T; 4],
    },
}

/// The 32x32 cells of a leaf.
#[derive(Clone, Copy)]
pub struct LeafCells<'a>(&'a BitLeaf);

impl LeafCells<'_> {
    pub const POWER: u32 = bit_leaf::SIDE.ilog2();

    /// The cells of a row that are not dead. Bit x stands for column x.
    pub fn row(self, y: u32) -> u32 {
        bit_leaf::occupied_in_row(self.0, y.into())
    }

    pub fn state(self, x: u32, y: u32) -> u8 {
        bit_leaf::state(self.0, x.into(), y.into())
    }
}

fn power_of_level(level: NodeLevel) -> u32 {
    level as u32 + LeafCells::POWER
}

fn level_of_power(power: u32) -> NodeLevel {
    (power - LeafCells::POWER) as NodeLevel
}

impl Tree {
    /// Computes a value for each distinct node, after the values of its quadrants, and returns that of the whole tree.
    ///
    /// An empty node is not shown, and has the default value. The whole tree is shown last, as one branch.
    pub fn fold<T: Copy + Default>(&self, mut compute: impl FnMut(TreeNode<T>) -> T) -> T {
        self.with_nodes(|nodes, root| {
            let root_values = fold_root(nodes, root, &mut |node| match node {
                FoldedNode::Leaf(leaf) => compute(TreeNode::Leaf(LeafCells(leaf))),
                FoldedNode::Branch { level, quadrants } => {
                    compute(TreeNode::Branch { power: power_of_level(level), quadrants })
                }
            });
            compute(TreeNode::Branch { power: power_of_level(root.level + 1), quadrants: root_values })
        })
    }
}

/// Makes a tree from the leaves up. Each node gets an id among those of its size, and an empty node gets 0.
pub struct TreeBuilder {
    forest: Forest<BitPlane>,
}

impl TreeBuilder {
    pub fn new(states: u16) -> Self {
        Self { forest: Forest::new(BitNodes::new(bit_leaf::planes_for(states))) }
    }

    /// Adds a leaf. Each item is the y of a row, a mask of some cells in that row, and the state of those cells.
    pub fn add_leaf(&mut self, rows: impl IntoIterator<Item = (u32, u32, u8)>) -> u32 {
        let mut leaf = vec![BitPlane::EMPTY; self.forest.nodes.planes_per_leaf];
        for (y, cells, state) in rows {
            bit_leaf::set_strip(&mut leaf, LeafStrip { y: y.into(), cells, state });
        }
        self.forest.nodes.add_leaf(&leaf)
    }

    /// Adds a node that is larger than a leaf, from the ids of its quadrants.
    pub fn add_branch(&mut self, power: u32, quadrants: [u32; 4]) -> u32 {
        self.forest.nodes.add_branch(level_of_power(power), quadrants)
    }

    /// The memory that the nodes so far take.
    pub fn bytes(&self) -> u64 {
        self.forest.bytes()
    }

    /// Returns the tree of four nodes that meet at the [origin](super::ORIGIN), each with a side of 2^power.
    pub fn finish(self, power: u32, quad: [u32; 4]) -> Tree {
        let level = level_of_power(power);
        let mut nodes = self.forest.nodes;
        nodes.ensure_level(level);
        Tree::in_new_forest(nodes, Root { level, quad })
    }
}
