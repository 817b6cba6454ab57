//! The unit in which cells that are bits are stored.

use fearless_simd::{Simd, SimdBase, SimdInt, u64x8};

/// The number of words in a [`BitBlock`]. Each word goes to one lane of a vector.
pub const LANES: usize = 8;

/// A vector of 64-bit words, of any width.
pub trait Bits<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Bits<S> for V {}

/// Whether the instruction set is AVX-512, where one register holds a block and each gate is one instruction.
/// Test this in a `const` block, so that the other branch is not even compiled.
pub const fn is_avx512<S: Simd>() -> bool {
    S::u64s::LEN == LANES
}

/// No other instruction set has registers of half a block.
pub const fn is_avx2<S: Simd>() -> bool {
    S::u64s::LEN == LANES / 2
}

/// 512 cells, which fill one cache line or one AVX-512 register. Each engine decides which cells they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct BitBlock(pub [u64; LANES]);

impl BitBlock {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: u64x8<S>) {
        vector.store_array(&mut self.0);
    }

    /// Loads as many lanes as the vector has.
    #[inline(always)]
    pub fn load_lanes<S: Simd, V: Bits<S>>(&self, simd: S, first_lane: usize) -> V {
        V::from_slice(simd, &self.0[first_lane..][..V::LEN])
    }

    #[inline(always)]
    pub fn store_lanes<S: Simd, V: Bits<S>>(&mut self, first_lane: usize, vector: V) {
        vector.store_slice(&mut self.0[first_lane..][..V::LEN]);
    }

    #[inline(always)]
    pub fn or(self, other: &Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }

    /// The number of ones.
    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
