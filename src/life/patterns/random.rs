//! The draws that soups are made of. What they give is promised never to change.

use rand::Rng;

/// A word in which each bit is set with probability `chance` / 256.
pub fn random_bits(rng: &mut impl Rng, chance: u8) -> u64 {
    (chance.trailing_zeros()..8).fold(0, |bits, digit| {
        if chance >> digit & 1 == 1 { bits | rng.next_u64() } else { bits & rng.next_u64() }
    })
}

/// Built on raw words because rand's own range sampling may change between its releases.
pub fn random_below(rng: &mut impl Rng, limit: u64) -> u64 {
    loop {
        let candidate = rng.next_u64() & (limit.next_power_of_two() - 1);
        if candidate < limit {
            return candidate;
        }
    }
}
