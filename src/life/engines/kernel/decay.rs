//! The dying states of Generations rules.
//!
//! A live cell that fails to survive goes through the states 2, 3 and so on, and is dead after the last. Only state 1
//! counts as a neighbour, so only that is in the bitmap that a circuit sees. A cell in a state s of 2 or more has the
//! *age* s - 1. Ages are kept in binary, in a few more blocks for each block of live cells:
//!
//! ```text
//!   state        0 1 2 3 4
//!   alive        0 1 0 0 0
//!   age bit 0    0 0 1 0 1
//!   age bit 1    0 0 0 1 1
//! ```

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask, u64x8};

use super::block::BitBlock;

#[derive(Clone, Copy)]
pub struct Decay {
    last_age: u16,
}

impl Decay {
    pub fn new(states: u16) -> Self {
        Self { last_age: states - 2 }
    }

    /// The number of blocks of ages for each block of live cells. A two-state rule has none.
    #[inline(always)]
    pub fn age_bits(self) -> usize {
        (u16::BITS - self.last_age.leading_zeros()) as usize
    }

    /// Where the ages of some blocks are, in a vector that keeps each block's ages together.
    #[inline(always)]
    pub fn age_range(self, blocks: Range<usize>) -> Range<usize> {
        blocks.start * self.age_bits()..blocks.end * self.age_bits()
    }

    /// Completes a generation in which a circuit has turned the live cells `before` into `after`. For each cell:
    ///
    /// ```text
    /// if it is dying:                          it is not born
    /// if it is dying or has just died:         age += 1
    /// if its age was the last one:             age = 0
    /// ```
    ///
    /// Returns whether any cell is dying, either before or after.
    #[inline(always)]
    pub fn apply<S: Simd>(
        self,
        simd: S,
        before: &[BitBlock],
        after: &mut [BitBlock],
        ages: &mut [BitBlock],
    ) -> bool {
        let mut aged = u64x8::splat(simd, 0);
        for ((before, after), ages) in before.iter().zip(after).zip(ages.chunks_exact_mut(self.age_bits())) {
            let mut dying = u64x8::splat(simd, 0);
            let mut not_last_age = u64x8::splat(simd, 0);
            for (bit, age_block) in ages.iter().enumerate() {
                // Negating turns a bit of the last age into a word of all ones or all zeros.
                let last_age_bit = u64::from(self.last_age >> bit & 1).wrapping_neg();
                dying |= age_block.load(simd);
                not_last_age |= age_block.load(simd) ^ last_age_bit;
            }
            let alive = after.load(simd) & !dying;
            after.store(alive);

            let just_died = before.load(simd) & !alive;
            let mut carry = dying | just_died;
            aged |= carry;
            for age_block in ages {
                let digit = age_block.load(simd);
                age_block.store((digit ^ carry) & not_last_age);
                carry &= digit;
            }
        }
        !aged.simd_eq(0).all_true()
    }

    /// The state of the cell at `bit` of `lane`.
    pub fn state(alive: &BitBlock, ages: &[BitBlock], lane: usize, bit: u32) -> u8 {
        let digit = |block: &BitBlock| (block.0[lane] >> bit & 1) as u8;
        let mut age = 0;
        for age_block in ages.iter().rev() {
            age = age << 1 | digit(age_block);
        }
        if age == 0 { digit(alive) } else { age + 1 }
    }

    /// Gives `state` to the cells of `lane` that are in `mask`.
    #[inline]
    pub fn set_state(alive: &mut BitBlock, ages: &mut [BitBlock], lane: usize, mask: u64, state: u8) {
        let write = |block: &mut BitBlock, is_set: bool| {
            let ones = if is_set { mask } else { 0 };
            block.0[lane] = (block.0[lane] & !mask) | ones;
        };
        write(alive, state == 1);
        let age = state.saturating_sub(1);
        for (bit, age_block) in ages.iter_mut().enumerate() {
            write(age_block, age >> bit & 1 == 1);
        }
    }

    /// The cells that are alive or dying.
    #[inline(always)]
    pub fn occupied(alive: &BitBlock, ages: &[BitBlock]) -> BitBlock {
        ages.iter().fold(*alive, BitBlock::or)
    }
}
