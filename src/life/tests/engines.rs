//! The grid and the tiles against the naive stepper, on every instruction set that this processor has.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::{after, glider, world_with};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::engines::kernel::available_levels;
use crate::life::*;
use crate::testing::proptest_config;

const RULES: [&str; 15] = [
    "B3/S23",
    "LifeHistory",
    "B2/S34HSuper",
    "B36/S125",
    "B1357/S02468",
    "345/2/4",
    "2/13/21",
    "B2-a/S12",
    "B2/S34H",
    "B13/S012V",
    "12/2-a/3",
    "B2o/S2m34H",
    "W110",
    "MAPEjRWeA/5",
    "MAPQRYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
];

/// Up to `count` cells in some `areas`, mostly alive. A failure shrinks to fewer.
fn random_cells(areas: Vec<CellRect>, count: usize, rule: Rule) -> impl Strategy<Value = CellSet> {
    let last_state = rule.highest_state();
    let state = prop_oneof![4 => Just(1), 1 => 1..=last_state];
    let cell = (0..areas.len(), any::<(u16, u16)>(), state).prop_map(move |(area, (x, y), state)| {
        let area = areas[area];
        (area.min + CellPos::new(i64::from(x) % area.width(), i64::from(y) % area.height()), state)
    });
    // The length is fixed to keep the density up, so shrinking turns each `Some` to `None` instead.
    vec(prop::option::weighted(0.9, cell), count).prop_map(|cells| {
        let one_state_each: BTreeMap<CellPos, u8> = cells.into_iter().flatten().collect();
        one_state_each.into_iter().collect()
    })
}

/// Runs `test` on `cases` values. Unlike `proptest!`, this can be called for each of a list of boards,
/// so that none is left to chance.
fn for_random<S: Strategy>(cases: u32, values: S, test: impl Fn(S::Value)) {
    let outcome = TestRunner::new(proptest_config(cases)).run(&values, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Advances by each of `steps` in turn, comparing everything that can be read from the world.
fn assert_matches_naive(topology: Topology, rule: Rule, mut cells: CellSet, steps: &[u64]) {
    let mut worlds = Vec::new();
    for (name, level) in available_levels() {
        let mut world = World::on_level(topology, rule, level).unwrap();
        world.stamp(&cells.clone().into()).unwrap();
        worlds.push((name, world));
    }
    for &step in steps {
        for _ in 0..step {
            cells = naive::step(&cells, rule, topology);
        }
        for (name, world) in &mut worlds {
            world.advance(step).unwrap();
            let context = format!("{rule} on {topology} with {name} at {}", world.generation());
            assert!(world.cells() == cells, "{context}");
            assert_eq!(world.occupied_count(), cells.population().into(), "{context}");
            assert_eq!(world.bounds(), cells.bounds(), "{context}");
        }
    }
}

#[test]
fn small_boards_match_the_naive_stepper() {
    let sides = [1, 2, 3, 8, 63, 64, 65, 128, 321];
    let mut others = RULES[1..].iter().chain(&["B0123/S45", "B02/S1/5"]).cycle();
    for size in sides.iter().flat_map(|&width| sides.map(|height| Size::new(width, height))) {
        for topology in [Topology::Dead(size), Topology::Wrap(size)] {
            // The naive stepper is slow, so a large board runs only Life.
            let other_count = if size.area() < 5000 { 3 } else { 0 };
            let rules = ["life"].iter().chain(others.by_ref().take(other_count));
            for rule in rules.map(|rule| Rule::parse(rule).unwrap()) {
                let cells =
                    random_cells(vec![topology.extent()], (size.area() * 2).div_ceil(5) as usize, rule);
                for_random(1, cells, |cells| assert_matches_naive(topology, rule, cells, &[1, 2]));
            }
        }
    }
}

#[test]
fn tall_boards_match_where_their_bands_meet() {
    let size = Size::new(128, 1201);
    let board = CellRect::centred(size);
    let left_edge = CellRect { max: CellPos::new(board.min.x + 4, board.max.y), ..board };
    for rule in ["life", "345/2/4"].map(|rule| Rule::parse(rule).unwrap()) {
        for_random(1, random_cells(vec![left_edge], 3000, rule), |cells| {
            for topology in [Topology::Dead(size), Topology::Wrap(size)] {
                assert_matches_naive(topology, rule, cells.clone(), &[1, 3]);
            }
        });
    }
}

#[test]
fn twisted_shifted_and_endless_boards_match_the_naive_stepper() {
    let boards = [
        "T9+4,7", "T64,9-2", "K10*,7", "K9,7*", "K62*+1,6", "K1,2*+1", "C63,8", "C1,1", "S12", "T0,5",
        "T1,0", "P7,0",
    ];
    let mut others = RULES[1..].iter().cycle();
    for topology in boards.map(|suffix| Topology::from_suffix(suffix).unwrap()) {
        let area = topology.extent().intersection(CellRect::centred(Size::new(70, 12))).unwrap();
        for rule in ["life"].iter().chain(others.by_ref().take(5)).map(|rule| Rule::parse(rule).unwrap()) {
            let cells = random_cells(vec![area], (area.width() * area.height()) as usize / 2 + 1, rule);
            for_random(2, cells, |cells| assert_matches_naive(topology, rule, cells, &[1, 2, 9]));
        }
    }
}

#[test]
fn large_boards_match_along_their_edges_and_seams() {
    let cases =
        [(4096, 1024, "life"), (12_345, 1601, "life"), (2049, 2047, "B2/S34H"), (4100, 1030, "345/2/4")];
    for (width, height, rule) in cases {
        let size = Size::new(width, height);
        let rule = Rule::parse(rule).unwrap();
        let board = CellRect::centred(size);
        let patch = |across: i64, down: i64| {
            let centre = board.min + CellPos::new(board.width() * across / 2, board.height() * down / 16);
            CellRect::at(centre).grown(7).intersection(board).unwrap()
        };
        let patches = (0..=2).flat_map(|across| (0..=16).map(move |down| patch(across, down)));
        for_random(1, random_cells(patches.collect(), 4200, rule), |cells| {
            for topology in [Topology::Dead(size), Topology::Wrap(size)] {
                assert_matches_naive(topology, rule, cells.clone(), &[1, 19]);
            }
        });
    }
}

#[test]
fn the_plane_matches_the_naive_stepper() {
    for rule in RULES.map(|rule| Rule::parse(rule).unwrap()) {
        let tile_corner = CellRect::at(CellPos::new(28, -28)).grown(9);
        for_random(2, random_cells(vec![tile_corner], 165, rule), |cells| {
            assert_matches_naive(Topology::Open, rule, cells, &[1, 1, 4, 8, 3, 2, 2, 9]);
        });
    }
}

#[derive(Clone, Debug)]
enum Operation {
    Stamp(CellSet),
    Clear,
    Advance { step: u64, repeats: u64 },
}

/// Sleeping and waking only show over long runs, so the reference here is the grid, tested above.
#[test]
fn sleeping_tiles_survive_edits_and_changes_of_step() {
    let spot = CellRect::at(CellPos::default()).grown(8);
    for (rule, cases) in [("life", 4), ("tlife", 1), ("B36/S125", 1), ("23/3/3", 1), ("2345/3/6", 1)] {
        let rule = Rule::parse(rule).unwrap();
        let action = prop_oneof![
            2 => random_cells(vec![spot], 145, rule).prop_map(Operation::Stamp),
            1 => Just(Operation::Clear),
            3 => (select(&[1, 2, 3, 4, 5, 12, 67][..]), 1..6u64)
                .prop_map(|(step, repeats)| Operation::Advance { step, repeats }),
        ];
        let place = (-90..90i64, -90..90i64).prop_map(|(x, y)| CellPos::new(x, y));
        for_random(cases, vec(prop::option::weighted(0.9, (place, action)), 120), |actions| {
            let mut tiles = World::new(Topology::Open, rule).unwrap();
            let mut grid = World::new(Topology::Dead(Size::new(1500, 1500)), rule).unwrap();
            for (place, action) in actions.into_iter().flatten() {
                // After this, something could reach the edge of the grid.
                if tiles.generation() >= 1200 {
                    break;
                }
                for world in [&mut tiles, &mut grid] {
                    match &action {
                        Operation::Stamp(cells) => world.stamp(&cells.moved(place).into()).unwrap(),
                        Operation::Clear => world.clear(spot.moved(place)),
                        Operation::Advance { step, repeats } => {
                            for _ in 0..*repeats {
                                world.advance(*step).unwrap();
                            }
                        }
                    }
                }
                let around = spot.moved(place).grown(30);
                assert!(tiles.cells() == grid.cells(), "{rule} at {}", tiles.generation());
                assert_eq!(tiles.occupied_count(), grid.occupied_count());
                assert_eq!(tiles.cells_in(around), grid.cells_in(around));
            }
        });
    }
}

#[test]
fn life_is_the_rule_that_conway_stated() {
    for block in 0..512u16 {
        let centre = 1 << 4;
        let alive = block & centre != 0;
        let neighbours = (block & !centre).count_ones();
        assert_eq!(BlockRule::LIFE.lives(block), neighbours == 3 || (alive && neighbours == 2));
    }
}

#[test]
fn distant_gliders_leave_no_tiles_behind() {
    let mut world = world_with(Topology::Open, "life", glider());
    world.stamp(&glider().moved(CellPos::new(1_000_000_000, 0)).into()).unwrap();
    let start = world.cells();
    world.advance(100_000).unwrap();
    assert_eq!(world.cells(), start.moved(CellPos::new(25_000, 25_000)));
    assert!(world.memory() < 20_000, "{} bytes", world.memory());
}

#[test]
fn still_lifes_and_blinkers_cost_nothing() {
    let mut world = World::new(Topology::Open, Rule::LIFE).unwrap();
    let idle_cost = world.generation_cost();
    let blinkers: CellSet =
        (0..3000).map(|index| (CellPos::new(index / 3 * 11 + index % 3, 27), 1)).collect();
    world.stamp(&blinkers.into()).unwrap();
    for _ in 0..4 {
        world.advance(1).unwrap();
    }
    assert_eq!(world.generation_cost(), idle_cost);
    assert_eq!(world.occupied_count(), 3000);
}

#[test]
fn the_memory_limit_stops_growth_and_keeps_the_world() {
    let explosion = Soup::plain(Size::new(9, 9), Edges::Open, Rule::parse("B1/S1").unwrap(), 20, 1);
    let mut limited = explosion.to_world(1).unwrap();
    assert_eq!(limited.advance(100_000), Err(WorldError::OutOfMemory(1)));
    let mut free = explosion.to_world(DEFAULT_MEMORY_MIB).unwrap();
    free.advance(limited.generation()).unwrap();
    assert!(limited.generation() > 100 && limited.same_cells(&free));
}

#[test]
fn results_do_not_depend_on_threads() {
    let soup = Soup::plain(Size::new(2100, 2100), Edges::Wrap, Rule::LIFE, 1_000_000, 5);
    let start = soup.to_world(DEFAULT_MEMORY_MIB).unwrap();
    let run = |thread_count| {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| after(&start, 30))
    };
    assert!(run(1).same_cells(&run(5)));
}
