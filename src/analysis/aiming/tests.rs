//! Predictions and collisions against the naive stepper and published counts.

use super::*;
use crate::analysis::testing::{library_pattern, library_world, library_world_on, read_world};
use crate::geom::{CellPos, Size};
use crate::life::{CellSet, DEFAULT_SIZE, PasteMode, Rule, Topology, Turn, World, naive};

fn cells_of(name: &str) -> CellSet {
    library_pattern(name).cells.listed().unwrap().centred()
}

fn placement(beneath: &World, piece: CellSet) -> Placement {
    Placement { beneath: beneath.clone().into(), piece, mode: PasteMode::Over }
}

fn words_for(beneath: &World, piece: CellSet) -> String {
    predict(&placement(beneath, piece), &mut |_| true).unwrap().to_string()
}

fn naive_run(mut cells: CellSet, generations: u64) -> CellSet {
    for _ in 0..generations {
        cells = naive::step(&cells, Rule::LIFE, Topology::Open);
    }
    cells
}

fn collisions_of(first: &str, second: &str) -> Vec<Collision> {
    collisions(&library_world(first), &library_world(second), &mut |_| true).unwrap()
}

/// The names of all the objects that a collision leaves.
fn names_left_by(collision: &Collision) -> Vec<&str> {
    let (_, census) = collision.end.as_ref().unwrap();
    census.entries.iter().flat_map(|entry| entry.objects.iter().map(|_| entry.name_or_code())).collect()
}

#[test]
fn two_gliders_collide_in_the_71_published_ways() {
    let found = collisions_of("glider", "glider");
    let count_leaving =
        |names: &[&str]| found.iter().filter(|collision| names_left_by(collision) == names).count();
    assert_eq!((found.len(), count_leaving(&[]), count_leaving(&["block"])), (71, 28, 6));

    for collision in &found {
        let (generation, census) = collision.end.as_ref().unwrap();
        let objects: CellSet = census.objects().flat_map(|object| object.cells_after(0)).collect();
        assert_eq!(naive_run(collision.start.clone(), *generation), objects);
        assert_eq!(naive_run(collision.start.clone(), 1).population(), 10);
    }
}

#[test]
fn a_glider_hits_a_block_in_six_ways_whichever_is_named_first() {
    for found in [collisions_of("glider", "block"), collisions_of("block", "glider")] {
        assert_eq!(found.len(), 6);
        assert_eq!(found.iter().filter(|collision| names_left_by(collision).is_empty()).count(), 3);
    }
}

#[test]
fn patterns_that_cannot_collide_are_refused() {
    for (first, second, cause) in
        [("block", "blinker", "neither"), ("glider", "acorn", "the second"), ("glider", "tlife-t", "--rule")]
    {
        let refusal = collisions(&library_world(first), &library_world(second), &mut |_| true).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_prediction_is_what_the_naive_stepper_comes_to() {
    let beneath = library_world("glider");
    let oncoming = cells_of("glider").turned(Turn::FlipX);
    let mut hits = 0;
    for y in -12..=12 {
        let piece = oncoming.moved(CellPos::new(14, y));
        let start = beneath.cells().overlaid(&piece);
        match predict(&placement(&beneath, piece.clone()), &mut |_| true).unwrap() {
            Prediction::NothingIsHit => {
                assert_eq!(
                    naive_run(start, 80),
                    naive_run(beneath.cells(), 80).overlaid(&naive_run(piece, 80))
                );
            }
            Prediction::Settles { generation, remains } => {
                hits += 1;
                let is_empty_by = |generation| naive_run(start.clone(), generation).is_empty();
                assert_eq!(is_empty_by(generation), remains.objects.is_empty());
                assert!(!is_empty_by(generation - 1));
            }
            other => panic!("{other}"),
        }
    }
    assert!((5..15).contains(&hits), "{hits}");
}

#[test]
fn trying_nearby_finds_a_block_from_two_gliders() {
    let beneath = library_world("glider");
    let found = try_nearby(&placement(&beneath, cells_of("glider").moved(CellPos::new(4, 4))), &mut |_| true)
        .unwrap();
    assert!(!found.has_given_up);
    let block = found.outcomes.iter().find(|outcome| outcome.remains.to_string() == "a block").unwrap();
    let end = naive_run(beneath.cells().overlaid(&block.piece), block.generation);
    assert_eq!(end.centred(), cells_of("block"));
    assert_eq!(
        words_for(&beneath, block.piece.clone()),
        format!("a block, at generation {}", block.generation)
    );
}

#[test]
fn trying_nearby_finds_where_an_eater_stops_a_gun() {
    // The tests in `replay` do the same on the open plane.
    let gun = library_world_on("gosper-gun", Topology::Dead(DEFAULT_SIZE));
    let near_stream = gun.bounds().unwrap().centre() + CellPos::new(25, 25);
    let found = try_nearby(&placement(&gun, cells_of("eater").moved(near_stream)), &mut |_| true).unwrap();
    let eater = found.outcomes[0].piece.clone();
    assert_eq!(words_for(&gun, eater.clone()), "a gun that emits nothing; the piece survives");
    let later = naive_run(gun.cells().overlaid(&eater), 180);
    assert_eq!(naive_run(later.clone(), 30), later);

    assert!(words_for(&gun, eater.moved(CellPos::new(-70, 0))).starts_with("nothing is hit"));
}

#[test]
fn a_world_that_keeps_growing_says_so() {
    let seeds = read_world("x = 2, y = 2, rule = B2/S\n2o$bo!");
    assert!(words_for(&seeds, cells_of("block").moved(CellPos::new(5, 0))).starts_with("gave up"));
    let large = World::new(Topology::Dead(Size::new(8000, 8000)), Rule::LIFE).unwrap();
    assert!(!Placement::is_small_enough(&large, 5));
}

#[test]
fn a_spaceship_stays_within_its_lane_and_touches_both_edges() {
    for name in ["glider", "lwss", "copperhead"] {
        let mut cells = library_world(name).cells();
        let [Lane { edges, step }] = lanes_in(&library_world(name))[..] else { panic!("{name}") };
        let across = |cell: CellPos| cell.x * step.y - cell.y * step.x;
        let mut places = Vec::new();
        for _ in 0..40 {
            places.extend(cells.iter().map(|(cell, _)| across(cell)));
            cells = naive_run(cells, 1);
        }
        assert_eq!([*places.iter().min().unwrap(), *places.iter().max().unwrap()], edges.map(across));
    }
    assert!(lanes_in(&library_world("pulsar")).is_empty());
}

#[test]
fn a_gun_has_the_lane_of_its_gliders_before_it_has_fired() {
    let mut gun = library_world("gosper-gun");
    let across = |lane: &Lane| lane.edges.map(|cell| cell.x * lane.step.y - cell.y * lane.step.x);
    let before = across(&lanes_in(&gun)[0]);
    gun.advance(300).unwrap();
    assert_eq!(across(&lanes_in(&gun)[0]), before);
}

#[test]
fn replacing_across_the_edge_of_a_torus_clears_only_the_frame() {
    let world = read_world("x = 8, y = 2, rule = B3/S23:T8,2\n8o$8o!");
    let board = world.topology().extent();
    let piece: CellSet =
        [(-1, 0), (0, 1)].into_iter().map(|(x, y)| (board.min + CellPos::new(x, y), 1)).collect();
    let pasted = world.with_pasted(&piece.into(), PasteMode::Replace).unwrap();
    let dead: Vec<CellPos> =
        board.cells().filter(|&cell| pasted.state(cell) == 0).map(|cell| cell - board.min).collect();
    assert_eq!(dead, [CellPos::new(0, 0), CellPos::new(7, 1)]);
}
