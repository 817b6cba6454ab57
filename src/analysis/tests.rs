use std::sync::atomic::AtomicBool;

use super::*;
use crate::analysis::objects::separator::OnActivity;
use crate::formats::{self, Behaviour, LIBRARY, LibraryPattern};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{DEFAULT_MEMORY_MIB, Edges, Pattern, Rule, Soup, Topology, World, after};

fn world(rle: &str) -> World {
    formats::read(rle.into(), None).unwrap().pattern.to_world(DEFAULT_MEMORY_MIB).unwrap()
}

fn classic(name: &str, topology: Topology) -> World {
    Pattern { topology, ..LibraryPattern::find(name).unwrap().pattern.clone() }
        .to_world(DEFAULT_MEMORY_MIB)
        .unwrap()
}

fn soup(side: u32, edges: Edges, seed: u64) -> Soup {
    let size = Size::new(side, side);
    Soup::plain(size, edges, Rule::LIFE, size.area() / 2, seed)
}

fn fate(world: &mut World, cap: u64) -> Option<Stable> {
    settle(world, cap, &mut Separator::default(), &mut |_| true).unwrap()
}

/// As "2 block, 1 xs5_abc, 7 active".
fn census(world: &World, stable: Option<Stable>) -> String {
    let census = Census::take(world, stable, &mut Separator::default()).unwrap();
    let entries = census
        .entries
        .iter()
        .map(|entry| format!("{} {}", entry.objects.len(), entry.name.unwrap_or(&entry.code)));
    entries
        .chain((census.active > 0).then(|| format!("{} active", census.active)))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn the_r_pentomino_ends_as_published() {
    let mut open = classic("r-pentomino", Topology::Open);
    let stable = fate(&mut open, DEFAULT_CAP);
    assert_eq!(stable, Some(Stable { generation: 1103, period: 2 }));
    let expected = "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf";
    assert_eq!([census(&open, stable), census(&open, None)], [expected; 2]);

    let mut boxed = classic("r-pentomino", Topology::Dead(Size::new(320, 200)));
    assert_eq!((fate(&mut boxed, DEFAULT_CAP).unwrap().generation, boxed.population()), (1103, 110));
}

#[test]
fn the_acorn_sends_out_thirteen_gliders() {
    let mut acorn = classic("acorn", Topology::Open);
    let stable = fate(&mut acorn, DEFAULT_CAP);
    assert!(census(&acorn, stable).contains(" 13 glider,"));
}

#[test]
fn every_library_pattern_does_what_it_says() {
    assert!(LIBRARY.len() >= 40);
    for classic in LIBRARY.iter() {
        let (name, start) = (classic.name, classic.pattern.to_world(DEFAULT_MEMORY_MIB).unwrap());
        let first_return =
            |limit| (1..=limit).find(|&age| after(&start, age).cells().centred() == start.cells().centred());
        // Once it is warmed up, the part of a gun or puffer that is where it began repeats.
        let engine_repeats = |period: u64, shift: CellPos| {
            let warm = after(&start, 4 * period);
            let engine = start.bounds().unwrap().moved(shift.times(4));
            let (before, later) = (warm.cells_in(engine), after(&warm, period).cells_in(engine.moved(shift)));
            !before.is_empty() && before.moved(shift) == later
        };
        let copies_at = |generation| {
            let later = after(&start, generation);
            let is_copy =
                |&at: &CellPos| later.cells_in(start.bounds().unwrap().moved(at)) == start.cells().moved(at);
            CellRect::at(CellPos::default()).grown(20).cells().filter(is_copy).count() as u64
        };
        match classic.behaviour {
            Behaviour::Still => assert!(after(&start, 1).same_cells(&start), "{name}"),
            Behaviour::Oscillates { period } => {
                assert_eq!(
                    (1..=period).find(|&age| after(&start, age).same_cells(&start)),
                    Some(period),
                    "{name}"
                );
            }
            Behaviour::Flies { period, shift } => {
                assert_eq!(first_return(period), Some(period), "{name}");
                assert_eq!(after(&start, period).cells(), start.cells().moved(shift), "{name}");
            }
            Behaviour::Fires { period } => {
                assert!(engine_repeats(period, CellPos::default()), "{name}");
                assert_eq!(
                    after(&start, 9 * period).population(),
                    after(&start, 4 * period).population() + 25,
                    "{name}"
                );
            }
            Behaviour::Puffs { period, shift } => {
                assert!(engine_repeats(period, shift), "{name}");
                assert!(
                    after(&start, 40 * period).population() > after(&start, 4 * period).population() + 90,
                    "{name}"
                );
            }
            Behaviour::Settles { generation, population } => {
                let mut world = start.clone();
                let stable = fate(&mut world, DEFAULT_CAP).unwrap();
                assert_eq!(
                    (stable.generation, world.live_population()),
                    (generation, population.into()),
                    "{name}"
                );
            }
            Behaviour::Replicates { generation, copies } => {
                assert_eq!(copies_at(generation), copies, "{name}");
                assert_eq!(after(&start, generation).population(), copies * start.population(), "{name}");
            }
            Behaviour::Begets { generation } => {
                assert_eq!([copies_at(generation - 1), copies_at(generation)], [0, 1], "{name}")
            }
            Behaviour::Reaches { generation, population } => {
                assert_eq!(after(&start, generation).population(), population, "{name}")
            }
            Behaviour::Grows { from, period, cells } => {
                let warm = after(&start, from);
                for periods in [1, 2, 30] {
                    assert_eq!(
                        after(&warm, periods * period).population(),
                        warm.population() + periods * cells,
                        "{name}"
                    );
                }
            }
        }
    }
}

#[test]
fn objects_are_separated_as_the_community_counts_them() {
    for (rle, expected) in [
        ("2ob2o$2ob2o!", "2 block"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 blinker"),
        ("2o$o$3bo$2b2o!", "1 beacon"),
        ("2o$o2bo$2b2o!", "1 aircraft carrier"),
        ("o2bo$4o2$4o$o2bo!", "1 table on table"),
        ("b2o20b2o$2o21b2o$bo!", "1 block, 5 active"),
        ("2o3bo$2o!", "1 block, 1 active"),
        ("bo$2bo$3o8$10b2o$10b2o!", "1 glider, 1 block"),
        ("#CXRLE Pos=-8,-8\nx=16,y=16,rule=B3/S23:T16,16\no14bo15$o14bo!", "1 block"),
        ("#CXRLE Pos=-8,0\nx=16,y=3,rule=B3/S23:T16,16\no$bo$2o13bo!", "1 glider"),
        ("x=2,y=2,rule=B36/S23\n2o$2o!", "1 xs4_33"),
    ] {
        assert_eq!(census(&world(rle), None), expected, "{rle}");
    }
}

/// The codes in the table of names are those that lifelib computes.
#[test]
fn every_phase_of_a_periodic_classic_is_one_named_object() {
    for entry in LIBRARY.iter().filter(|entry| entry.pattern.rule.is_none()) {
        if let Behaviour::Oscillates { period } | Behaviour::Flies { period, .. } = entry.behaviour {
            let start = classic(entry.name, Topology::Open);
            for phase in 0..period {
                let found = census(&after(&start, phase), None).to_lowercase();
                assert_eq!(found, format!("1 {}", entry.title().to_lowercase()), "phase {phase}");
            }
            assert_eq!(
                fate(&mut start.clone(), 1000).map(|stable| stable.generation),
                Some(0),
                "{}",
                entry.name
            );
        }
    }
}

#[test]
fn a_glider_on_a_torus_recurs_after_circling() {
    let mut world = classic("glider", Topology::Wrap(Size::new(320, 200)));
    let stable = fate(&mut world, DEFAULT_CAP);
    assert_eq!(
        (stable, census(&world, stable)),
        (Some(Stable { generation: 0, period: 6400 }), "1 glider".into())
    );
}

#[test]
fn a_ship_on_a_collision_course_is_not_the_end() {
    let near = fate(&mut world("bo$2bo$3o8$10b2o$10b2o!"), DEFAULT_CAP).unwrap();
    let far = fate(&mut world("bo$2bo$3o5008$5010b2o$5010b2o!"), DEFAULT_CAP).unwrap();
    assert!(near.generation > 20);
    assert_eq!(far.generation, near.generation + 20_000);
    assert_eq!(fate(&mut world("bo$2bo$3o5008$5040b2o$5040b2o!"), DEFAULT_CAP).unwrap().generation, 0);
}

#[test]
fn the_cap_is_exact_and_guns_and_puffers_reach_it() {
    for (name, cap, settles) in [
        ("gosper-gun", 3001, false),
        ("blinker-puffer", 3000, false),
        ("diehard", 129, false),
        ("diehard", 130, true),
    ] {
        let mut world = classic(name, Topology::Open);
        let expected = after(&world, cap);
        assert_eq!(fate(&mut world, cap).is_some(), settles, "{name}");
        assert!(world.generation() == cap && world.same_cells(&expected), "{name}");
    }
}

/// `side` by `side` blocks, each one cell from the next.
fn block_grid(side: usize) -> String {
    let row = "2ob".repeat(side);
    format!("{row}${row}2$").repeat(side)
}

#[test]
fn a_vast_still_life_is_stable_at_once() {
    let at_once = Some(Stable { generation: 0, period: 1 });
    assert_eq!(fate(&mut world(&format!("{}!", block_grid(210))), DEFAULT_CAP), at_once);
    let with_glider = format!("{}20$bo$2bo$3o!", block_grid(210));
    assert_eq!(fate(&mut world(&with_glider), DEFAULT_CAP), at_once);
}

/// The reference is the same encounter close by, run to its end.
#[test]
fn a_far_encounter_is_foreseen_exactly() {
    for aside in -9..=9 {
        let apart = |rows: i64| world(&format!("bo$2bo$3o{}${1}b2o${1}b2o!", rows - 2, rows + aside));
        let near = apart(20);
        let later = after(&near, 200);
        let glider = near.cells().iter().take(5).map(|(cell, _)| cell).collect::<Vec<_>>();
        let misses = later.population() == 9
            && glider.into_iter().all(|cell| later.state(cell + CellPos::new(50, 50)) == 1);
        let stable = fate(&mut apart(1_000_000), 2000);
        assert_eq!(stable, misses.then_some(Stable { generation: 0, period: 1 }), "{aside} aside");
        assert!(misses || aside != 6);
    }
}

/// Untangling this over the whole window would take seconds.
#[test]
fn an_exploding_cluster_is_only_glanced_at() {
    let seeds = Soup { rule: Rule::parse("B2/S").unwrap(), cells: 120, ..soup(20, Edges::Open, 1) };
    let world = after(&seeds.to_world(DEFAULT_MEMORY_MIB).unwrap(), 200);
    let survey = Separator::default().survey::<CensusError>(&world, 256, OnActivity::LookCloser).unwrap();
    assert!(survey.window < 256 && !survey.objects.is_empty());
}

#[test]
fn searches_add_up_and_ignore_the_thread_count() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::Open] {
        let run = |seed, soups, threads| {
            let search = Search {
                first: soup(20, edges, seed),
                soups,
                memory_mib: DEFAULT_MEMORY_MIB,
                cap: 1500,
                top: 3,
                wanted: Some("xs5_253".into()),
            };
            search.run(threads, &AtomicBool::new(false), |_| ()).unwrap()
        };
        let (whole, first, second) = (run(1, 60, 1), run(1, 25, 2), run(26, 35, 3));
        assert_eq!(whole, run(1, 60, 4));
        assert_eq!(whole.generations, first.generations + second.generations);
        assert_eq!(whole.unsettled, first.unsettled + second.unsettled);
        assert_eq!(
            whole.census["xs4_33"].count,
            first.census["xs4_33"].count + second.census["xs4_33"].count
        );
        assert_eq!(whole.found, [first.found, second.found].concat());
        assert_eq!(whole.found[0], whole.census["xs5_253"].seed);
    }
}
