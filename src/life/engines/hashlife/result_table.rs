//! The hash tables that remember results: which node the centre of a quad becomes.
//!
//! A slot is one `u128`, so it never straddles two cache lines, and a probe compares a whole quad at once:
//!
//! ```text
//! bit 127   125        100         75         50         25          0
//!     | hits |  result  |    se    |    sw    |    ne    |    nw    |
//! ```
//!
//! The result of the empty quad is always the empty node and is never stored, so a slot of 0 is free. The hits
//! count how often the result has been used, which tells a garbage collection whether to keep it.

use super::hashing::{FEWEST_SLOTS, TableBytes, hash_quad, home_slot, next_slot};
use super::quad::{EMPTY_NODE, EMPTY_QUAD, ID_BITS, NodeId, Quad};
use crate::life::engines::kernel::prefetch;

const RESULT_SHIFT: u32 = 4 * ID_BITS;
const HITS_SHIFT: u32 = 5 * ID_BITS;
pub const HIT_BITS: u32 = u128::BITS - HITS_SHIFT;
const MOST_HITS: u32 = (1 << HIT_BITS) - 1;
const QUAD_MASK: u128 = (1 << RESULT_SHIFT) - 1;
const FREE_SLOT: u128 = 0;

/// The contents of a slot.
#[derive(Clone, Copy)]
pub struct ResultEntry {
    pub quad: Quad,
    pub result: NodeId,
    /// The count stops at [`MOST_HITS`], and each garbage collection halves it.
    pub hits: u32,
}

impl ResultEntry {
    #[inline(always)]
    fn pack(self) -> u128 {
        pack_quad(self.quad) | u128::from(self.hits << ID_BITS | self.result) << RESULT_SHIFT
    }

    #[inline(always)]
    fn unpack(slot: u128) -> Option<Self> {
        if slot == FREE_SLOT {
            return None;
        }
        Some(Self {
            quad: [0, 1, 2, 3].map(|quadrant| field_at(slot, quadrant * ID_BITS)),
            result: field_at(slot, RESULT_SHIFT),
            hits: field_at(slot, HITS_SHIFT),
        })
    }

    /// The entry as it is after a garbage collection, or `None` if one of its nodes was freed.
    fn renumbered(self, new_ids: &[NodeId]) -> Option<Self> {
        let renumber = |id: NodeId| {
            let new_id = new_ids[id as usize];
            let was_freed = new_id == EMPTY_NODE && id != EMPTY_NODE;
            if was_freed { None } else { Some(new_id) }
        };
        let [nw, ne, sw, se] = self.quad;
        let quad = [renumber(nw)?, renumber(ne)?, renumber(sw)?, renumber(se)?];
        Some(Self { quad, result: renumber(self.result)?, hits: self.hits / 2 })
    }
}

/// The results of the quads of one level, all for one number of generations.
pub struct ResultTable {
    slots: Vec<u128>,
    len: usize,
    /// The table grows when more than this share of its slots is taken.
    most_percent_full: u64,
}

impl ResultTable {
    pub fn new(most_percent_full: u64) -> Self {
        Self { slots: vec![FREE_SLOT; FEWEST_SLOTS], len: 0, most_percent_full }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        let home = self.slots.as_ptr().wrapping_add(home_slot(hash, self.slots.len()));
        prefetch(home);
        // A probe often runs on into the next cache line.
        prefetch(home.wrapping_add(2));
    }

    /// Returns the slot that holds a quad and true, or else the free slot where the quad belongs and false.
    #[inline(always)]
    fn probe(&mut self, packed_quad: u128, hash: u32) -> (&mut u128, bool) {
        let mut slot = home_slot(hash, self.slots.len());
        loop {
            let stored_quad = self.slots[slot] & QUAD_MASK;
            if stored_quad == packed_quad || stored_quad == FREE_SLOT {
                return (&mut self.slots[slot], stored_quad == packed_quad);
            }
            slot = next_slot(slot, self.slots.len());
        }
    }

    /// Returns the result of a quad if the table has it, and counts that as a hit.
    #[inline(always)]
    pub fn get(&mut self, quad: Quad, hash: u32) -> Option<NodeId> {
        if quad == EMPTY_QUAD {
            return Some(EMPTY_NODE);
        }
        let (slot, is_found) = self.probe(pack_quad(quad), hash);
        count_hit(slot, is_found);
        if is_found { Some(field_at(*slot, RESULT_SHIFT)) } else { None }
    }

    /// Returns the result in the home slot, and whether it is the result of this quad.
    ///
    /// This takes no branch that depends on the slot, so the processor can have many such reads under way at once.
    /// After a miss the quad may still be further along, where [`Self::get`] finds it.
    #[inline(always)]
    pub fn get_from_home_slot(&mut self, quad: Quad, hash: u32) -> (NodeId, bool) {
        let home = home_slot(hash, self.slots.len());
        let slot = &mut self.slots[home];
        let is_found = *slot & QUAD_MASK == pack_quad(quad);
        // The empty quad matches a free slot, which gives the right result but must stay free.
        count_hit(slot, is_found & (quad != EMPTY_QUAD));
        (field_at(*slot, RESULT_SHIFT), is_found)
    }

    #[inline(always)]
    pub fn insert(&mut self, entry: ResultEntry, hash: u32) {
        let (slot, was_present) = self.probe(pack_quad(entry.quad), hash);
        *slot = entry.pack();
        self.len += usize::from(!was_present);
        if self.is_too_full_with(0) {
            self.grow();
        }
    }

    /// Doubles the table in place, because fresh memory is slow to get.
    ///
    /// An entry's new home is about twice as far along as its old one. So the entries are moved from the last to
    /// the first, and nearly all of them land in the part that has been dealt with already.
    #[cold]
    fn grow(&mut self) {
        let old_slot_count = self.slots.len();
        let new_slot_count = 2 * old_slot_count;
        self.slots.resize(new_slot_count, FREE_SLOT);
        // An entry waits if its probe would run into entries that have yet to move, or off the end of the table.
        let mut postponed = Vec::new();
        for slot in (0..old_slot_count).rev() {
            let packed = std::mem::replace(&mut self.slots[slot], FREE_SLOT);
            let Some(entry) = ResultEntry::unpack(packed) else { continue };
            let home = home_slot(hash_quad(entry.quad), new_slot_count);
            match self.slots[home..].iter_mut().find(|other| **other == FREE_SLOT) {
                Some(free_slot) if home >= slot => *free_slot = packed,
                _ => postponed.push(entry),
            }
        }
        self.len -= postponed.len();
        for entry in postponed {
            self.insert(entry, hash_quad(entry.quad));
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = ResultEntry> {
        self.slots.iter().copied().filter_map(ResultEntry::unpack)
    }

    /// Updates the ids after a garbage collection. `new_ids` has the new id of each node, by its old id.
    ///
    /// The entries of freed nodes are dropped, the hits of the others are halved, and the table shrinks to suit.
    pub fn renumber(&mut self, new_ids: &[NodeId]) {
        let renumbered = |slot: u128| ResultEntry::unpack(slot)?.renumbered(new_ids);
        // Memory is short, so the old table is cut down before the new one is allocated.
        let mut kept = std::mem::take(&mut self.slots);
        kept.retain(|&slot| renumbered(slot).is_some());
        kept.shrink_to_fit();
        self.slots = vec![FREE_SLOT; slots_with_headroom(kept.len(), self.most_percent_full)];
        self.len = 0;
        for entry in kept.into_iter().filter_map(renumbered) {
            self.insert(entry, hash_quad(entry.quad));
        }
    }

    /// The memory that the table needs if `more` results are to be entered.
    pub fn bytes(&self, more: usize) -> TableBytes {
        TableBytes::new(size_of_val(self.slots.as_slice()), self.is_too_full_with(more))
    }

    fn is_too_full_with(&self, more: usize) -> bool {
        100 * (self.len + more) as u64 > self.most_percent_full * self.slots.len() as u64
    }
}

/// The slots of a table that can take a third more than `len` entries before it has to grow.
fn slots_with_headroom(len: usize, most_percent_full: u64) -> usize {
    let slot_count = len as u64 * 133 / most_percent_full;
    // The quotient is under 3 * len, and `len` slots of 16 bytes were in memory, so it fits in a `usize`.
    FEWEST_SLOTS + slot_count as usize
}

/// Adds to the hits of a slot without a branch.
#[inline(always)]
fn count_hit(slot: &mut u128, is_hit: bool) {
    let can_count = field_at(*slot, HITS_SHIFT) < MOST_HITS;
    *slot += u128::from(is_hit & can_count) << HITS_SHIFT;
}

#[inline(always)]
fn pack_quad(quad: Quad) -> u128 {
    let [nw, ne, sw, se] = quad.map(u64::from);
    u128::from(nw | ne << ID_BITS) | u128::from(sw | se << ID_BITS) << (2 * ID_BITS)
}

#[inline(always)]
fn field_at(slot: u128, shift: u32) -> u32 {
    (slot >> shift) as u32 % (1 << ID_BITS)
}

/// The results of one level.
///
/// A result depends on the number of generations as well as on the quad. Rather than lengthen the key, a level
/// has two tables, which is enough because one jump asks each level for at most two numbers of generations.
pub struct LevelResults {
    /// The most generations that a quad of this level can look ahead.
    full_speed: u64,
    full: ResultTable,
    /// The smaller number of generations that was asked for last.
    partial_generations: u64,
    partial: ResultTable,
}

impl LevelResults {
    pub fn new(full_speed: u64, most_percent_full: u64) -> Self {
        Self {
            full_speed,
            full: ResultTable::new(most_percent_full),
            partial_generations: 0,
            partial: ResultTable::new(most_percent_full),
        }
    }

    /// The table for a number of generations. A new number below full speed discards the results of the last one.
    #[inline(always)]
    pub fn table_for(&mut self, generations: u64) -> &mut ResultTable {
        if generations == self.full_speed {
            return &mut self.full;
        }
        if generations != self.partial_generations {
            self.partial_generations = generations;
            self.partial = ResultTable::new(self.full.most_percent_full);
        }
        &mut self.partial
    }

    pub fn tables(&self) -> [&ResultTable; 2] {
        [&self.full, &self.partial]
    }

    pub fn renumber(&mut self, new_ids: &[NodeId]) {
        self.full.renumber(new_ids);
        self.partial.renumber(new_ids);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn insert(table: &mut ResultTable, quad: Quad, result: NodeId) {
        table.insert(ResultEntry { quad, result, hits: 0 }, hash_quad(quad));
    }

    fn get(table: &mut ResultTable, quad: Quad) -> Option<NodeId> {
        table.get(quad, hash_quad(quad))
    }

    #[test]
    fn a_table_loses_nothing_as_it_grows() {
        for north_west in 1..200 {
            let quad_of = |id: NodeId| [north_west, id, 0, id % 7];
            let mut table = ResultTable::new(66);
            for id in 1..=700 {
                insert(&mut table, quad_of(id), id);
            }
            for id in 1..=700 {
                assert_eq!(get(&mut table, quad_of(id)), Some(id));
            }
            assert_eq!(table.len, 700);
            assert_eq!(table.entries().count(), 700);
        }
    }

    #[test]
    fn renumbering_drops_the_entries_of_freed_nodes() {
        let mut table = ResultTable::new(66);
        insert(&mut table, [1, 0, 3, 3], 3);
        insert(&mut table, [2, 0, 0, 0], 1);
        insert(&mut table, [3, 0, 0, 0], 2);
        // Node 2 is freed, and node 3 takes its id.
        table.renumber(&[0, 1, 0, 2]);
        assert_eq!(get(&mut table, [1, 0, 2, 2]), Some(2));
        assert_eq!(table.entries().count(), 1);
    }

    #[test]
    fn the_size_of_a_large_table_is_right_where_its_product_passes_32_bits() {
        assert_eq!(slots_with_headroom(33_000_000, 66), FEWEST_SLOTS + 66_500_000);
    }
}
