//! The open plane as a quadtree, and Gosper's HashLife on it.
//!
//! A *node* is a square of cells: a 32x32 leaf, or four nodes of half its side. Equal squares are one node, so a
//! regular pattern of any size takes little room, and so does a copy that has been changed a little.
//!
//! Nothing travels faster than a cell a generation. So four nodes of side s, put together, decide what their
//! middle will be for s/2 generations, whatever lies round them:
//!
//! ```text
//!  now, side 2s       after s/4           after s/2
//! +---+---+---+---+
//! | a | b | c | d |   +---+---+---+
//! +---+---+---+---+   | 1 | 2 | 3 |       +---+---+     1 comes of a b e f, 2 of b c f g, and so on.
//! | e | f | g | h |   +---+---+---+       | W | X |     W comes of 1 2 4 5, X of 2 3 5 6, and so on.
//! +---+---+---+---+   | 4 | 5 | 6 |       +---+---+
//! | i | j | k | l |   +---+---+---+       | Y | Z |
//! +---+---+---+---+   | 7 | 8 | 9 |       +---+---+
//! | m | n | o | p |   +---+---+---+
//! +---+---+---+---+
//! ```
//!
//! Each of those 13 results is the same question at half the size, and each answer is remembered. A pattern that
//! repeats itself in space or in time asks the same questions again, and they cost nothing.
//!
//! A [`Tree`] never changes: a jump or an edit gives another, in the same *forest* of nodes and results. Only the base
//! case knows the rule. That for bits is in [`leaf`], and that for bytes in [`fine`].

mod bit_leaf;
mod byte_forest;
mod forest;
mod jump;
mod node_store;
mod result_table;
mod solver;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use forest::{Forest, SharedRoot};
pub use jump::{JumpError, JumpMemory, JumpRule};
pub use jump::{JumpError as Halt, JumpMemory as Room, JumpRule as Law};
use node_store::{NodeStore, Root};
pub use tree::build::{LeafCells, TreeBuilder, TreeNode};

use crate::geom::CellPos;

/// Where the four quarters of a tree meet: the first cell of the south-east one, as in Golly's files.
pub const ORIGIN: CellPos = CellPos::new(0, 1);

/// The trees of a forest do not fit in a limit, even without any results or garbage.
#[derive(Debug, PartialEq, Eq)]
pub struct ForestTooLarge;

#[derive(Clone)]
pub struct Tree {
    forest: Arc<Mutex<Forest>>,
    root: Arc<SharedRoot>,
}

impl Tree {
    /// An empty tree in a forest of its own, for cells of this many states.
    pub fn new(states: u16) -> Self {
        Self::alone(Forest::new(bit_leaf::planes_for(states)), Root { level: 0, quad: result_table::EMPTY })
    }

    fn alone(mut forest: Forest, square: Root) -> Self {
        Self { root: forest.plant(square), forest: Arc::new(Mutex::new(forest)) }
    }

    fn lock(&self) -> MutexGuard<'_, Forest> {
        self.forest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ids mean something only while the forest is locked.
    fn read<T>(&self, read: impl FnOnce(&mut NodeStore, Root) -> T) -> T {
        let mut forest = self.lock();
        read(&mut forest.nodes, self.root.square())
    }

    /// Another tree in the same forest.
    fn derive(&self, derive: impl FnOnce(&mut NodeStore, Root) -> Root) -> Self {
        let mut forest = self.lock();
        let square = derive(&mut forest.nodes, self.root.square());
        Self { forest: self.forest.clone(), root: forest.plant(square) }
    }

    pub fn emptied(&self) -> Self {
        self.derive(|_, _| Root { level: 0, quad: result_table::EMPTY })
    }

    pub fn fits_in(&self, limit: u64) -> bool {
        self.shrink_forest_to(limit).is_ok()
    }

    /// Frees the results and the garbage of the forest if it takes more than `limit` bytes.
    pub fn shrink_forest_to(&self, limit: u64) -> Result<(), ForestTooLarge> {
        let mut forest = self.lock();
        if forest.bytes(0) > limit {
            forest.strip();
        }
        if forest.bytes(0) <= limit { Ok(()) } else { Err(ForestTooLarge) }
    }

    /// Frees all of its forest that no tree holds.
    pub fn forget_results(&self) {
        self.lock().strip();
    }
}

/// Equal trees hold the same cells, in whatever forest.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.with_states(256), other.with_states(256));
        let theirs = theirs.in_forest_of(&ours);
        let _forest = ours.lock();
        ours.root.square() == theirs.root.square()
    }
}

impl Eq for Tree {}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tree({} cells)", self.population())
    }
}
