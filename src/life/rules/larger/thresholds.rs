//! Decides from a cell's sum whether it is alive next, and ages the cells that are not.

use std::ops::Range;

use super::count_set::CountSet;
use super::neighbourhood::NeighbourhoodShape;
use super::notation::WrittenRule;
use super::sums::Sum;

/// The sums at which a dead cell is born, and those at which a live one survives.
#[derive(Clone, PartialEq, Eq)]
pub struct Thresholds {
    birth: Vec<Range<i64>>,
    survival: Vec<Range<i64>>,
}

impl Thresholds {
    /// The thresholds for a step from an even generation, and for one from an odd generation.
    ///
    /// The two differ only under B0, which is run by storing the negative of each generation whose background is
    /// alive, as `strobing` explains. Here a rule is two sets of counts. Negating a step's answer complements both
    /// sets. Negating the cells that it reads mirrors both sets and exchanges them, since a stored dead cell with
    /// `n` stored neighbours is truly a live cell with `greatest - n`.
    ///
    /// Under M1 the middle cell is left out of `greatest` all the same, because Golly leaves it out.
    pub fn from_even_and_odd(rule: &WrittenRule) -> [Self; 2] {
        let WrittenRule { birth, survival, .. } = rule;
        if !birth.contains(0) {
            let thresholds = Self::new(rule, birth, survival);
            return [thresholds.clone(), thresholds];
        }

        let greatest = rule.neighbourhood.greatest_count();
        // Only M1 allows a count above the greatest. Golly keeps that one as it was written.
        let with_top_count = |counts: CountSet| {
            if survival.contains(greatest + 1) { counts.with(greatest + 1) } else { counts }
        };
        let birth_in_negative = survival.mirrored(greatest);
        let survival_in_negative = birth.mirrored(greatest);
        let background_stays_alive = survival.contains(greatest);
        if background_stays_alive {
            let birth = birth_in_negative.complement(greatest);
            let survival = with_top_count(survival_in_negative.complement(greatest));
            let thresholds = Self::new(rule, &birth, &survival);
            return [thresholds.clone(), thresholds];
        }
        let from_even =
            Self::new(rule, &birth.complement(greatest), &with_top_count(survival.complement(greatest)));
        let from_odd = Self::new(rule, &birth_in_negative, &survival_in_negative);
        [from_even, from_odd]
    }

    /// Converts counts to sums.
    fn new(rule: &WrittenRule, birth: &CountSet, survival: &CountSet) -> Self {
        // A dead cell adds nothing to its own sum or count. For a live one, this is its sum less its count.
        let live_offset = match rule.neighbourhood.shape {
            // The middle cell has its own weight in both, and M is ignored.
            NeighbourhoodShape::Weighted(_) => 0,
            // The middle cell has its own weight in both, and M1 adds one more to the count.
            NeighbourhoodShape::Gaussian => -i64::from(rule.counts_middle),
            // The middle cell is always in the sum, but in the count only under M1.
            _ => i64::from(!rule.counts_middle),
        };
        let greatest_sum = rule.neighbourhood.greatest_sum();
        let to_sums = |counts: &CountSet, offset: i64| {
            let mut sums = Vec::new();
            for span in counts.spans() {
                // Sums wrap round, so one that cannot occur must not be mistaken for one that can.
                let least = (span.start() + offset).max(0);
                let greatest = (span.end() + offset).min(greatest_sum);
                sums.push(least..greatest + 1);
            }
            sums
        };
        Self { birth: to_sums(birth, 0), survival: to_sums(survival, live_offset) }
    }

    pub fn is_born_at(&self, sum: i64) -> bool {
        self.birth.iter().any(|sums| sums.contains(&sum))
    }

    /// How many times [`Self::decide`] goes over a row. Each pass tests one span of birth and one of survival.
    pub fn passes(&self) -> usize {
        self.birth.len().max(self.survival.len())
    }

    /// Sets `lives` to 1 where a dead cell is born or a live one survives, and to 0 elsewhere. The answer for a
    /// dying cell means nothing, and [`decay`] ignores it.
    #[inline(always)]
    pub fn decide<T: Sum>(&self, cells: &[u8], sums: &[T], lives: &mut [u8]) {
        lives.fill(0);
        for pass in 0..self.passes() {
            let birth = SumSpan::new(self.birth.get(pass));
            let survival = SumSpan::new(self.survival.get(pass));
            for ((lives, &cell), &sum) in lives.iter_mut().zip(cells).zip(sums) {
                // These operators do not branch, so the loop becomes vector code.
                let is_born = (cell == 0) & birth.contains(sum);
                let survives = (cell != 0) & survival.contains(sum);
                *lives |= u8::from(is_born | survives);
            }
        }
    }
}

/// A span of sums in a form that takes one comparison to test.
#[derive(Clone, Copy)]
struct SumSpan<T> {
    start: T,
    length: T,
}

impl<T: Sum> SumSpan<T> {
    /// `None` gives a span that contains nothing.
    #[inline(always)]
    fn new(span: Option<&Range<i64>>) -> Self {
        let span = span.unwrap_or(&(0..0));
        Self { start: T::wrapping_from(span.start), length: T::wrapping_from(span.end - span.start) }
    }

    #[inline(always)]
    fn contains(self, sum: T) -> bool {
        // A sum below the span wraps round to far above it.
        sum - self.start < self.length
    }
}

/// Turns the answers of [`Thresholds::decide`] in `next` into the next states, under a rule that has dying states.
#[inline(always)]
pub fn decay(cells: &[u8], states: u16, next: &mut [u8]) {
    let last_state = (states - 1) as u8;
    for (next, &cell) in next.iter_mut().zip(cells) {
        let aged = if cell == 0 || cell >= last_state { 0 } else { cell + 1 };
        *next = if cell <= 1 && *next == 1 { 1 } else { aged };
    }
}
