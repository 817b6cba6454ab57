//! The tree against the tiles and against lists of cells.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::geom::CellRect;
use crate::life::engines::kernel;
use crate::life::{
    Budget, CellSet, Engine, Pattern, PatternCells, Rule, StepRequest, Topology, Turn, World, WorldError,
};
use crate::testing::proptest_config;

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
enum Step {
    Advance(u64),
    /// Works a little on a long jump, and leaves it.
    Dabble(u64),
    Switch(Engine),
    Stamp(CellSet),
    Clear(CellRect),
    /// Keeps a copy, which must come through all that follows unchanged.
    Keep,
}

fn place(reach: i64) -> impl Strategy<Value = CellPos> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| CellPos::new(x, y))
}

fn rect(reach: i64) -> impl Strategy<Value = CellRect> {
    (place(reach), place(reach)).prop_map(|(a, b)| CellRect::spanning(a, b))
}

fn blot(states: u8) -> impl Strategy<Value = CellSet> {
    (place(90), proptest::collection::btree_map(place(7), 1..states, 0..110))
        .prop_map(|(at, cells)| cells.into_iter().map(|(cell, state)| (cell + at, state)).collect())
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (0..40u64).prop_map(Step::Advance),
        2 => (40..330u64).prop_map(Step::Advance),
        1 => (1..400u64).prop_map(Step::Dabble),
        1 => select(vec![Engine::HashLife, Engine::HashLife, Engine::Auto, Engine::Tiles]).prop_map(Step::Switch),
        2 => blot(2).prop_map(Step::Stamp),
        1 => rect(120).prop_map(Step::Clear),
        1 => Just(Step::Keep),
    ]
}

fn listed(tree: &Tree) -> CellSet {
    PatternCells::Tree(tree.clone()).listed().unwrap().into_owned()
}

fn world_of(rle: &str) -> World {
    crate::formats::read(rle.into(), None).unwrap().pattern.to_world(64).unwrap()
}

proptest! {
    #![proptest_config(proptest_config(48))]

    #[test]
    fn the_engines_agree_through_edits_switches_and_collections(
        rule in select(&RULES[..]),
        level in select(kernel::available_levels().into_iter().map(|(name, _)| name).collect::<Vec<_>>()),
        first in blot(2),
        steps in proptest::collection::vec(step(), 1..9),
    ) {
        let level = kernel::available_levels().into_iter().find(|(name, _)| *name == level).unwrap().1;
        let mut tiles = World::on_level(Topology::Open, Rule::parse(rule).unwrap(), level).unwrap();
        tiles.stamp(&first.into()).unwrap();
        let mut mixed = tiles.clone().with_memory_limit(if rule.to_lowercase().contains("life") { 1 } else { 12 });
        tiles.set_engine(Engine::Tiles);
        mixed.set_engine(Engine::HashLife);
        let mut kept = Vec::new();
        for step in steps {
            match step {
                Step::Advance(generations) => drop(mixed.advance(generations)),
                Step::Dabble(generations) => drop(mixed.advance_within(StepRequest::over(generations), &mut Budget::of(Duration::from_micros(9)))),
                Step::Switch(engine) => mixed.set_engine(engine),
                Step::Stamp(cells) if mixed.stamp(&cells.clone().into()).is_ok() => tiles.stamp(&cells.into()).unwrap(),
                Step::Stamp(_) => {}
                Step::Clear(rect) => [&mut tiles, &mut mixed].into_iter().for_each(|world| world.clear(rect)),
                Step::Keep => kept.push((mixed.clone(), mixed.cells())),
            }
            // At the memory limit it stops short, and must still be right for where it got to.
            tiles.advance(mixed.generation() - tiles.generation()).unwrap();
            prop_assert_eq!((mixed.population(), mixed.bounds()), (tiles.population(), tiles.bounds()));
            prop_assert!(mixed.cells() == tiles.cells());
        }
        prop_assert!(kept.into_iter().all(|(world, cells)| world.cells() == cells));
    }

    #[test]
    fn edits_of_a_tree_are_those_of_a_list(
        cells in blot(7),
        other in blot(7),
        offset in prop_oneof![place(100), place(1 << 45)],
        window in rect(100),
        turn in select(vec![Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise]),
    ) {
        let tree = PatternCells::from(cells.clone()).to_tree(7);
        prop_assert_eq!((tree.bounds(), tree.highest_state()), (cells.bounds(), cells.highest_state()));
        prop_assert_eq!(listed(&tree.moved(offset)), cells.moved(offset));
        prop_assert_eq!(listed(&tree.turned(turn)), cells.turned(turn));
        prop_assert_eq!(listed(&tree.with_states(3)), cells.within_states(3));
        for keeps_inside in [true, false] {
            let kept: CellSet = cells.iter().filter(|&(cell, _)| window.contains(cell) == keeps_inside).collect();
            prop_assert_eq!(listed(&tree.cut(window, keeps_inside)), kept);
        }
        let both: std::collections::BTreeMap<_, _> = cells.iter().chain(other.iter()).collect();
        prop_assert_eq!(listed(&tree.overlaid(&PatternCells::from(other).to_tree(7))), both.into_iter().collect::<CellSet>());
    }

    #[test]
    fn a_tree_looks_from_afar_as_its_cells_do(cells in blot(2), side in select(vec![2, 3, 7, 24, 32, 96])) {
        let view = CellRect { min: ORIGIN - CellPos::new(50, 40).times(side), max: CellPos::new(50 * side - 1, 40 * side) };
        let picture = |content: PatternCells| content.density(view, side).rows().flatten().collect::<Vec<_>>();
        prop_assert_eq!(picture(PatternCells::Tree(PatternCells::from(cells.clone()).to_tree(2))), picture(cells.into()));
    }
}

#[test]
fn a_long_run_goes_on_through_many_collections() {
    let mut acorn = world_of("bo$3bo$2o2b3o!").with_memory_limit(1);
    acorn.set_engine(Engine::HashLife);
    acorn.advance(999_999).unwrap();
    assert_eq!((acorn.population(), acorn.is_tree()), (633, true));
}

#[test]
fn the_engine_is_chosen_by_the_work() {
    let gun = &crate::formats::LibraryPattern::find("gosper-gun").unwrap().pattern;
    let mut world = gun.to_world(64).unwrap();
    (0..200).for_each(|_| world.advance(1).unwrap());
    assert!(!world.is_tree());
    // Every 30 generations add a glider to the 36 cells.
    world.advance(30_000_000_000_000 - 200).unwrap();
    assert_eq!(world.population(), 36 + 5_000_000_000_000);
    let cells = Pattern::of(&world, Default::default()).cells;
    assert!(matches!(cells.listed(), Err(WorldError::TooManyToList(_))));
    assert!(cells.into_cells().take(36).all(|(cell, _)| cell.y < 10));

    let mut chaos = world_of("x = 2, y = 2, rule = B34/S34\n3o$obo$2obo$b3o2$5o$2ob2o!");
    let soup = crate::life::Soup::plain(
        crate::geom::Size::new(900, 900),
        crate::Edges::Open,
        chaos.rule(),
        300_000,
        1,
    );
    chaos.stamp(&soup.to_world(64).unwrap().cells().into()).unwrap();
    chaos.advance(3000).unwrap();
    assert!(!chaos.is_tree());
}

#[test]
fn the_limits_of_space_and_time_are_clear_stops() {
    for engine in [Engine::Auto, Engine::Tiles] {
        let mut glider = world_of("#CXRLE Pos=999999999999000,0\nbo$2bo$3o!");
        glider.set_engine(engine);
        assert_eq!(glider.advance(World::LAST_GENERATION), Err(WorldError::OutOfSpace));
        assert_eq!(
            (glider.generation(), glider.population(), glider.bounds().unwrap().max.x),
            (3994, 5, CellPos::LIMIT)
        );
    }
    let mut blinker = world_of("3o!");
    blinker.advance(World::LAST_GENERATION - 1).unwrap();
    assert_eq!((blinker.bounds().unwrap().height(), blinker.advance(2)), (3, Err(WorldError::OutOfTime)));
}
