//! Cuts a tree along a rectangle, keeping the cells on one side.
//!
//! A node that lies wholly on one side is kept or dropped as it is, so only the nodes on the rectangle's edge are
//! remade. Along a straight edge many of those are equal and are cut in the same place, and each is done only once.

use rustc_hash::FxHashMap;

use super::Tree;
use super::placed_node::PlacedNode;
use crate::geom::{CellPos, CellRect};
use crate::life::engines::hashlife::bit_leaf::{self, BitNodes, BitPlane};
use crate::life::engines::hashlife::node_store::LeafPlane;
use crate::life::engines::hashlife::quad::{EMPTY_NODE, NodeId, NodeLevel, Root};

impl Tree {
    pub fn cells_inside(&self, rect: CellRect) -> Self {
        self.cut(rect, true)
    }

    pub fn cells_outside(&self, rect: CellRect) -> Self {
        self.cut(rect, false)
    }

    fn cut(&self, rect: CellRect, keeps_inside: bool) -> Self {
        self.edited(|nodes, root| {
            let mut cutter = RectCutter { nodes, rect, keeps_inside, done: FxHashMap::default() };
            let quad = PlacedNode::of_root(root).map(|node| cutter.cut_node(node));
            Root { level: root.level, quad }
        })
    }
}

/// A node, and the part of it that is inside the rectangle, measured from the node's own corner.
#[derive(PartialEq, Eq, Hash)]
struct NodeCut {
    level: NodeLevel,
    id: NodeId,
    inside_min: CellPos,
    inside_max: CellPos,
}

struct RectCutter<'a> {
    nodes: &'a mut BitNodes,
    rect: CellRect,
    keeps_inside: bool,
    done: FxHashMap<NodeCut, NodeId>,
}

impl RectCutter<'_> {
    fn cut_node(&mut self, node: PlacedNode) -> NodeId {
        if node.is_empty() {
            return EMPTY_NODE;
        }
        let Some(inside) = node.rect().intersection(self.rect) else {
            return if self.keeps_inside { EMPTY_NODE } else { node.id };
        };
        if inside == node.rect() {
            return if self.keeps_inside { node.id } else { EMPTY_NODE };
        }
        let inside = CellRect { min: inside.min - node.corner, max: inside.max - node.corner };
        let cut = NodeCut { level: node.level, id: node.id, inside_min: inside.min, inside_max: inside.max };
        if let Some(&id) = self.done.get(&cut) {
            return id;
        }
        let id = if node.level == 0 {
            self.cut_leaf(node.id, inside)
        } else {
            let quadrants = node.quadrants(self.nodes).map(|quadrant| self.cut_node(quadrant));
            self.nodes.add_branch(node.level, quadrants)
        };
        self.done.insert(cut, id);
        id
    }

    /// `inside` is measured from the leaf's corner.
    fn cut_leaf(&mut self, id: NodeId, inside: CellRect) -> NodeId {
        let columns = u32::MAX >> (bit_leaf::SIDE - inside.width()) << inside.min.x;
        let mut inside_mask = BitPlane::EMPTY;
        for y in inside.min.y..=inside.max.y {
            bit_leaf::add_to_mask(&mut inside_mask, y, columns);
        }
        let mut leaf = self.nodes.leaf(id).to_vec();
        for plane in &mut leaf {
            for (word, inside_cells) in plane.iter_mut().zip(inside_mask) {
                *word &= if self.keeps_inside { inside_cells } else { !inside_cells };
            }
        }
        self.nodes.add_leaf(&leaf)
    }
}
