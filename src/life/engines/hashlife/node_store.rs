//! Every distinct square of cells, stored once.

use rustc_hash::FxHashMap;

use super::bit_leaf::{self, BitPlane, Leaf};
use super::result_table::{EMPTY, NodeId, NodeIndex, Quad, hash_of};
use crate::life::engines::kernel::prefetch;

/// A node of level 0 is a leaf, and one of a higher level is four of the level below.
pub type NodeLevel = usize;

/// What the leaves of a forest are made of. Each has as many as the forest has `planes`.
pub trait LeafPlane: Copy + PartialEq {
    /// Of a leaf, in cells.
    const SIDE: i64;
    const EMPTY: Self;
    /// How full the tables of results may get. Emptier ones are quicker, and take more memory.
    const MEMO_PERCENT: usize = 66;

    fn hash_of(leaf: &[Self]) -> u32;

    fn is_empty(leaf: &[Self]) -> bool;

    /// Fills `out` with the middle of four leaves.
    fn middle(leaves: [&[Self]; 4], out: &mut [Self]);
}

/// The side of an ordinary node in cells.
pub fn side(level: NodeLevel) -> i64 {
    bit_leaf::SIDE << level
}

/// Four nodes that meet at the origin: a whole world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Root {
    pub level: NodeLevel,
    pub quad: Quad,
}

pub struct LevelNodes {
    /// Unused at level 0.
    pub quads: Vec<Quad>,
    pub index: NodeIndex,
    /// The populations that have been asked for, and 0 for the rest. `u64::MAX` stands for that or more.
    pub populations: Vec<u64>,
}

pub struct NodeStore<L = BitPlane> {
    /// The planes in a leaf.
    pub planes: usize,
    pub leaves: Vec<L>,
    pub tiers: Vec<LevelNodes>,
}

impl<L: LeafPlane> NodeStore<L> {
    pub fn new(planes: usize) -> Self {
        let mut nodes = Self { planes, leaves: vec![L::EMPTY; planes], tiers: Vec::new() };
        nodes.reach(1);
        nodes
    }

    /// Makes sure that a level exists.
    pub fn reach(&mut self, level: NodeLevel) {
        while self.tiers.len() <= level {
            self.tiers.push(LevelNodes {
                quads: vec![EMPTY],
                index: NodeIndex::with_room_for(0),
                populations: Vec::new(),
            });
        }
    }

    /// How many there are at a level, the empty one included.
    pub fn count(&self, level: NodeLevel) -> usize {
        if level == 0 { self.leaves.len() / self.planes } else { self.tiers[level].quads.len() }
    }

    #[inline(always)]
    pub fn leaf(&self, id: NodeId) -> &[L] {
        &self.leaves[id as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn children(&self, level: NodeLevel, id: NodeId) -> Quad {
        self.tiers[level].quads[id as usize]
    }

    /// The sixteen children of four nodes, as four rows of four.
    #[inline(always)]
    pub fn grandchildren(&self, level: NodeLevel, [nw, ne, sw, se]: Quad) -> [[NodeId; 4]; 4] {
        let quads = &self.tiers[level].quads;
        let (a, b, c, d) = (quads[nw as usize], quads[ne as usize], quads[sw as usize], quads[se as usize]);
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    #[inline(always)]
    pub fn fetch(&self, level: NodeLevel, id: NodeId) {
        if level == 0 {
            let first = self.leaves.as_ptr().wrapping_add(id as usize * self.planes).cast::<u8>();
            [0, 64, 127]
                .into_iter()
                .filter(|&offset| offset < size_of::<L>())
                .for_each(|offset| prefetch(first.wrapping_add(offset)));
        } else {
            prefetch(self.tiers[level].quads.as_ptr().wrapping_add(id as usize));
        }
    }

    pub fn add_leaf(&mut self, leaf: &[L]) -> NodeId {
        self.add_hashed_leaf(leaf, L::hash_of(leaf))
    }

    #[inline(always)]
    pub fn add_hashed_leaf(&mut self, leaf: &[L], hash: u32) -> NodeId {
        let (leaves, planes, index) = (&self.leaves, self.planes, &mut self.tiers[0].index);
        if L::is_empty(leaf) {
            return 0;
        }
        let new = index.entries() as NodeId + 1;
        let id = index.find_or_enter(hash, new, |id| leaves[id as usize * planes..][..planes] == *leaf);
        if id == new {
            self.leaves.extend_from_slice(leaf);
        }
        id
    }

    pub fn add(&mut self, level: NodeLevel, quad: Quad) -> NodeId {
        self.reach(level);
        self.add_hashed(level, quad, hash_of(quad))
    }

    #[inline(always)]
    pub fn add_hashed(&mut self, level: NodeLevel, quad: Quad, hash: u32) -> NodeId {
        if quad == EMPTY {
            return 0;
        }
        let LevelNodes { quads, index, .. } = &mut self.tiers[level];
        let new = quads.len() as NodeId;
        let id = index.find_or_enter(hash, new, |id| quads[id as usize] == quad);
        if id == new {
            quads.push(quad);
        }
        id
    }

    /// The same cells in a square twice as wide.
    pub fn padded(&mut self, Root { level, quad: [nw, ne, sw, se] }: Root) -> Root {
        let corners = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
        Root { level: level + 1, quad: corners.map(|quad| self.add(level + 1, quad)) }
    }

    pub fn padded_to(&mut self, mut square: Root, level: NodeLevel) -> Root {
        while square.level < level {
            square = self.padded(square);
        }
        square
    }

    /// The same cells in the smallest square that holds them.
    pub fn trimmed(&self, mut square: Root) -> Root {
        while square.level > 0 {
            let [[0, 0, 0, 0], [0, nw, ne, 0], [0, sw, se, 0], [0, 0, 0, 0]] =
                self.grandchildren(square.level, square.quad)
            else {
                break;
            };
            square = Root { level: square.level - 1, quad: [nw, ne, sw, se] };
        }
        square
    }
}

impl NodeStore {
    /// Works out something of each quarter of a square from the leaves up, visiting each distinct node once.
    /// An empty node has the default value.
    pub fn fold<T: Copy + Default>(
        &self,
        square: Root,
        folder: &mut impl FnMut(FoldedNode<T>) -> T,
    ) -> [T; 4] {
        let mut known = FxHashMap::default();
        square.quad.map(|id| self.fold_node(square.level, id, &mut known, folder))
    }

    fn fold_node<T: Copy + Default>(
        &self,
        level: NodeLevel,
        id: NodeId,
        known: &mut FxHashMap<(u32, NodeId), T>,
        folder: &mut dyn FnMut(FoldedNode<T>) -> T,
    ) -> T {
        if let Some(value) = (id == 0).then(T::default).or_else(|| known.get(&(level as u32, id)).copied()) {
            return value;
        }
        let part = match level {
            0 => FoldedNode::Leaf(self.leaf(id)),
            _ => FoldedNode::Branch(
                level,
                self.children(level, id).map(|id| self.fold_node(level - 1, id, known, folder)),
            ),
        };
        let value = folder(part);
        known.insert((level as u32, id), value);
        value
    }
}

/// A node as a fold sees it.
pub enum FoldedNode<'a, T> {
    Leaf(&'a Leaf),
    /// With the values of its four children.
    Branch(NodeLevel, [T; 4]),
}

/// The two by two of a grid of nodes that has its corner in this column and row.
#[inline(always)]
pub fn quad_at<const N: usize>(grid: &[[NodeId; N]; N], x: usize, y: usize) -> Quad {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
