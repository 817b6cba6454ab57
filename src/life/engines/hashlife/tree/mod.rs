//! [`Tree`], the handle by which the rest of the program holds cells in a quadtree.
//!
//! This file has the locking, jumping and memory of a tree. The files beside it read, edit and copy trees. None of
//! them lists more cells than it is asked for: work on a large area is done once for each distinct node.

pub mod build;
mod copy;
mod cut;
mod density;
mod fold;
mod measure;
mod overlay;
mod placed_node;
mod scan;
mod shift;
mod thumbnails;
mod write;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::bit_leaf::{BitNodes, planes_for};
use super::forest::RegisteredRoot;
use super::jump::{JumpError, JumpMemory};
use super::quad::Root;
use super::shared_forest::{JumpRule, SharedForest};
use crate::geom::CellPos;
use crate::life::engines::budget::Budget;

/// Where the four nodes of a root meet: the first cell of the south-east one, as in Golly's macrocell files.
pub const ORIGIN: CellPos = CellPos::new(0, 1);

/// The trees of a forest do not fit in a limit, even without any results or garbage.
#[derive(Debug, PartialEq, Eq)]
pub struct ForestTooLarge;

/// Cells on the open plane. A tree never changes: a jump or an edit returns another tree.
///
/// A clone costs nothing, and shares the forest, with its results, its lock and its memory.
#[derive(Clone)]
pub struct Tree {
    forest: Arc<Mutex<SharedForest>>,
    root: Arc<RegisteredRoot>,
}

impl Tree {
    /// An empty tree in a forest of its own, for cells of this many states.
    pub fn new(states: u16) -> Self {
        Self::in_new_forest(BitNodes::new(planes_for(states)), Root::EMPTY)
    }

    fn in_new_forest(nodes: BitNodes, root: Root) -> Self {
        let mut forest = SharedForest::new(nodes);
        let root = forest.bit_forest.register(root);
        Self { forest: Arc::new(Mutex::new(forest)), root }
    }

    fn lock_forest(&self) -> MutexGuard<'_, SharedForest> {
        self.forest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `read` with the forest locked. Ids must not outlive the call, since a collection may follow it.
    fn with_nodes<T>(&self, read: impl FnOnce(&mut BitNodes, Root) -> T) -> T {
        let mut forest = self.lock_forest();
        read(&mut forest.bit_forest.nodes, self.root.get())
    }

    /// Returns the tree, in the same forest, whose root `edit` makes from the root of this one.
    fn edited(&self, edit: impl FnOnce(&mut BitNodes, Root) -> Root) -> Self {
        let mut forest = self.lock_forest();
        let root = edit(&mut forest.bit_forest.nodes, self.root.get());
        Self { forest: self.forest.clone(), root: forest.bit_forest.register(root) }
    }

    fn planes_per_leaf(&self) -> usize {
        self.lock_forest().bit_forest.nodes.planes_per_leaf
    }

    /// Whether the leaves have the planes that a rule of so many states works on.
    pub fn has_planes_for(&self, states: u16) -> bool {
        self.planes_per_leaf() == planes_for(states)
    }

    /// An empty tree in the same forest.
    pub fn emptied(&self) -> Self {
        self.edited(|_, _| Root::EMPTY)
    }

    /// Returns the tree as it is `generations` later, in the same forest.
    pub fn jump(
        &self,
        rule: JumpRule,
        generations: u64,
        budget: &mut Budget,
        memory: JumpMemory,
    ) -> Result<Self, JumpError> {
        let mut forest = self.lock_forest();
        let root = forest.jump(&self.root, rule, generations, budget, memory)?;
        Ok(Self { forest: self.forest.clone(), root: forest.bit_forest.register(root) })
    }

    /// Frees all the results and the garbage of the forest.
    pub fn forget_results(&self) {
        self.lock_forest().keep_only_trees();
    }

    /// Frees all the results and the garbage of the forest, but only if it takes more than `limit` bytes.
    pub fn shrink_forest_to(&self, limit: u64) -> Result<(), ForestTooLarge> {
        let mut forest = self.lock_forest();
        if forest.bytes() > limit {
            forest.keep_only_trees();
        }
        if forest.bytes() <= limit { Ok(()) } else { Err(ForestTooLarge) }
    }

    #[cfg(test)]
    pub fn forest_bytes(&self) -> u64 {
        self.lock_forest().bytes()
    }
}
