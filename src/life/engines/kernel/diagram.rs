//! Any rule at all, as a binary decision diagram evaluated on whole vectors.

use fearless_simd::Simd;

use super::gates::{Bits, select};
use super::{BitBlock, LANES, Logic};
use crate::life::Rule;

/// Nodes 0 and 1 are "dead" and "alive". Nine inputs need at most 141 more, so a byte numbers them.
const FIRST_NODE: usize = 2;

/// For each cell of the 3x3 block, the nodes that test it, as the earlier node to take if that cell
/// is dead and the one to take if it is alive.
#[derive(Clone)]
pub struct Diagram {
    layers: [Vec<[u8; 2]>; 9],
    root: u8,
}

impl Diagram {
    /// Folds the rule's truth table in half nine times, sharing equal nodes.
    pub fn new(rule: &Rule) -> Self {
        let mut table: Vec<u8> = (0..512).map(|block| u8::from(rule.lives(block))).collect();
        let mut first = FIRST_NODE;
        let layers = std::array::from_fn(|_| {
            let mut layer: Vec<[u8; 2]> = Vec::new();
            let mut node_for = |choices: [u8; 2]| {
                if choices[0] == choices[1] {
                    return choices[0];
                }
                if !layer.contains(&choices) {
                    layer.push(choices);
                }
                (first + layer.iter().take_while(|node| **node != choices).count()) as u8
            };
            table = table.chunks(2).map(|pair| node_for([pair[0], pair[1]])).collect();
            first += layer.len();
            layer
        });
        Self { layers, root: table[0] }
    }

    pub fn node_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }
}

/// A diagram with room for the value of each node.
pub struct DiagramLogic<'a> {
    diagram: &'a Diagram,
    values: [BitBlock; 256],
}

impl<'a> DiagramLogic<'a> {
    #[inline(always)]
    pub fn new(diagram: &'a Diagram) -> Self {
        let mut values = [BitBlock::default(); 256];
        values[1] = BitBlock([u64::MAX; LANES]);
        Self { diagram, values }
    }

    #[inline(always)]
    fn value<S: Simd, V: Bits<S>>(&self, simd: S, node: u8) -> V {
        self.values[usize::from(node)].load_lanes(simd, 0)
    }
}

impl<S: Simd, V: Bits<S>> Logic<S, V> for DiagramLogic<'_> {
    #[inline(always)]
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W> {
        self
    }

    #[inline(always)]
    fn row(&self, west: V, cell: V, east: V) -> [V; 3] {
        [west, cell, east]
    }

    #[inline(always)]
    fn next(&mut self, north: [V; 3], middle: [V; 3], south: [V; 3]) -> V {
        let simd = middle[1].token();
        let mut node = FIRST_NODE as u8;
        for (layer, &input) in self.diagram.layers.iter().zip([north, middle, south].as_flattened()) {
            for &[if_dead, if_alive] in layer {
                let value = select(input, self.value(simd, if_alive), self.value(simd, if_dead));
                self.values[usize::from(node)].store_lanes(0, value);
                node += 1;
            }
        }
        self.value(simd, self.diagram.root)
    }
}
