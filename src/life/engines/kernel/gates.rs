//! Three-input gates: one instruction with AVX-512, and their two-input formula elsewhere.

use fearless_simd::{Simd, SimdBase, SimdInt};

use super::LANES;

/// A vector of 64-bit words, of any width.
pub trait Bits<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Bits<S> for V {}

/// Whether the instruction set is AVX-512, where one register holds a block and each gate is one instruction.
/// Test it in a `const` block, so that the other branch is not even compiled.
pub const fn is_wide<S: Simd>() -> bool {
    S::u64s::LEN == LANES
}

/// Defines a gate by its formula. The truth table that AVX-512 wants is the same formula
/// evaluated on the three columns of inputs.
macro_rules! gate {
    ($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd, V: Bits<S>>($a: V, $b: V, $c: V) -> V {
            #[cfg(target_arch = "x86_64")]
            if const { is_wide::<S>() } && let Some(avx512) = $a.token().level().as_avx512() {
                const TABLE: u8 = {
                    let ($a, $b, $c) = (0xF0u8, 0xCCu8, 0xAAu8);
                    $formula
                };
                let result = ternary::<{ TABLE as i32 }>(avx512, $a.as_slice(), $b.as_slice(), $c.as_slice());
                return V::from_slice($a.token(), &result);
            }
            $formula
        }
    };
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary<const TABLE: i32>(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64; 8] {
        use fearless_simd::{SimdBase, SimdInto, u64x8};
        let (a, b, c) =
            (u64x8::from_slice(avx512, a), u64x8::from_slice(avx512, b), u64x8::from_slice(avx512, c));
        let result: u64x8<_> =
            std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into())
                .simd_into(avx512);
        result.to_array()
    }
);

gate!(
    /// The low bit of a + b + c.
    parity(a, b, c) = a ^ b ^ c
);
gate!(
    /// The high bit of a + b + c.
    majority(a, b, c) = (a & b) | ((a ^ b) & c)
);
gate!(select(condition, yes, no) = no ^ (condition & (yes ^ no)));
gate!(exactly_one(a, b, c) = (a ^ b ^ c) & !(a & b));
gate!(odd_or_first_two(a, b, c) = (a ^ b ^ c) | (a & b));
gate!(either_unless(a, b, veto) = (a | b) & !veto);
