//! Writes strips of cells into a tree.
//!
//! Changing a leaf makes a new node at every level above it. So the strips are first gathered by the leaf that they
//! fall in, and then one pass from the root makes each new node only once.

use rustc_hash::FxHashMap;

use super::placed_node::{PlacedNode, level_with_side};
use super::{ORIGIN, Tree};
use crate::geom::CellPos;
use crate::life::Strip;
use crate::life::engines::hashlife::bit_leaf::{self, BitNodes, BitPlane, LeafStrip};
use crate::life::engines::hashlife::node_store::LeafPlane;
use crate::life::engines::hashlife::quad::{NodeId, Quad, Root};

/// A strip of 64 cells can touch this many leaves.
const MOST_LEAVES_PER_STRIP: i64 = 3;

impl Tree {
    /// Returns the tree with the cells of each strip given its state, which may be 0. A later strip wins.
    pub fn with_strips(&self, strips: impl Iterator<Item = (Strip, u8)>) -> Self {
        let mut edits = LeafEdits::new(self.planes_per_leaf());
        for (strip, state) in strips {
            edits.add_strip(strip, state);
        }
        edits.apply_to(self)
    }
}

/// The change to one leaf.
struct LeafEdit {
    corner: CellPos,
    changed_cells: BitPlane,
    /// Where the new states of those cells start in [`LeafEdits::planes`].
    first_plane: usize,
}

/// The changes to all the leaves that some strips touch.
struct LeafEdits {
    edits: Vec<LeafEdit>,
    index_by_corner: FxHashMap<CellPos, usize>,
    /// The new states of all the edits share one array, which saves an allocation for each leaf.
    planes: Vec<BitPlane>,
    planes_per_leaf: usize,
}

impl LeafEdits {
    fn new(planes_per_leaf: usize) -> Self {
        Self { edits: Vec::new(), index_by_corner: FxHashMap::default(), planes: Vec::new(), planes_per_leaf }
    }

    fn add_strip(&mut self, strip: Strip, state: u8) {
        // The strip starts at (x, y) of its first leaf.
        let x = (strip.start.x - ORIGIN.x).rem_euclid(bit_leaf::SIDE);
        let y = (strip.start.y - ORIGIN.y).rem_euclid(bit_leaf::SIDE);
        let first_corner = strip.start - CellPos::new(x, y);
        let aligned_bits = u128::from(strip.bits) << x;
        for leaf_number in 0..MOST_LEAVES_PER_STRIP {
            let offset = leaf_number * bit_leaf::SIDE;
            let cells = (aligned_bits >> offset) as u32;
            if cells != 0 {
                self.add_leaf_strip(first_corner + CellPos::new(offset, 0), LeafStrip { y, cells, state });
            }
        }
    }

    fn add_leaf_strip(&mut self, corner: CellPos, strip: LeafStrip) {
        let new_index = self.edits.len();
        let index = *self.index_by_corner.entry(corner).or_insert(new_index);
        if index == new_index {
            let first_plane = self.planes.len();
            self.edits.push(LeafEdit { corner, changed_cells: BitPlane::EMPTY, first_plane });
            self.planes.resize(first_plane + self.planes_per_leaf, BitPlane::EMPTY);
        }
        let edit = &mut self.edits[index];
        bit_leaf::add_to_mask(&mut edit.changed_cells, strip.y, strip.cells);
        bit_leaf::set_strip(&mut self.planes[edit.first_plane..][..self.planes_per_leaf], strip);
    }

    fn apply_to(self, tree: &Tree) -> Tree {
        // The map is freed before the forest grows, to keep the peak of memory low.
        drop(self.index_by_corner);
        let reach = self.edits.iter().map(|edit| edit.corner.distance_to(ORIGIN) + bit_leaf::SIDE).max();
        let level = level_with_side(reach.unwrap_or(0));
        // References are quicker to sort than the edits themselves.
        let mut edits: Vec<&LeafEdit> = self.edits.iter().collect();
        tree.edited(|nodes, root| {
            let root = nodes.padded_to(root, level);
            let quad = edit_quad(nodes, PlacedNode::of_root(root), &mut edits, &self.planes);
            Root { level: root.level, quad }
        })
    }
}

/// Shares out the edits among the four nodes that hold them, and returns those nodes as edited.
fn edit_quad(
    nodes: &mut BitNodes,
    quad: [PlacedNode; 4],
    edits: &mut [&LeafEdit],
    planes: &[BitPlane],
) -> Quad {
    let south_east = quad[3].corner;
    let quadrant_of = |edit: &LeafEdit| {
        let is_east = edit.corner.x >= south_east.x;
        let is_south = edit.corner.y >= south_east.y;
        usize::from(is_east) + 2 * usize::from(is_south)
    };
    edits.sort_unstable_by_key(|edit| quadrant_of(edit));
    let mut edited = quad.map(|node| node.id);
    for node_edits in edits.chunk_by_mut(|one, other| quadrant_of(one) == quadrant_of(other)) {
        let quadrant = quadrant_of(node_edits[0]);
        edited[quadrant] = edit_node(nodes, quad[quadrant], node_edits, planes);
    }
    edited
}

fn edit_node(nodes: &mut BitNodes, node: PlacedNode, edits: &mut [&LeafEdit], planes: &[BitPlane]) -> NodeId {
    if node.level == 0 {
        // A leaf has exactly one edit.
        let edit = edits[0];
        let mut leaf = nodes.leaf(node.id).to_vec();
        bit_leaf::replace_cells(&mut leaf, &edit.changed_cells, &planes[edit.first_plane..]);
        return nodes.add_leaf(&leaf);
    }
    let quadrants = node.quadrants(nodes);
    let edited = edit_quad(nodes, quadrants, edits, planes);
    nodes.add_branch(node.level, edited)
}
