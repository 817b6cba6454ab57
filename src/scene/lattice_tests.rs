//! Tests of where hexagons and triangles are on the screen.

use super::*;
use crate::formats;
use crate::geom::{CellPos, CellRect, VgaPos};
use crate::life::World;
use crate::vga::{Framebuffer, VGA_SCREEN};

const HEXAGON: &str = "x=1,y=1,rule=B1/S123456H\no!";
const TRIANGLE: &str = "x=1,y=1,rule=R1,C0,S1-12,B1,NL\no!";
/// This board's first cell has an odd sum, so its triangles point the other way from the open plane's.
const TRIANGLE_ON_BOARD: &str = "x=1,y=1,rule=R1,C0,S1-12,B1,NL:P22,20\no!";

fn world_after(rle: &str, generations: u64) -> World {
    let mut world = formats::read(rle.into(), None).unwrap().pattern.to_world(64).unwrap();
    world.advance(generations).unwrap();
    world
}

fn view_of(world: &World, has_tall_pixels: bool, middle: CellPos, zoom: &str) -> Viewport {
    let projection = Projection::of(world, has_tall_pixels);
    Viewport::centred_with(projection, VGA_SCREEN, CellRect::at(middle), zoom.parse().unwrap())
}

fn lit_pixels(world: &World, viewport: Viewport) -> Vec<VgaPos> {
    let mut screen = Framebuffer::default();
    let mut canvas = Canvas::new(viewport, Scheme::White);
    canvas.sync(world, 0, viewport);
    canvas.paint(&mut screen, world);
    let is_lit = |entry: u8| palette::LIVE.contains(&entry) || palette::DENSITY.contains(&entry);
    VGA_SCREEN.pixels().filter(|&pixel| is_lit(screen.get(pixel).unwrap())).collect()
}

/// How far the pixels spread along their longest axis, over how far along their shortest. This is 1 for any figure
/// with threefold or sixfold symmetry.
fn elongation(pixels: &[VgaPos], pixel_height: f64) -> f64 {
    let mean = |value: &dyn Fn(f64, f64) -> f64| {
        let sum: f64 =
            pixels.iter().map(|pixel| value(pixel.x.into(), f64::from(pixel.y) * pixel_height)).sum();
        sum / pixels.len() as f64
    };
    let middle_x = mean(&|x, _| x);
    let middle_y = mean(&|_, y| y);
    let across = mean(&|x, _| (x - middle_x).powi(2));
    let down = mean(&|_, y| (y - middle_y).powi(2));
    let slant = mean(&|x, y| (x - middle_x) * (y - middle_y));
    let difference = (across - down).hypot(2.0 * slant);
    ((across + down + difference) / (across + down - difference)).sqrt()
}

#[test]
fn a_symmetrical_pattern_is_neither_sheared_nor_squashed() {
    let cases = [
        (HEXAGON, 3, ["6", "8", "16"]),
        (HEXAGON, 13, ["2", "3", "5"]),
        (HEXAGON, 90, ["1", "1:2", "1:3"]),
        (TRIANGLE, 1, ["4", "7", "16"]),
        (TRIANGLE_ON_BOARD, 1, ["4", "7", "16"]),
    ];
    for (rle, generations, zooms) in cases {
        let world = world_after(rle, generations);
        for zoom in zooms {
            for (has_tall_pixels, pixel_height) in [(false, 1.0), (true, 1.2)] {
                let pixels = lit_pixels(&world, view_of(&world, has_tall_pixels, CellPos::default(), zoom));
                let elongation = elongation(&pixels, pixel_height);
                assert!(elongation < 1.06, "{rle} at {zoom}, pixels {pixel_height} tall: {elongation}");
            }
        }
    }
}

#[test]
fn a_triangle_points_away_from_its_five_neighbours_in_a_row() {
    for rle in [TRIANGLE, TRIANGLE_ON_BOARD] {
        let cell = world_after(rle, 0).bounds().unwrap().min;
        let has_five_above = world_after(rle, 1).state(cell + CellPos::new(2, -1)) == 1;
        let world = world_after(rle, 0);
        let pixels = lit_pixels(&world, view_of(&world, false, cell, "16"));
        let above_middle = pixels.iter().filter(|pixel| pixel.y < VGA_SCREEN.centre().y).count();
        assert_eq!(above_middle > pixels.len() / 2, has_five_above, "{rle}");
    }
}

#[test]
fn cells_and_pixels_agree_everywhere() {
    let far_away = CellPos::new(-CellPos::LIMIT, CellPos::LIMIT);
    for rle in [HEXAGON, TRIANGLE] {
        let world = world_after(rle, 0);
        for zoom in ["1:1000", "1:3", "1", "2", "3", "5", "6", "7", "20", "128"] {
            for (middle, has_tall_pixels) in [(CellPos::default(), false), (far_away, true)] {
                let viewport = view_of(&world, has_tall_pixels, middle, zoom);
                let visible = viewport.visible();
                for pixel in VGA_SCREEN.pixels() {
                    let cell = viewport.cell_at(pixel);
                    let pixels = viewport.pixels_of(CellRect::at(cell));
                    assert!(visible.contains(cell) && pixels.contains(pixel), "{rle} at {zoom}: {pixel:?}");
                    assert_eq!(viewport.cell_at(pixels.centre()), cell, "{rle} at {zoom}");
                }
            }
        }
    }
}

#[test]
fn a_lone_cell_is_painted_just_where_the_mouse_finds_it() {
    for rle in [HEXAGON, TRIANGLE] {
        let world = world_after(rle, 0);
        let cell = world.bounds().unwrap().min;
        for zoom in ["1", "2", "3", "5"] {
            let viewport = view_of(&world, true, CellPos::new(4, -7), zoom);
            let found: Vec<VgaPos> =
                VGA_SCREEN.pixels().filter(|&pixel| viewport.cell_at(pixel) == cell).collect();
            assert!(!found.is_empty());
            assert_eq!(lit_pixels(&world, viewport), found, "{rle} at {zoom}");
        }
    }
}

#[test]
fn zooming_keeps_the_cell_near_the_pointer() {
    let pointer = VgaPos::new(301, 17);
    for rle in [HEXAGON, TRIANGLE] {
        let mut viewport = view_of(&world_after(rle, 0), true, CellPos::new(77, -CellPos::LIMIT), "32");
        let cell = CellRect::at(viewport.cell_at(pointer));
        for _ in 0..110 {
            viewport.zoom_about(pointer, viewport.zoom().stepped(false));
            assert!(viewport.pixels_of(cell).grown(3).contains(pointer), "{rle} at {}", viewport.zoom());
        }
    }
}

#[test]
fn a_view_that_flies_with_a_spaceship_keeps_it_in_place() {
    let shift = CellPos::new(1, -3);
    for rle in [HEXAGON, TRIANGLE] {
        let start = view_of(&world_after(rle, 0), true, CellPos::default(), "8");
        let mut viewport = start;
        viewport.pan_with_flight(shift, 7, 7000);
        assert_eq!(viewport, start.centred_on(CellRect::at(shift.times(1000))));
    }
}
