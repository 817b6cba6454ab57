//! Tests that a generation computed in parts gives the same cells as one computed whole.

use std::time::Duration;

use super::ByteTiles;
use crate::geom::{CellPos, CellRect, Size};
use crate::life::engines::tiles::{MemoryFull, Tiles};
use crate::life::rules::{ByteRule, LongRangeRule, PaddedCells, Phase, StepFunction};
use crate::life::{Budget, CellSet, CellSetBuilder, Rule, Strip, Topology};

/// Moves every cell two to the right from an even generation, and two down from an odd one.
struct Drift {
    claimed_cost: u64,
}

/// This claims a second for every few tiles, so its areas are sliced and each slice is a part.
static COSTLY_DRIFT: Drift = Drift { claimed_cost: 100_000_000 };

impl LongRangeRule for Drift {
    fn alternates(&self) -> bool {
        true
    }

    fn range(&self) -> usize {
        2
    }

    fn cost(&self) -> u64 {
        self.claimed_cost
    }

    fn step(&self, patch: &PaddedCells, next: &mut [u8]) {
        let padded_width = patch.width + 4;
        let first_source = match patch.phase {
            Phase::Even => 2 * padded_width,
            Phase::Odd => 2,
        };
        for (y, row) in next.chunks_mut(patch.width).enumerate() {
            row.copy_from_slice(&patch.cells[first_source + y * padded_width..][..patch.width]);
        }
    }
}

const RIGHT: CellPos = CellPos::new(2, 0);
const DOWN: CellPos = CellPos::new(0, 2);

/// Returns the number of generations done, out of one.
fn advance_on_a_small_budget(tiles: &mut ByteTiles, phase: Phase) -> u64 {
    let mut budget = Budget::of(Duration::from_millis(1));
    let done = tiles.advance_within(1, phase, u64::MAX, &mut budget).unwrap();
    assert!(budget.is_spent() || done == 1);
    done
}

/// Returns the number of calls that the generation took.
fn finish_generation(tiles: &mut ByteTiles, phase: Phase) -> usize {
    let before = cells_of(tiles);
    let mut calls = 1;
    while advance_on_a_small_budget(tiles, phase) == 0 {
        assert!(cells_of(tiles) == before, "an unfinished generation changed the cells");
        assert_eq!(tiles.population(), before.population());
        calls += 1;
    }
    calls
}

fn cells_of(tiles: &ByteTiles) -> CellSet {
    let mut cells = CellSetBuilder::default();
    tiles.scan(CellRect::EVERYWHERE, &mut |strip, state| cells.add_strip(strip, state));
    cells.finish()
}

/// A slanting line of cells that crosses several tiles.
fn drifting_line() -> ByteTiles {
    let mut tiles = ByteTiles::new(ByteRule::LongRange(&COSTLY_DRIFT), Topology::Open);
    tiles.edit(&mut |editor| {
        for x in -150..150 {
            editor.set(Strip { start: CellPos::new(x, x / 5), bits: 1 }, 1);
        }
    });
    tiles
}

#[test]
fn a_costly_long_range_generation_comes_in_parts() {
    let mut tiles = drifting_line();
    let mut expected = cells_of(&tiles);
    for (phase, offset) in [(Phase::Even, RIGHT), (Phase::Odd, DOWN), (Phase::Even, RIGHT)] {
        assert!(finish_generation(&mut tiles, phase) > 4);
        expected = expected.moved(offset);
        assert_eq!(cells_of(&tiles), expected);
        assert_eq!(tiles.population(), 300);
    }
}

#[test]
fn a_large_budget_finishes_every_generation_in_one_call() {
    let mut tiles = drifting_line();
    let expected = cells_of(&tiles).moved(RIGHT + DOWN);
    let mut budget = Budget::of(Duration::from_secs(1000));
    assert_eq!(tiles.advance_within(2, Phase::Even, u64::MAX, &mut budget), Ok(2));
    assert_eq!(cells_of(&tiles), expected);
}

#[test]
fn an_edit_discards_an_unfinished_generation() {
    let mut tiles = drifting_line();
    assert_eq!(advance_on_a_small_budget(&mut tiles, Phase::Even), 0);
    tiles.edit(&mut |editor| {
        for x in [-150, -50, 50, 150] {
            editor.set(Strip { start: CellPos::new(x, 7), bits: u64::MAX }, 1);
        }
    });
    let expected = cells_of(&tiles).moved(RIGHT);
    finish_generation(&mut tiles, Phase::Even);
    assert_eq!(cells_of(&tiles), expected);
}

#[test]
fn a_change_of_phase_discards_an_unfinished_generation() {
    let mut tiles = drifting_line();
    let expected = cells_of(&tiles).moved(DOWN);
    assert_eq!(advance_on_a_small_budget(&mut tiles, Phase::Even), 0);
    finish_generation(&mut tiles, Phase::Odd);
    assert_eq!(cells_of(&tiles), expected);
}

#[test]
fn a_copy_goes_on_with_an_unfinished_generation() {
    let calls = finish_generation(&mut drifting_line(), Phase::Even);
    let mut tiles = drifting_line();
    let expected = cells_of(&tiles).moved(RIGHT);
    assert_eq!(advance_on_a_small_budget(&mut tiles, Phase::Even), 0);
    for mut tiles in [tiles.clone(), tiles] {
        assert_eq!(finish_generation(&mut tiles, Phase::Even), calls - 1);
        assert_eq!(cells_of(&tiles), expected);
    }
}

#[test]
fn a_generation_that_may_not_fit_is_refused() {
    let mut tiles = drifting_line();
    let before = cells_of(&tiles);
    let mut budget = Budget::of(Duration::from_secs(1000));
    assert_eq!(tiles.advance_within(1, Phase::Even, tiles.memory(), &mut budget), Err(MemoryFull));
    assert_eq!(cells_of(&tiles), before);
}

#[test]
fn a_costly_range_1_generation_comes_in_parts() {
    let StepFunction::Bytes(rule) = Rule::parse("LifeHistory").unwrap().step_function() else {
        panic!("a History rule needs bytes");
    };
    // Lines three rows apart make every cell a candidate, and each line triples.
    let size = Size::new(2688, 2688);
    let board = CellRect::centred(size);
    let mut tiles = ByteTiles::new(rule, Topology::Dead(size));
    tiles.edit(&mut |editor| {
        for y in (board.min.y + 1..board.max.y).step_by(3) {
            for x in (board.min.x..board.max.x).step_by(64) {
                editor.set(Strip { start: CellPos::new(x, y), bits: u64::MAX }, 1);
            }
        }
    });

    assert_eq!(advance_on_a_small_budget(&mut tiles, Phase::Even), 0);
    assert_eq!(tiles.population(), size.area() / 3);
    assert_eq!(advance_on_a_small_budget(&mut tiles, Phase::Even), 1);
    // At the two ends of a line nothing is born, and the line's own cell leaves a marking.
    let height = u64::from(size.height);
    assert_eq!(tiles.population(), size.area() - 2 * height + 2 * height / 3);
}
