//! Copies a tree into another forest: as it is, with other states, or turned. Each distinct node is copied once.

use std::sync::Arc;

use super::fold::{FoldedNode, fold_root};
use super::placed_node::quadrant_position;
use super::{ORIGIN, Tree};
use crate::geom::CellPos;
use crate::life::engines::hashlife::bit_leaf::{self, BitLeaf, BitNodes, BitPlane, LeafStrip};
use crate::life::engines::hashlife::node_store::LeafPlane;
use crate::life::engines::hashlife::quad::{NodeId, Quad, Root};
use crate::life::{Turn, set_bits};

/// For each quadrant of a copied node, the quadrant of the original that it is made from.
type QuadrantOrder = [usize; 4];

const SAME_ORDER: QuadrantOrder = [0, 1, 2, 3];

/// No cell is lost in a copy that keeps this many states.
const ALL_STATES: u16 = 256;

/// Adds the copy of a leaf to the nodes of another forest.
type LeafCopier<'a> = dyn Fn(&mut BitNodes, &BitLeaf) -> NodeId + 'a;

impl Tree {
    /// The same cells in a forest of their own, which shares no lock, results or memory limit with this one.
    pub fn copied_to_new_forest(&self) -> Self {
        self.copy_to_new_forest(self.planes_per_leaf(), SAME_ORDER, &BitNodes::add_leaf)
    }

    /// A copy in a forest of its own, without the cells that a rule of so many states cannot hold.
    pub fn with_states(&self, states: u16) -> Self {
        let copy_leaf = |target: &mut BitNodes, leaf: &BitLeaf| add_leaf_within_states(target, leaf, states);
        self.copy_to_new_forest(bit_leaf::planes_for(states), SAME_ORDER, &copy_leaf)
    }

    /// A two-state copy in a forest of its own, in which the cells of odd states are alive.
    pub fn odd_cells(&self) -> Self {
        self.copy_to_new_forest(1, SAME_ORDER, &|target, leaf| target.add_leaf(&leaf[..1]))
    }

    /// A copy in a forest of its own, flipped or turned about the cell (0, 0).
    pub fn turned(&self, turn: Turn) -> Self {
        // Turning every leaf, and the order of the quadrants of every node, turns the root about its centre.
        let mut order = SAME_ORDER;
        for quadrant in 0..4 {
            let position = turn_within_square(turn, 2, quadrant_position(quadrant));
            order[(2 * position.y + position.x) as usize] = quadrant;
        }
        let copy_leaf = |target: &mut BitNodes, leaf: &BitLeaf| add_turned_leaf(target, leaf, turn);
        let turned_about_centre = self.copy_to_new_forest(self.planes_per_leaf(), order, &copy_leaf);

        // Turns about two different points differ only by a move. The move is found by following one cell, `ORIGIN`,
        // which is the south-east one of the 2x2 cells round the root's centre.
        let south_east = CellPos::new(1, 1);
        let actual_position = ORIGIN - south_east + turn_within_square(turn, 2, south_east);
        let wanted_position = turn.applied_to(ORIGIN);
        turned_about_centre.moved(wanted_position - actual_position)
    }

    /// The same cells in the forest of `other`.
    pub(super) fn in_forest_of(&self, other: &Self) -> Self {
        if Arc::ptr_eq(&self.forest, &other.forest) {
            return self.clone();
        }
        let copy_leaf =
            |target: &mut BitNodes, leaf: &BitLeaf| add_leaf_within_states(target, leaf, ALL_STATES);
        other.edited(|target, _| self.copy_into(target, SAME_ORDER, &copy_leaf))
    }

    fn copy_to_new_forest(
        &self,
        planes_per_leaf: usize,
        order: QuadrantOrder,
        copy_leaf: &LeafCopier,
    ) -> Self {
        let mut target = BitNodes::new(planes_per_leaf);
        let root = self.copy_into(&mut target, order, copy_leaf);
        Self::in_new_forest(target, root)
    }

    /// Adds a copy of every node to `target`, and returns the root of the copy.
    fn copy_into(&self, target: &mut BitNodes, order: QuadrantOrder, copy_leaf: &LeafCopier) -> Root {
        let reordered = |quad: Quad| order.map(|quadrant| quad[quadrant]);
        self.with_nodes(|nodes, root| {
            target.ensure_level(root.level);
            let quad = fold_root(nodes, root, &mut |node| match node {
                FoldedNode::Leaf(leaf) => copy_leaf(target, leaf),
                FoldedNode::Branch { level, quadrants } => target.add_branch(level, reordered(quadrants)),
            });
            Root { level: root.level, quad: reordered(quad) }
        })
    }
}

/// Trees are equal if they hold the same cells, whatever their forests.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        // Within one forest, equal cells have equal roots. The forest is a new one, so no collection can interfere.
        let ours = self.with_states(ALL_STATES);
        let theirs = other.in_forest_of(&ours);
        ours.root.get() == theirs.root.get()
    }
}

impl Eq for Tree {}

/// Adds a leaf without its cells of state `states` and above. The target may have another number of planes.
fn add_leaf_within_states(target: &mut BitNodes, leaf: &BitLeaf, states: u16) -> NodeId {
    let keeps_every_state = states >= 1 << leaf.len();
    if keeps_every_state && leaf.len() == target.planes_per_leaf {
        return target.add_leaf(leaf);
    }
    let mut copy = vec![BitPlane::EMPTY; target.planes_per_leaf];
    for strip in bit_leaf::strips(leaf) {
        if u16::from(strip.state) < states {
            bit_leaf::set_strip(&mut copy, strip);
        }
    }
    target.add_leaf(&copy)
}

fn add_turned_leaf(target: &mut BitNodes, leaf: &BitLeaf, turn: Turn) -> NodeId {
    let mut copy = vec![BitPlane::EMPTY; target.planes_per_leaf];
    for strip in bit_leaf::strips(leaf) {
        for x in set_bits(strip.cells.into()) {
            let cell = turn_within_square(turn, bit_leaf::SIDE, CellPos::new(x.into(), strip.y));
            bit_leaf::set_strip(&mut copy, LeafStrip { y: cell.y, cells: 1 << cell.x, state: strip.state });
        }
    }
    target.add_leaf(&copy)
}

/// Where a cell goes when a square with its corner at (0, 0) is turned about its centre.
fn turn_within_square(turn: Turn, side: i64, cell: CellPos) -> CellPos {
    // The centre lies between cells, so the arithmetic is done on doubled coordinates.
    let doubled_centre = CellPos::new(side - 1, side - 1);
    let doubled = turn.applied_to(cell.times(2) - doubled_centre) + doubled_centre;
    CellPos::new(doubled.x / 2, doubled.y / 2)
}
