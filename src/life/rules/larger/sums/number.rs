//! The integers that sums are kept in.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

/// An unsigned integer that wraps round.
///
/// The integer need only be wide enough for the sum of one neighbourhood. A running total over a whole row may overflow it
/// many times, but the difference of two such totals still comes out right.
pub trait Sum: Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn wrapping_from(number: i64) -> Self;
}

macro_rules! impl_sum {
    ($($integer:ty),*) => {$(
        impl Sum for Wrapping<$integer> {
            #[inline(always)]
            fn wrapping_from(number: i64) -> Self {
                Self(number as $integer)
            }
        }
    )*};
}
impl_sum!(u8, u16, u32);
