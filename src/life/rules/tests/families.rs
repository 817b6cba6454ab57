//! Checks History, Super and B0 against what they mean, as the naive stepper works it out under block rules.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::rules::marked::WALL;
use crate::life::{CellSet, Engine, Rule, Topology, World, after, naive};

const GENERATIONS: u64 = 21;

fn world_of(cells: &CellSet, rule: &str, engine: Engine) -> World {
    let mut world = World::new(Topology::Open, Rule::parse(rule).unwrap()).unwrap();
    world.stamp(&cells.clone().into()).unwrap();
    world.set_engine(engine);
    world
}

/// Random cells in a 12x12 square round the origin.
fn small_soups(states: impl Strategy<Value = u8>) -> impl Strategy<Value = CellSet> {
    let cells = (-6..6i64, -6..6i64).prop_map(|(x, y)| CellPos::new(x, y));
    proptest::collection::btree_map(cells, states, 20..120).prop_map(|cells| cells.into_iter().collect())
}

fn engines() -> impl Strategy<Value = Engine> {
    select(vec![Engine::Tiles, Engine::HashLife])
}

fn positions(cells: &CellSet) -> BTreeSet<CellPos> {
    cells.iter().map(|(cell, _)| cell).collect()
}

/// The cells of a board that are dead in `cells`.
fn negative(cells: &CellSet, board: CellRect) -> CellSet {
    let live = positions(cells);
    board.cells().filter(|cell| !live.contains(cell)).map(|cell| (cell, 1)).collect()
}

proptest! {
    #![proptest_config(crate::testing::proptest_config(30))]

    #[test]
    fn history_is_every_cell_that_has_lived(
        cells in small_soups(Just(1)),
        base in select(vec!["B3/S23", "B2/S34H", "B2-a/S12"]),
        engine in engines(),
    ) {
        let world = after(&world_of(&cells, &format!("{base}History"), engine), GENERATIONS);
        let mut live = cells;
        let mut has_lived = BTreeSet::new();
        for _ in 0..GENERATIONS {
            has_lived.extend(positions(&live));
            live = naive::step(&live, Rule::parse(base).unwrap(), Topology::Open);
        }
        let trail = &has_lived - &positions(&live);
        let expected: CellSet = trail.into_iter().map(|cell| (cell, 2)).chain(live.iter()).collect();
        prop_assert!(world.cells() == expected);
    }

    #[test]
    fn no_marking_but_the_wall_changes_what_lives(
        cells in small_soups((1..26u8).prop_filter("a wall", |&state| state != WALL)),
        engine in engines(),
    ) {
        let mut live = cells.odd_cells();
        for _ in 0..GENERATIONS {
            live = naive::step(&live, Rule::LIFE, Topology::Open);
        }
        let world = after(&world_of(&cells, "LifeSuper", engine), GENERATIONS);
        prop_assert!(world.cells().odd_cells() == live);
    }

    /// The rule is run literally on a torus that is too large for the pattern to reach its edges.
    #[test]
    fn b0_on_the_plane_shows_what_differs_from_the_background(
        cells in small_soups(Just(1)),
        rule in select(vec!["B0123478/S01234678", "B013568/S01", "B02-a/S1e2", "B01/S3H", "B0/S4V"]),
        engine in engines(),
        steps in proptest::collection::vec(1..6u64, 3),
    ) {
        let size = Size::new(48, 48);
        let board = CellRect::centred(size);
        let mut world = world_of(&cells, rule, engine);
        let rule = world.rule();
        let background_starts_alive = rule.block_rule().unwrap().keeps_full_space();
        let mut literal = if background_starts_alive { negative(&cells, board) } else { cells };
        for generations in steps {
            world.advance(generations).unwrap();
            for _ in 0..generations {
                literal = naive::step(&literal, rule, Topology::Wrap(size));
            }
            let is_background_alive = positions(&literal).contains(&board.min);
            let shown = if is_background_alive { negative(&literal, board) } else { literal.clone() };
            prop_assert!(world.cells() == shown);
        }
    }
}

#[test]
fn a_wall_kills_a_block_and_stays() {
    let block = CellRect::spanning(CellPos::new(0, 0), CellPos::new(1, 1));
    let wall = (CellPos::new(2, 0), WALL);
    let cells: CellSet = block.cells().map(|cell| (cell, 1)).chain([wall]).collect();
    let later = after(&world_of(&cells, "LifeHistory", Engine::Auto), 9).cells();
    assert_eq!(later.odd_cells().population(), 0);
    assert!(later.iter().any(|cell| cell == wall));
}

#[test]
fn markings_go_on_any_two_state_block_rule() {
    for (text, name) in [("b3s23history", "LifeHistory"), ("HighLife Super", "B36/S23Super")] {
        assert_eq!(Rule::parse(text).unwrap().to_string(), name);
        assert_eq!(Rule::parse(text), Rule::parse(name));
    }
    for text in ["345/2/4History", "LifeHistorySuper"] {
        assert!(Rule::parse(text).unwrap_err().to_string().contains("two-state"), "{text}");
    }
}
