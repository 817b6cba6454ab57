//! Finds the cells of a tree by position: those in a rectangle, the outermost ones, and one near a given place.

use super::placed_node::PlacedNode;
use super::{ORIGIN, Tree};
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::hashlife::bit_leaf::{self, BitNodes, node_side};
use crate::life::engines::hashlife::quad::Root;
use crate::sorting;

/// The search for a near cell keeps this many nodes of each level.
const NEAR_CANDIDATES: usize = 16;

/// What a walk does after it has visited a node.
#[derive(PartialEq, Eq)]
pub enum AfterVisit {
    VisitQuadrants,
    SkipQuadrants,
}

impl Tree {
    /// Visits, from the top down, each occurrence of a node that touches `rect` and is not empty.
    ///
    /// The visitor is generic so that it is inlined, since a distant view calls it for every pixel.
    pub(super) fn walk(
        &self,
        rect: CellRect,
        visit: &mut impl FnMut(&mut BitNodes, PlacedNode) -> AfterVisit,
    ) {
        self.with_nodes(|nodes, root| walk_quad(nodes, PlacedNode::of_root(root), rect, visit));
    }

    /// Visits the cells in `rect` that are not dead, with their state.
    ///
    /// The forest is locked meanwhile, so the visitor must not use any tree of the same forest.
    pub fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        self.walk(rect, &mut |nodes, node| {
            if node.level == 0 {
                scan_leaf(nodes, node, rect, visit);
            }
            AfterVisit::VisitQuadrants
        });
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        let mut found = 0;
        self.scan(CellRect::at(cell), &mut |_, state| found = state);
        found
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.with_nodes(|nodes, root| {
            let left = least_coordinate(nodes, root, |cell| cell.x)?;
            let top = least_coordinate(nodes, root, |cell| cell.y)?;
            let right = -least_coordinate(nodes, root, |cell| -cell.x)?;
            let bottom = -least_coordinate(nodes, root, |cell| -cell.y)?;
            Some(CellRect { min: CellPos::new(left, top), max: CellPos::new(right, bottom) })
        })
    }

    /// Whether all the cells are in `rect`. This is quick if they are well within it.
    pub fn is_within(&self, rect: CellRect) -> bool {
        let reach_of_root = self.with_nodes(|_, root| node_side(root.level));
        if rect.encloses(CellRect::at(ORIGIN).grown(reach_of_root)) {
            return true;
        }
        self.bounds().is_none_or(|bounds| rect.encloses(bounds))
    }

    /// A cell that is not dead, and is about the nearest to `place`.
    ///
    /// The search goes down a level at a time, and follows only the few nodes that are nearest.
    pub fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        self.with_nodes(|nodes, root| {
            let mut candidates = occupied_nodes_of(root);
            loop {
                sorting::sort_by_key(&mut candidates, |node| node.rect().clamp(place).distance_to(place));
                candidates.truncate(NEAR_CANDIDATES);
                let nearest = *candidates.first()?;
                if nearest.level == 0 {
                    let strip = bit_leaf::strips(nodes.leaf(nearest.id)).next()?;
                    return nearest.strip(strip.y, strip.cells).cells().next();
                }
                candidates = occupied_quadrants_of(nodes, &candidates);
            }
        })
    }
}

fn walk_quad(
    nodes: &mut BitNodes,
    quad: [PlacedNode; 4],
    rect: CellRect,
    visit: &mut impl FnMut(&mut BitNodes, PlacedNode) -> AfterVisit,
) {
    for node in quad {
        if node.is_empty() || node.rect().intersection(rect).is_none() {
            continue;
        }
        if visit(nodes, node) == AfterVisit::VisitQuadrants && node.level > 0 {
            let quadrants = node.quadrants(nodes);
            walk_quad(nodes, quadrants, rect, visit);
        }
    }
}

/// Visits the cells of a leaf that are in `rect` and are not dead, with their state.
pub fn scan_leaf(nodes: &BitNodes, node: PlacedNode, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
    let leaf = nodes.leaf(node.id);
    let top = (rect.min.y - node.corner.y).max(0);
    let bottom = (rect.max.y - node.corner.y).min(bit_leaf::SIDE - 1);
    for y in top..=bottom {
        for leaf_strip in bit_leaf::strips_in_row(leaf, y) {
            if let Some(strip) = node.strip(y, leaf_strip.cells).clipped(rect) {
                visit(strip, leaf_strip.state);
            }
        }
    }
}

/// The least value that `coordinate` has for a cell that is not dead. The coordinate is x, y, -x or -y.
///
/// Take x. The leftmost cell is in the leftmost column of nodes that are not empty, at every level. So the search
/// goes down a level at a time and keeps only that column. Equal nodes of one column have their leftmost cells at
/// the same x, so one of each is enough, and a straight edge of any length stays cheap.
fn least_coordinate(nodes: &BitNodes, root: Root, coordinate: fn(CellPos) -> i64) -> Option<i64> {
    let least_in = |rect: CellRect| coordinate(rect.min).min(coordinate(rect.max));
    let mut outermost = occupied_nodes_of(root);
    loop {
        let edge = outermost.iter().map(|node| least_in(node.rect())).min()?;
        outermost.retain(|node| least_in(node.rect()) == edge);
        outermost.sort_unstable_by_key(|node| node.id);
        outermost.dedup_by_key(|node| node.id);
        if outermost[0].level == 0 {
            break;
        }
        outermost = occupied_quadrants_of(nodes, &outermost);
    }
    outermost.iter().filter_map(|&node| leaf_bounds(nodes, node)).map(least_in).min()
}

fn leaf_bounds(nodes: &BitNodes, node: PlacedNode) -> Option<CellRect> {
    let leaf = nodes.leaf(node.id);
    let rows = (0..bit_leaf::SIDE).map(|y| node.strip(y, bit_leaf::occupied_in_row(leaf, y)));
    rows.filter_map(Strip::bounds).reduce(CellRect::union)
}

fn occupied_nodes_of(root: Root) -> Vec<PlacedNode> {
    PlacedNode::of_root(root).into_iter().filter(|node| !node.is_empty()).collect()
}

fn occupied_quadrants_of(nodes: &BitNodes, parents: &[PlacedNode]) -> Vec<PlacedNode> {
    parents.iter().flat_map(|parent| parent.quadrants(nodes)).filter(|node| !node.is_empty()).collect()
}
