//! Tests of whole clips, which compare their pixels.

use anyhow::Result;

use super::*;
use crate::export::{Image, Rgb8, decode_gif};
use crate::formats::LibraryPattern;
use crate::geom::Size;
use crate::life::World;
use crate::monitor_state::MonitorStyle;
use crate::scene::{Scheme, ViewRoom, Viewport, Zoom};
use crate::vga::VGA_SCREEN;

fn settings_with(scheme: Scheme) -> RenderSettings {
    RenderSettings {
        resolution: Default::default(),
        is_plain: false,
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
        renderer.warm_up(&mut world, warm_up_frames(scheme).next_multiple_of(period)).unwrap();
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

/// The last frame of a GIF of a world, as pairs of the colour that the monitor drew and the colour that is shown.
fn last_frame_of_gif(name: &str, frames: u64) -> Vec<(Rgb8, Rgb8)> {
    let mut world = library_world(name);
    let viewport = Viewport::centred(VGA_SCREEN, world.bounds().unwrap(), Zoom::of_pixels(4));
    let new_renderer = || Renderer::new(settings_with(Scheme::White), viewport, ViewMotion::Fixed);
    let mut file = Vec::new();
    new_renderer().write_gif(&mut world, frames, &mut file, &mut |_| ()).unwrap();
    let (pictures, _) = decode_gif(&file);

    let mut pairs = Vec::new();
    for (pixel, &shown) in render_pixels(&mut new_renderer(), &world).iter().zip(pictures.last().unwrap()) {
        let [_, red, green, blue] = pixel.to_be_bytes();
        pairs.push(([red, green, blue], shown));
    }
    pairs
}

fn distance(one: Rgb8, other: Rgb8) -> u8 {
    (0..3).map(|channel| one[channel].abs_diff(other[channel])).max().unwrap()
}

#[test]
fn the_glass_of_a_gif_has_no_bands_and_no_track_of_a_ship() {
    for frames in [1, 60] {
        let mut glass = last_frame_of_gif("lwss", frames);
        glass.retain(|&([red, green, blue], _)| red == green && green == blue && (16..40).contains(&red));
        let wrong_count = glass.iter().filter(|(drawn, shown)| drawn != shown).count();
        // Only the glow that is moving with the ship may lag.
        assert!(glass.len() > 50_000 && wrong_count < glass.len() / 50, "{wrong_count} of {}", glass.len());
    }
}

#[test]
fn a_few_blue_cells_stay_blue_in_a_gif() {
    for frames in [1, 2, 20] {
        let mut blue_pixels = last_frame_of_gif("clock-and-diodes", frames);
        blue_pixels.retain(|&([red, _, blue], _)| blue > 180 && red < 110);
        assert!(!blue_pixels.is_empty());
        for (drawn, shown) in blue_pixels {
            assert!(distance(drawn, shown) <= 24, "{drawn:?} is shown as {shown:?} in frame {frames}");
        }
    }
}

#[test]
fn a_loop_far_out_has_dots_only_where_they_can_be_told_apart() {
    for (pixels_per_cell, has_dots) in [(1, false), (3, false), (4, true)] {
        let mut glider =
            crate::formats::read("bo$2bo$3o!".into(), None).unwrap().pattern.to_world(64).unwrap();
        let view_of = |cells| Viewport::centred(VGA_SCREEN, cells, Zoom::of_pixels(pixels_per_cell));
        let found = SeamlessLoop::find(&mut glider, 100, 1, view_of).unwrap();
        assert_eq!(found.dot_spacing().is_some(), has_dots, "{pixels_per_cell}:1");
    }
}
