//! Trees node by node: for files to make and to write them, and for copies in another forest.

use std::sync::Arc;

use crate::geom::CellPos;
use crate::life::engines::hashlife::bit_leaf::{self, Leaf};
use crate::life::engines::hashlife::forest::Forest;
use crate::life::engines::hashlife::node_store::{FoldedNode, NodeStore, Root};
use crate::life::engines::hashlife::result_table::{NodeId, Quad};
use crate::life::engines::hashlife::{ORIGIN, Tree};
use crate::life::{Turn, set_bits};

/// A node, for whoever writes a tree down. `power` says that its side is 2^power cells.
pub enum TreeNode<'a, T> {
    Leaf(LeafCells<'a>),
    /// With what was made of its four quarters.
    Branch {
        power: u32,
        quarters: [T; 4],
    },
}

/// 32x32 cells.
#[derive(Clone, Copy)]
pub struct LeafCells<'a>(&'a Leaf);

impl LeafCells<'_> {
    pub const POWER: u32 = bit_leaf::SIDE.ilog2();

    /// The cells of a row that are not dead.
    pub fn row(self, y: u32) -> u32 {
        bit_leaf::row(self.0, y.into())
    }

    pub fn state(self, x: u32, y: u32) -> u8 {
        bit_leaf::state(self.0, x.into(), y.into())
    }
}

/// Makes a tree from the leaves up. Each node gets a number, and 0 is the empty one.
pub struct TreeBuilder(Forest);

impl TreeBuilder {
    pub fn new(states: u16) -> Self {
        Self(Forest::new(bit_leaf::planes_for(states)))
    }

    /// From rows, each as its y, a mask of cells, and their state.
    pub fn leaf(&mut self, rows: impl IntoIterator<Item = (u32, u32, u8)>) -> u32 {
        add_rows(&mut self.0.nodes, rows)
    }

    pub fn branch(&mut self, power: u32, quarters: [u32; 4]) -> u32 {
        self.0.nodes.add((power - LeafCells::POWER) as usize, quarters)
    }

    pub fn bytes(&self) -> u64 {
        self.0.bytes(0)
    }

    /// The tree of four nodes that meet at [`ORIGIN`], each with a side of 2^power.
    pub fn finish(mut self, power: u32, quad: [u32; 4]) -> Tree {
        let level = (power - LeafCells::POWER) as usize;
        self.0.nodes.reach(level);
        Tree::alone(self.0, Root { level, quad })
    }
}

fn add_rows(nodes: &mut NodeStore, rows: impl IntoIterator<Item = (u32, u32, u8)>) -> NodeId {
    let mut cells = vec![[0; 32]; nodes.planes];
    rows.into_iter().for_each(|(y, mask, state)| bit_leaf::set(&mut cells, mask, y.into(), state));
    nodes.add_leaf(&cells)
}

fn rows_of(cells: &Leaf) -> impl Iterator<Item = (u32, u32, u8)> {
    (0..bit_leaf::SIDE)
        .flat_map(|y| bit_leaf::layers(cells, y).map(move |(mask, state)| (y as u32, mask, state)))
}

impl Tree {
    /// Shows each distinct node that is not empty to `fold`, after its quarters, and the whole tree last.
    pub fn fold<T: Copy + Default>(&self, mut fold: impl FnMut(TreeNode<T>) -> T) -> T {
        let power_of = |level: usize| level as u32 + LeafCells::POWER;
        self.read(|nodes, square| {
            let quarters = nodes.fold(square, &mut |part| match part {
                FoldedNode::Leaf(cells) => fold(TreeNode::Leaf(LeafCells(cells))),
                FoldedNode::Branch(level, quarters) => {
                    fold(TreeNode::Branch { power: power_of(level), quarters })
                }
            });
            fold(TreeNode::Branch { power: power_of(square.level + 1), quarters })
        })
    }

    /// Copies it into `target`, making each leaf by `copy`, and putting the quarters of each node in `order`.
    fn copy_into(
        &self,
        target: &mut NodeStore,
        order: [usize; 4],
        copy: impl Fn(&mut NodeStore, &Leaf) -> NodeId,
    ) -> Root {
        let arranged = |quad: Quad| order.map(|index| quad[index]);
        self.read(|nodes, Root { level, quad }| {
            target.reach(level);
            let quad = nodes.fold(Root { level, quad }, &mut |part| match part {
                FoldedNode::Leaf(cells) => copy(target, cells),
                FoldedNode::Branch(level, quad) => target.add(level, arranged(quad)),
            });
            Root { level, quad: arranged(quad) }
        })
    }

    /// The same cells in a forest of their own, which shares no lock, results or memory limit with this one.
    pub fn copied_to_new_forest(&self) -> Self {
        let mut forest = Forest::new(self.read(|nodes, _| nodes.planes));
        let root = self.copy_into(&mut forest.nodes, [0, 1, 2, 3], NodeStore::add_leaf);
        Self::alone(forest, root)
    }

    /// A copy in a forest of its own, without the cells that a rule of so many states cannot hold.
    pub fn with_states(&self, states: u16) -> Self {
        let mut forest = Forest::new(bit_leaf::planes_for(states));
        let square = self.copy_into(&mut forest.nodes, [0, 1, 2, 3], |target, cells| match cells.len() {
            1 if target.planes == 1 => target.add_leaf(cells),
            _ => add_rows(target, rows_of(cells).filter(|&(.., state)| u16::from(state) < states)),
        });
        Self::alone(forest, square)
    }

    /// A copy in a forest of its own, of the cells whose state is odd, in state 1.
    pub fn odd_cells(&self) -> Self {
        let mut forest = Forest::new(1);
        let square =
            self.copy_into(&mut forest.nodes, [0, 1, 2, 3], |target, cells| target.add_leaf(&cells[..1]));
        Self::alone(forest, square)
    }

    /// Whether its leaves are those that a rule of so many states works on.
    pub fn suits(&self, states: u16) -> bool {
        self.read(|nodes, _| nodes.planes) == bit_leaf::planes_for(states)
    }

    pub(in crate::life::engines::hashlife) fn in_forest_of(&self, other: &Self) -> Self {
        if Arc::ptr_eq(&self.forest, &other.forest) {
            return self.clone();
        }
        other.derive(|nodes, _| {
            self.copy_into(nodes, [0, 1, 2, 3], |target, cells| add_rows(target, rows_of(cells)))
        })
    }

    /// Flipped or turned about the cell (0, 0).
    pub fn turned(&self, turn: Turn) -> Self {
        // A square is turned about its middle by turning the sums of each cell's offsets from two opposite corners.
        let turned_in = |side: i64, cell: CellPos| {
            let corner = CellPos::new(side - 1, side - 1);
            let doubled = turn.applied_to(cell.times(2) - corner) + corner;
            CellPos::new(doubled.x / 2, doubled.y / 2)
        };
        let mut order = [0; 4];
        for index in 0..4 {
            let place = turned_in(2, CellPos::new(index % 2, index / 2));
            order[(2 * place.y + place.x) as usize] = index as usize;
        }
        let mut forest = Forest::new(self.read(|nodes, _| nodes.planes));
        let square = self.copy_into(&mut forest.nodes, order, |target, cells| {
            let turned = rows_of(cells).flat_map(|(y, mask, state)| {
                let places = set_bits(mask.into())
                    .map(move |x| turned_in(bit_leaf::SIDE, CellPos::new(x.into(), y.into())));
                places.map(move |place| (place.y as u32, 1 << place.x, state))
            });
            add_rows(target, turned)
        });
        // That was about the corner at which the quarters meet. The south-east one's first cell shows how far off it is.
        let landed = ORIGIN + turned_in(2, CellPos::new(1, 1)) - CellPos::new(1, 1);
        Self::alone(forest, square).moved(turn.applied_to(ORIGIN) - landed)
    }
}
