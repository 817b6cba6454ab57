//! The nodes and results that related trees share, and the collection of their garbage.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::bit_leaf::BitPlane;
use super::byte_forest::ByteForest;
use super::node_store::{LeafPlane, NodeLevel, NodeStore, Root};
use super::result_table::{self, HIT_BITS, MOST_IDS, NodeId, NodeIndex, ResultEntry};
use super::solver::LevelResults;
use crate::life::Rule;
use crate::life::rules::Phase;

/// Results that were of use this often are kept by a collection, if there is room.
const WORTH_KEEPING: u32 = 2;

/// Where a tree starts. A collection renumbers it, under the forest's lock.
pub struct SharedRoot {
    level: NodeLevel,
    quad: [AtomicU32; 4],
}

impl SharedRoot {
    pub fn square(&self) -> Root {
        Root { level: self.level, quad: self.quad.each_ref().map(|id| id.load(Relaxed)) }
    }
}

pub struct Forest<L = BitPlane> {
    pub nodes: NodeStore<L>,
    /// By level, under `law`.
    pub memos: Vec<LevelResults>,
    /// Where the results are instead, if the rule is one of a family.
    pub fine: Option<Box<ByteForest>>,
    pub law: (Rule, Phase),
    pub collections: u64,
    pub bytes_when_collected: u64,
    /// What the last unfinished jump needs in order to go on.
    pub held: Vec<(NodeLevel, NodeId)>,
    /// A tree that is dropped only lets its root lapse, and so never waits for the lock.
    roots: Vec<Weak<SharedRoot>>,
}

impl<L: LeafPlane> Forest<L> {
    pub fn new(planes: usize) -> Self {
        Self {
            nodes: NodeStore::new(planes),
            memos: Vec::new(),
            fine: None,
            law: (Rule::LIFE, Phase::Even),
            collections: 0,
            bytes_when_collected: 0,
            held: Vec::new(),
            roots: Vec::new(),
        }
    }

    pub fn plant(&mut self, square: Root) -> Arc<SharedRoot> {
        let Root { level, quad } = self.nodes.trimmed(square);
        let root = Arc::new(SharedRoot { level, quad: quad.map(AtomicU32::new) });
        if self.roots.len() == self.roots.capacity() {
            self.roots.retain(|root| root.strong_count() > 0);
        }
        self.roots.push(Arc::downgrade(&root));
        root
    }

    /// The bytes in use, at their peak if `more` nodes and results are added at each level.
    pub fn bytes(&self, more: usize) -> u64 {
        let NodeStore { leaves, tiers, .. } = &self.nodes;
        if (0..tiers.len()).any(|level| self.nodes.count(level) + more >= MOST_IDS) {
            return u64::MAX;
        }
        let memos = self.memos.iter().flat_map(|memos| [memos.full.bytes(more), memos.partial.bytes(more)]);
        let tables = tiers.iter().map(|tier| tier.index.bytes(more)).chain(memos);
        let [now, growth] =
            tables.fold([0, 0], |[now, growth], table| [now + table[0], growth.max(table[1])]);
        let nodes: usize =
            tiers.iter().map(|tier| size_of_val(&tier.quads[..]) + size_of_val(&tier.populations[..])).sum();
        let fine = self.fine.as_ref().map_or(0, |fine| fine.bytes(more));
        fine.saturating_add((size_of_val(&leaves[..]) + nodes + now + growth) as u64)
    }

    /// Frees what no tree needs, but for the most useful results. Each pass halves their counts of hits, so it
    /// keeps fewer than the last, until a third of `limit` is free or none are left.
    pub fn collect(&mut self, limit: u64) {
        for _ in 0..HIT_BITS {
            self.collect_once();
            if self.bytes(0) <= limit / 3 * 2 {
                break;
            }
        }
    }

    /// Keeps only the trees themselves.
    pub fn strip(&mut self) {
        (self.memos, self.held, self.fine) = (Vec::new(), Vec::new(), None);
        self.collect_once();
    }

    fn collect_once(&mut self) {
        let roots: Vec<_> = self.roots.iter().filter_map(Weak::upgrade).collect();
        let mut marks = self.mark(&roots);
        for level in 0..marks.len() {
            let (below, rest) = marks.split_at_mut(level);
            self.compact(level, &mut rest[0], below.last().map_or(&[], Vec::as_slice));
            let renumber = |id: NodeId| Some(rest[0][id as usize]).filter(|&new| new != 0 || id == 0);
            let renumbered = |ResultEntry { square: [a, b, c, d], result, hits }| {
                let square = [renumber(a)?, renumber(b)?, renumber(c)?, renumber(d)?];
                Some(ResultEntry { square, result: renumber(result)?, hits: hits / 2 })
            };
            if let Some(memos) = self.memos.get_mut(level) {
                memos.full.rewrite(renumbered);
                memos.partial.rewrite(renumbered);
            }
        }
        for root in roots {
            root.quad.iter().for_each(|id| id.store(marks[root.level][id.load(Relaxed) as usize], Relaxed));
        }
        self.held.iter_mut().for_each(|(level, id)| *id = marks[*level][*id as usize]);
        (self.collections, self.bytes_when_collected) = (self.collections + 1, self.bytes(0));
    }

    /// For each level, 1 for each node that is to stay. It works from the top down.
    fn mark(&self, roots: &[Arc<SharedRoot>]) -> Vec<Vec<NodeId>> {
        let mut marks: Vec<_> =
            (0..self.nodes.tiers.len()).map(|level| vec![0; self.nodes.count(level)]).collect();
        let rooted = roots.iter().flat_map(|root| root.square().quad.map(|id| (root.level, id)));
        rooted.chain(self.held.iter().copied()).for_each(|(level, id)| marks[level][id as usize] = 1);
        for level in (0..marks.len()).rev() {
            let (below, rest) = marks.split_at_mut(level);
            let entries = self
                .memos
                .get(level)
                .into_iter()
                .flat_map(|memos| memos.full.entries().chain(memos.partial.entries()));
            for entry in entries.filter(|entry| entry.hits >= WORTH_KEEPING) {
                entry.square.into_iter().chain([entry.result]).for_each(|id| rest[0][id as usize] = 1);
            }
            if let Some(below) = below.last_mut() {
                let kept = self.nodes.tiers[level].quads.iter().zip(&rest[0]).filter(|(_, mark)| **mark != 0);
                kept.flat_map(|(quad, _)| quad).for_each(|&child| below[child as usize] = 1);
            }
        }
        marks
    }

    /// Closes the gaps in a level, and turns its marks into the new ids. `below` has those of the level below.
    fn compact(&mut self, level: NodeLevel, marks: &mut [NodeId], below: &[NodeId]) {
        let NodeStore { planes, leaves, tiers } = &mut self.nodes;
        let (tier, planes) = (&mut tiers[level], *planes);
        marks[0] = 0;
        (tier.index, tier.populations) = (NodeIndex::with_room_for(0), Vec::new());
        tier.index = NodeIndex::with_room_for(marks.iter().filter(|&&mark| mark != 0).count());
        let mut count = 1;
        for (old, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
            let hash = if level == 0 {
                leaves.copy_within(old * planes..(old + 1) * planes, count * planes);
                L::hash_of(&leaves[count * planes..][..planes])
            } else {
                tier.quads[count] = tier.quads[old].map(|child| below[child as usize]);
                result_table::hash_of(tier.quads[count])
            };
            *mark = tier.index.find_or_enter(hash, count as NodeId, |_| false);
            count += 1;
        }
        if level == 0 {
            leaves.truncate(count * planes);
            leaves.shrink_to_fit();
        } else {
            tier.quads.truncate(count);
            tier.quads.shrink_to_fit();
        }
    }
}
