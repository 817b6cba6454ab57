//! Tests of whole clips, which compare their pixels.

use std::collections::HashMap;

use anyhow::Result;

use super::*;
use crate::export::{Image, decode_gif};
use crate::formats::LibraryPattern;
use crate::geom::{CellPos, CellRect, Size};
use crate::life::World;
use crate::monitor_state::MonitorStyle;
use crate::scene::{Scheme, ViewRoom, Viewport, Zoom};
use crate::vga::VGA_SCREEN;

fn settings_with(scheme: Scheme) -> RenderSettings {
    RenderSettings {
        resolution: Default::default(),
        shows_dots: true,
        scheme,
        monitor: Some((Size::new(400, 300), MonitorStyle::default())),
        fps: 10,
        speed: 1,
    }
}

fn library_world(name: &str) -> World {
    LibraryPattern::find(name).unwrap().pattern.to_world(64).unwrap()
}

fn find_loop(world: &mut World) -> Result<SeamlessLoop> {
    let topology = world.topology();
    SeamlessLoop::find(world, 3000, 1, |cells| {
        ViewRoom::whole(Default::default()).raw_view_of_cells(Some(cells), topology)
    })
}

fn render_pixels(renderer: &mut Renderer, world: &World) -> Vec<u32> {
    let Image::Rgb(_, pixels) = renderer.render_frame(world) else { panic!("there is no monitor") };
    pixels.to_vec()
}

#[test]
fn the_frame_after_a_loops_last_is_its_first() {
    let cases = [
        ("pulsar", 3, Scheme::Rainbow),
        ("glider", 4, Scheme::Trails),
        ("lwss", 4, Scheme::Amber),
        ("gosper-gun", 30, Scheme::Age),
    ];
    for (name, period, scheme) in cases {
        let mut world = library_world(name);
        let seamless_loop = find_loop(&mut world).unwrap();
        assert_eq!(seamless_loop.frame_count(1), period, "{name}");

        let settings = settings_with(scheme);
        let mut renderer =
            Renderer::new(settings, seamless_loop.viewport_for(&world), ViewMotion::Looping(seamless_loop));
        renderer.warm_up(&mut world, settings.warm_up_frames().next_multiple_of(period)).unwrap();
        let mut pictures = Vec::new();
        for _ in 0..=period {
            pictures.push(render_pixels(&mut renderer, &world));
            world.advance(1).unwrap();
        }
        assert!(pictures[0] != pictures[1], "{name}");
        assert!(pictures[0] == pictures[period as usize], "{name}");
    }
}

#[test]
fn what_cannot_loop_says_why() {
    let cases = [("r-pentomino", "until generation 1103"), ("diehard", "dies out"), ("puffer-1", "puffer")];
    for (name, reason) in cases {
        let Err(error) = find_loop(&mut library_world(name)) else { panic!("{name} loops") };
        assert!(error.to_string().contains(reason), "{name}: {error}");
    }
}

#[test]
fn a_ship_leaves_no_track_in_a_gif() {
    let mut world = library_world("lwss");
    let viewport = Viewport::centred(VGA_SCREEN, CellRect::at(CellPos::default()), Zoom::of_pixels(4));
    let new_renderer = || Renderer::new(settings_with(Scheme::White), viewport, ViewMotion::Fixed);
    let mut file = Vec::new();
    new_renderer().write_gif(&mut world, 40, &mut file, &mut |_| ()).unwrap();
    let (pictures, _) = decode_gif(&file);
    let true_pixels = render_pixels(&mut new_renderer(), &world);

    // Pixels that are truly alike are alike in the last frame of the GIF, wherever the ship has been.
    let mut shown_as = HashMap::new();
    let mut total_blue_error = 0;
    for (&true_pixel, &shown) in true_pixels.iter().zip(&pictures[39]) {
        assert_eq!(*shown_as.entry(true_pixel).or_insert(shown), shown);
        total_blue_error += usize::from((true_pixel as u8).abs_diff(shown[2]));
    }
    assert!(total_blue_error < 2 * true_pixels.len());
}
