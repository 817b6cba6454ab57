//! Helpers for words in which each bit stands for a cell.

/// The indices of the ones in a word, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A word whose lowest `count` bits are set. A count below 0 sets none, and one above 64 sets all.
#[inline]
pub fn lowest_bits_mask(count: i64) -> u64 {
    match count {
        ..=0 => 0,
        1..64 => (1 << count) - 1,
        _ => u64::MAX,
    }
}

/// The lowest bit of each of the eight bytes of a word.
#[inline(always)]
pub fn low_bits(bytes: u64) -> u8 {
    // The product adds eight shifted copies of the word, which put the eight bits side by side in its top byte.
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
