//! The circuits for Life and for the other rules that only count neighbours.

use fearless_simd::Simd;

use super::gates::{Bits, either_unless, exactly_one, is_wide, majority, odd_or_first_two, parity, select};

/// A rule as a circuit, in two stages so that the work on a row serves all three cells that see it.
pub trait Logic<S: Simd, V: Bits<S>> {
    /// Whether the circuit is small enough to run without spilling, given vectors of one register each.
    const FITS_REGISTERS: bool = false;

    /// Digests a cell and its two sideways neighbours. By default: the low and high bit of their
    /// sum, and the cell.
    #[inline(always)]
    fn row(&self, west: V, cell: V, east: V) -> [V; 3] {
        [parity(west, east, cell), majority(west, east, cell), cell]
    }

    /// Whether the middle cell is alive next, from three digested rows.
    fn next(&mut self, north: [V; 3], middle: [V; 3], south: [V; 3]) -> V;

    /// The same for the middle two of four rows, which some circuits do in less than twice the work.
    #[inline(always)]
    fn next_two(&mut self, [north, upper, lower, south]: [[V; 3]; 4]) -> [V; 2] {
        [self.next(north, upper, lower), self.next(upper, lower, south)]
    }

    /// The same circuit, for vectors of another width.
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W>;
}

/// The sum of a 3x3 block as `one + 2 * two + 2 * other_two + 4 * four`.
#[inline(always)]
fn block_sum<S: Simd, V: Bits<S>>(north: [V; 3], middle: [V; 3], south: [V; 3]) -> [V; 4] {
    [
        parity(north[0], middle[0], south[0]),
        majority(north[0], middle[0], south[0]),
        parity(north[1], middle[1], south[1]),
        majority(north[1], middle[1], south[1]),
    ]
}

/// B3/S23: a block whose sum is 3 lives, and so does one of 4 round a live cell.
pub struct Life;

impl<S: Simd, V: Bits<S>> Logic<S, V> for Life {
    const FITS_REGISTERS: bool = true;

    #[inline(always)]
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W> {
        self
    }

    #[inline(always)]
    fn next(&mut self, north: [V; 3], middle: [V; 3], south: [V; 3]) -> V {
        if const { is_wide::<S>() } {
            life_in_nine_gates(north, middle, south)
        } else {
            TwoRows::sum(middle, south).life_with(north, middle[2])
        }
    }

    #[inline(always)]
    fn next_two(&mut self, [north, upper, lower, south]: [[V; 3]; 4]) -> [V; 2] {
        if const { is_wide::<S>() } {
            [life_in_nine_gates(north, upper, lower), life_in_nine_gates(upper, lower, south)]
        } else {
            let shared = TwoRows::sum(upper, lower);
            [shared.life_with(north, upper[2]), shared.life_with(south, lower[2])]
        }
    }
}

/// Three-input gates: two for the row, four for the block, three to decide.
#[inline(always)]
fn life_in_nine_gates<S: Simd, V: Bits<S>>(north: [V; 3], middle: [V; 3], south: [V; 3]) -> V {
    let [one, two, other_two, four] = block_sum(north, middle, south);
    // `wrong` is set for sums other than 3 and 4, as far as the last gate needs it to be.
    let wrong = odd_or_first_two(other_two, four, exactly_one(one, two, four));
    either_unless(one, middle[2], wrong)
}

/// The sum of two digested rows, from 0 to 6, as `2 * half - odd`.
///
/// Life takes 17 two-input gates this way: five for the row, half of these six, and nine to decide.
struct TwoRows<V> {
    odd: V,
    half_is_odd: V,
    half_is_1_or_2: V,
}

impl<V> TwoRows<V> {
    #[inline(always)]
    fn sum<S: Simd>(upper: [V; 3], lower: [V; 3]) -> Self
    where
        V: Bits<S>,
    {
        let partial = (upper[0] | lower[0]) ^ lower[1];
        Self {
            odd: upper[0] ^ lower[0],
            half_is_odd: partial ^ upper[1],
            half_is_1_or_2: partial | (upper[1] ^ lower[1]),
        }
    }

    /// Whether `cell`, which is in one of the two rows, lives when a third completes its block.
    /// A search for the fewest gates found this, and the tests try it on every block.
    #[inline(always)]
    fn life_with<S: Simd>(&self, [one, two, _]: [V; 3], cell: V) -> V
    where
        V: Bits<S>,
    {
        let odd_or_alive = (self.odd ^ one) | cell;
        let candidate = (self.half_is_1_or_2 & odd_or_alive) ^ (two & !self.half_is_odd);
        // The low bit of half the block's sum, rounded up. For 3 and 4 it is clear.
        let wrong = self.half_is_odd ^ two ^ (one & !self.odd);
        candidate & !wrong
    }
}

/// Any rule that depends only on the cell and the sum of its block: a tree of selections.
pub struct Totalistic {
    /// For each sum, all ones or all zeros for a dead and for a live cell.
    outcomes: [[u64; 2]; 10],
}

impl Totalistic {
    #[inline(always)]
    pub fn new(outcomes: &[[bool; 2]; 10]) -> Self {
        Self { outcomes: outcomes.map(|pair| pair.map(|lives| if lives { u64::MAX } else { 0 })) }
    }

    #[inline(always)]
    fn outcomes_of<S: Simd, V: Bits<S>>(&self, simd: S, sum: usize) -> [V; 2] {
        [V::splat(simd, self.outcomes[sum][0]), V::splat(simd, self.outcomes[sum][1])]
    }

    /// The outcome where the sum is `even + one`.
    #[inline(always)]
    fn pair<S: Simd, V: Bits<S>>(&self, even: usize, one: V, cell: V) -> V {
        let [low_dead, low_live] = self.outcomes_of(cell.token(), even);
        let [high_dead, high_live] = self.outcomes_of(cell.token(), even + 1);
        // A sum of 0 means that the cell is dead, and 9 that it is alive.
        let low = if even == 0 { low_dead } else { select(cell, low_live, low_dead) };
        let high = if even == 8 { high_live } else { select(cell, high_live, high_dead) };
        select(one, high, low)
    }
}

impl<S: Simd, V: Bits<S>> Logic<S, V> for Totalistic {
    #[inline(always)]
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W> {
        self
    }

    #[inline(always)]
    fn next(&mut self, north: [V; 3], middle: [V; 3], south: [V; 3]) -> V {
        let [one, two, other_two, four] = block_sum(north, middle, south);
        let cell = middle[2];
        let from_four = self.pair(4, one, cell);
        let no_twos = select(four, from_four, self.pair(0, one, cell));
        let single_two = select(four, self.pair(6, one, cell), self.pair(2, one, cell));
        let both_twos = select(four, self.pair(8, one, cell), from_four);
        select(two ^ other_two, single_two, select(two, both_twos, no_twos))
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{SimdBase, dispatch, u64x8};

    use super::*;
    use crate::life::Rule;
    use crate::life::engines::kernel::available_levels;

    /// Bit 0 of the results for the two middle cells of a block that is 3 wide and 4 high: alone, then paired.
    #[inline(always)]
    fn outcomes<S: Simd>(simd: S, block: u16) -> [u64; 4] {
        let cell = |index: usize| u64x8::splat(simd, u64::from(block >> index));
        let rows = [0, 3, 6, 9].map(|west| Life.row(cell(west), cell(west + 1), cell(west + 2)));
        let alone = [0, 1].map(|north| Life.next(rows[north], rows[north + 1], rows[north + 2]));
        let paired = Life.next_two(rows);
        [alone[0], alone[1], paired[0], paired[1]].map(|lives| lives[0] & 1)
    }

    #[test]
    fn the_circuits_for_life_are_right_on_every_block() {
        for (name, level) in available_levels() {
            for block in 0..1 << 12 {
                let [upper, lower] =
                    [block & 511, block >> 3].map(|block| u64::from(Rule::LIFE.lives(block)));
                let found = dispatch!(level, simd => outcomes(simd, block));
                assert_eq!(found, [upper, lower, upper, lower], "{block:012b} with {name}");
            }
        }
    }
}
