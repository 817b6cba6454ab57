//! Ends very long runs that HashLife cannot take, by skipping whole periods.
//!
//! A bounded board has finitely many states, so in the end it repeats, and most boards do so within thousands of
//! generations. If generation `b` is the same as an earlier generation `a`, then so is `b + n(b - a)` for every `n`,
//! and the count can jump there without any cell being computed.
//!
//! The repeat is found by Brent's method, which keeps only one earlier generation:
//!
//! ```text
//! earlier = the world
//! every 64 generations:
//!     if the world is the same as earlier: skip, and stop searching
//!     if the run is twice as old as it was at earlier: earlier = the world
//! ```
//!
//! The gap between the two keeps doubling, so it comes to exceed both the time to settle and the period. What is
//! found is a multiple of the period, which serves as well.
//!
//! An endless band, and the open plane under a long-range rule, are searched too, though they may never repeat.

use std::sync::Arc;

use super::{PeriodSearch, World};
use crate::life::cells::topology::Topology;
use crate::life::engines::budget::StepRequest;

/// Runs of no more generations than this pay nothing for the search.
const LONGEST_PLAIN_RUN: u64 = 1_000_000_000;

/// The generations between two comparisons.
const COMPARISON_INTERVAL: u64 = 64;

impl World {
    /// Starts, continues or drops the search, and shortens the request so that it stops at the next comparison.
    pub(super) fn prepare_period_search(&mut self, request: StepRequest) -> StepRequest {
        let target = self.generation + request.total_remaining;
        let is_long_run = request.total_remaining > LONGEST_PLAIN_RUN;
        if let Some(search) = &mut self.period_search {
            // A run that began as a long one keeps its search, however little of it remains.
            let is_same_run = search.target == target;
            if is_long_run || is_same_run {
                search.target = target;
            } else {
                self.period_search = None;
            }
        } else if is_long_run && !self.can_use_hashlife() {
            self.keep_for_comparison(self.generation, target);
        }
        let Some(search) = &self.period_search else { return request };
        let until_comparison = COMPARISON_INTERVAL - (self.generation - search.start) % COMPARISON_INTERVAL;
        StepRequest { most_per_call: request.most_per_call.min(until_comparison), ..request }
    }

    fn can_use_hashlife(&self) -> bool {
        self.topology == Topology::Open && !self.rule.is_long_range()
    }

    /// Makes the present generation the one that later ones are compared with.
    fn keep_for_comparison(&mut self, start: u64, target: u64) {
        // The old search goes first, or the copy would keep it alive.
        self.period_search = None;
        let earlier = Arc::new(self.clone());
        self.period_search = Some(PeriodSearch { earlier, start, target });
    }

    /// Makes a comparison if one is due, and returns the number of generations skipped. The world must have just
    /// advanced by at least one generation.
    pub(super) fn skip_whole_periods(&mut self) -> u64 {
        let Some(search) = &self.period_search else { return 0 };
        let PeriodSearch { start, target, .. } = *search;
        let age = self.generation - start;
        let gap = self.generation - search.earlier.generation;
        if self.generation == target {
            self.period_search = None;
            return 0;
        }
        if !age.is_multiple_of(COMPARISON_INTERVAL) {
            return 0;
        }
        if self.repeats_exactly(&search.earlier) {
            let skipped = (target - self.generation) / gap * gap;
            self.generation += skipped;
            self.period_search = None;
            return skipped;
        }
        let age_at_earlier = age - gap;
        if age >= 2 * age_at_earlier {
            self.keep_for_comparison(start, target);
        }
        0
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::geom::{CellPos, CellRect, Size};
    use crate::life::{Budget, CellSet, Edges, Rule, Soup, after};

    const LAST: u64 = World::LAST_GENERATION;

    fn soup_on(board: &str, rule: &str) -> World {
        let soup = Soup::plain(Size::new(4, 4), Edges::Dead, Rule::LIFE, 7, 3);
        let mut world =
            World::new(Topology::from_suffix(board).unwrap(), Rule::parse(rule).unwrap()).unwrap();
        world.stamp(&soup.to_cells().unwrap().into()).unwrap();
        world
    }

    /// Finds the cells of a far generation by computing every generation until one comes again.
    fn cells_by_history(start: &World, generation: u64) -> CellSet {
        let mut world = start.clone();
        let mut history = Vec::new();
        loop {
            let cells = world.cells();
            if let Some(first) = history.iter().position(|earlier| *earlier == cells) {
                let period = (history.len() - first) as u64;
                return history.swap_remove(first + ((generation - first as u64) % period) as usize);
            }
            history.push(cells);
            world.advance(1).unwrap();
        }
    }

    #[test]
    fn every_kind_of_board_reaches_the_last_generations() {
        for (board, rule) in [
            ("T7,6", "life"),
            ("P6,6", "B0123/S45"),
            ("T5,4", "345/2/4"),
            ("K5*,4", "life"),
            ("S5", "highlife"),
            ("T6,5", "LifeHistory"),
            ("T5,5", "R2,C0,S6-12,B3-9"),
            ("T0,4", "B3/S012345678"),
        ] {
            let mut start = soup_on(board, rule);
            if start.topology().size().is_none() {
                // On an endless tube only a pattern that stays small can repeat.
                start.clear(CellRect::EVERYWHERE);
                start.stamp(&CellSet::from_iter([(CellPos::default(), 1)]).into()).unwrap();
            }
            for generation in [LAST - 1, LAST] {
                let end = after(&start, generation);
                assert_eq!(end.generation(), generation);
                assert_eq!(end.cells(), cells_by_history(&start, generation), "{rule} on {board}");
            }
        }
    }

    fn glider_on_a_torus() -> World {
        let mut world = World::new(Topology::Wrap(Size::new(9, 7)), Rule::LIFE).unwrap();
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (CellPos::new(x, y), 1));
        world.stamp(&CellSet::from_iter(glider).into()).unwrap();
        world
    }

    #[test]
    fn small_budgets_carry_the_search_on_below_the_threshold() {
        let start = glider_on_a_torus();
        let target = LONGEST_PLAIN_RUN + 1;
        let mut world = start.clone();
        while world.generation() < target {
            let request = StepRequest { total_remaining: target - world.generation(), most_per_call: 5 };
            world.advance_within(request, &mut Budget::of(Duration::from_micros(1))).unwrap();
        }
        assert_eq!(world.cells(), cells_by_history(&start, target));
    }

    #[test]
    fn an_edit_that_restores_earlier_cells_is_not_taken_for_a_period() {
        let start = glider_on_a_torus();
        let mut world = start.clone();
        world
            .advance_within(
                StepRequest { total_remaining: LAST, most_per_call: 1 },
                &mut Budget::of(Duration::ZERO),
            )
            .unwrap();
        // The glider's period is 252, so these cells become those of the start just as the first comparison is due.
        world.clear(CellRect::EVERYWHERE);
        world.stamp(&after(&start, 252 - 63).cells().into()).unwrap();
        let expected = cells_by_history(&world, LAST - 1);
        assert_eq!(after(&world, LAST - 1).cells(), expected);
    }
}
