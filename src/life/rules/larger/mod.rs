//! Larger than Life: Life with a neighbourhood that reaches up to 500 cells.
//!
//! As in Life, a dead cell is born if its count of live neighbours is in one list, and a live cell survives if its
//! count is in another. The neighbourhood may be a square, a diamond, a disc or one of many other shapes, and some
//! give their cells weights. With more than two states, cells fade as under a Generations rule.
//!
//! A step has two stages, which run row by row:
//!
//! 1. `sums` adds up the neighbourhood of every cell. Adding cell by cell would take a million additions for each
//!    at range 500, so the work of one cell is reused for the next.
//! 2. `thresholds` compares each sum with the two lists.
//!
//! A *count* is a number as the rule's text means it, which usually leaves out the middle cell. A *sum* is what the
//! first stage gives, which takes in the whole shape. `thresholds` converts from one to the other.

mod count_set;
mod neighbourhood;
mod neighbourhood_notation;
mod notation;
mod sums;
#[cfg(test)]
mod tests;
mod thresholds;

use std::num::Wrapping;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use neighbourhood::WideNeighbourhood;
use sums::{Sum, SumMethod};
use thresholds::Thresholds;

use super::family::Family;
use super::step::{ByteRule, LongRangeRule, PaddedCells, Phase};
use crate::life::cells::lattice::Lattice;

/// Roughly the nanoseconds that one pass of [`Thresholds::decide`] takes over a thousand one-byte sums.
const COST_OF_A_PASS: u64 = 30;

pub struct LargerThanLife {
    name: String,
    states: u16,
    neighbourhood: WideNeighbourhood,
    /// The thresholds for a step from an even generation. Those from an odd one differ only under B0.
    from_even: Thresholds,
    from_odd: Thresholds,
    sum_width: SumWidth,
    /// Planning the sums can take tens of milliseconds, and most rules that are parsed never run.
    sum_method: OnceLock<SumMethod>,
}

/// How many bytes a sum needs. The narrower the sums are, the more of them a vector register holds.
#[derive(Clone, Copy)]
enum SumWidth {
    U8 = 1,
    U16 = 2,
    U32 = 4,
}

impl LargerThanLife {
    /// Whether a text is meant as a rule of this family, so that a mistake in it should be reported as such.
    pub fn has_notation_of(text: &str) -> bool {
        let starts_with_range = text.trim_start_matches(['R', 'r']).starts_with(|c: char| c.is_ascii_digit());
        (starts_with_range && text.contains(',')) || notation::expand_catagolue_spelling(text).is_some()
    }

    /// Parsing takes little time and memory, whatever the range.
    pub fn parse(text: &str) -> Result<Self, String> {
        let written = notation::parse(text)?;
        let [from_even, from_odd] = Thresholds::from_even_and_odd(&written);

        let empty_sum = written.neighbourhood.sum_in_empty_space();
        if from_even.is_born_at(empty_sum) || from_odd.is_born_at(empty_sum) {
            return Err("the weight of state 0 would bring all of empty space to life".into());
        }
        // A span of thresholds may take in every sum. Its length is then the spread plus one, and that must fit too.
        let sum_width = match written.neighbourhood.sum_spread() {
            ..0xff => SumWidth::U8,
            0xff..0xffff => SumWidth::U16,
            _ => SumWidth::U32,
        };
        Ok(Self {
            name: written.name,
            states: written.states,
            neighbourhood: written.neighbourhood,
            from_even,
            from_odd,
            sum_width,
            sum_method: OnceLock::new(),
        })
    }

    fn sum_method(&self) -> &SumMethod {
        self.sum_method.get_or_init(|| SumMethod::new(&self.neighbourhood))
    }

    fn step_with<T: Sum>(&self, padded: &PaddedCells, next: &mut [u8]) {
        let thresholds = match padded.phase {
            Phase::Even => &self.from_even,
            Phase::Odd => &self.from_odd,
        };
        let margin = self.neighbourhood.reach();
        let padded_width = padded.width + 2 * margin;
        let state_weights = self.neighbourhood.state_weights.as_deref();
        self.sum_method().for_each_row::<T>(padded, padded_width, state_weights, |y, sums| {
            let cells = &padded.cells[(y + margin) * padded_width + margin..];
            let next = &mut next[y * padded.width..][..padded.width];
            dispatch!(padded.level, _simd => thresholds.decide(cells, sums, next));
            if self.states > 2 {
                dispatch!(padded.level, _simd => thresholds::decay(cells, self.states, next));
            }
        });
    }
}

impl Family for LargerThanLife {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        self.states
    }

    fn byte_rule(&'static self) -> ByteRule {
        ByteRule::LongRange(self)
    }

    fn is_hexagonal(&self) -> bool {
        self.neighbourhood.lattice == Lattice::Hexagonal
    }

    fn is_triangular(&self) -> bool {
        self.neighbourhood.lattice == Lattice::Triangular
    }
}

impl LongRangeRule for LargerThanLife {
    fn range(&self) -> usize {
        self.neighbourhood.reach()
    }

    fn alternates(&self) -> bool {
        self.from_even != self.from_odd
    }

    fn cost(&self) -> u64 {
        let cost_per_byte = self.sum_method().cost() + COST_OF_A_PASS * self.from_even.passes() as u64;
        self.sum_width as u64 * cost_per_byte
    }

    fn step(&self, padded: &PaddedCells, next: &mut [u8]) {
        match self.sum_width {
            SumWidth::U8 => self.step_with::<Wrapping<u8>>(padded, next),
            SumWidth::U16 => self.step_with::<Wrapping<u16>>(padded, next),
            SumWidth::U32 => self.step_with::<Wrapping<u32>>(padded, next),
        }
    }
}
