//! Draws a tree from far away, where one pixel covers many cells.
//!
//! A node that fits in a pixel is added as a whole, so the cost follows the number of pixels and not of cells.

use super::Tree;
use super::fold::{FoldedNode, NodeFold};
use super::measure::saturating_population;
use super::scan::{AfterVisit, scan_leaf};
use crate::life::cells::density::{Density, DominantStates, Ranks, higher_ranked};
use crate::life::engines::hashlife::bit_leaf;

/// A picture as large as mode 13h's is drawn exactly. A larger one would be too slow that way.
const MOST_EXACT_PIXELS: usize = 320 * 200;

impl Tree {
    /// Adds the cells that are not dead to the counts of their pixels.
    pub fn add_to_density(&self, density: &mut Density) {
        if density.square_count() > MOST_EXACT_PIXELS && self.add_thumbnails_to_density(density) {
            return;
        }
        let rect = density.area();
        self.walk(rect, &mut |nodes, node| {
            if density.can_count_as_one(node.rect()) {
                density.add(node.rect().centre(), saturating_population(nodes, node.level, node.id));
                return AfterVisit::SkipQuadrants;
            }
            if node.level == 0 {
                let leaf = nodes.leaf(node.id);
                for y in 0..bit_leaf::SIDE {
                    if let Some(strip) = node.strip(y, bit_leaf::occupied_in_row(leaf, y)).clipped(rect) {
                        density.add_strip(strip);
                    }
                }
            }
            AfterVisit::VisitQuadrants
        });
    }

    /// Gives each pixel the state of highest rank among its cells.
    pub fn add_to_dominant_states(&self, picture: &mut DominantStates, ranks: &Ranks) {
        let higher_ranked = |one, other| higher_ranked(one, other, ranks);
        let mut dominant_state = |node: FoldedNode<u8>| match node {
            FoldedNode::Leaf(leaf) => bit_leaf::strips(leaf).map(|strip| strip.state).fold(0, higher_ranked),
            FoldedNode::Branch { quadrants, .. } => quadrants.into_iter().fold(0, higher_ranked),
        };
        // One fold serves all the pixels, so a node that occurs in many of them is looked into only once.
        let mut dominant_states = NodeFold::new(&mut dominant_state);
        let rect = picture.area();
        self.walk(rect, &mut |nodes, node| {
            if picture.can_count_as_one(node.rect()) {
                let state = dominant_states.value_of(nodes, node.level, node.id);
                picture.add(node.rect().centre(), state, ranks);
                return AfterVisit::SkipQuadrants;
            }
            if node.level == 0 {
                scan_leaf(nodes, node, rect, &mut |strip, state| picture.add_strip(strip, state, ranks));
            }
            AfterVisit::VisitQuadrants
        });
    }
}
