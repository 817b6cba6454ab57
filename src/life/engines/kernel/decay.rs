//! The dying states of Generations rules.
//!
//! Only state 1 counts as a neighbour, so it alone is in the bitmap that the circuits see. A cell in
//! state s ≥ 2 has the *age* s − 1, kept in binary across a few extra blocks, called planes.

use fearless_simd::{Simd, SimdBase, u64x8};

use super::BitBlock;

#[derive(Clone, Copy)]
pub struct Decay {
    last_age: u16,
}

impl Decay {
    pub fn new(states: u16) -> Self {
        Self { last_age: states - 2 }
    }

    /// The number of age blocks beside each block of live cells: none in a two-state rule.
    #[inline(always)]
    pub fn planes(self) -> usize {
        (u16::BITS - self.last_age.leading_zeros()) as usize
    }

    /// Completes a generation: forbids births on dying cells, starts the cells that just died on
    /// their way, and ages the rest.
    #[inline(always)]
    pub fn apply<S: Simd>(self, simd: S, before: &[BitBlock], after: &mut [BitBlock], ages: &mut [BitBlock]) {
        for ((before, after), ages) in before.iter().zip(after).zip(ages.chunks_exact_mut(self.planes())) {
            let mut dying = u64x8::splat(simd, 0);
            let mut goes_on = dying;
            for (plane, age) in ages.iter().enumerate() {
                dying |= age.load(simd);
                goes_on |= age.load(simd) ^ u64::from(self.last_age >> plane & 1).wrapping_neg();
            }
            let alive = after.load(simd) & !dying;
            after.store(alive);
            let mut carry = dying | (before.load(simd) & !alive);
            for age in ages {
                let digit = age.load(simd);
                age.store((digit ^ carry) & goes_on);
                carry &= digit;
            }
        }
    }

    /// The state of the cell at `bit` of `lane`.
    pub fn state(alive: &BitBlock, ages: &[BitBlock], lane: usize, bit: u32) -> u8 {
        let digit = |block: &BitBlock| (block.0[lane] >> bit & 1) as u8;
        match ages.iter().rev().fold(0, |age, plane| age << 1 | digit(plane)) {
            0 => digit(alive),
            age => age + 1,
        }
    }

    /// Gives `state` to the cells of `lane` that are in `mask`.
    #[inline]
    pub fn set_state(alive: &mut BitBlock, ages: &mut [BitBlock], lane: usize, mask: u64, state: u8) {
        let write = |block: &mut BitBlock, on: bool| {
            block.0[lane] = block.0[lane] & !mask | if on { mask } else { 0 }
        };
        write(alive, state == 1);
        for (plane, age) in ages.iter_mut().enumerate() {
            write(age, state.saturating_sub(1) >> plane & 1 == 1);
        }
    }

    /// The cells that are alive or dying.
    #[inline(always)]
    pub fn occupied(alive: &BitBlock, ages: &[BitBlock]) -> BitBlock {
        ages.iter().fold(*alive, BitBlock::or)
    }
}
