//! HashLife at work in whole worlds, against the tiles and against known populations.

use std::time::Duration;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;

use super::{rect_within, small_soup};
use crate::formats::LibraryPattern;
use crate::geom::{CellPos, CellRect, Size};
use crate::life::engines::kernel;
use crate::life::{
    Budget, CellSet, Edges, Engine, Pattern, Rule, Soup, StepRequest, Topology, World, WorldError,
};
use crate::testing::proptest_config;

/// Life is listed twice so that it is chosen more often.
const RULES: [&str; 14] = [
    "LifeHistory",
    "B36/S23Super",
    "B013568/S01",
    "life",
    "life",
    "highlife",
    "seeds",
    "brians-brain",
    "star-wars",
    "2/13/21",
    "tlife",
    "hexlife",
    "W110",
    "MAPEjRWeA/5",
];

#[derive(Clone, Debug)]
enum WorldOperation {
    Advance(u64),
    /// Works a little on a long jump, and leaves it unfinished.
    StartAdvancing(u64),
    SetEngine(Engine),
    Stamp(CellSet),
    Clear(CellRect),
    /// Keeps a clone, which must come through all that follows unchanged.
    KeepClone,
}

fn operation() -> impl Strategy<Value = WorldOperation> {
    let engines = vec![Engine::HashLife, Engine::HashLife, Engine::Auto, Engine::Tiles];
    prop_oneof![
        3 => (0..40u64).prop_map(WorldOperation::Advance),
        2 => (40..330u64).prop_map(WorldOperation::Advance),
        1 => (1..400u64).prop_map(WorldOperation::StartAdvancing),
        1 => select(engines).prop_map(WorldOperation::SetEngine),
        2 => small_soup(2).prop_map(WorldOperation::Stamp),
        1 => rect_within(120).prop_map(WorldOperation::Clear),
        1 => Just(WorldOperation::KeepClone),
    ]
}

fn instruction_set() -> impl Strategy<Value = Level> {
    let levels: Vec<Level> = kernel::available_levels().into_iter().map(|(_, level)| level).collect();
    select(levels)
}

fn world_of(rle: &str) -> World {
    crate::formats::read(rle.into(), None).unwrap().pattern.to_world(64).unwrap()
}

proptest! {
    #![proptest_config(proptest_config(48))]

    #[test]
    fn the_engines_agree_through_edits_switches_and_collections(
        rule in select(&RULES[..]),
        level in instruction_set(),
        first_cells in small_soup(2),
        operations in proptest::collection::vec(operation(), 1..9),
    ) {
        let mut reference = World::on_level(Topology::Open, Rule::parse(rule).unwrap(), level).unwrap();
        reference.stamp(&first_cells.into()).unwrap();
        // The limit is low enough to cause garbage collections. The rules that explode get more.
        let memory_mib = if rule.to_lowercase().contains("life") { 1 } else { 12 };
        let mut world = reference.clone().with_memory_limit(memory_mib);
        reference.set_engine(Engine::Tiles);
        world.set_engine(Engine::HashLife);
        let mut clones = Vec::new();
        for operation in operations {
            // At the memory limit a world stops short with an error, and must be right for where it got to.
            match operation {
                WorldOperation::Advance(generations) => {
                    let _ = world.advance(generations);
                }
                WorldOperation::StartAdvancing(generations) => {
                    let mut budget = Budget::of(Duration::from_micros(9));
                    let _ = world.advance_within(StepRequest::over(generations), &mut budget);
                }
                WorldOperation::SetEngine(engine) => world.set_engine(engine),
                WorldOperation::Stamp(cells) => {
                    if world.stamp(&cells.clone().into()).is_ok() {
                        reference.stamp(&cells.into()).unwrap();
                    }
                }
                WorldOperation::Clear(rect) => {
                    world.clear(rect);
                    reference.clear(rect);
                }
                WorldOperation::KeepClone => clones.push((world.clone(), world.cells())),
            }
            reference.advance(world.generation() - reference.generation()).unwrap();
            prop_assert_eq!(world.occupied_count(), reference.occupied_count());
            prop_assert_eq!(world.bounds(), reference.bounds());
            prop_assert!(world.cells() == reference.cells());
        }
        for (clone, cells_when_cloned) in clones {
            prop_assert!(clone.cells() == cells_when_cloned);
        }
    }
}

#[test]
fn a_long_run_goes_on_through_many_collections() {
    let mut acorn = world_of("bo$3bo$2o2b3o!").with_memory_limit(1);
    acorn.set_engine(Engine::HashLife);
    acorn.advance(999_999).unwrap();
    assert_eq!(acorn.occupied_count(), 633);
    assert!(acorn.is_tree());
}

#[test]
fn a_gun_moves_to_hashlife_only_for_a_long_run() {
    let mut world = LibraryPattern::find("gosper-gun").unwrap().pattern.to_world(64).unwrap();
    for _ in 0..200 {
        world.advance(1).unwrap();
    }
    assert!(!world.is_tree());

    // Every 30 generations add a glider to the gun's 36 cells.
    world.advance(30_000_000_000_000 - 200).unwrap();
    assert_eq!(world.occupied_count(), 36 + 5_000_000_000_000);
    let cells = Pattern::of(&world, Default::default()).cells;
    assert!(matches!(cells.listed(), Err(WorldError::TooManyToList(_))));
    assert!(cells.into_cells().take(36).all(|(cell, _)| cell.y < 10));
}

#[test]
fn chaos_stays_on_the_tiles() {
    let mut world = world_of("x = 2, y = 2, rule = B34/S34\n3o$obo$2obo$b3o2$5o$2ob2o!");
    let soup = Soup::plain(Size::new(900, 900), Edges::Open, world.rule(), 300_000, 1);
    world.stamp(&soup.to_world(64).unwrap().cells().into()).unwrap();
    world.advance(3000).unwrap();
    assert!(!world.is_tree());
}

/// The estimated nanoseconds that a small soup takes, which are the same on every machine.
fn cost_of_soup(rule: &str, generations: u64, engine: Engine) -> u64 {
    let soup = Soup::plain(Size::new(100, 100), Edges::Open, Rule::parse(rule).unwrap(), 3000, 1);
    let mut world = soup.to_world(256).unwrap();
    world.set_engine(engine);
    let mut budget = Budget::UNLIMITED;
    while world.generation() < generations {
        world.advance_within(StepRequest::over(generations - world.generation()), &mut budget).unwrap();
    }
    budget.spent_since(Budget::UNLIMITED)
}

#[test]
fn an_explosion_that_suits_the_tree_moves_there_early() {
    let [auto, tiles, tree] =
        [Engine::Auto, Engine::Tiles, Engine::HashLife].map(|engine| cost_of_soup("star-wars", 1000, engine));
    assert!(tiles > tree * 3 / 2 && auto < tree * 13 / 10, "{auto}, {tiles} and {tree}");
}

#[test]
fn a_maze_that_grows_only_at_its_outside_keeps_to_the_tiles() {
    let [auto, tiles] = [Engine::Auto, Engine::Tiles].map(|engine| cost_of_soup("B3/S12345", 8000, engine));
    assert!(auto < tiles * 13 / 10, "{auto} and {tiles}");
}

#[test]
fn a_glider_stops_whole_at_the_limit_on_coordinates() {
    for engine in [Engine::Auto, Engine::Tiles] {
        let mut glider = world_of("#CXRLE Pos=999999999999000,0\nbo$2bo$3o!");
        glider.set_engine(engine);
        assert_eq!(glider.advance(World::LAST_GENERATION), Err(WorldError::PastCoordinateLimit));
        assert_eq!(glider.generation(), 3994);
        assert_eq!(glider.occupied_count(), 5);
        assert_eq!(glider.bounds().unwrap().max.x, CellPos::LIMIT);
    }
}

#[test]
fn a_blinker_stops_at_the_last_generation() {
    let mut blinker = world_of("3o!");
    blinker.advance(World::LAST_GENERATION - 1).unwrap();
    assert_eq!(blinker.bounds().unwrap().height(), 3);
    assert_eq!(blinker.advance(2), Err(WorldError::PastLastGeneration));
}
