//! The circuit for any rule over the 3x3 neighbourhood: a binary decision diagram.
//!
//! A node of the diagram looks at one cell of the neighbourhood, and takes the value of one earlier node if that cell
//! is dead and of another if it is alive. Here is a diagram for "a and b":
//!
//! ```text
//! node 0 = dead
//! node 1 = alive
//! node 2 = if a { node 1 } else { node 0 }
//! node 3 = if b { node 2 } else { node 0 }      the root
//! ```
//!
//! One cell would follow a single path from the root. The cells of a vector would all take different paths, so every
//! node is computed in turn instead, with one `select` each.

use fearless_simd::Simd;

use super::block::{BitBlock, Bits, LANES};
use super::gates::select;
use super::logic::{Logic, RowSummary};
use crate::life::rules::{BLOCK_COUNT, BlockRule};

/// The number of a node. Nine inputs need at most 141 nodes besides the two constants, so a byte is enough.
type DecisionIndex = u8;

const DEAD: DecisionIndex = 0;
const ALIVE: DecisionIndex = 1;
const FIRST_DECISION: DecisionIndex = 2;

/// A node that is not a constant.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Decision {
    if_dead: DecisionIndex,
    if_alive: DecisionIndex,
}

#[derive(Clone)]
pub struct Diagram {
    /// For each cell of the neighbourhood in reading order, these are the nodes that look at it. Nodes are numbered in
    /// this order.
    layers: [Vec<Decision>; 9],
    root: DecisionIndex,
}

impl Diagram {
    /// Starts from the rule's truth table, and halves it once for each cell. Two entries that differ only in that cell
    /// are replaced by a node that chooses between them.
    pub fn new(rule: &BlockRule) -> Self {
        let mut table: Vec<DecisionIndex> =
            (0..BLOCK_COUNT).map(|cells| if rule.lives(cells) { ALIVE } else { DEAD }).collect();
        let mut layers: [Vec<Decision>; 9] = Default::default();
        let mut first_of_layer = FIRST_DECISION;
        for layer in &mut layers {
            let mut halved = Vec::with_capacity(table.len() / 2);
            for &[if_dead, if_alive] in table.as_chunks().0 {
                if if_dead == if_alive {
                    halved.push(if_dead);
                } else {
                    halved.push(first_of_layer + find_or_add(layer, Decision { if_dead, if_alive }));
                }
            }
            table = halved;
            first_of_layer += layer.len() as DecisionIndex;
        }
        Self { layers, root: table[0] }
    }

    pub fn node_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }
}

/// Returns the decision's position in the layer. Sharing equal nodes is what keeps a diagram small.
fn find_or_add(layer: &mut Vec<Decision>, decision: Decision) -> DecisionIndex {
    if let Some(position) = layer.iter().position(|&other| other == decision) {
        return position as DecisionIndex;
    }
    layer.push(decision);
    (layer.len() - 1) as DecisionIndex
}

/// A diagram with space for the value of each node.
pub struct DiagramLogic<'a> {
    diagram: &'a Diagram,
    /// Every possible [`DecisionIndex`] has an entry, so that indexing needs no bounds check.
    values: [BitBlock; 256],
}

impl<'a> DiagramLogic<'a> {
    #[inline(always)]
    pub fn new(diagram: &'a Diagram) -> Self {
        let mut values = [BitBlock::default(); 256];
        values[usize::from(ALIVE)] = BitBlock([u64::MAX; LANES]);
        Self { diagram, values }
    }

    #[inline(always)]
    fn value<S: Simd, V: Bits<S>>(&self, simd: S, node: DecisionIndex) -> V {
        self.values[usize::from(node)].load_lanes(simd, 0)
    }
}

impl<S: Simd, V: Bits<S>> Logic<S, V> for DiagramLogic<'_> {
    /// A diagram needs the three cells themselves.
    #[inline(always)]
    fn summarise(&self, west: V, cell: V, east: V) -> RowSummary<V> {
        [west, cell, east]
    }

    #[inline(always)]
    fn next(&mut self, north: RowSummary<V>, middle: RowSummary<V>, south: RowSummary<V>) -> V {
        let simd = middle[1].token();
        let mut node = FIRST_DECISION;
        for (layer, &cell) in self.diagram.layers.iter().zip([north, middle, south].as_flattened()) {
            for &Decision { if_dead, if_alive } in layer {
                let value = select(cell, self.value(simd, if_alive), self.value(simd, if_dead));
                self.values[usize::from(node)].store_lanes(0, value);
                node += 1;
            }
        }
        self.value(simd, self.diagram.root)
    }

    #[inline(always)]
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W> {
        self
    }
}
