//! The circuit for any rule that depends only on a cell and how many of its eight neighbours are alive.
//!
//! The circuit looks up `outcomes[sum][cell]`. Each bit of a vector needs another entry, so the lookup is a tree of
//! selections: first by the cell, then by the sum's ones, then by its fours, and last by its twos.

use fearless_simd::Simd;

use super::block::Bits;
use super::gates::select;
use super::logic::{Logic, NeighbourhoodSum, RowSummary, add_rows};

pub struct TotalisticLogic {
    /// For each sum of a 3x3 neighbourhood, these are all ones or all zeros for a dead cell and for a live one.
    outcomes: [[u64; 2]; 10],
}

impl TotalisticLogic {
    #[inline(always)]
    pub fn new(outcomes: &[[bool; 2]; 10]) -> Self {
        let fill_word = |is_alive: bool| if is_alive { u64::MAX } else { 0 };
        Self { outcomes: outcomes.map(|pair| pair.map(fill_word)) }
    }

    #[inline(always)]
    fn outcomes_of<S: Simd, V: Bits<S>>(&self, simd: S, sum: usize) -> [V; 2] {
        [V::splat(simd, self.outcomes[sum][0]), V::splat(simd, self.outcomes[sum][1])]
    }

    /// The outcome for the cells whose sum is `even_sum + one`.
    #[inline(always)]
    fn outcome_from<S: Simd, V: Bits<S>>(&self, even_sum: usize, one: V, cell: V) -> V {
        let [even_dead, even_alive] = self.outcomes_of(cell.token(), even_sum);
        let [odd_dead, odd_alive] = self.outcomes_of(cell.token(), even_sum + 1);
        // A sum of 0 means that the cell is dead, and a sum of 9 that it is alive.
        let if_even = if even_sum == 0 { even_dead } else { select(cell, even_alive, even_dead) };
        let if_odd = if even_sum == 8 { odd_alive } else { select(cell, odd_alive, odd_dead) };
        select(one, if_odd, if_even)
    }
}

impl<S: Simd, V: Bits<S>> Logic<S, V> for TotalisticLogic {
    #[inline(always)]
    fn next(&mut self, north: RowSummary<V>, middle: RowSummary<V>, south: RowSummary<V>) -> V {
        let NeighbourhoodSum { one, two, other_two, four } = add_rows(north, middle, south);
        let [_, _, cell] = middle;
        let from_four = self.outcome_from(4, one, cell);
        let if_no_twos = select(four, from_four, self.outcome_from(0, one, cell));
        let if_one_two = select(four, self.outcome_from(6, one, cell), self.outcome_from(2, one, cell));
        let if_both_twos = select(four, self.outcome_from(8, one, cell), from_four);
        select(two ^ other_two, if_one_two, select(two, if_both_twos, if_no_twos))
    }

    #[inline(always)]
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W> {
        self
    }
}
