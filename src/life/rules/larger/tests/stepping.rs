//! Checks the step of every neighbourhood against a naive count.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::naive::{NaiveNeighbourhood, TestShape};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::rules::larger::neighbourhood::WideNeighbourhood;
use crate::life::rules::larger::notation;
use crate::life::rules::larger::sums::LinePlan;
use crate::life::{CellSet, Rule, Topology, World, WorldError, after};
use crate::testing::proptest_config;

const SHAPE_LETTERS: &str = "MNC2BD+X*#HA3LG";

fn every_shape() -> Vec<TestShape> {
    let mut shapes: Vec<TestShape> = SHAPE_LETTERS.chars().map(TestShape::Named).collect();
    shapes.extend(["", "H", "L"].map(|lattice| TestShape::Custom { lattice }));
    shapes.extend([
        TestShape::Weighted { digits_per_cell: 1, weighs_states: false, lattice: "" },
        TestShape::Weighted { digits_per_cell: 2, weighs_states: false, lattice: "" },
        TestShape::Weighted { digits_per_cell: 1, weighs_states: false, lattice: "L" },
        TestShape::Weighted { digits_per_cell: 1, weighs_states: true, lattice: "" },
        TestShape::Weighted { digits_per_cell: 2, weighs_states: true, lattice: "L" },
    ]);
    shapes
}

/// Random bytes. Their number is a prime, so that they do not repeat in step with the rows of a board.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 509).no_shrink()
}

fn world_of(rule: &str, topology: Topology, cells: &CellSet) -> World {
    let mut world = World::new(topology, Rule::parse(rule).unwrap()).unwrap();
    world.stamp(&cells.clone().into()).unwrap();
    world
}

/// About half the cells are alive, and a quarter are in any state.
fn random_cells(area: CellRect, states: usize, noise: &[u8]) -> CellSet {
    let state =
        |byte: u8| if byte.is_multiple_of(4) { (usize::from(byte / 4) % states) as u8 } else { byte % 2 };
    area.cells().zip(noise.iter().cycle()).map(|(cell, &byte)| (cell, state(byte))).collect()
}

/// Picks a run of `sorted_counts` for each byte. There are few enough to fit in a rule's text.
fn pick_counts(sorted_counts: &[i64], noise: &[u8]) -> Vec<i64> {
    let mut picked = BTreeSet::new();
    for &byte in noise {
        let start = usize::from(byte) * sorted_counts.len() / 256;
        picked.extend(sorted_counts[start..].iter().take(sorted_counts.len() / 12).copied());
    }
    picked.into_iter().take(120).collect()
}

fn assert_matches_naive(shape: TestShape, range: i64, states: usize, topology: Topology, noise: &[u8]) {
    let naive = NaiveNeighbourhood::new(shape, range, states, noise);
    let across_tile_edges = CellRect::spanning(CellPos::new(-9, 55), CellPos::new(8, 68));
    let mut cells = random_cells(topology.board().unwrap_or(across_tile_edges), states, noise);

    // The rule lists counts that really occur, so that a count that is out by one shows.
    let mut counts: Vec<i64> = naive.count(&cells, topology).iter().map(|counted| counted.count).collect();
    counts.retain(|&count| count > 0);
    counts.sort();
    let survival = pick_counts(&counts, &noise[..3]);
    let birth = pick_counts(&counts, &noise[3..6]);
    let joined = |counts: &[i64]| counts.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let rule = format!("R{range},C{states},S{},B{},N{}", joined(&survival), joined(&birth), naive.text);

    let next_state = |state: u8, count: i64| match state {
        0 => u8::from(birth.contains(&count)),
        1 if survival.contains(&count) => 1,
        _ => ((usize::from(state) + 1) % states) as u8,
    };
    let mut world = world_of(&rule, topology, &cells);
    for _ in 0..2 {
        let counted_cells = naive.count(&cells, topology).into_iter();
        cells =
            counted_cells.map(|counted| (counted.cell, next_state(counted.state, counted.count))).collect();
        world.advance(1).unwrap();
        assert!(world.cells() == cells, "{rule} on {topology}");
    }
}

proptest! {
    // Each case is itself a loop over many rules and boards.
    #![proptest_config(proptest_config(4))]

    #[test]
    fn every_neighbourhood_matches_a_naive_count(noise in noise(), width in 21..45u32, height in 20..24u32) {
        let size = Size::new(width, height);
        for (shape, &byte) in every_shape().into_iter().zip(&noise) {
            let states = [2, 2, 3, 7][usize::from(byte) / 64];
            for (index, topology) in (0..).zip([Topology::Open, Topology::Dead(size), Topology::Wrap(size)]) {
                let range = 1 + (i64::from(byte) + 2 * index) % 5;
                assert_matches_naive(shape, range, states, topology, &noise);
            }
        }
    }

    /// Most of these need sums of two or of four bytes.
    #[test]
    fn long_ranges_match_a_naive_count(noise in noise()) {
        for (letter, range, side) in [('M', 8, 16), ('N', 12, 30), ('C', 10, 21), ('G', 15, 30), ('+', 33, 66)] {
            let topology = Topology::Wrap(Size::new(side + 1, side));
            assert_matches_naive(TestShape::Named(letter), range, 256, topology, &noise);
        }
        assert_matches_naive(TestShape::Named('X'), 20, 2, Topology::Open, &noise);
    }

    #[test]
    fn range_one_is_life_in_every_notation(noise in noise()) {
        let cells = random_cells(CellRect::centred(Size::new(20, 20)), 2, &noise);
        let run = |rule| after(&world_of(rule, Topology::Open, &cells), 30).cells();
        for rule in ["1,3,3,3,4", "R1,C0,M0,S2..3,B3..3,NM", "R1,C2,S2-3,B3", "R1,C0,S2-3,B3,NW111101111"] {
            assert!(run(rule) == run("life"), "{rule}");
        }
    }

    /// On a torus B0 can be run literally. The world should hold that, or its negative while the background is alive.
    #[test]
    fn b0_keeps_the_background_dead(noise in noise()) {
        let topology = Topology::Wrap(Size::new(19, 17));
        let naive = NaiveNeighbourhood::new(TestShape::Named('N'), 2, 2, &noise);
        let negative = |cells: &CellSet| -> CellSet {
            naive.count(cells, topology).into_iter().map(|counted| (counted.cell, 1 - counted.state)).collect()
        };
        for (survival, background_stays_alive) in [(3..=6, false), (7..=12, true)] {
            let rule = format!("R2,C0,S{}-{},B0-4,NN", survival.start(), survival.end());
            let lives = |state, count| if state == 1 { survival.contains(&count) } else { count <= 4 };
            let start = random_cells(topology.extent(), 2, &noise);
            let mut world = world_of(&rule, topology, &start);
            let mut literal = if background_stays_alive { negative(&start) } else { start };
            for generation in 1..=5 {
                let counted_cells = naive.count(&literal, topology).into_iter();
                literal = counted_cells
                    .map(|counted| (counted.cell, u8::from(lives(counted.state, counted.count))))
                    .collect();
                world.advance(1).unwrap();
                let is_background_alive = background_stays_alive || generation % 2 == 1;
                let shown = if is_background_alive { negative(&literal) } else { literal.clone() };
                assert!(world.cells() == shown, "{rule} at {generation}");
                assert!(generation > 1 || shown.population() > 9, "{rule} leaves too little to compare");
            }
        }
    }
}

#[test]
fn one_cell_fills_its_whole_neighbourhood_at_the_longest_range() {
    let cell = CellPos::new(3, -4);
    let cells: CellSet = [(cell, 1)].into_iter().collect();
    for (letter, population) in [('M', 1001 * 1001 - 1), ('N', 2 * 500 * 501)] {
        let mut world = world_of(&format!("R500,C0,S,B1,N{letter}"), Topology::Open, &cells);
        world.advance(1).unwrap();
        assert_eq!(world.cells().population(), population);
        assert_eq!(world.bounds(), Some(CellRect::at(cell).grown(500)));
    }
}

#[test]
fn a_board_is_at_least_twice_the_range() {
    let rule = Rule::parse("R9,C0,S1,B1").unwrap();
    assert!(World::new(Topology::Wrap(Size::new(18, 18)), rule).is_ok());
    assert_eq!(
        World::new(Topology::Dead(Size::new(99, 17)), rule).err(),
        Some(WorldError::BoardTooSmallForRange(18))
    );
}

fn named_neighbourhood(letter: char, range: usize) -> WideNeighbourhood {
    notation::parse(&format!("R{range},C0,S,B,N{letter}")).unwrap().neighbourhood
}

#[test]
fn the_formula_for_each_shape_gives_the_total_of_its_weights() {
    for letter in SHAPE_LETTERS.chars() {
        for range in 1..=20 {
            let neighbourhood = named_neighbourhood(letter, range);
            let total: i32 = neighbourhood.weights().into_iter().sum();
            assert_eq!(neighbourhood.positive_weight(), i64::from(total), "{letter} at range {range}");
        }
    }
}

#[test]
fn the_work_for_a_cell_is_fixed_or_grows_only_with_the_range() {
    let term_count = |letter: char, range: usize| {
        let neighbourhood = named_neighbourhood(letter, range);
        LinePlan::new(&neighbourhood.weights(), neighbourhood.side()).term_count()
    };
    for letter in "N+X*#HA3L".chars() {
        assert_eq!(term_count(letter, 9), term_count(letter, 60), "{letter}");
    }
    for letter in "C2BD".chars() {
        assert!(term_count(letter, 60) <= 4 * 61, "{letter}");
    }
}
