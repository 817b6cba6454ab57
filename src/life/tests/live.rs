//! The view of live cells, and the test for repetition.

use super::{after, cells_at, glider, world_with};
use crate::geom::{CellPos, Size};
use crate::life::{CellSet, Engine, LiveSnapshot, Topology};

#[test]
fn markings_are_left_out_on_tiles_and_in_a_tree() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut start = world_with(Topology::Open, "LifeHistory", glider());
        start.set_engine(engine);
        let world = after(&start, 40);
        let expected = glider().moved(CellPos::new(10, 10));
        assert!(world.occupied_count() > 5);
        assert_eq!(world.live().population(), 5);
        assert_eq!(world.live().bounds(), expected.bounds());
        assert_eq!(world.live().list(), expected);
        assert_eq!(world.live().to_world().unwrap().cells(), expected);
    }
}

#[test]
fn an_empty_board_under_b0_has_not_died_out() {
    let board = Topology::Dead(Size::new(10, 10));
    let world = world_with(board, "B0/S", CellSet::default());
    assert!(world.is_empty() && !world.has_died_out());
    let snapshot = LiveSnapshot::of(&world);
    assert_eq!(snapshot.shift_to(&after(&world, 1)), None);
    assert_eq!(snapshot.shift_to(&after(&world, 2)), Some(CellPos::default()));

    assert!(world_with(Topology::Open, "B0/S", CellSet::default()).has_died_out());
    let only_markings = after(&world_with(board, "LifeHistory", cells_at(&[(0, 0)])), 1);
    assert!(!only_markings.is_empty() && only_markings.has_died_out());
}

#[test]
fn a_spaceship_repeats_with_a_shift_unless_there_are_walls() {
    let mut world = world_with(Topology::Open, "LifeHistory", glider());
    let snapshot = LiveSnapshot::of(&world);
    assert_eq!(snapshot.shift_to(&after(&world, 2)), None);
    assert_eq!(snapshot.shift_to(&after(&world, 4)), Some(CellPos::new(1, 1)));

    let wall = (CellPos::new(50, 50), world.rule().wall_state().unwrap());
    world.stamp(&CellSet::from_iter([wall]).into()).unwrap();
    assert_eq!(snapshot.shift_to(&after(&world, 4)), None);
}

#[test]
fn the_same_cells_in_the_other_phase_are_no_repeat() {
    let world = world_with(Topology::Open, "B017/S1", glider());
    let snapshot = LiveSnapshot::of(&world);
    for (generation, is_repeat) in [(1, false), (2, true)] {
        let mut other = world.clone();
        other.set_generation(generation);
        assert_eq!(snapshot.shift_to(&other).is_some(), is_repeat);
        assert_eq!(other.repeats(&world), is_repeat);
    }
}

#[test]
fn triangles_repeat_only_after_an_even_shift() {
    let rule = "R1,C0,M0,S2..3,B3..3,NL";
    let snapshot = LiveSnapshot::of(&world_with(Topology::Open, rule, glider()));
    let moved = |offset| world_with(Topology::Open, rule, glider().moved(offset));
    assert_eq!(snapshot.shift_to(&moved(CellPos::new(1, 0))), None);
    assert_eq!(snapshot.shift_to(&moved(CellPos::new(1, 1))), Some(CellPos::new(1, 1)));
}

#[test]
fn an_independent_copy_has_the_same_cells_and_its_own_limit() {
    let mut world = world_with(Topology::Open, "life", glider());
    world.set_engine(Engine::HashLife);
    world.advance(1000).unwrap();
    let copy = world.independent_copy(3);
    assert!(copy.is_tree());
    assert_eq!(copy.memory_limit(), 3);
    assert!(after(&copy, 1000).same_cells(&after(&world, 1000)));
}
