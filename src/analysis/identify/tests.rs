//! Against published figures.

use super::*;
use crate::formats::{Behaviour, LIBRARY, LibraryPattern, read};
use crate::geom::CellPos;
use crate::life::{CellSet, NAMED_OBJECTS, NamedObject, Pattern, Velocity};

fn identity_of(pattern: &Pattern) -> Identity {
    identify(&pattern.to_world(256).unwrap(), 100_000, &mut Separator::default(), &mut |_| true).unwrap()
}

fn classic(name: &str) -> &'static Pattern {
    &LibraryPattern::find(name).unwrap().pattern
}

fn side_by_side(parts: &[(&str, i64, i64)]) -> Pattern {
    let cells_of =
        |&(name, x, y): &(&str, i64, i64)| classic(name).cells.listed().unwrap().moved(CellPos::new(x, y));
    let cells: CellSet = parts.iter().flat_map(|part| cells_of(part).iter().collect::<Vec<_>>()).collect();
    Pattern { cells: cells.into(), ..Pattern::default() }
}

#[test]
fn the_library_is_what_it_says() {
    for classic in LIBRARY.iter().filter(|classic| classic.pattern.rule.is_none()) {
        let identity = identity_of(&classic.pattern);
        let found = match (identity.kind(), identity.motion(), &identity.nature) {
            ("still-life", ..) => Behaviour::Still,
            ("oscillator", Some((period, _)), _) => Behaviour::Oscillates { period },
            ("spaceship", Some((period, shift)), _) => Behaviour::Flies { period, shift },
            ("gun", Some((period, _)), _) => Behaviour::Fires { period },
            ("puffer", Some((period, shift)), _) => Behaviour::Puffs { period, shift },
            (.., &Nature::Dies { generation }) => Behaviour::Settles { generation, population: 0 },
            (.., &Nature::Settles { stable, population, .. }) => {
                Behaviour::Settles { generation: stable.generation, population: population as u64 }
            }
            _ => panic!("{}: {}", classic.name, identity.verdict()),
        };
        assert_eq!(found, classic.behaviour, "{}", classic.name);
    }
}

#[test]
fn the_figures_are_the_published_ones() {
    for (name, expected) in [
        ("glider", "spaceship, period 4, speed c/4 diagonal; 5; 3x3; 4; xq4_153"),
        ("lwss", "spaceship, period 4, speed c/2 orthogonal; 9 to 12; 5x4; 11; xq4_6frc"),
        (
            "pulsar",
            "oscillator, period 3; 48 to 72; 13x13 (15x15 in all phases); 42.67; xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        ),
        ("gosper-gun", "gun, period 30; 1 x glider in each period; 36; 36x9"),
    ] {
        let identity = identity_of(classic(name));
        let values = identity.details().into_iter().map(|(_, value)| value);
        assert_eq!([identity.verdict()].into_iter().chain(values).collect::<Vec<_>>().join("; "), expected);
    }
    for ((x, y, period), expected) in
        [((0, -2, 5), "2c/5 orthogonal"), ((-1, 2, 6), "(2,1)c/6"), ((1, 0, 1), "c orthogonal")]
    {
        assert_eq!(Velocity::of(CellPos::new(x, y), period).unwrap().to_string(), expected);
    }
}

#[test]
fn a_period_is_that_of_the_cells_and_not_of_the_population() {
    // A glider that flies off for good has no part in the period, and an oscillator beside the gun has.
    let identity = identity_of(&side_by_side(&[("gosper-gun", 0, 0), ("mold", -60, 40), ("glider", 0, 200)]));
    assert_eq!(identity.verdict(), "gun, period 60");
    // Both grow, but they part, so there is no one engine.
    let parting = side_by_side(&[("gosper-gun", 0, 0), ("blinker-puffer", -99, -99)]).to_world(256).unwrap();
    assert_eq!(identify(&parting, 2000, &mut Separator::default(), &mut |_| true).unwrap().kind(), "unknown");
}

#[test]
fn a_long_common_period_is_found() {
    let parts = ["twin-bees-shuttle", "queen-bee-shuttle", "tumbler", "galaxy"];
    let pattern =
        side_by_side(&parts.into_iter().zip(0..).map(|(name, at)| (name, 0, 40 * at)).collect::<Vec<_>>());
    let identity =
        identify(&pattern.to_world(64).unwrap(), 5000, &mut Separator::default(), &mut |_| true).unwrap();
    assert_eq!(identity.verdict(), "oscillator, period 19320");
}

#[test]
fn markings_do_not_hide_what_it_is() {
    let pattern = read("x = 4, y = 3, rule = LifeHistory\n.C.D$2BA$3A!".into(), None).unwrap().pattern;
    assert_eq!(identity_of(&pattern).cycle().unwrap().name, Some("glider"));
}

#[test]
fn it_stops_when_told_to() {
    let world = classic("acorn").to_world(64).unwrap();
    let outcome = identify(&world, 100_000, &mut Separator::default(), &mut |done| done < 99);
    assert_eq!(outcome.err(), Some(Interrupted::Cancelled));
}

#[test]
fn a_named_code_opens_as_the_object_that_has_it() {
    for object in NAMED_OBJECTS.iter().step_by(7) {
        let identity = identity_of(&read(object.code.into(), None).unwrap().pattern);
        assert_eq!(identity.cycle().and_then(|cycle| cycle.code.as_deref()), Some(object.code));
    }
    for object in NAMED_OBJECTS.iter() {
        assert_eq!(NamedObject::find(object.name).unwrap().code, object.code, "{}", object.name);
    }
}
