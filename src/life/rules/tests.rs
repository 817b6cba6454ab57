//! History, Super and B0 against what they mean, worked out by the naive stepper under plain rules.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::{CellSet, Engine, Pattern, PatternCells, Rule, Topology, World, after, naive};

fn world_of(cells: &CellSet, rule: &str, engine: Engine) -> World {
    let pattern = Pattern { cells: cells.clone().into(), rule: Rule::parse(rule).ok(), ..Pattern::default() };
    let mut world = pattern.to_world(64).unwrap();
    world.set_engine(engine);
    world
}

fn blot(states: impl Strategy<Value = u8>) -> impl Strategy<Value = CellSet> {
    let place = (-6..6i64, -6..6i64).prop_map(|(x, y)| CellPos::new(x, y));
    proptest::collection::btree_map(place, states, 20..120).prop_map(|cells| cells.into_iter().collect())
}

fn engines() -> impl Strategy<Value = Engine> {
    select(vec![Engine::Tiles, Engine::HashLife])
}

proptest! {
    #![proptest_config(crate::testing::proptest_config(30))]

    #[test]
    fn history_is_every_cell_that_has_lived(cells in blot(Just(1)), base in select(vec!["B3/S23", "B2/S34H", "B2-a/S12"]), engine in engines()) {
        let world = after(&world_of(&cells, &format!("{base}History"), engine), 21);
        let (mut live, mut lived) = (cells, BTreeSet::new());
        for _ in 0..21 {
            lived.extend(live.iter().map(|(cell, _)| cell));
            live = naive::step(&live, Rule::parse(base).unwrap(), Topology::Open);
        }
        live.iter().for_each(|(cell, _)| _ = lived.remove(&cell));
        prop_assert!(world.cells() == lived.into_iter().map(|cell| (cell, 2)).chain(live.iter()).collect());
        prop_assert_eq!((world.live_population(), world.live_bounds()), (live.population().into(), live.bounds()));
    }

    #[test]
    fn no_marking_but_the_wall_changes_what_lives(cells in blot((1..26u8).prop_filter("wall", |&state| state != 6)), engine in engines()) {
        let plain = (0..21).fold(cells.odd_cells(), |live, _| naive::step(&live, Rule::LIFE, Topology::Open));
        prop_assert!(after(&world_of(&cells, "LifeSuper", engine), 21).live_cells() == PatternCells::from(plain));
    }

    #[test]
    fn b0_on_the_plane_shows_what_differs_from_the_background(
        cells in blot(Just(1)),
        rule in select(vec!["B0123478/S01234678", "B013568/S01", "B02-a/S1e2", "B01/S3H", "B0/S4V"]),
        engine in engines(),
        steps in proptest::collection::vec(1..6u64, 3),
    ) {
        let (board, mut world) = (Size::new(48, 48), world_of(&cells, rule, engine));
        let (rule, board_cells) = (world.rule(), CellRect::centred(board));
        // A background that stays alive is so from the start.
        let negative = |cells: &CellSet| {
            let live: BTreeSet<_> = cells.iter().collect();
            board_cells.cells().map(|cell| (cell, 1)).filter(|cell| !live.contains(cell)).collect::<CellSet>()
        };
        let mut literal = if rule.lives(511) { negative(&cells) } else { cells };
        for step in steps {
            world.advance(step).unwrap();
            literal = (0..step).fold(literal, |cells, _| naive::step(&cells, rule, Topology::Wrap(board)));
            let is_background_alive = literal.iter().any(|(cell, _)| cell == board_cells.min);
            let shown = if is_background_alive { negative(&literal) } else { literal.clone() };
            prop_assert!(world.cells() == shown);
        }
    }
}

#[test]
fn a_wall_kills_a_block_and_stays() {
    let read = |rule| crate::formats::read("x = 3, y = 2, rule = LifeHistory\n2AF$2A!".into(), rule).unwrap();
    let world = read(None).pattern.to_world(9).unwrap();
    assert!(world.has_walls() && world.live_population() == 4);
    assert_eq!((after(&world, 9).live_population(), after(&world, 9).cells().highest_state()), (0, 6));
    assert_eq!(after(&read(Some("B3/S23")).pattern.to_world(9).unwrap(), 9).population(), 4);
}

#[test]
fn markings_go_on_any_plain_two_state_rule() {
    for (text, name) in [("b3s23history", "LifeHistory"), ("HighLife Super", "B36/S23Super")] {
        assert_eq!(Rule::parse(text).unwrap().to_string(), name);
        assert_eq!(Rule::parse(text), Rule::parse(name));
    }
    for text in ["345/2/4History", "LifeHistorySuper"] {
        assert!(Rule::parse(text).unwrap_err().to_string().contains("two-state"), "{text}");
    }
}
