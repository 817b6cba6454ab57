//! Settling against published lifespans, and against plain stepping.

use super::{DEFAULT_CAP, Stable, settle};
use crate::analysis::ObjectSeparator;
use crate::analysis::runner::{AnalysisError, UndecidedReason};
use crate::analysis::testing::{census_text, library_world, library_world_on, read_world, settled};
use crate::geom::{CellPos, Size};
use crate::life::{Topology, World, after};

const GLIDER: &str = "bo$2bo$3o!";
const LWSS: &str = "bo2bo$o$o3bo$4o!";
/// Life, spelt as Larger than Life.
const LIFE_AS_LONG_RANGE: &str = "R1,C0,M0,S2..3,B3..3,NM";

fn in_place(generation: u64, period: u64) -> Option<Stable> {
    Some(Stable { generation, period, has_spaceships: false })
}

fn with_spaceships(generation: u64, period: u64) -> Option<Stable> {
    Some(Stable { generation, period, has_spaceships: true })
}

fn world_under(rule: &str, cells: &str) -> World {
    read_world(&format!("x = 0, y = 0, rule = {rule}\n{cells}"))
}

fn undecided_reason(world: &mut World, cap: u64) -> UndecidedReason {
    match settle(world, cap, &mut ObjectSeparator::default(), &mut |_| true) {
        Err(AnalysisError::Undecided(reason)) => reason,
        outcome => panic!("{outcome:?} is not undecided"),
    }
}

/// A glider that flies south-east, and a block so many rows below it and columns to its right.
fn glider_and_block(rows: i64, columns: i64) -> String {
    format!("bo$2bo$3o{}${columns}b2o${columns}b2o!", rows - 2)
}

#[test]
fn methuselahs_settle_as_published() {
    assert_eq!(settled(&mut library_world("r-pentomino"), DEFAULT_CAP), with_spaceships(1103, 2));
    assert_eq!(settled(&mut library_world("b-heptomino"), DEFAULT_CAP), with_spaceships(148, 1));
    assert_eq!(settled(&mut library_world("pi-heptomino"), DEFAULT_CAP), in_place(173, 2));

    let mut boxed = library_world_on("r-pentomino", Topology::Dead(Size::new(320, 200)));
    assert_eq!(settled(&mut boxed, DEFAULT_CAP), in_place(1103, 2));
    assert_eq!(boxed.live().population(), 110);
}

#[test]
fn a_glider_on_a_torus_recurs_after_circling() {
    let mut world = library_world_on("glider", Topology::Wrap(Size::new(320, 200)));
    let stable = settled(&mut world, DEFAULT_CAP);
    assert_eq!(stable, in_place(0, 6400));
    assert_eq!(census_text(&world, stable), "1 glider");
}

#[test]
fn a_ship_on_a_collision_course_is_not_the_end() {
    let near = settled(&mut read_world(&glider_and_block(10, 10)), DEFAULT_CAP).unwrap();
    let far = settled(&mut read_world(&glider_and_block(5010, 5010)), DEFAULT_CAP).unwrap();
    assert!(near.generation > 20);
    assert_eq!(far.generation, near.generation + 20_000);
    assert_eq!(settled(&mut read_world(&glider_and_block(5010, 5040)), DEFAULT_CAP), with_spaceships(0, 1));
}

/// The reference is the same encounter close by, run to its end.
#[test]
fn a_far_encounter_is_foreseen_exactly() {
    for aside in -9..=9 {
        let near = read_world(&glider_and_block(20, 20 + aside));
        let later = after(&near, 200);
        let glider_cells: Vec<_> = near.cells().iter().take(5).collect();
        let has_flown_on =
            glider_cells.iter().all(|&(cell, _)| later.state(cell + CellPos::new(50, 50)) == 1);
        let misses = has_flown_on && later.live().population() == 9;
        assert!(misses || aside != 6);

        let expected = if misses { with_spaceships(0, 1) } else { None };
        let far_cells = glider_and_block(1_000_000, 1_000_000 + aside);
        for rule in ["B3/S23", LIFE_AS_LONG_RANGE] {
            assert_eq!(settled(&mut world_under(rule, &far_cells), 20), expected, "{aside} aside in {rule}");
        }
    }
}

#[test]
fn the_cap_is_exact_and_guns_and_puffers_reach_it() {
    for (name, cap, settles) in [
        ("gosper-gun", 3001, false),
        ("blinker-puffer", 3000, false),
        ("diehard", 129, false),
        ("diehard", 130, true),
    ] {
        let mut world = library_world(name);
        let expected = after(&world, cap);
        assert_eq!(settled(&mut world, cap).is_some(), settles, "{name}");
        assert_eq!(world.generation(), cap, "{name}");
        assert!(world.same_cells(&expected), "{name}");
    }
}

#[test]
fn a_vast_still_life_is_stable_at_once() {
    let row_of_blocks = "2ob".repeat(210);
    let blocks = format!("{row_of_blocks}${row_of_blocks}2$").repeat(210);
    assert_eq!(settled(&mut read_world(&format!("{blocks}!")), DEFAULT_CAP), in_place(0, 1));
    assert_eq!(settled(&mut read_world(&format!("{blocks}20${GLIDER}")), DEFAULT_CAP), with_spaceships(0, 1));
}

#[test]
fn an_empty_board_under_b0_oscillates() {
    let mut world = world_under("B0/S8:P10,10", "!");
    assert_eq!(settled(&mut world, DEFAULT_CAP), in_place(0, 8));
    assert!(!world.has_died_out());
}

#[test]
fn a_spaceship_is_stable_under_every_kind_of_rule() {
    let worlds = [
        library_world("bosco-bug"),
        library_world("b0-ship"),
        after(&library_world("b0-ship"), 1),
        library_world("brain-ship"),
        world_under(LIFE_AS_LONG_RANGE, GLIDER),
        // Life with its two states swapped.
        world_under("B0123478/S01234678", GLIDER),
        world_under("B3/S23:T0,40", LWSS),
        world_under("B3/S23:P0,40", LWSS),
        world_under("B3/S23:T0,40", GLIDER),
    ];
    for (index, mut world) in worlds.into_iter().enumerate() {
        let expected = with_spaceships(world.generation(), 1);
        assert_eq!(settled(&mut world, 100), expected, "world {index}");
    }
}

#[test]
fn a_spaceship_is_stable_under_a_rule_table() {
    let table = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
        0,0,0,0,1,1\n1,0,0,0,0,0\n";
    // State 1 drifts east, away from a cell in state 2 that never changes.
    let mut world = read_world(&format!("x = 6, y = 1, rule = Drift\nB4.A!\n{table}"));
    assert_eq!(settled(&mut world, 100), with_spaceships(0, 1));
}

#[test]
fn life_settles_alike_however_it_is_spelt() {
    let b_heptomino = "ob2o$3o$bo!";
    // The Schick engine has sparks that touch nothing.
    let schick_engine = "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!";
    let with_blinker = "3o9$bo$2bo$3o!";
    for cells in [b_heptomino, schick_engine, with_blinker, &glider_and_block(60, 60)] {
        let expected = settled(&mut read_world(cells), DEFAULT_CAP);
        assert!(expected.is_some());
        assert_eq!(settled(&mut world_under(LIFE_AS_LONG_RANGE, cells), DEFAULT_CAP), expected, "{cells}");
    }
}

#[test]
fn on_a_tube_only_what_flies_along_it_escapes() {
    assert_eq!(settled(&mut world_under("B3/S23:T40,0", LWSS), DEFAULT_CAP), in_place(0, 80));

    // The glider passes the block's row far from it, and hits it two laps later.
    let mut world = world_under("B3/S23:T0,40", &glider_and_block(10, 90));
    let near = settled(&mut read_world(&glider_and_block(10, 10)), DEFAULT_CAP).unwrap();
    assert_eq!(settled(&mut world, DEFAULT_CAP).unwrap().generation, near.generation + 2 * 160);

    let mut on_strip = world_under("B3/S23:P0,40", GLIDER);
    let stable = settled(&mut on_strip, DEFAULT_CAP).unwrap();
    assert!(stable.generation > 60 && !stable.has_spaceships, "the glider hits the edge: {stable:?}");
}

#[test]
fn a_long_period_is_found_where_objects_cannot_be() {
    // An electron goes round a loop with a corner cell missing at each end, one cell in each generation.
    let loop_of_wire = ".BA1098C$C1100.C$.1100C!";
    let stable = settled(&mut world_under("WireWorld", loop_of_wire), 2300);
    assert_eq!(stable, in_place(0, 2202));
    assert_eq!(settled(&mut world_under("WireWorld", loop_of_wire), 10), None);
}

#[test]
fn what_cannot_be_known_is_undecided() {
    let mut on_wide_tube = world_under("B3/S23:T0,4000", GLIDER);
    assert_eq!(undecided_reason(&mut on_wide_tube, 10), UndecidedReason::ObjectOutOfReach);
    assert_eq!(on_wide_tube.generation(), 10);

    let mut beside_wall = world_under("LifeHistory", "F9.A$11.A$9.3A!");
    assert_eq!(undecided_reason(&mut beside_wall, 100), UndecidedReason::Walls);
}

#[test]
fn an_explosion_is_not_followed_far_past_the_cap() {
    let mut world = world_under("R2,C0,S6-12,B3-9", "b2o$2o$bo!");
    let mut furthest = 0;
    let outcome = settle(&mut world, 10, &mut ObjectSeparator::default(), &mut |generation| {
        furthest = furthest.max(generation);
        true
    });
    assert_eq!(outcome, Ok(None));
    assert_eq!(world.generation(), 10);
    assert!(furthest < 100, "{furthest}");
}
