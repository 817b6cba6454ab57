//! Reads a tree without ever listing more of it than was asked for.

use rustc_hash::FxHashMap;

use crate::geom::{CellPos, CellRect};
use crate::life::engines::hashlife::node_store::{FoldedNode, NodeLevel, NodeStore, Root, side};
use crate::life::engines::hashlife::result_table::{NodeId, Quad};
use crate::life::engines::hashlife::{ORIGIN, Tree, bit_leaf};
use crate::life::{Density, Strip, set_bits};

/// How many nodes of each level the search for a near cell keeps in mind.
const CANDIDATES: usize = 16;

/// A node that is not empty, and where it is.
#[derive(Clone, Copy)]
pub struct PlacedNode {
    pub level: NodeLevel,
    pub id: NodeId,
    pub corner: CellPos,
}

impl PlacedNode {
    pub fn quarters(level: NodeLevel, quad: Quad, corner: CellPos) -> impl Iterator<Item = Self> {
        let placed = (0..4).zip(quad).map(move |(index, id)| Self {
            level,
            id,
            corner: corner + CellPos::new(index % 2, index / 2).times(side(level)),
        });
        placed.filter(|node| node.id != 0)
    }

    fn roots(square: Root) -> impl Iterator<Item = Self> {
        Self::quarters(square.level, square.quad, corner_of(square))
    }

    fn children(self, nodes: &NodeStore) -> impl Iterator<Item = Self> + use<> {
        Self::quarters(self.level - 1, nodes.children(self.level, self.id), self.corner)
    }

    pub fn cells(self) -> CellRect {
        CellRect { min: self.corner, max: self.corner + CellPos::new(1, 1).times(side(self.level) - 1) }
    }

    pub fn strip(self, y: i64, cells: u32) -> Strip {
        Strip { start: self.corner + CellPos::new(0, y), bits: cells.into() }
    }
}

pub fn corner_of(square: Root) -> CellPos {
    ORIGIN - CellPos::new(1, 1).times(side(square.level))
}

impl NodeStore {
    /// At most `u64::MAX`.
    fn population(&mut self, level: NodeLevel, id: NodeId) -> u64 {
        match self.tiers[level].populations.get(id as usize) {
            _ if id == 0 => return 0,
            Some(&known @ 1..) => return known,
            Some(0) => {}
            None => {
                let count = self.count(level);
                self.tiers[level].populations.resize(count, 0);
            }
        }
        let population = match level {
            0 => bit_leaf::population(self.leaf(id)),
            _ => self
                .children(level, id)
                .map(|id| self.population(level - 1, id))
                .into_iter()
                .fold(0, u64::saturating_add),
        };
        self.tiers[level].populations[id as usize] = population;
        population
    }

    fn exact_population(
        &mut self,
        level: NodeLevel,
        id: NodeId,
        known: &mut FxHashMap<(NodeLevel, NodeId), u128>,
    ) -> u128 {
        match (self.population(level, id), known.get(&(level, id))) {
            (_, Some(&known)) => known,
            (u64::MAX, _) => {
                let sum = self
                    .children(level, id)
                    .map(|id| self.exact_population(level - 1, id, known))
                    .iter()
                    .sum();
                *known.entry((level, id)).or_insert(sum)
            }
            (population, _) => population.into(),
        }
    }

    /// Visits the nodes that touch `rect`, and goes into those for which `visit` says so.
    fn descend(
        &mut self,
        node: PlacedNode,
        rect: CellRect,
        visit: &mut impl FnMut(&mut Self, PlacedNode) -> bool,
    ) {
        if node.cells().intersection(rect).is_some() && visit(self, node) && node.level > 0 {
            node.children(self).for_each(|child| self.descend(child, rect, visit));
        }
    }

    /// The least of `along` over all the cells. Level by level it keeps the distinct nodes that reach furthest.
    fn least(&self, square: Root, along: fn(CellPos) -> i64) -> Option<i64> {
        let reach = |cells: CellRect| along(cells.min).min(along(cells.max));
        let mut front: Vec<_> = PlacedNode::roots(square).collect();
        loop {
            let least = front.iter().map(|node| reach(node.cells())).min()?;
            front.retain(|node| reach(node.cells()) == least);
            front.sort_unstable_by_key(|node| node.id);
            front.dedup_by_key(|node| node.id);
            if front[0].level == 0 {
                let rows = front.iter().flat_map(|node| {
                    (0..bit_leaf::SIDE).map(|y| node.strip(y, bit_leaf::row(self.leaf(node.id), y)))
                });
                return rows.filter_map(Strip::bounds).map(reach).min();
            }
            front = front.iter().flat_map(|node| node.children(self)).collect();
        }
    }
}

impl Tree {
    pub fn population(&self) -> u128 {
        let known = &mut FxHashMap::default();
        self.read(|nodes, Root { level, quad }| {
            quad.map(|id| nodes.exact_population(level, id, known)).iter().sum()
        })
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.read(|nodes, square| {
            let min = CellPos::new(nodes.least(square, |cell| cell.x)?, nodes.least(square, |cell| cell.y)?);
            let max =
                CellPos::new(-nodes.least(square, |cell| -cell.x)?, -nodes.least(square, |cell| -cell.y)?);
            Some(CellRect { min, max })
        })
    }

    /// Whether all its cells are in `rect`. This is quick if they are well within it.
    pub fn is_within(&self, rect: CellRect) -> bool {
        let reach = self.read(|_, square| side(square.level));
        rect.encloses(CellRect::at(ORIGIN).grown(reach))
            || self.bounds().is_none_or(|bounds| rect.encloses(bounds))
    }

    /// The sum of something over the leaves, each as often as it occurs. At most `u64::MAX`.
    fn total(&self, mut of_leaf: impl FnMut(&bit_leaf::Leaf) -> u64) -> u64 {
        let sum = |parts: [u64; 4]| parts.into_iter().fold(0, u64::saturating_add);
        sum(self.read(|nodes, square| {
            nodes.fold(square, &mut |part| match part {
                FoldedNode::Leaf(cells) => of_leaf(cells),
                FoldedNode::Branch(_, parts) => sum(parts),
            })
        }))
    }

    /// How many squares of 32x32 have something in them.
    pub fn occupied_leaves(&self) -> u64 {
        self.total(|_| 1)
    }

    /// Whether most of its leaves are copies of others.
    pub fn repeats_itself(&self) -> bool {
        let mut distinct = 0;
        let all = self.total(|_| {
            distinct += 1;
            1
        });
        all >= 3 * distinct
    }

    /// How many strips [`Self::scan`] would visit in all.
    pub fn strip_count(&self) -> u64 {
        self.total(|cells| (0..bit_leaf::SIDE).map(|y| bit_leaf::layers(cells, y).count() as u64).sum())
    }

    pub fn highest_state(&self) -> u8 {
        let highest = self.read(|nodes, square| {
            nodes.fold(square, &mut |part| match part {
                FoldedNode::Leaf(cells) => (0..bit_leaf::SIDE)
                    .flat_map(|y| bit_leaf::layers(cells, y))
                    .fold(0, |most, (_, state)| most.max(state)),
                FoldedNode::Branch(_, parts) => parts.into_iter().fold(0, u8::max),
            })
        });
        highest.into_iter().fold(0, u8::max)
    }

    pub fn has_state(&self, wanted: u8) -> bool {
        let has_it = |cells: &bit_leaf::Leaf| {
            (0..bit_leaf::SIDE).flat_map(|y| bit_leaf::layers(cells, y)).any(|(_, state)| state == wanted)
        };
        self.total(|cells| has_it(cells).into()) > 0
    }

    pub fn state(&self, cell: CellPos) -> u8 {
        let mut found = 0;
        self.scan(CellRect::at(cell), &mut |_, state| found = state);
        found
    }

    /// Visits the cells in `rect` that are not dead, with their state. The visitor must not use the forest.
    pub fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        self.walk(rect, |nodes, node| {
            let (top, bottom) = (rect.min.y - node.corner.y, rect.max.y - node.corner.y);
            for y in (top.max(0)..=bottom.min(bit_leaf::SIDE - 1)).take_while(|_| node.level == 0) {
                for (cells, state) in bit_leaf::layers(nodes.leaf(node.id), y) {
                    node.strip(y, cells).clipped(rect).into_iter().for_each(|strip| visit(strip, state));
                }
            }
            true
        });
    }

    /// It goes no deeper than the pixels, so its cost follows their number and not the cells'.
    pub fn add_to(&self, density: &mut Density) {
        let rect = density.cells();
        self.walk(rect, |nodes, node| {
            if density.takes_whole(node.cells()) {
                density.add(node.cells().centre(), nodes.population(node.level, node.id));
                return false;
            }
            for y in (0..bit_leaf::SIDE).take_while(|_| node.level == 0) {
                node.strip(y, bit_leaf::row(nodes.leaf(node.id), y))
                    .clipped(rect)
                    .into_iter()
                    .for_each(|strip| density.add_strip(strip));
            }
            true
        });
    }

    pub(super) fn walk(&self, rect: CellRect, mut visit: impl FnMut(&mut NodeStore, PlacedNode) -> bool) {
        self.read(|nodes, square| {
            PlacedNode::roots(square).for_each(|root| nodes.descend(root, rect, &mut visit))
        });
    }

    /// A cell that is about the nearest to `place`.
    pub fn cell_near(&self, place: CellPos) -> Option<CellPos> {
        self.read(|nodes, square| {
            let mut nearest: Vec<_> = PlacedNode::roots(square).collect();
            loop {
                nearest.sort_unstable_by_key(|node| node.cells().clamp(place).distance_to(place));
                nearest.truncate(CANDIDATES);
                let first = *nearest.first()?;
                if first.level == 0 {
                    let cell = |y| {
                        Some(CellPos::new(
                            set_bits(bit_leaf::row(nodes.leaf(first.id), y).into()).next()?.into(),
                            y,
                        ))
                    };
                    return Some(first.corner + (0..bit_leaf::SIDE).find_map(cell)?);
                }
                nearest = nearest.iter().flat_map(|node| node.children(nodes)).collect();
            }
        })
    }
}
