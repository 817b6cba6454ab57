//! Moves the cells of a tree by any offset.
//!
//! After a move, the cells no longer line up with the old nodes. Each new node is a *window*, of the size of one
//! node, on to a quad of old nodes:
//!
//! ```text
//! +-------+-------+
//! |   +---|---+   |      Each quadrant of a window is in turn a window on to a quad of the level below.
//! |   |   |   |   |
//! +-------+-------+      All the windows of one level are at the same place in their quads, so equal quads
//! |   +---|---+   |      give equal windows, and each is made only once.
//! |       |       |
//! +-------+-------+
//! ```

use rustc_hash::FxHashMap;

use super::Tree;
use super::placed_node::level_with_side;
use crate::geom::CellPos;
use crate::life::engines::hashlife::bit_leaf::{self, BitNodes, BitPlane, node_side};
use crate::life::engines::hashlife::node_store::LeafPlane;
use crate::life::engines::hashlife::quad::{EMPTY_QUAD, NodeId, NodeLevel, Quad, quad_at};

impl Tree {
    pub fn moved(&self, offset: CellPos) -> Self {
        self.edited(|nodes, root| {
            // One node, centred on the origin, must be able to hold all the moved cells.
            let reach = node_side(root.level) + offset.distance_to(CellPos::default()) + 1;
            let root = nodes.padded_to(root, level_with_side(2 * reach));
            // A window at the centre of the root would show the cells unmoved. Sliding it by minus the offset
            // moves them by the offset.
            let half_side = node_side(root.level) / 2;
            let corner = CellPos::new(half_side, half_side) - offset;
            let window = add_window(nodes, root.level, root.quad, corner, &mut FxHashMap::default());
            nodes.root_of_node(root.level, window)
        })
    }
}

/// Returns the window on to a quad that has its corner at `corner` within the north-west node.
fn add_window(
    nodes: &mut BitNodes,
    level: NodeLevel,
    quad: Quad,
    corner: CellPos,
    done: &mut FxHashMap<(NodeLevel, Quad), NodeId>,
) -> NodeId {
    if quad == EMPTY_QUAD || corner == CellPos::default() {
        return quad[0];
    }
    if let Some(&id) = done.get(&(level, quad)) {
        return id;
    }
    let id = if level == 0 {
        let mut leaf = vec![BitPlane::EMPTY; nodes.planes_per_leaf];
        bit_leaf::copy_window(quad.map(|id| nodes.leaf(id)), corner.x, corner.y, &mut leaf);
        nodes.add_leaf(&leaf)
    } else {
        let grid = nodes.quadrant_grid(level, quad);
        let quadrant_side = node_side(level - 1);
        let first_column = usize::from(corner.x >= quadrant_side);
        let first_row = usize::from(corner.y >= quadrant_side);
        let corner_below = CellPos::new(corner.x % quadrant_side, corner.y % quadrant_side);
        let quadrants = std::array::from_fn(|quadrant| {
            let quad_below = quad_at(&grid, first_column + quadrant % 2, first_row + quadrant / 2);
            add_window(nodes, level - 1, quad_below, corner_below, done)
        });
        nodes.add_branch(level, quadrants)
    };
    done.insert((level, quad), id);
    id
}
