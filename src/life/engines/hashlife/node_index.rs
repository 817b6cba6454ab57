//! The hash table that finds an existing node of one level by its contents. Hash-consing rests on it.

use super::hashing::{FEWEST_SLOTS, TableBytes, home_slot, next_slot};
use super::quad::{EMPTY_NODE, NodeId};
use crate::life::engines::kernel::prefetch;

/// Finds the id of a node by its hash.
pub struct NodeIndex {
    /// Each slot is a hash and an id. With the hash at hand, a probe seldom reads a node that does not match, and
    /// growing reads no node at all. The empty node is never entered, so its id marks a free slot.
    ///
    /// An array of zeros, unlike a struct, lets the allocator hand over pages that nobody has to clear.
    slots: Vec<[u32; 2]>,
    len: usize,
}

impl NodeIndex {
    /// Makes a table that will be half full when it has `capacity` nodes.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { slots: vec![[0; 2]; FEWEST_SLOTS + 2 * capacity], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(home_slot(hash, self.slots.len())));
    }

    /// Returns the id for which `is_match` holds. If there is none, `new_id` is entered and returned.
    #[inline(always)]
    pub fn find_or_insert(&mut self, hash: u32, new_id: NodeId, is_match: impl Fn(NodeId) -> bool) -> NodeId {
        let mut slot = home_slot(hash, self.slots.len());
        loop {
            let [slot_hash, id] = self.slots[slot];
            if id == EMPTY_NODE {
                break;
            }
            if slot_hash == hash && is_match(id) {
                return id;
            }
            slot = next_slot(slot, self.slots.len());
        }
        self.slots[slot] = [hash, new_id];
        self.len += 1;
        if self.is_too_full_with(0) {
            self.grow();
        }
        new_id
    }

    /// Enters a node that is known to differ from all the others.
    #[inline]
    pub fn insert_distinct(&mut self, hash: u32, id: NodeId) {
        self.find_or_insert(hash, id, |_| false);
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self::with_capacity(self.slots.len());
        let old = std::mem::replace(self, larger);
        for [hash, id] in old.slots {
            if id != EMPTY_NODE {
                self.insert_distinct(hash, id);
            }
        }
    }

    /// The memory that the table needs if `more` nodes are to be entered.
    pub fn bytes(&self, more: usize) -> TableBytes {
        TableBytes::new(size_of_val(self.slots.as_slice()), self.is_too_full_with(more))
    }

    /// Probes get long in a table that is over two thirds full.
    fn is_too_full_with(&self, more: usize) -> bool {
        3 * (self.len + more) as u64 > 2 * self.slots.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_with_equal_hashes_are_told_apart_after_growing() {
        // The highest hashes are at home in the last slot, so their probes wrap round.
        let hash_of = |id: NodeId| u32::MAX - id % 3;
        let mut index = NodeIndex::with_capacity(0);
        for id in 1..=100 {
            index.insert_distinct(hash_of(id), id);
        }
        for id in 1..=100 {
            assert_eq!(index.find_or_insert(hash_of(id), 101, |other| other == id), id);
        }
        assert_eq!(index.len(), 100);
    }
}
