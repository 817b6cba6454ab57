//! `life13h render`: the window's picture, without the window.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::console::{self, Progress, advance};
use super::destinations::spare_the_input;
use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::usage;
use crate::app::Preferences;
use crate::export::{Animation, FASTEST_GIF, Image, write_png};
use crate::geom::CellRect;
use crate::host::{AtomicFile, files};
use crate::life::{World, parse_generations};
use crate::monitor::{DEFAULT_SIZE, Monitor};
use crate::panel::Panel;
use crate::scene::{Canvas, Follower, Framing, Viewport};
use crate::vga::{Framebuffer, SCREEN};

const DEFAULT_FRAMES: u64 = 100;
/// The frames that the age and trails schemes must have seen to look as they do in the window.
const WARM_UP_FRAMES: u64 = 64;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArg,
    /// The .png or .gif to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Generations to advance before the first picture
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_generations)]
    gens: u64,
    /// The length of a GIF [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    frames: Option<u64>,
    /// Write the framebuffer itself: 320x200, indexed colour
    #[arg(long, conflicts_with_all = ["look", "no_bezel", "aspect", "window"])]
    raw: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    view: ViewArgs,
}

/// The same steps as in the window: world, canvas, framebuffer, monitor.
struct Camera {
    viewport: Viewport,
    follower: Option<Follower>,
    frame_time: Duration,
    /// Before the first picture there is nothing for a move to be smooth from.
    is_rolling: bool,
    canvas: Canvas,
    screen: Framebuffer,
    monitor: Option<Monitor>,
}

impl Camera {
    fn expose(&mut self, world: &World) {
        if let Some(follower) = &mut self.follower {
            follower.aim(world, self.viewport, SCREEN);
            let elapsed = if self.is_rolling { self.frame_time } else { Duration::MAX };
            self.viewport = follower.glide(elapsed).unwrap_or(self.viewport);
        }
        self.is_rolling = true;
        self.canvas.observe(world, world.generation(), self.viewport);
        self.canvas.paint(&mut self.screen, world);
        self.canvas.load_palette(&mut self.screen);
    }

    fn shoot(&mut self, world: &World) -> Image<'_> {
        self.expose(world);
        let Some(monitor) = &mut self.monitor else { return Image::Raw(&self.screen) };
        monitor.draw(&self.screen, &Panel::showing(world.generation(), world.live_population()));
        Image::Direct(monitor.layout().size, monitor.pixels())
    }
}

pub fn render(args: &Args) -> Result<()> {
    let frames = gif_length(args)?;
    spare_the_input(args.pattern.pattern.as_deref(), "--output", &args.output)?;
    let start = args.world.start(args.pattern.pattern.as_deref())?;
    let (view, framing, appearance) =
        (&args.view, args.view.framing(), args.view.appearance(&Preferences::default()));
    let soup_view = start.is_soup().then(|| start.viewport(framing));
    let mut world = start.world;
    let cannot_write = || files::cannot_write(&args.output);
    let mut file = AtomicFile::create(&args.output).with_context(cannot_write)?;

    let warm_up = if appearance.scheme.remembers() { WARM_UP_FRAMES.min(args.gens / view.speed) } else { 0 };
    advance(&mut world, args.gens - warm_up * view.speed)?;
    let viewport = match soup_view {
        Some(viewport) => viewport,
        None => {
            let length =
                if framing.follow { 0 } else { (frames.unwrap_or(1) - 1).saturating_mul(view.speed) };
            view_of_whole_run(world.clone(), warm_up * view.speed, length, framing)?
        }
    };
    let mut camera = Camera {
        viewport,
        follower: framing
            .follow
            .then(|| framing.zoom.map_or_else(Follower::new, |_| Follower::at_chosen_zoom(&world))),
        frame_time: Duration::from_secs(1) / view.fps,
        canvas: Canvas::new(viewport, appearance.scheme),
        screen: Framebuffer::default(),
        monitor: (!args.raw).then(|| Monitor::new(view.window.unwrap_or(DEFAULT_SIZE), appearance.style)),
        is_rolling: false,
    };
    for _ in 0..warm_up {
        camera.expose(&world);
        world.advance(view.speed)?;
    }

    if let Some(frames) = frames {
        let mut progress = Progress::new("frames", frames);
        let mut animation =
            Animation::new(&mut file, camera.shoot(&world), view.fps).with_context(cannot_write)?;
        for frame in 0..frames {
            world.advance(if frame == 0 { 0 } else { view.speed })?;
            animation.add(camera.shoot(&world)).with_context(cannot_write)?;
            progress.set(frame + 1);
        }
        animation.finish().with_context(cannot_write)?;
    } else {
        write_png(&mut file, camera.shoot(&world)).with_context(cannot_write)?;
    }
    file.commit().with_context(cannot_write)
}

/// The number of frames, or none for a PNG.
fn gif_length(args: &Args) -> Result<Option<u64>> {
    if args.view.fullscreen {
        return Err(usage("a picture has no screen to fill; give its size with --window"));
    }
    match args.output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "gif" => {
            if args.view.fps > FASTEST_GIF {
                console::warn(&format!("a GIF plays at most {FASTEST_GIF} frames a second"));
            }
            Ok(Some(args.frames.unwrap_or(DEFAULT_FRAMES)))
        }
        Some(extension) if extension == "png" && args.frames.unwrap_or(1) == 1 => Ok(None),
        Some(extension) if extension == "png" => Err(usage("a .png has one frame; write a .gif for more")),
        _ => Err(usage("the name after --output must end in .png or .gif")),
    }
}

/// A view that holds the pattern in both the first and the last picture.
fn view_of_whole_run(mut world: World, to_first: u64, to_last: u64, framing: Framing) -> Result<Viewport> {
    advance(&mut world, to_first)?;
    let first = world.bounds();
    advance(&mut world, to_last)?;
    let cells = first.into_iter().chain(world.bounds()).reduce(CellRect::union);
    Ok(framing.applied_to(Viewport::with_room(SCREEN, cells, world.topology()), cells))
}
