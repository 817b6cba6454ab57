//! How nodes are named: by their level, and by an id within that level.

/// A node of level 0 is a leaf, and a node of a higher level is four nodes of the level below.
pub type NodeLevel = usize;

/// Names a node among those of its level. A garbage collection changes the ids.
pub type NodeId = u32;

/// At every level, this is the node whose cells are all dead.
pub const EMPTY_NODE: NodeId = 0;

/// Ids are kept this short so that five of them fit in one slot of a table of results.
pub const ID_BITS: u32 = 25;

/// A level has ids for this many nodes, whatever memory there is.
pub const MOST_NODES_PER_LEVEL: usize = 1 << ID_BITS;

/// Four nodes of one level that make a square: north-west, north-east, south-west and south-east.
pub type Quad = [NodeId; 4];

pub const EMPTY_QUAD: Quad = [EMPTY_NODE; 4];

/// A whole world, as the four nodes that meet at the origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Root {
    /// The level of each of the four nodes.
    pub level: NodeLevel,
    pub quad: Quad,
}

impl Root {
    pub const EMPTY: Self = Self { level: 0, quad: EMPTY_QUAD };
}

/// The quad whose north-west node is in column `x` and row `y` of a grid of nodes.
#[inline(always)]
pub fn quad_at(grid: &[[NodeId; 4]; 4], x: usize, y: usize) -> Quad {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
