//! Copies the nodes of a macrocell file into a HashLife tree, without ever expanding them.

use super::nodes::{Content, Node, Nodes};
use crate::formats::error::ReadError;
use crate::formats::limits::GIB;
use crate::formats::readers::numbers::too_far;
use crate::geom::{CellPos, CellRect};
use crate::life::{LeafCells, Tree, TreeBuilder};

/// A square of this level is the smallest that reaches from the origin to the limit on coordinates.
const MAX_QUARTER_LEVEL: u32 = CellPos::LIMIT.ilog2() + 1;
const MAX_TREE_BYTES: u64 = GIB;
const NODES_BETWEEN_MEMORY_CHECKS: usize = 4096;
/// The empty node has this number in the file, and this id in the tree.
const EMPTY: u32 = 0;

/// The root must be much larger than a leaf of the tree.
pub fn build(nodes: &Nodes, states: u16) -> Result<Tree, ReadError> {
    let line = nodes.last_line();
    let root = RootNode::within_the_world(nodes).ok_or_else(|| too_far(line))?;

    let mut tree_builder = TreeBuilder::new(states);
    let mut id_by_number = vec![EMPTY];
    for node in nodes.iter() {
        let id = if node.level == LeafCells::POWER {
            add_leaf(nodes, node, &mut tree_builder)?
        } else if (LeafCells::POWER..=root.quarter_level).contains(&node.level) {
            let children = children_of(Some(node)).map(|number| id_by_number[number as usize]);
            tree_builder.add_branch(node.level, children)
        } else {
            // A smaller node is copied as part of a leaf, and a larger one has been cropped away.
            EMPTY
        };
        id_by_number.push(id);
        if id_by_number.len().is_multiple_of(NODES_BETWEEN_MEMORY_CHECKS)
            && tree_builder.bytes() > MAX_TREE_BYTES
        {
            return Err(ReadError::at(line, "the tree is over the limit of 1 GiB of memory"));
        }
    }

    let quadrants = root.quadrants.map(|number| id_by_number[number as usize]);
    let tree = tree_builder.finish(root.quarter_level, quadrants);
    if !tree.is_within(CellRect::ALLOWED) {
        return Err(too_far(line));
    }
    Ok(tree)
}

fn add_leaf(nodes: &Nodes, node: &Node, tree_builder: &mut TreeBuilder) -> Result<u32, ReadError> {
    let mut rows = Vec::new();
    nodes.for_each_strip(node, 0, 0, &mut |strip| {
        rows.push((strip.y as u32, u32::from(strip.bits) << strip.x, strip.state));
        Ok(())
    })?;
    Ok(tree_builder.add_leaf(rows))
}

/// The four nodes that meet at the origin and hold all the cells.
struct RootNode {
    quadrants: [u32; 4],
    quarter_level: u32,
}

impl RootNode {
    /// Crops the file's root until it is not much larger than the world. Each step keeps only the child of each
    /// quarter that touches the origin. Gives None if that would lose cells.
    fn within_the_world(nodes: &Nodes) -> Option<Self> {
        let root_node = nodes.root();
        let mut root = Self { quadrants: children_of(Some(root_node)), quarter_level: root_node.level - 1 };
        while root.quarter_level > MAX_QUARTER_LEVEL {
            for (index, quarter) in root.quadrants.iter_mut().enumerate() {
                let mut children = children_of(nodes.get(*quarter));
                // The child at the origin is in the opposite corner: south-east for the north-west quarter.
                *quarter = std::mem::replace(&mut children[3 - index], EMPTY);
                if children.iter().any(|&outer| nodes.get(outer).is_some_and(|node| node.strips > 0)) {
                    return None;
                }
            }
            root.quarter_level -= 1;
        }
        Some(root)
    }
}

fn children_of(node: Option<&Node>) -> [u32; 4] {
    match node {
        Some(Node { content: Content::Children(children), .. }) => *children,
        _ => [EMPTY; 4],
    }
}
