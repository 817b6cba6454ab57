//! Censuses and searches against published figures, and each library pattern against its stated behaviour.

use super::objects::OnActivity;
use super::testing::{census_text, library_world, library_world_on, read_world, settled, square_soup};
use super::*;
use crate::formats::challenge::Circuit;
use crate::formats::{Behaviour, LIBRARY};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{DEFAULT_MEMORY_MIB, Edges, Rule, Soup, Topology, World, after};

fn population_at(start: &World, generation: u64) -> u64 {
    after(start, generation).live().population() as u64
}

/// The first generation within `limit` that is `start` again, in any place.
fn first_return(start: &World, limit: u64) -> Option<u64> {
    let shape = start.cells().centred();
    (1..=limit).find(|&generation| after(start, generation).cells().centred() == shape)
}

/// Whether, once a gun or a puffer has warmed up, the part of it that is where it began repeats.
fn engine_repeats(start: &World, period: u64, shift: CellPos) -> bool {
    let warm = after(start, 4 * period);
    let engine_area = start.bounds().unwrap().moved(shift.times(4));
    let engine = warm.cells_in(engine_area);
    let later_engine = after(&warm, period).cells_in(engine_area.moved(shift));
    !engine.is_empty() && engine.moved(shift) == later_engine
}

/// How many copies of `start` lie near it at a later generation.
fn copies_at(start: &World, generation: u64) -> u64 {
    let later = after(start, generation);
    let bounds = start.bounds().unwrap();
    let is_copy = |&offset: &CellPos| later.cells_in(bounds.moved(offset)) == start.cells().moved(offset);
    CellRect::at(CellPos::default()).grown(20).cells().filter(is_copy).count() as u64
}

#[test]
fn every_library_pattern_does_what_it_says() {
    assert!(LIBRARY.len() >= 40);
    for entry in LIBRARY.iter() {
        let name = entry.name;
        let start = library_world(name);
        match entry.behaviour {
            Behaviour::StillLife => assert!(after(&start, 1).same_cells(&start), "{name}"),
            Behaviour::Oscillator { period } => {
                let first_in_place =
                    (1..=period).find(|&generation| after(&start, generation).same_cells(&start));
                assert_eq!(first_in_place, Some(period), "{name}");
            }
            Behaviour::Spaceship { period, shift } => {
                assert_eq!(first_return(&start, period), Some(period), "{name}");
                assert_eq!(after(&start, period).cells(), start.cells().moved(shift), "{name}");
            }
            Behaviour::Gun { period } => {
                assert!(engine_repeats(&start, period, CellPos::default()), "{name}");
                let growth = population_at(&start, 9 * period) - population_at(&start, 4 * period);
                assert_eq!(growth, 5 * 5, "{name} fires five gliders in five periods");
            }
            Behaviour::Puffer { period, shift } => {
                assert!(engine_repeats(&start, period, shift), "{name}");
                assert!(
                    population_at(&start, 40 * period) > population_at(&start, 4 * period) + 90,
                    "{name}"
                );
            }
            Behaviour::Settles { generation, population } => {
                let mut world = start;
                assert_eq!(settled(&mut world, DEFAULT_CAP).unwrap().generation, generation, "{name}");
                assert_eq!(world.live().population(), population.into(), "{name}");
            }
            Behaviour::Replicator { generation, copies } => {
                assert_eq!(copies_at(&start, generation), copies, "{name}");
                assert_eq!(population_at(&start, generation), copies * population_at(&start, 0), "{name}");
            }
            Behaviour::CopiesItself { generation } => {
                assert_eq!(copies_at(&start, generation - 1), 0, "{name}");
                assert_eq!(copies_at(&start, generation), 1, "{name}");
            }
            Behaviour::ReachesPopulation { generation, population } => {
                assert_eq!(population_at(&start, generation), population, "{name}");
            }
            // The tests of `judge` run every row of its truth table.
            Behaviour::Computes => assert!(Circuit::of_machine(name).is_some(), "{name}"),
            Behaviour::Grows { from, period, cells } => {
                let warm = after(&start, from);
                for periods in [1, 2, 30] {
                    let growth = population_at(&warm, periods * period) - population_at(&warm, 0);
                    assert_eq!(growth, periods * cells, "{name}");
                }
            }
        }
    }
}

#[test]
fn the_r_pentomino_leaves_the_published_objects() {
    let mut world = library_world("r-pentomino");
    let stable = settled(&mut world, DEFAULT_CAP);
    let expected = "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf";
    assert_eq!(census_text(&world, stable), expected);
    assert_eq!(census_text(&world, None), expected);
}

#[test]
fn the_acorn_sends_out_thirteen_gliders() {
    let mut world = library_world("acorn");
    let stable = settled(&mut world, DEFAULT_CAP);
    assert!(census_text(&world, stable).contains(" 13 glider,"));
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
        ("x=2,y=2,rule=LifeHistory\n2AB$2A!", "1 block"),
    ] {
        assert_eq!(census_text(&read_world(rle), None), expected, "{rle}");
    }
}

/// The codes in the table of names are those that lifelib computes.
#[test]
fn every_phase_of_a_periodic_library_pattern_is_one_named_object() {
    for entry in LIBRARY.iter().filter(|entry| entry.pattern.rule.is_none()) {
        let (Behaviour::Oscillator { period } | Behaviour::Spaceship { period, .. }) = entry.behaviour else {
            continue;
        };
        let mut start = library_world_on(entry.name, Topology::Open);
        let expected = format!("1 {}", entry.title().to_lowercase());
        for phase in 0..period {
            assert_eq!(census_text(&after(&start, phase), None).to_lowercase(), expected, "phase {phase}");
        }
        assert_eq!(settled(&mut start, 1000).unwrap().generation, 0, "{}", entry.name);
    }
}

#[test]
fn what_lives_only_by_wrapping_round_has_no_apgcode() {
    for (rle, expected) in [
        // Two rings round a thin torus, which come back half way round after seven generations.
        ("x=4,y=3,rule=B3/S23:T16,3\no2bo$o2bo$o2bo!", "6 active"),
        // Stripes, which are still only because they have no ends.
        ("x=8,y=4,rule=B3/S23:T8,4\n8o2$8o!", "16 active"),
        // These meet themselves too, but are the same on the open plane.
        ("x=2,y=2,rule=B3/S23:T3,3\n2o$2o!", "1 block"),
        ("x=3,y=3,rule=B3/S23:T5,5\nbo$2bo$3o!", "1 glider"),
    ] {
        let mut world = read_world(rle);
        let stable = settled(&mut world, DEFAULT_CAP);
        assert_eq!(stable.unwrap().generation, 0, "{rle}");
        assert_eq!(census_text(&world, stable), expected, "{rle}");
    }
}

#[test]
fn objects_at_the_limit_of_space_are_counted_once() {
    for position in
        ["999999999999990,0", "-999999999999999,-999999999999999", "999999999999998,999999999999998"]
    {
        let world = read_world(&format!("#CXRLE Pos={position}\nx = 2, y = 2\n2o$2o!"));
        assert_eq!(census_text(&world, None), "1 block", "{position}");
    }
}

/// Labelling this over the whole window would take seconds.
#[test]
fn an_exploding_cluster_gets_only_a_short_window() {
    let rule = Rule::parse("B2/S").unwrap();
    let soup = Soup { rule, cell_count: 120, ..square_soup(20, Edges::Open, 1) };
    let world = after(&soup.to_world(DEFAULT_MEMORY_MIB).unwrap(), 200);
    let block_rule = rule.block_rule().unwrap();
    let separation =
        ObjectSeparator::default().separate(&world, block_rule, 256, OnActivity::LookCloser).unwrap();
    assert!(separation.window < 256);
    assert!(!separation.objects.is_empty());
}

#[test]
fn a_census_survives_being_sent_as_bytes() {
    let world = read_world("bo$2bo$3o8$10b2o$10b2o!");
    let census = Census::take(&world, None, &mut ObjectSeparator::default()).unwrap();
    let received: Census = postcard::from_bytes(&postcard::to_allocvec(&census).unwrap()).unwrap();
    assert_eq!(received.entries[0].name(), Some("glider"));
    assert!(received.active_cells(&world).is_empty());
}

#[test]
fn a_motion_under_a_b0_rule_has_an_even_period() {
    let motion = PeriodicMotion::of(&library_world("b0-ship")).unwrap();
    assert_eq!(motion.period, 4);
    assert!(motion.is_moving());
    assert!(!PeriodicMotion::of(&read_world("3o!")).unwrap().is_moving());
    assert_eq!(PeriodicMotion::of(&library_world_on("r-pentomino", Topology::Dead(Size::new(64, 64)))), None);
}
