//! Internals for the benchmarks. Not part of the public API: anything here may change or go.

use std::time::{Duration, Instant};

use crate::geom::Size;
use crate::life::{DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Rule, Soup};
use crate::monitor::Monitor;
use crate::monitor_state::{MonitorState, MonitorStyle};
use crate::scene::{Canvas, Scheme, Viewport};
use crate::vga::{Framebuffer, VGA_SCREEN};

/// Builds the default monitor, and returns a function that draws the next frame of a busy soup on it
/// and says how long the monitor took.
pub fn frame_drawer(width: u32, height: u32) -> impl FnMut() -> Duration {
    let soup = Soup::plain(DEFAULT_SIZE, Edges::Wrap, Rule::LIFE, 24_000, 1);
    let mut world = soup.to_world(DEFAULT_MEMORY_MIB).expect("the soup is valid");
    let viewport = Viewport::of_pattern(VGA_SCREEN, &world);
    let mut canvas = Canvas::new(viewport, Scheme::White);
    let mut monitor = Monitor::new(Size::new(width, height), MonitorStyle::default());
    let mut screen = Framebuffer::default();
    canvas.load_palette(&mut screen);
    move || {
        world.advance(1).expect("a bounded board always advances");
        canvas.sync(&world, world.generation(), viewport);
        canvas.paint(&mut screen, &world);
        let start = Instant::now();
        monitor.draw(&screen, &MonitorState::showing(world.generation(), world.live().population()));
        std::hint::black_box(monitor.pixels());
        start.elapsed()
    }
}

/// Keeps HashLife out of a measurement of the tiles.
pub fn keep_to_tiles(world: &mut crate::World) {
    world.0.set_engine(crate::life::Engine::Tiles);
}
