//! The hash functions, and the arithmetic that the engine's two kinds of hash table share.
//!
//! Both tables use linear probing: an entry is in the first free slot at or after the *home slot* of its hash.
//! They are our own because the recursion must prefetch a slot well before it reads it.
//!
//! Sizes are multiplied as `u64`, because the products overflow a 32-bit `usize` in a table that still fits.

use super::quad::Quad;

/// No table has fewer slots than this.
pub const FEWEST_SLOTS: usize = 16;

/// These are arbitrary odd numbers. They keep a word of zeros from making a product zero.
const SALTS: [u64; 2] = [0x243F_6A88_85A3_08D3, 0x9319_8A2E_0370_7345];

/// Mixes two words so that every bit of each affects the result.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        return mix_without_wide_product(a, b);
    }
    let product = u128::from(a ^ SALTS[0]) * u128::from(b ^ SALTS[1]);
    product as u64 ^ (product >> 64) as u64
}

/// WebAssembly has no instruction for a product of 128 bits.
#[inline(always)]
fn mix_without_wide_product(a: u64, b: u64) -> u64 {
    let both = a.wrapping_mul(SALTS[0]) ^ b.wrapping_mul(SALTS[1]).rotate_left(31);
    // The top half of a product is the better mixed, so it is moved to where `hash_words` looks.
    (both ^ both >> 32).wrapping_mul(SALTS[1]).rotate_right(16)
}

/// Hashes two words to the 32 bits that the tables use.
#[inline(always)]
pub fn hash_words(a: u64, b: u64) -> u32 {
    (mix(a, b) >> 16) as u32
}

#[inline(always)]
pub fn hash_quad(quad: Quad) -> u32 {
    let [nw, ne, sw, se] = quad.map(u64::from);
    hash_words(nw | ne << 32, sw | se << 32)
}

/// Scales a hash to the number of slots.
///
/// Unlike a remainder, this keeps the order of the hashes, so a table that grows is rewritten from one end to the
/// other and not at random.
#[inline(always)]
pub fn home_slot(hash: u32, slot_count: usize) -> usize {
    ((u64::from(hash) * slot_count as u64) >> 32) as usize
}

#[inline(always)]
pub fn next_slot(slot: usize, slot_count: usize) -> usize {
    if slot + 1 == slot_count { 0 } else { slot + 1 }
}

/// The memory of one table.
#[derive(Clone, Copy)]
pub struct TableBytes {
    pub in_use: u64,
    /// The size of the table that will replace this one, or 0 if this one is not about to grow.
    pub replacement: u64,
}

impl TableBytes {
    pub fn new(in_use: usize, is_about_to_grow: bool) -> Self {
        let in_use = in_use as u64;
        let replacement = if is_about_to_grow { 2 * in_use } else { 0 };
        Self { in_use, replacement }
    }
}
