//! Gates with three inputs. Each is one instruction with AVX-512, and a formula of two-input gates elsewhere.

use fearless_simd::Simd;

use super::block::Bits;

/// Defines a gate by its formula.
///
/// The AVX-512 instruction takes the gate's truth table as a byte. The three constants below hold all eight
/// combinations of inputs, one in each bit, so the formula applied to them gives that byte.
macro_rules! gate {
    ($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd, V: Bits<S>>($a: V, $b: V, $c: V) -> V {
            #[cfg(target_arch = "x86_64")]
            if const { super::block::is_avx512::<S>() } && let Some(avx512) = $a.token().level().as_avx512() {
                const TABLE: u8 = {
                    let $a = 0b1111_0000u8;
                    let $b = 0b1100_1100u8;
                    let $c = 0b1010_1010u8;
                    $formula
                };
                let (a, b, c) = ($a.as_slice(), $b.as_slice(), $c.as_slice());
                if const { V::LEN == 8 } {
                    return V::from_slice($a.token(), &ternary_512::<{ TABLE as i32 }>(avx512, a, b, c));
                }
                if const { V::LEN == 4 } {
                    return V::from_slice($a.token(), &ternary_256::<{ TABLE as i32 }>(avx512, a, b, c));
                }
            }
            $formula
        }
    };
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_512<const TABLE: i32>(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64; 8] {
        use std::arch::x86_64::_mm512_ternarylogic_epi64;

        use fearless_simd::{SimdBase, SimdInto, u64x8};

        let a = u64x8::from_slice(avx512, a);
        let b = u64x8::from_slice(avx512, b);
        let c = u64x8::from_slice(avx512, c);
        let result: u64x8<_> =
            _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(avx512);
        result.to_array()
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_256<const TABLE: i32>(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64; 4] {
        use std::arch::x86_64::_mm256_ternarylogic_epi64;

        use fearless_simd::{SimdBase, SimdInto, u64x4};

        let a = u64x4::from_slice(avx512, a);
        let b = u64x4::from_slice(avx512, b);
        let c = u64x4::from_slice(avx512, c);
        let result: u64x4<_> =
            _mm256_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(avx512);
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
gate!(
    /// `yes` where the condition is set, and `no` elsewhere.
    select(condition, yes, no) = no ^ (condition & (yes ^ no))
);
gate!(
    /// Whether a + b + c is 1.
    exactly_one(a, b, c) = (a ^ b ^ c) & !(a & b)
);
gate!(
    /// Whether a + b + c is odd, or a and b are both set.
    odd_or_first_two(a, b, c) = (a ^ b ^ c) | (a & b)
);
gate!(
    /// Whether a or b is set, and the veto is not.
    either_unless(a, b, veto) = (a | b) & !veto
);
