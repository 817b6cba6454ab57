//! Internals for the benchmarks. Not part of the public API: anything here may change or go.

use std::time::{Duration, Instant};

use crate::analysis::{Placement, predict};
use crate::geom::Size;
use crate::monitor::Monitor;
use crate::monitor_state::{MonitorState, MonitorStyle};
use crate::scene::{Canvas, Scheme, ViewRoom};
use crate::vga::{Framebuffer, Resolution};

/// How long the two halves of a frame took. In the window each has a thread of its own.
#[derive(Clone, Copy)]
pub struct FrameTimes {
    /// Reading the world, and painting the framebuffer.
    pub painting: Duration,
    /// Drawing that on the monitor.
    pub monitor: Duration,
}

/// Builds a monitor in the video mode of this name, and returns a function that steps the world and draws its next frame.
pub fn frame_drawer(
    world: crate::World,
    mode: &str,
    width: u32,
    height: u32,
) -> impl FnMut() -> FrameTimes + use<> {
    let mut world = world.0;
    let window = Size::new(width, height);
    let style = MonitorStyle { mode: mode.parse().expect("the mode exists"), ..MonitorStyle::default() };
    let resolution = Resolution::new(style.mode, window);
    let viewport = ViewRoom::whole(resolution).view_of_pattern(&world);
    let mut canvas = Canvas::new(viewport, Scheme::White);
    let mut monitor = Monitor::new(window, style);
    move || {
        world.advance(1).expect("the world can advance");
        let painting_start = Instant::now();
        let mut screen = Framebuffer::new(resolution);
        canvas.sync(&world, world.generation(), viewport);
        canvas.paint(&mut screen, &world);
        canvas.load_palette(&mut screen);
        let monitor_start = Instant::now();
        monitor.draw(&screen, &MonitorState::showing(world.generation(), world.live().population()));
        std::hint::black_box(monitor.pixels());
        FrameTimes { painting: monitor_start - painting_start, monitor: monitor_start.elapsed() }
    }
}

/// Keeps HashLife out of a measurement of the tiles.
pub fn keep_to_tiles(world: &mut crate::World) {
    world.0.set_engine(crate::life::Engine::Tiles);
}

/// What the window would say of one world's cells, were they placed on another.
pub fn prediction(beneath: &crate::World, piece: &crate::World) -> String {
    let placement =
        Placement { beneath: beneath.0.clone().into(), piece: piece.0.cells(), mode: Default::default() };
    predict(&placement, &mut |_| true).expect("it is never called off").to_string()
}
