//! Lays one tree over another. Each distinct pair of nodes that overlap is merged only once.

use rustc_hash::FxHashMap;

use super::Tree;
use crate::life::engines::hashlife::bit_leaf::{self, BitNodes};
use crate::life::engines::hashlife::quad::{EMPTY_NODE, NodeId, NodeLevel, Quad, Root};

impl Tree {
    /// Returns the tree with the cells of `over` that are not dead in place of its own.
    pub fn overlaid(&self, over: &Self) -> Self {
        let over = over.in_forest_of(self);
        self.edited(|nodes, under_root| {
            // The two trees share the forest, so its lock keeps both roots valid.
            let over_root = over.root.get();
            let level = under_root.level.max(over_root.level);
            let under_quad = nodes.padded_to(under_root, level).quad;
            let over_quad = nodes.padded_to(over_root, level).quad;
            let mut merger = NodeMerger { nodes, done: FxHashMap::default() };
            Root { level, quad: merger.merge_quads(level, under_quad, over_quad) }
        })
    }
}

struct NodeMerger<'a> {
    nodes: &'a mut BitNodes,
    /// The merged nodes, by their level, the node under and the node over.
    done: FxHashMap<(NodeLevel, NodeId, NodeId), NodeId>,
}

impl NodeMerger<'_> {
    fn merge_quads(&mut self, level: NodeLevel, under: Quad, over: Quad) -> Quad {
        std::array::from_fn(|quadrant| self.merge_nodes(level, under[quadrant], over[quadrant]))
    }

    fn merge_nodes(&mut self, level: NodeLevel, under: NodeId, over: NodeId) -> NodeId {
        if over == EMPTY_NODE {
            return under;
        }
        if under == EMPTY_NODE {
            return over;
        }
        if let Some(&id) = self.done.get(&(level, under, over)) {
            return id;
        }
        let id = if level == 0 {
            let over_leaf = self.nodes.leaf(over);
            let mut leaf = self.nodes.leaf(under).to_vec();
            bit_leaf::replace_cells(&mut leaf, &bit_leaf::occupied(over_leaf), over_leaf);
            self.nodes.add_leaf(&leaf)
        } else {
            let under_quad = self.nodes.quadrants(level, under);
            let over_quad = self.nodes.quadrants(level, over);
            let quadrants = self.merge_quads(level - 1, under_quad, over_quad);
            self.nodes.add_branch(level, quadrants)
        };
        self.done.insert((level, under, over), id);
        id
    }
}
