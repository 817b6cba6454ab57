//! The circuit for Life, B3/S23.
//!
//! With the middle cell counted too, the rule is:
//!
//! ```text
//! alive next = (sum == 3) or (sum == 4 and alive)
//! ```
//!
//! There are two circuits for that, one for processors whose gates have three inputs and one for the rest. Both are
//! pared down to very few gates, so their last steps have no tidy meaning. The test tries every input.

use fearless_simd::Simd;

use super::block::{Bits, is_avx512};
use super::gates::{either_unless, exactly_one, odd_or_first_two};
use super::logic::{Logic, NeighbourhoodSum, RowSummary, add_rows};

pub struct LifeLogic;

impl<S: Simd, V: Bits<S>> Logic<S, V> for LifeLogic {
    const FITS_REGISTERS: bool = true;
    const ALLOWS_DYING_STATES: bool = false;

    #[inline(always)]
    fn next(&mut self, north: RowSummary<V>, middle: RowSummary<V>, south: RowSummary<V>) -> V {
        if const { is_avx512::<S>() } {
            next_in_nine_gates(north, middle, south)
        } else {
            let [_, _, cell] = middle;
            TwoRowSum::of(middle, south).next(north, cell)
        }
    }

    #[inline(always)]
    fn next_two(&mut self, [north, upper, lower, south]: [RowSummary<V>; 4]) -> [V; 2] {
        if const { is_avx512::<S>() } {
            [next_in_nine_gates(north, upper, lower), next_in_nine_gates(upper, lower, south)]
        } else {
            let [_, _, upper_cell] = upper;
            let [_, _, lower_cell] = lower;
            let shared = TwoRowSum::of(upper, lower);
            [shared.next(north, upper_cell), shared.next(south, lower_cell)]
        }
    }

    #[inline(always)]
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W> {
        self
    }
}

/// Life takes nine gates of three inputs: two for a row's summary, four for the sum, and three to decide.
#[inline(always)]
fn next_in_nine_gates<S: Simd, V: Bits<S>>(
    north: RowSummary<V>,
    middle: RowSummary<V>,
    south: RowSummary<V>,
) -> V {
    let NeighbourhoodSum { one, two, other_two, four } = add_rows(north, middle, south);
    let [_, _, cell] = middle;
    // The last gate passes only odd sums and live cells. Among those, this is set unless the sum is 3 or 4.
    let is_wrong_sum = odd_or_first_two(other_two, four, exactly_one(one, two, four));
    either_unless(one, cell, is_wrong_sum)
}

/// The sum of two rows, from 0 to 6, as `2 * half - odd`. The cells in both rows need it, so they share it.
///
/// Life takes 17 gates of two inputs this way: five for a row's summary, half of the six here, and nine to decide.
struct TwoRowSum<V> {
    odd: V,
    half_is_odd: V,
    half_is_1_or_2: V,
}

impl<V> TwoRowSum<V> {
    #[inline(always)]
    fn of<S: Simd>(
        [upper_low, upper_high, _]: RowSummary<V>,
        [lower_low, lower_high, _]: RowSummary<V>,
    ) -> Self
    where
        V: Bits<S>,
    {
        let partial = (upper_low | lower_low) ^ lower_high;
        Self {
            odd: upper_low ^ lower_low,
            half_is_odd: partial ^ upper_high,
            half_is_1_or_2: partial | (upper_high ^ lower_high),
        }
    }

    /// Whether `cell`, which is in one of the two rows, is alive next, given the third row of its neighbourhood.
    #[inline(always)]
    fn next<S: Simd>(&self, [low, high, _]: RowSummary<V>, cell: V) -> V
    where
        V: Bits<S>,
    {
        let odd_or_alive = (self.odd ^ low) | cell;
        let candidate = (self.half_is_1_or_2 & odd_or_alive) ^ (high & !self.half_is_odd);
        // This is the low bit of half the whole sum, rounded up. For sums of 3 and 4 it is clear.
        let is_wrong_sum = self.half_is_odd ^ high ^ (low & !self.odd);
        candidate & !is_wrong_sum
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{SimdBase, dispatch, u64x8};

    use super::*;
    use crate::life::engines::kernel::available_levels;
    use crate::life::rules::BlockRule;

    /// Steps the two middle cells of a rectangle 3 wide and 4 high, first one at a time and then together.
    #[inline(always)]
    fn outcomes<S: Simd>(simd: S, rectangle: u16) -> [u64; 4] {
        let cell = |index: usize| u64x8::splat(simd, u64::from(rectangle >> index));
        let rows = [0, 3, 6, 9].map(|west| LifeLogic.summarise(cell(west), cell(west + 1), cell(west + 2)));
        let upper = LifeLogic.next(rows[0], rows[1], rows[2]);
        let lower = LifeLogic.next(rows[1], rows[2], rows[3]);
        let [paired_upper, paired_lower] = LifeLogic.next_two(rows);
        [upper, lower, paired_upper, paired_lower].map(|vector| vector[0] & 1)
    }

    #[test]
    fn the_circuits_for_life_are_right_on_every_input() {
        for (name, level) in available_levels() {
            for rectangle in 0..1 << 12 {
                let upper = u64::from(BlockRule::LIFE.lives(rectangle & 0b111_111_111));
                let lower = u64::from(BlockRule::LIFE.lives(rectangle >> 3));
                let found = dispatch!(level, simd => outcomes(simd, rectangle));
                assert_eq!(found, [upper, lower, upper, lower], "{rectangle:012b} with {name}");
            }
        }
    }
}
