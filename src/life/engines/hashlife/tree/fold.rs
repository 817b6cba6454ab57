//! Computes a value for a node from the values of its quadrants, visiting each distinct node only once.

use rustc_hash::FxHashMap;

use crate::life::engines::hashlife::bit_leaf::{BitLeaf, BitNodes};
use crate::life::engines::hashlife::quad::{EMPTY_NODE, NodeId, NodeLevel, Root};

/// What the value of a node is computed from.
pub enum FoldedNode<'a, T> {
    Leaf(&'a BitLeaf),
    Branch { level: NodeLevel, quadrants: [T; 4] },
}

/// A fold in progress. The value of an empty node is the default of `T`.
pub struct NodeFold<'a, T> {
    compute: &'a mut dyn FnMut(FoldedNode<T>) -> T,
    /// The values so far, by level and id. The level is held as a `u32`, which halves the size of a key.
    values: FxHashMap<(u32, NodeId), T>,
}

impl<'a, T: Copy + Default> NodeFold<'a, T> {
    pub fn new(compute: &'a mut dyn FnMut(FoldedNode<T>) -> T) -> Self {
        Self { compute, values: FxHashMap::default() }
    }

    pub fn value_of(&mut self, nodes: &BitNodes, level: NodeLevel, id: NodeId) -> T {
        if id == EMPTY_NODE {
            return T::default();
        }
        let key = (level as u32, id);
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let node = if level == 0 {
            FoldedNode::Leaf(nodes.leaf(id))
        } else {
            let quadrants =
                nodes.quadrants(level, id).map(|quadrant| self.value_of(nodes, level - 1, quadrant));
            FoldedNode::Branch { level, quadrants }
        };
        let value = (self.compute)(node);
        self.values.insert(key, value);
        value
    }
}

/// Returns the values of the four nodes of a root.
pub fn fold_root<T: Copy + Default>(
    nodes: &BitNodes,
    root: Root,
    compute: &mut dyn FnMut(FoldedNode<T>) -> T,
) -> [T; 4] {
    let mut fold = NodeFold::new(compute);
    root.quad.map(|id| fold.value_of(nodes, root.level, id))
}
