//! Counts what a tree holds: its cells, its leaves and its states.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Tree;
use super::fold::{FoldedNode, fold_root};
use crate::life::engines::hashlife::bit_leaf::{self, BitLeaf, BitNodes};
use crate::life::engines::hashlife::quad::{EMPTY_NODE, NodeId, NodeLevel, Quad};

/// A tree counts as repeating itself if its distinct leaves occur this often on average.
const OCCURRENCES_OF_A_REPEATED_LEAF: u64 = 3;

impl Tree {
    /// The number of cells that are not dead.
    pub fn population(&self) -> u128 {
        self.with_nodes(|nodes, root| {
            exact_population(nodes, root.level, root.quad, &mut FxHashMap::default())
        })
    }

    /// How many squares of 32x32 cells have something in them.
    pub fn occupied_leaf_count(&self) -> u64 {
        self.sum_over_leaves(&mut |_| 1)
    }

    /// Whether most of the leaves are copies of others.
    pub fn has_mostly_repeated_leaves(&self) -> bool {
        let mut distinct_leaves = 0;
        let occupied_leaves = self.sum_over_leaves(&mut |_| {
            distinct_leaves += 1;
            1
        });
        occupied_leaves >= OCCURRENCES_OF_A_REPEATED_LEAF * distinct_leaves
    }

    /// How many strips a scan of the whole tree would visit.
    pub fn strip_count(&self) -> u64 {
        self.sum_over_leaves(&mut |leaf| bit_leaf::strips(leaf).count() as u64)
    }

    /// Whether some cell has this state, which must not be 0.
    pub fn has_state(&self, state: u8) -> bool {
        let leaves_with_state =
            self.sum_over_leaves(&mut |leaf| bit_leaf::strips(leaf).any(|strip| strip.state == state).into());
        leaves_with_state > 0
    }

    pub fn highest_state(&self) -> u8 {
        let highest = |states: [u8; 4]| states.into_iter().fold(0, u8::max);
        self.with_nodes(|nodes, root| {
            highest(fold_root(nodes, root, &mut |node| match node {
                FoldedNode::Leaf(leaf) => bit_leaf::strips(leaf).map(|strip| strip.state).fold(0, u8::max),
                FoldedNode::Branch { quadrants, .. } => highest(quadrants),
            }))
        })
    }

    /// Adds up a value over the leaves that are not empty, counting each as often as it occurs.
    ///
    /// `value_of` is called once for each distinct leaf. The sum stops at `u64::MAX`.
    fn sum_over_leaves(&self, value_of: &mut dyn FnMut(&BitLeaf) -> u64) -> u64 {
        self.with_nodes(|nodes, root| {
            saturating_sum(fold_root(nodes, root, &mut |node| match node {
                FoldedNode::Leaf(leaf) => value_of(leaf),
                FoldedNode::Branch { quadrants, .. } => saturating_sum(quadrants),
            }))
        })
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Tree({} cells)", self.population())
    }
}

fn saturating_sum(values: [u64; 4]) -> u64 {
    values.into_iter().fold(0, u64::saturating_add)
}

/// The population of a node, or `u64::MAX` if it is at least that.
///
/// The count stays with the node, so after a jump or an edit only the new nodes have to be counted.
pub fn saturating_population(nodes: &mut BitNodes, level: NodeLevel, id: NodeId) -> u64 {
    if id == EMPTY_NODE {
        return 0;
    }
    if nodes.levels[level].populations.len() <= id as usize {
        let node_count = nodes.count(level);
        nodes.levels[level].populations.resize(node_count, 0);
    }
    let stored = nodes.levels[level].populations[id as usize];
    if stored != 0 {
        return stored;
    }
    let population = if level == 0 {
        bit_leaf::population(nodes.leaf(id))
    } else {
        let quadrants = nodes.quadrants(level, id);
        saturating_sum(quadrants.map(|quadrant| saturating_population(nodes, level - 1, quadrant)))
    };
    nodes.levels[level].populations[id as usize] = population;
    population
}

/// The population of a quad. The few nodes with too many cells for a `u64` have their counts in `huge_populations`.
fn exact_population(
    nodes: &mut BitNodes,
    level: NodeLevel,
    quad: Quad,
    huge_populations: &mut FxHashMap<(NodeLevel, NodeId), u128>,
) -> u128 {
    let mut total = 0;
    for id in quad {
        let population = saturating_population(nodes, level, id);
        if population < u64::MAX {
            total += u128::from(population);
        } else if let Some(huge_population) = huge_populations.get(&(level, id)) {
            total += huge_population;
        } else {
            let quadrants = nodes.quadrants(level, id);
            let huge_population = exact_population(nodes, level - 1, quadrants, huge_populations);
            huge_populations.insert((level, id), huge_population);
            total += huge_population;
        }
    }
    total
}
