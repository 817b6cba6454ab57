//! Which states stand out in a tree that is seen from far away.

use rustc_hash::FxHashMap;

use crate::life::cells::density::{DominantStates, Ranks, higher};
use crate::life::engines::hashlife::node_store::{NodeLevel, NodeStore};
use crate::life::engines::hashlife::result_table::NodeId;
use crate::life::engines::hashlife::{Tree, bit_leaf};

impl Tree {
    /// Below the size of a pixel, it looks at each distinct node once.
    pub fn add_states_to(&self, picture: &mut DominantStates, ranks: &Ranks) {
        let (rect, mut known) = (picture.cells(), FxHashMap::default());
        self.walk(rect, |nodes, node| {
            if picture.takes_whole(node.cells()) {
                picture.add(
                    node.cells().centre(),
                    nodes.dominant_states(node.level, node.id, ranks, &mut known),
                    ranks,
                );
                return false;
            }
            for y in (0..bit_leaf::SIDE).take_while(|_| node.level == 0) {
                for (cells, state) in bit_leaf::layers(nodes.leaf(node.id), y) {
                    let strip = node.strip(y, cells).clipped(rect);
                    strip.into_iter().for_each(|strip| picture.add_strip(strip, state, ranks));
                }
            }
            true
        });
    }
}

impl NodeStore {
    fn dominant_states(
        &self,
        level: NodeLevel,
        id: NodeId,
        ranks: &Ranks,
        known: &mut FxHashMap<(NodeLevel, NodeId), u8>,
    ) -> u8 {
        if let Some(state) = (id == 0).then_some(0).or_else(|| known.get(&(level, id)).copied()) {
            return state;
        }
        let higher = |one, other| higher(one, other, ranks);
        let state = if level == 0 {
            (0..bit_leaf::SIDE)
                .flat_map(|y| bit_leaf::layers(self.leaf(id), y))
                .map(|(_, state)| state)
                .fold(0, higher)
        } else {
            let children = self.children(level, id).into_iter();
            children.map(|id| self.dominant_states(level - 1, id, ranks, known)).fold(0, higher)
        };
        *known.entry((level, id)).or_insert(state)
    }
}
