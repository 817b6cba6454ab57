//! Garbage collection: frees the nodes that nothing needs, by marking and compacting.
//!
//! A node is needed if it is part of a living tree, of an unfinished jump, or of a result that has been used often.
//!
//! ```text
//! mark the nodes of the roots, and the pinned nodes
//! for each level, from the top down:
//!     mark the quad and the result of each entry that has enough hits
//!     mark the quadrants of each marked node
//! for each level, from the leaves up:
//!     slide the marked nodes to the front, which gives them new ids, and rebuild the index
//!     rewrite the level's results with the new ids, dropping those that name a freed node
//! give the roots and the pinned nodes their new ids
//! ```
//!
//! A node refers only to the level below, so each pass visits a level once and needs no stack. Compacting keeps
//! the ids dense, so that they stay short and the freed memory can go back to the system.
//!
//! Memory is short when this runs, so one array for each level serves first as the marks and then as the new ids.

use super::forest::Forest;
use super::hashing::hash_quad;
use super::node_index::NodeIndex;
use super::node_store::{LeafPlane, LevelNodes, NodeStore};
use super::quad::{EMPTY_NODE, NodeId};
use super::result_table::{HIT_BITS, LevelResults};

/// A result that has been used this often keeps its nodes alive.
const HITS_WORTH_KEEPING: u32 = 2;

/// A node that stays unmarked is freed, and its mark is then read as the id of the empty node.
const UNMARKED: NodeId = EMPTY_NODE;
const MARKED: NodeId = 1;

impl<P: LeafPlane> Forest<P> {
    /// Collects garbage until a third of `limit` is free, keeping as many of the useful results as that allows.
    ///
    /// Each collection halves the hits of the results, so it keeps fewer than the last. The hits have only
    /// [`HIT_BITS`] bits, so after that many collections no result is kept for its hits.
    pub fn collect_to_fit(&mut self, limit: u64) {
        for _ in 0..HIT_BITS {
            self.collect();
            if self.bytes() <= limit / 3 * 2 {
                break;
            }
        }
    }

    /// Frees everything but the nodes of the living trees.
    pub fn keep_only_trees(&mut self) {
        self.results = Vec::new();
        self.pinned = Vec::new();
        self.collect();
    }

    fn collect(&mut self) {
        let roots = self.live_roots();
        let level_count = self.nodes.levels.len();
        let mut marks: Vec<_> =
            (0..level_count).map(|level| vec![UNMARKED; self.nodes.count(level)]).collect();
        for root in &roots {
            let root = root.get();
            mark(&mut marks[root.level], &root.quad);
        }
        for &(level, id) in &self.pinned {
            mark(&mut marks[level], &[id]);
        }
        mark_from_the_top_down(&mut marks, &self.nodes.levels, &self.results);

        let mut new_ids: Vec<Vec<NodeId>> = Vec::with_capacity(level_count);
        for (level, level_marks) in marks.into_iter().enumerate() {
            let level_ids = match new_ids.last() {
                None => compact_leaves(&mut self.nodes, level_marks),
                Some(ids_below) => compact_branches(&mut self.nodes.levels[level], level_marks, ids_below),
            };
            if let Some(results) = self.results.get_mut(level) {
                results.renumber(&level_ids);
            }
            new_ids.push(level_ids);
        }

        for root in roots {
            root.renumber(&new_ids);
        }
        for (level, id) in &mut self.pinned {
            *id = new_ids[*level][*id as usize];
        }
        self.collection_count += 1;
        self.bytes_after_last_collection = self.bytes();
    }
}

fn mark(level_marks: &mut [NodeId], ids: &[NodeId]) {
    for &id in ids {
        level_marks[id as usize] = MARKED;
    }
}

/// Marks the nodes of the useful results, and everything below a marked node.
fn mark_from_the_top_down(marks: &mut [Vec<NodeId>], levels: &[LevelNodes], results: &[LevelResults]) {
    for level in (0..marks.len()).rev() {
        let (lower_marks, upper_marks) = marks.split_at_mut(level);
        let level_marks = &mut upper_marks[0];
        if let Some(level_results) = results.get(level) {
            mark_useful_results(level_marks, level_results);
        }
        let Some(marks_below) = lower_marks.last_mut() else { break };
        for (quadrants, &node_mark) in levels[level].quadrants.iter().zip(level_marks.iter()) {
            if node_mark != UNMARKED {
                mark(marks_below, quadrants);
            }
        }
    }
}

fn mark_useful_results(level_marks: &mut [NodeId], level_results: &LevelResults) {
    for table in level_results.tables() {
        for entry in table.entries() {
            if entry.hits >= HITS_WORTH_KEEPING {
                mark(level_marks, &entry.quad);
                mark(level_marks, &[entry.result]);
            }
        }
    }
}

/// Frees the unmarked leaves, and returns the new id of each leaf by its old one.
fn compact_leaves<P: LeafPlane>(nodes: &mut NodeStore<P>, mut marks: Vec<NodeId>) -> Vec<NodeId> {
    let planes_per_leaf = nodes.planes_per_leaf;
    prepare_to_compact(&mut nodes.levels[0], &mut marks);
    // The empty leaf keeps the first place.
    let mut count = 1;
    for (old_id, mark) in marks.iter_mut().enumerate() {
        if *mark == UNMARKED {
            continue;
        }
        let old_start = old_id * planes_per_leaf;
        nodes.leaf_planes.copy_within(old_start..old_start + planes_per_leaf, count * planes_per_leaf);
        let new_id = count as NodeId;
        let hash = P::hash_leaf(nodes.leaf(new_id));
        nodes.levels[0].index.insert_distinct(hash, new_id);
        *mark = new_id;
        count += 1;
    }
    nodes.leaf_planes.truncate(count * planes_per_leaf);
    nodes.leaf_planes.shrink_to_fit();
    marks
}

/// Does the same for a higher level, whose quadrants have the new ids in `ids_below`.
fn compact_branches(level: &mut LevelNodes, mut marks: Vec<NodeId>, ids_below: &[NodeId]) -> Vec<NodeId> {
    prepare_to_compact(level, &mut marks);
    let mut count = 1;
    for (old_id, mark) in marks.iter_mut().enumerate() {
        if *mark == UNMARKED {
            continue;
        }
        let quadrants = level.quadrants[old_id].map(|quadrant| ids_below[quadrant as usize]);
        level.quadrants[count] = quadrants;
        let new_id = count as NodeId;
        level.index.insert_distinct(hash_quad(quadrants), new_id);
        *mark = new_id;
        count += 1;
    }
    level.quadrants.truncate(count);
    level.quadrants.shrink_to_fit();
    marks
}

/// Discards what a level knows by its old ids, and gives it an empty index with room for the marked nodes.
fn prepare_to_compact(level: &mut LevelNodes, marks: &mut [NodeId]) {
    // The empty node is never moved or indexed.
    marks[EMPTY_NODE as usize] = UNMARKED;
    level.populations = Vec::new();
    // The old index is freed before the new one is allocated, so that the two never exist together.
    level.index = NodeIndex::with_capacity(0);
    let marked_count = marks.iter().filter(|&&mark| mark != UNMARKED).count();
    level.index = NodeIndex::with_capacity(marked_count);
}
