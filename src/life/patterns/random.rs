//! The random draws that soups are made of. What they give is promised never to change.

use rand::Rng;

/// A word in which each bit is set with probability `chance` / 256.
///
/// An OR with a random word takes a probability p to (1 + p) / 2, and an AND takes it to p / 2. So one of the two for
/// each binary digit of `chance`, lowest first, builds up exactly that fraction.
pub fn random_bits(rng: &mut impl Rng, chance: u8) -> u64 {
    let mut bits = 0;
    for digit in chance.trailing_zeros()..u8::BITS {
        if chance >> digit & 1 == 1 {
            bits |= rng.next_u64();
        } else {
            bits &= rng.next_u64();
        }
    }
    bits
}

/// This is built on raw words because rand's own range sampling may change between its releases.
pub fn random_below(rng: &mut impl Rng, limit: u64) -> u64 {
    loop {
        let candidate = rng.next_u64() & (limit.next_power_of_two() - 1);
        if candidate < limit {
            return candidate;
        }
    }
}

/// Any state from 1 to `highest_state`.
pub fn random_state(rng: &mut impl Rng, highest_state: u8) -> u8 {
    1 + random_below(rng, highest_state.into()) as u8
}
