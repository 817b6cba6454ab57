//! A forest: the nodes of some trees, the results that are known for those nodes, and the roots of the trees.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use super::node_store::{LeafPlane, NodeStore};
use super::quad::{NodeId, NodeLevel, Root};
use super::result_table::LevelResults;

/// A root that its forest knows about, so that a garbage collection keeps its nodes and updates its ids.
///
/// The ids are atomic only so that they can change behind an `Arc`. The forest's lock orders all uses of them.
pub struct RegisteredRoot {
    level: NodeLevel,
    quad: [AtomicU32; 4],
}

impl RegisteredRoot {
    /// The ids are valid until the next garbage collection.
    pub fn get(&self) -> Root {
        Root { level: self.level, quad: self.quad.each_ref().map(|id| id.load(Relaxed)) }
    }

    /// Updates the ids after a garbage collection. `new_ids` has the new id of each node, by its level and its old id.
    pub fn renumber(&self, new_ids: &[Vec<NodeId>]) {
        for id in &self.quad {
            let old_id = id.load(Relaxed);
            id.store(new_ids[self.level][old_id as usize], Relaxed);
        }
    }
}

pub struct Forest<P> {
    pub nodes: NodeStore<P>,
    /// The results of each level. They are all under one rule.
    pub results: Vec<LevelResults>,
    /// The nodes that an unfinished jump was working on. A garbage collection keeps them, so that it can go on.
    pub pinned: Vec<(NodeLevel, NodeId)>,
    /// Whoever keeps ids of its own can tell by this count that they have gone stale.
    pub collection_count: u64,
    pub bytes_after_last_collection: u64,
    /// The references are weak so that a tree can be dropped without waiting for the forest's lock.
    roots: Vec<Weak<RegisteredRoot>>,
}

impl<P: LeafPlane> Forest<P> {
    pub fn new(nodes: NodeStore<P>) -> Self {
        Self {
            nodes,
            results: Vec::new(),
            pinned: Vec::new(),
            collection_count: 0,
            bytes_after_last_collection: 0,
            roots: Vec::new(),
        }
    }

    /// Keeps the nodes of a root for as long as the returned value lives.
    pub fn register(&mut self, root: Root) -> Arc<RegisteredRoot> {
        // Trimming gives equal cells equal roots.
        let Root { level, quad } = self.nodes.trimmed(root);
        let registered = Arc::new(RegisteredRoot { level, quad: quad.map(AtomicU32::new) });
        // Dropped roots are swept out only when the list would otherwise have to grow.
        if self.roots.len() == self.roots.capacity() {
            self.roots.retain(|root| root.strong_count() > 0);
        }
        self.roots.push(Arc::downgrade(&registered));
        registered
    }

    pub fn live_roots(&self) -> Vec<Arc<RegisteredRoot>> {
        self.roots.iter().filter_map(Weak::upgrade).collect()
    }

    /// Adds empty tables of results for any levels up to this one that have none.
    pub fn ensure_result_tables(&mut self, level: NodeLevel) {
        for new_level in self.results.len()..=level {
            self.results.push(LevelResults::new(P::full_speed(new_level), P::RESULT_TABLE_PERCENT));
        }
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        self.peak_bytes_with(0)
    }

    /// The most memory that the tables' growth will bring the forest to, if each level gains `more` nodes and
    /// results. A forest that would run out of ids counts as over every limit.
    pub fn peak_bytes_with(&self, more: usize) -> u64 {
        if !self.nodes.has_ids_for(more) {
            return u64::MAX;
        }
        let indexes = self.nodes.levels.iter().map(|level| level.index.bytes(more));
        let result_tables = self.results.iter().flat_map(LevelResults::tables).map(|table| table.bytes(more));

        let mut in_use = self.nodes.node_bytes();
        // A table that grows may exist twice for a moment. Tables grow one at a time, so the largest sets the peak.
        let mut largest_replacement = 0;
        for table in indexes.chain(result_tables) {
            in_use += table.in_use;
            largest_replacement = largest_replacement.max(table.replacement);
        }
        in_use + largest_replacement
    }
}
