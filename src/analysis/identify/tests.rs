//! Identities against published figures.

use super::*;
use crate::analysis::DEFAULT_CAP;
use crate::analysis::testing::{library_pattern, library_world, library_world_on, read_world};
use crate::formats::{Behaviour, LIBRARY};
use crate::geom::Size;
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, NAMED_OBJECTS, NamedObject, Pattern, Topology, Velocity};

fn identity_by(world: &World, cap: u64) -> Identity {
    identify(world, cap, &mut ObjectSeparator::default(), &mut |_| true).unwrap()
}

pub(super) fn identity_of(world: &World) -> Identity {
    identity_by(world, DEFAULT_CAP)
}

/// The verdict and the values of the details, in one line.
fn summary_of(world: &World) -> String {
    let identity = identity_of(world);
    let mut items = vec![identity.verdict()];
    items.extend(identity.details().into_iter().map(|(_, value)| value));
    items.join("; ")
}

/// Library patterns, each moved by an x and a y.
fn side_by_side(parts: &[(&str, i64, i64)]) -> World {
    let mut cells = Vec::new();
    for &(name, x, y) in parts {
        cells.extend(library_pattern(name).cells.listed().unwrap().moved(CellPos::new(x, y)).iter());
    }
    let cells: CellSet = cells.into_iter().collect();
    Pattern { cells: cells.into(), ..Pattern::default() }.to_world(DEFAULT_MEMORY_MIB).unwrap()
}

fn behaviour_of(identity: &Identity) -> Behaviour {
    let is_moving = identity.velocity().is_some();
    match identity.classification {
        Classification::Repeats(ref cycle) if is_moving => {
            Behaviour::Spaceship { period: cycle.period, shift: cycle.shift }
        }
        Classification::Repeats(ref cycle) if cycle.period == 1 => Behaviour::StillLife,
        Classification::Repeats(ref cycle) => Behaviour::Oscillator { period: cycle.period },
        Classification::Emits(Emitter { period, shift, .. }) if is_moving => {
            Behaviour::Puffer { period, shift }
        }
        Classification::Emits(Emitter { period, .. }) => Behaviour::Gun { period },
        Classification::Dies { generation } => Behaviour::Settles { generation, population: 0 },
        Classification::Settles { stable, population, .. } => {
            Behaviour::Settles { generation: stable.generation, population: population as u64 }
        }
        _ => panic!("{}", identity.verdict()),
    }
}

#[test]
fn the_library_is_what_it_says() {
    let is_a_kind = |behaviour| {
        !matches!(
            behaviour,
            Behaviour::Computes | Behaviour::Grows { .. } | Behaviour::ReachesPopulation { .. }
        )
    };
    for entry in LIBRARY.iter().filter(|entry| entry.pattern.rule.is_none() && is_a_kind(entry.behaviour)) {
        let identity = identity_of(&library_world(entry.name));
        assert_eq!(behaviour_of(&identity), entry.behaviour, "{}", entry.name);
    }
}

#[test]
fn the_figures_are_the_published_ones() {
    let pulsar_code = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for (name, expected) in [
        ("glider", "spaceship, period 4, speed c/4 diagonal; 5; 3x3; 4; xq4_153"),
        ("lwss", "spaceship, period 4, speed c/2 orthogonal; 9 to 12; 5x4; 11; xq4_6frc"),
        (
            "pulsar",
            &format!("oscillator, period 3; 48 to 72; 13x13 (15x15 in all phases); 42.67; {pulsar_code}"),
        ),
        ("gosper-gun", "gun, period 30; 1 x glider in each period; 36; 36x9"),
    ] {
        assert_eq!(summary_of(&library_world(name)), expected);
    }
}

#[test]
fn speeds_are_written_as_life_players_write_them() {
    for (x, y, period, expected) in
        [(0, -2, 5, "2c/5 orthogonal"), (-1, 2, 6, "(2,1)c/6"), (1, 0, 1, "c orthogonal")]
    {
        assert_eq!(Velocity::of(CellPos::new(x, y), period).unwrap().to_string(), expected);
    }
}

#[test]
fn a_period_is_that_of_the_cells_and_not_of_the_population() {
    // A glider that flies off for good has no part in the period, and an oscillator beside the gun has.
    let world = side_by_side(&[("gosper-gun", 0, 0), ("mold", -60, 40), ("glider", 0, 200)]);
    assert_eq!(identity_of(&world).verdict(), "gun, period 60");
}

#[test]
fn two_engines_that_part_are_not_one_emitter() {
    let world = side_by_side(&[("gosper-gun", 0, 0), ("blinker-puffer", -99, -99)]);
    assert_eq!(identity_by(&world, 2000).kind_name(), "unknown");
}

#[test]
fn a_long_common_period_is_found() {
    let parts =
        [("twin-bees-shuttle", 0, 0), ("queen-bee-shuttle", 0, 40), ("tumbler", 0, 80), ("galaxy", 0, 120)];
    assert_eq!(identity_by(&side_by_side(&parts), 5000).verdict(), "oscillator, period 19320");
}

#[test]
fn markings_do_not_hide_what_a_pattern_is() {
    let world = read_world("x = 4, y = 3, rule = LifeHistory\n.C.D$2BA$3A!");
    assert_eq!(identity_of(&world).cycle().unwrap().name(), Some("glider"));
}

#[test]
fn an_empty_world_is_dead_unless_its_rule_fills_it() {
    let board = read_world("x = 0, y = 0, rule = B0/S8:P10,10\n!");
    assert!(summary_of(&board).starts_with("oscillator, period 8; 0 to 100"));
    // On the open plane, cells are shown where they differ from the background.
    for rule in ["B0/S8", "B3/S23", "B3/S23:P10,10"] {
        let world = read_world(&format!("x = 0, y = 0, rule = {rule}\n!"));
        assert_eq!(identity_of(&world).verdict(), "nothing lives", "{rule}");
    }
}

#[test]
fn a_spaceship_on_a_board_must_fly_without_the_edges() {
    let rings = read_world("x = 4, y = 3, rule = B3/S23:T16,3\no2bo$o2bo$o2bo!");
    assert_eq!(identity_of(&rings).verdict(), "oscillator, period 14");
    for topology in [Topology::Wrap(Size::new(16, 16)), Topology::Dead(Size::new(16, 16))] {
        assert_eq!(identity_of(&library_world_on("glider", topology)).kind_name(), "spaceship");
    }
}

#[test]
fn the_limit_on_work_holds_under_every_kind_of_rule() {
    let work_limit = Duration::from_millis(3);
    let r_pentomino = "b2o$2o$bo!";
    for (rule, cells) in [
        ("B2/S1", r_pentomino),
        ("B1357/S1357", r_pentomino),
        ("B2/S1/C3", r_pentomino),
        ("R2,C0,S6-12,B3-9", r_pentomino),
        ("B2/S1:T0,500", r_pentomino),
        ("B026/S1", "2b2o2bo$o2b3o$2bob4o$ob5o$obo3bo$b6o!"),
    ] {
        let world = read_world(&format!("x = 0, y = 0, rule = {rule}\n{cells}"));
        let mut keep_going = |_| true;
        let runner = &mut Runner::new(&mut keep_going);
        let identity =
            identify_within(&world, DEFAULT_CAP, work_limit, &mut ObjectSeparator::default(), runner)
                .unwrap();
        let (Classification::Unknown { within } | Classification::Grows { within, .. }) =
            identity.classification
        else {
            panic!("{rule}: {}", identity.verdict())
        };
        assert!(within < 1024, "{rule} was run for {within} generations");
    }
}

#[test]
fn a_pattern_at_the_limit_of_space_is_what_it_is_elsewhere() {
    let at_limit = "#CXRLE Pos=999999999999998,999999999999998\nx = 3, y = 3\n";
    assert_eq!(
        identity_of(&read_world(&format!("{at_limit}bo$2bo$3o!"))).cycle().unwrap().name(),
        Some("glider")
    );
    let block = identity_of(&read_world(&format!("{at_limit}2o$2o!")));
    assert_eq!(Some(block.cycle().unwrap().envelope), block.bounds);
}

/// On tiles this takes a few milliseconds of estimated work, and under HashLife many seconds.
#[test]
fn distance_costs_nothing() {
    let far_apart =
        "#CXRLE Pos=0,0\nx = 0, y = 0\nbo$2bo$3o999999999999990$999999999999990b2o$999999999999990b2o!";
    let mut keep_going = |_| true;
    let runner = &mut Runner::new(&mut keep_going);
    let identity =
        identify_within(&read_world(far_apart), 5000, WORK_LIMIT, &mut ObjectSeparator::default(), runner);
    assert_eq!(identity.unwrap().verdict(), "unknown: nothing was found in 5000 generations");
    assert!(runner.work_done() < Duration::from_millis(50), "{:?}", runner.work_done());
}

#[test]
fn identifying_stops_when_told_to() {
    let mut keep_going = |generations| generations < 99;
    let outcome =
        identify(&library_world("acorn"), DEFAULT_CAP, &mut ObjectSeparator::default(), &mut keep_going);
    assert_eq!(outcome.err(), Some(AnalysisError::Cancelled));
}

#[test]
fn an_identity_survives_being_sent_as_bytes() {
    for name in ["glider", "gosper-gun", "b-heptomino"] {
        let identity = identity_of(&library_world(name));
        let received: Identity = postcard::from_bytes(&postcard::to_allocvec(&identity).unwrap()).unwrap();
        assert_eq!(received.verdict(), identity.verdict());
        assert_eq!(received.details(), identity.details());
    }
}

#[test]
fn a_named_code_opens_as_the_object_that_has_it() {
    for object in NAMED_OBJECTS.iter().step_by(7) {
        let identity = identity_of(&read_world(object.code));
        assert_eq!(identity.cycle().unwrap().code.as_deref(), Some(object.code));
    }
    for object in NAMED_OBJECTS.iter() {
        assert_eq!(NamedObject::find(object.name).unwrap().code, object.code, "{}", object.name);
    }
}
