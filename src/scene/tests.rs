//! Tests of the canvas, the schemes and the colours of states together, which read the painted screen.

use super::*;
use crate::formats;
use crate::geom::{CellPos, CellRect, VgaPos};
use crate::life::{Engine, World};
use crate::vga::{Framebuffer, VGA_SCREEN};

const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];

fn world_of(rle: &str) -> World {
    formats::read(rle.into(), None).unwrap().pattern.to_world(64).unwrap()
}

fn paint(canvas: &mut Canvas, world: &World, viewport: Viewport) -> Framebuffer {
    let mut screen = Framebuffer::default();
    canvas.sync(world, world.generation(), viewport);
    canvas.paint(&mut screen, world);
    canvas.load_palette(&mut screen);
    canvas.scheme.tint(&mut screen.dac);
    screen
}

/// The colours of some cells, given as x and y, after `generations` that have all been painted.
fn colours_after<const N: usize>(
    rle: &str,
    scheme: Scheme,
    generations: u64,
    cells: [(i32, i32); N],
) -> [[u8; 3]; N] {
    let mut world = world_of(rle);
    let viewport = Viewport::centred(VGA_SCREEN, CellRect::at(CellPos::default()), Zoom::ONE);
    let mut canvas = Canvas::new(viewport, scheme);
    for _ in 0..generations {
        paint(&mut canvas, &world, viewport);
        world.advance(1).unwrap();
    }

    let screen = paint(&mut canvas, &world, viewport);
    let origin = VGA_SCREEN.centre();
    cells.map(|(x, y)| {
        let entry = screen.get(VgaPos::new(origin.x + x, origin.y + y)).unwrap();
        screen.dac.to_rgb8()[usize::from(entry)]
    })
}

/// The colours of a blinker's middle, of an end that was just born, of one that just died, and of an empty cell.
fn blinker_colours(scheme: Scheme, generations: u64) -> [[u8; 3]; 4] {
    colours_after("3o!", scheme, generations, [(0, 0), (1, 0), (0, 1), (5, 5)])
}

#[test]
fn the_white_scheme_shows_only_what_lives() {
    assert_eq!(blinker_colours(Scheme::White, 20), [WHITE, WHITE, BLACK, BLACK]);
}

#[test]
fn cells_go_from_white_to_blue_with_age() {
    let [[old_red, _, old_blue], young, dead, _] = blinker_colours(Scheme::Age, 20);
    assert!(old_blue > old_red);
    assert_eq!(young, WHITE);
    assert_eq!(dead, BLACK);
}

#[test]
fn a_cell_that_has_just_died_leaves_a_blue_trail() {
    let [_, live, trail, empty] = blinker_colours(Scheme::Trails, 20);
    assert_eq!(live, WHITE);
    assert!(trail[2] > 200 && trail != WHITE);
    assert_eq!(empty, BLACK);
}

#[test]
fn the_rainbow_turns() {
    assert_ne!(blinker_colours(Scheme::Rainbow, 20), blinker_colours(Scheme::Rainbow, 30));
}

#[test]
fn each_dying_state_has_a_colour_of_its_own() {
    let rle = "x=3,y=1,rule=345/2/4\nABC!";
    let [live, dying, nearly_dead] = colours_after(rle, Scheme::White, 0, [(-1, 0), (0, 0), (1, 0)]);
    assert_eq!(live, WHITE);
    assert_ne!(dying, live);
    assert_ne!(nearly_dead, dying);
    assert_ne!(nearly_dead, BLACK);
}

#[test]
fn markings_keep_their_colours_and_live_cells_stand_out_in_every_scheme() {
    // The cells are the middle of a blinker, one that was once alive, a marked one, and a wall.
    let rle = "x=9,y=1,rule=LifeHistory\n3A.B.D.F!";
    let colours_in = |scheme| colours_after(rle, scheme, 20, [(-3, 0), (0, 0), (2, 0), (4, 0)]);

    let [live, markings @ ..] = colours_in(Scheme::White);
    assert_eq!(live, [0, 255, 0]);
    assert_eq!(markings, [[32, 32, 195], [255, 0, 0], [97; 3]]);
    for scheme in [Scheme::Age, Scheme::Trails, Scheme::Rainbow] {
        assert_eq!(colours_in(scheme)[1..], markings);
    }

    let [[_, _, aged_blue], ..] = colours_in(Scheme::Age);
    assert!(aged_blue > 200, "the middle of the blinker is old");

    let [[live_red, _, _], amber_markings @ ..] = colours_in(Scheme::Amber);
    for [red, _, blue] in amber_markings {
        assert!((60..live_red / 2).contains(&red));
        assert_eq!(blue, 0);
    }
}

#[test]
fn a_blinker_shows_among_markings_at_any_distance_on_either_engine() {
    let rle = format!("x=40,y=40,rule=LifeHistory\n{}19D3A18D$40D!", "40D$".repeat(20));
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut world = world_of(&rle);
        world.set_engine(engine);
        world.advance(2).unwrap();
        for zoom in ["1:2", "1:7", "1:64", "1:5000"] {
            let viewport = Viewport::centred(VGA_SCREEN, world.bounds().unwrap(), zoom.parse().unwrap());
            let mut canvas = Canvas::new(viewport, Scheme::White);
            let screen = paint(&mut canvas, &world, viewport);

            let live_entries = [1, 3].map(|state| canvas.state_colours().entry(state));
            let live_pixels = screen.bytes.iter().filter(|entry| live_entries.contains(entry)).count();
            assert!((1..=3).contains(&live_pixels), "{zoom}");
        }
    }
}

#[test]
fn gliders_a_billion_cells_apart_are_both_visible() {
    let world = world_of("bo999999999bo$2bo999999999bo$3o999999997b3o!");
    let viewport = ViewRoom::whole(Default::default()).view_of_pattern(&world);
    let screen = paint(&mut Canvas::new(viewport, Scheme::White), &world, viewport);

    let is_bright = |&offset: &usize| screen.dac.read(screen.bytes[offset])[0] > 28;
    let bright_offsets: Vec<usize> = (0..screen.bytes.len()).filter(is_bright).collect();
    assert!((2..=4).contains(&bright_offsets.len()), "{bright_offsets:?}");
    assert!(bright_offsets[1] - bright_offsets[0] > 100, "{bright_offsets:?}");
}

#[test]
fn an_arrow_to_a_distant_cell_keeps_its_slope() {
    let viewport = Viewport::centred(VGA_SCREEN, CellRect::at(CellPos::default()), Zoom::of_pixels(1));
    let painted = |point: CellPos| {
        let mut screen = Framebuffer::default();
        labels::paint_arrow(&mut screen, &viewport, CellPos::default(), point);
        screen.bytes
    };
    let near = painted(CellPos::new(3000, 1000));
    assert!(near.iter().filter(|&&byte| byte != 0).count() > 150);
    assert!(painted(CellPos::new(3_000_000, 1_000_000)) == near);
}
