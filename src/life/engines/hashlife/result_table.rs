//! The two hash tables of the tree. Both are open-addressed, and can be asked to fetch a slot ahead of its use.

use crate::life::engines::kernel::prefetch;

/// Names a node among those of its level. 0 is the empty one.
pub type NodeId = u32;
/// North-west, north-east, south-west and south-east.
pub type Quad = [NodeId; 4];

pub const EMPTY: Quad = [0; 4];
/// Five ids and a count of hits make one slot of a [`Memo`], which then never straddles two cache lines.
const ID_BITS: u32 = 25;
pub const HIT_BITS: u32 = u128::BITS - 5 * ID_BITS;
const MOST_HITS: u32 = (1 << HIT_BITS) - 1;
const SQUARE_MASK: u128 = (1 << (4 * ID_BITS)) - 1;
pub const MOST_IDS: usize = 1 << ID_BITS;
const FIRST_SLOTS: usize = 16;

/// Mixes two words so that every bit of each matters.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ 0x9319_8A2E_0370_7345);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
pub fn hash_of(quad: Quad) -> u32 {
    let [a, b, c, d] = quad.map(u64::from);
    (mix(a | b << 32, c | d << 32) >> 16) as u32
}

/// Where probing starts. It keeps the order of hashes, so growing a table writes the new one in order.
#[inline(always)]
fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

#[inline(always)]
fn after(slot: usize, slots: usize) -> usize {
    if slot + 1 == slots { 0 } else { slot + 1 }
}

/// The bytes that a table takes, and those of its successor if it is about to grow.
fn bytes<T>(slots: &[T], grows: bool) -> [usize; 2] {
    [size_of_val(slots), if grows { 2 * size_of_val(slots) } else { 0 }]
}

/// Finds the id of a node by its hash. A slot holds both, so growing never reads the nodes.
pub struct NodeIndex {
    slots: Vec<[u32; 2]>,
    entries: usize,
}

impl NodeIndex {
    pub fn with_room_for(entries: usize) -> Self {
        Self { slots: vec![[0; 2]; FIRST_SLOTS + 2 * entries], entries: 0 }
    }

    #[inline(always)]
    pub fn fetch(&self, hash: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(home(hash, self.slots.len())));
    }

    pub fn entries(&self) -> usize {
        self.entries
    }

    /// The id for which `is_it` holds. If there is none, `new` is entered and returned.
    #[inline(always)]
    pub fn find_or_enter(&mut self, hash: u32, new: NodeId, is_it: impl Fn(NodeId) -> bool) -> NodeId {
        let mut slot = home(hash, self.slots.len());
        loop {
            match self.slots[slot] {
                [_, 0] => break,
                [its_hash, id] if its_hash == hash && is_it(id) => return id,
                _ => slot = after(slot, self.slots.len()),
            }
        }
        self.slots[slot] = [hash, new];
        self.entries += 1;
        if self.is_crowded_by(0) {
            self.grow();
        }
        new
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_room_for(self.slots.len()));
        for [hash, id] in old.slots.into_iter().filter(|&[_, id]| id != 0) {
            self.find_or_enter(hash, id, |_| false);
        }
    }

    pub fn bytes(&self, more: usize) -> [usize; 2] {
        bytes(&self.slots, self.is_crowded_by(more))
    }

    fn is_crowded_by(&self, more: usize) -> bool {
        3 * (self.entries + more) > 2 * self.slots.len()
    }
}

/// What a square of four nodes has become.
#[derive(Clone, Copy)]
pub struct ResultEntry {
    pub square: Quad,
    pub result: NodeId,
    /// How often it has been of use lately, up to [`MOST_HITS`].
    pub hits: u32,
}

/// Remembers results. A slot is the square, the result and its hits, from the lowest bits up.
pub struct ResultTable {
    slots: Vec<u128>,
    entries: usize,
    /// How full it may get before it grows.
    most_percent: usize,
}

impl ResultTable {
    pub fn new(most_percent: usize) -> Self {
        Self { slots: vec![0; FIRST_SLOTS], entries: 0, most_percent }
    }

    #[inline(always)]
    pub fn fetch(&self, hash: u32) {
        // A probe often runs on into the next cache line.
        let first = self.slots.as_ptr().wrapping_add(home(hash, self.slots.len()));
        prefetch(first);
        prefetch(first.wrapping_add(2));
    }

    /// The slot that holds a square, or else the free one where it belongs.
    #[inline(always)]
    fn slot_for(&mut self, square: u128, hash: u32) -> (&mut u128, bool) {
        let mut slot = home(hash, self.slots.len());
        loop {
            let held = self.slots[slot] & SQUARE_MASK;
            if held == square || held == 0 {
                return (&mut self.slots[slot], held == square);
            }
            slot = after(slot, self.slots.len());
        }
    }

    #[inline(always)]
    pub fn get(&mut self, square: Quad, hash: u32) -> Option<NodeId> {
        if square == EMPTY {
            return Some(0);
        }
        let (slot, is_there) = self.slot_for(packed(square), hash);
        count_hit(slot, is_there);
        is_there.then(|| field(*slot, 4))
    }

    /// Looks only where probing starts, and takes no branch. The result counts only if the square was there.
    #[inline(always)]
    pub fn glance(&mut self, square: Quad, hash: u32) -> (NodeId, bool) {
        let start = home(hash, self.slots.len());
        let slot = &mut self.slots[start];
        let is_there = *slot & SQUARE_MASK == packed(square);
        count_hit(slot, is_there & (square != EMPTY));
        (field(*slot, 4), is_there)
    }

    #[inline(always)]
    pub fn put(&mut self, ResultEntry { square, result, hits }: ResultEntry, hash: u32) {
        let (slot, was_there) = self.slot_for(packed(square), hash);
        *slot = packed(square) | u128::from(hits << ID_BITS | result) << (4 * ID_BITS);
        self.entries += usize::from(!was_there);
        if self.is_crowded_by(0) {
            self.grow();
        }
    }

    /// In place, since fresh memory is slow to come by. An entry moves about twice as far along, so the last go first.
    #[cold]
    fn grow(&mut self) {
        let (old, new) = (self.slots.len(), 2 * self.slots.len());
        self.slots.resize(new, 0);
        // Those whose probe would run into entries that have yet to move.
        let mut put_off = Vec::new();
        for slot in (0..old).rev() {
            let held = std::mem::take(&mut self.slots[slot]);
            let Some(entry) = unpack(&held) else { continue };
            let start = home(hash_of(entry.square), new);
            match self.slots[start..].iter_mut().find(|other| **other == 0) {
                Some(free) if start >= slot => *free = held,
                _ => put_off.push(entry),
            }
        }
        self.entries -= put_off.len();
        put_off.into_iter().for_each(|entry| self.put(entry, hash_of(entry.square)));
    }

    pub fn entries(&self) -> impl Iterator<Item = ResultEntry> {
        self.slots.iter().filter_map(unpack)
    }

    /// Keeps the entries that `change` returns, in a table of their size.
    pub fn rewrite(&mut self, change: impl Fn(ResultEntry) -> Option<ResultEntry>) {
        let mut kept = std::mem::take(&mut self.slots);
        kept.retain(|slot| unpack(slot).and_then(&change).is_some());
        kept.shrink_to_fit();
        // A third more may come before it has to grow.
        (self.slots, self.entries) = (vec![0; FIRST_SLOTS + kept.len() * 133 / self.most_percent], 0);
        kept.iter()
            .filter_map(unpack)
            .filter_map(change)
            .for_each(|entry| self.put(entry, hash_of(entry.square)));
    }

    pub fn bytes(&self, more: usize) -> [usize; 2] {
        bytes(&self.slots, self.is_crowded_by(more))
    }

    fn is_crowded_by(&self, more: usize) -> bool {
        100 * (self.entries + more) > self.most_percent * self.slots.len()
    }
}

#[inline(always)]
fn count_hit(slot: &mut u128, is_hit: bool) {
    *slot += u128::from(is_hit & (field(*slot, 5) < MOST_HITS)) << (5 * ID_BITS);
}

#[inline(always)]
fn packed(square: Quad) -> u128 {
    let [a, b, c, d] = square.map(u64::from);
    u128::from(a | b << ID_BITS) | u128::from(c | d << ID_BITS) << (2 * ID_BITS)
}

#[inline(always)]
fn field(slot: u128, index: u32) -> u32 {
    (slot >> (index * ID_BITS)) as u32 % (1 << ID_BITS)
}

#[inline(always)]
fn unpack(&slot: &u128) -> Option<ResultEntry> {
    (slot != 0).then(|| ResultEntry {
        square: [0, 1, 2, 3].map(|index| field(slot, index)),
        result: field(slot, 4),
        hits: field(slot, 5),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_loses_nothing_as_it_grows() {
        for corner in 1..200 {
            let (mut memo, squares) = (ResultTable::new(66), (1..700).map(|id| [corner, id, 0, id % 7]));
            for square in squares.clone() {
                memo.put(ResultEntry { square, result: square[1], hits: 0 }, hash_of(square));
            }
            assert!(squares.clone().all(|square| memo.get(square, hash_of(square)) == Some(square[1])));
            assert_eq!([memo.entries, memo.entries().count()], [squares.count(); 2]);
        }
    }
}
