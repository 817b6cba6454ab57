//! Gives nodes their positions. A node has none of its own, since it may occur in many places.

use super::ORIGIN;
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::hashlife::bit_leaf::{BitNodes, node_side};
use crate::life::engines::hashlife::quad::{EMPTY_NODE, NodeId, NodeLevel, Quad, Root};

/// One occurrence of a node.
#[derive(Clone, Copy)]
pub struct PlacedNode {
    pub level: NodeLevel,
    pub id: NodeId,
    /// The north-west cell.
    pub corner: CellPos,
}

impl PlacedNode {
    /// The four nodes of a root.
    pub fn of_root(root: Root) -> [Self; 4] {
        let side = node_side(root.level);
        Self::of_quad(root.level, root.quad, ORIGIN - CellPos::new(side, side))
    }

    /// The quadrants of a node above level 0.
    pub fn quadrants(self, nodes: &BitNodes) -> [Self; 4] {
        Self::of_quad(self.level - 1, nodes.quadrants(self.level, self.id), self.corner)
    }

    fn of_quad(level: NodeLevel, quad: Quad, corner: CellPos) -> [Self; 4] {
        std::array::from_fn(|quadrant| Self {
            level,
            id: quad[quadrant],
            corner: corner + quadrant_position(quadrant).times(node_side(level)),
        })
    }

    pub fn is_empty(self) -> bool {
        self.id == EMPTY_NODE
    }

    pub fn rect(self) -> CellRect {
        let last = node_side(self.level) - 1;
        CellRect { min: self.corner, max: self.corner + CellPos::new(last, last) }
    }

    /// Gives a position to some cells of row `y` of a leaf.
    pub fn strip(self, y: i64, cells: u32) -> Strip {
        Strip { start: self.corner + CellPos::new(0, y), bits: cells.into() }
    }
}

/// The column and the row, each 0 or 1, of the node at this index of a quad.
pub fn quadrant_position(quadrant: usize) -> CellPos {
    CellPos::new(quadrant as i64 % 2, quadrant as i64 / 2)
}

/// The lowest level whose nodes have at least this side.
pub fn level_with_side(side: i64) -> NodeLevel {
    let mut level = 0;
    while node_side(level) < side {
        level += 1;
    }
    level
}
