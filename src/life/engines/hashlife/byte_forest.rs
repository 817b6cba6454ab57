//! HashLife for the rules of a family.
//!
//! Bytes are stepped one at a time, so a base case of 64x64 would take a hundred times as long as it does for
//! bits. Such a rule therefore runs in a second forest, whose leaves are 4x4. A tree is copied into it for a jump,
//! and the result is copied back. Both copies remember what they have done, and so cost only what is new.

use super::bit_leaf::{self, BitPlane};
use super::forest::Forest;
use super::node_store::{LeafPlane, NodeLevel, NodeStore, Root};
use super::result_table::{NodeId, mix};
use super::solver::BaseCase;
use crate::life::rules::{Phase, Range1Rule};

/// 4x4 cells in reading order.
pub type Bytes = [u8; 16];

/// The level of the fine nodes that are as large as an ordinary leaf.
const LEAF_LEVEL: NodeLevel = 3;
/// Roughly the nanoseconds of a base case, and of copying an ordinary leaf.
const BASE_COST: u64 = 250;
const COPY_COST: u64 = 2000;

impl LeafPlane for Bytes {
    const SIDE: i64 = 4;
    const EMPTY: Self = [0; 16];
    /// With leaves so small, most of the time goes in those tables.
    const MEMO_PERCENT: usize = 50;

    #[inline(always)]
    fn hash_of(leaf: &[Self]) -> u32 {
        let cells = u128::from_le_bytes(leaf[0]);
        (mix(cells as u64, (cells >> 64) as u64) >> 16) as u32
    }

    #[inline(always)]
    fn is_empty(leaf: &[Self]) -> bool {
        leaf[0] == Self::EMPTY
    }

    fn middle(leaves: [&[Self]; 4], out: &mut [Self]) {
        let cells = joined(leaves);
        out[0] = std::array::from_fn(|at| cells[at / 4 + 2][at % 4 + 2]);
    }
}

#[inline(always)]
fn joined(leaves: [&[Bytes]; 4]) -> [[u8; 8]; 8] {
    let mut cells = [[0; 8]; 8];
    for (y, row) in cells.iter_mut().enumerate() {
        row[..4].copy_from_slice(&leaves[y / 4 * 2][0][y % 4 * 4..][..4]);
        row[4..].copy_from_slice(&leaves[y / 4 * 2 + 1][0][y % 4 * 4..][..4]);
    }
    cells
}

/// Every base case of a jump starts in the jump's own phase, since all that come before it are of even length.
pub struct ByteBaseCase<'a>(pub &'a dyn Range1Rule, pub Phase);

impl BaseCase for ByteBaseCase<'_> {
    type LeafPlane = Bytes;

    #[inline(always)]
    fn advance(&self, squares: &[[&[Bytes]; 4]], generations: u64, out: &mut [Bytes]) {
        for (&leaves, out) in squares.iter().zip(out) {
            *out = self.0.middle_after(&joined(leaves), generations, self.1);
        }
    }

    fn cost(&self, _: u64) -> u64 {
        BASE_COST
    }
}

/// For each level of ordinary nodes, the twin of each node that has been copied, and 0 for the rest.
#[derive(Default)]
struct NodeIdMap(Vec<Vec<NodeId>>);

impl NodeIdMap {
    fn of(&mut self, level: NodeLevel, id: NodeId) -> &mut NodeId {
        self.0.resize(self.0.len().max(level + 1), Vec::new());
        let twins = &mut self.0[level];
        twins.resize(twins.len().max(id as usize + 1), 0);
        &mut twins[id as usize]
    }
}

pub struct ByteForest {
    pub forest: Forest<Bytes>,
    fine_twins: NodeIdMap,
    ordinary_twins: NodeIdMap,
    /// How often each of the two forests had been collected when the twins were noted.
    collections: [u64; 2],
    /// The estimated nanoseconds of copying that nobody has paid for.
    pub debt: u64,
}

impl ByteForest {
    pub fn new() -> Self {
        let [fine_twins, ordinary_twins] = Default::default();
        Self { forest: Forest::new(1), fine_twins, ordinary_twins, collections: [0; 2], debt: 0 }
    }

    pub fn bytes(&self, more: usize) -> u64 {
        let twins =
            self.fine_twins.0.iter().chain(&self.ordinary_twins.0).map(|twins| size_of_val(&twins[..]));
        self.forest.bytes(more).saturating_add(twins.sum::<usize>() as u64)
    }

    pub fn copy_in(&mut self, ordinary: &Forest, Root { level, quad }: Root) -> Root {
        self.forget_if_collected(ordinary);
        Root { level: level + LEAF_LEVEL, quad: quad.map(|id| self.fine_twin(&ordinary.nodes, level, id)) }
    }

    pub fn copy_out(&mut self, ordinary: &mut Forest, square: Root) -> Root {
        self.forget_if_collected(ordinary);
        let Root { level, quad } = self.forest.nodes.padded_to(square, LEAF_LEVEL);
        let level = level - LEAF_LEVEL;
        ordinary.nodes.reach(level);
        Root { level, quad: quad.map(|id| self.ordinary_twin(&mut ordinary.nodes, level, id)) }
    }

    /// A collection renumbers the nodes.
    fn forget_if_collected(&mut self, ordinary: &Forest) {
        let now = [ordinary.collections, self.forest.collections];
        if std::mem::replace(&mut self.collections, now) != now {
            [self.fine_twins, self.ordinary_twins] = Default::default();
        }
    }

    fn pair(&mut self, level: NodeLevel, ordinary: NodeId, fine: NodeId) {
        (*self.fine_twins.of(level, ordinary), *self.ordinary_twins.of(level, fine)) = (fine, ordinary);
        self.debt += if level == 0 { COPY_COST } else { COPY_COST / 20 };
    }

    fn fine_twin(&mut self, ordinary: &NodeStore, level: NodeLevel, id: NodeId) -> NodeId {
        self.forest.nodes.reach(level + LEAF_LEVEL);
        if id != 0 && *self.fine_twins.of(level, id) == 0 {
            let fine = match level {
                0 => self.cut_up(&bit_leaf::to_bytes(ordinary.leaf(id)), LEAF_LEVEL, 0, 0),
                _ => {
                    let quad = ordinary.children(level, id).map(|id| self.fine_twin(ordinary, level - 1, id));
                    self.forest.nodes.add(level + LEAF_LEVEL, quad)
                }
            };
            self.pair(level, id, fine);
        }
        *self.fine_twins.of(level, id)
    }

    fn ordinary_twin(&mut self, ordinary: &mut NodeStore, level: NodeLevel, id: NodeId) -> NodeId {
        if id != 0 && *self.ordinary_twins.of(level, id) == 0 {
            let twin = match level {
                0 => {
                    let (mut cells, mut planes) = ([[0; 32]; 32], [BitPlane::EMPTY; bit_leaf::MOST_PLANES]);
                    self.piece_together(&mut cells, LEAF_LEVEL, id, 0, 0);
                    bit_leaf::from_bytes(&cells, &mut planes[..ordinary.planes]);
                    ordinary.add_leaf(&planes[..ordinary.planes])
                }
                _ => {
                    let quad = self.forest.nodes.children(level + LEAF_LEVEL, id);
                    let quad = quad.map(|id| self.ordinary_twin(ordinary, level - 1, id));
                    ordinary.add(level, quad)
                }
            };
            self.pair(level, twin, id);
        }
        *self.ordinary_twins.of(level, id)
    }

    /// The node of a level that has its corner at (x, y) of some cells.
    fn cut_up(&mut self, cells: &[[u8; 32]; 32], level: NodeLevel, x: usize, y: usize) -> NodeId {
        if level == 0 {
            return self.forest.nodes.add_leaf(&[std::array::from_fn(|at| cells[y + at / 4][x + at % 4])]);
        }
        let quad = corners(level, x, y).map(|(x, y)| self.cut_up(cells, level - 1, x, y));
        self.forest.nodes.add(level, quad)
    }

    fn piece_together(&self, cells: &mut [[u8; 32]; 32], level: NodeLevel, id: NodeId, x: usize, y: usize) {
        if level == 0 {
            let rows = self.forest.nodes.leaf(id)[0].chunks(4);
            cells[y..].iter_mut().zip(rows).for_each(|(cells, row)| cells[x..][..4].copy_from_slice(row));
        } else if id != 0 {
            for (id, (x, y)) in self.forest.nodes.children(level, id).into_iter().zip(corners(level, x, y)) {
                self.piece_together(cells, level - 1, id, x, y);
            }
        }
    }
}

/// Those of the quarters of a fine node.
fn corners(level: NodeLevel, x: usize, y: usize) -> [(usize, usize); 4] {
    let half = (Bytes::SIDE as usize) << (level - 1);
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}
