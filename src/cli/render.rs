//! `life13h render`: the window's picture, without the window.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;

use super::console::{self, Progress, advance};
use super::destinations::spare_the_input;
use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::usage;
use crate::analysis::DEFAULT_CAP;
use crate::app::Preferences;
use crate::export::FASTEST_GIF;
use crate::film::{Camera, DEFAULT_FRAMES, Kind, Loop, Setup, Track};
use crate::geom::CellRect;
use crate::host::{AtomicFile, files};
use crate::life::{World, parse_generations};
use crate::monitor::DEFAULT_SIZE;
use crate::scene::{Follower, Framing, Viewport};
use crate::vga::SCREEN;

#[derive(clap::Args)]
#[command(mut_arg("fullscreen", |flag| flag.hide(true)))]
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
    /// Exactly one period of an oscillator, a spaceship or a gun, so that the GIF has no seam
    #[arg(long = "loop", conflicts_with = "frames")]
    loops: bool,
    /// Write the framebuffer itself: 320x200, indexed colour
    #[arg(long, conflicts_with_all = ["look", "no_bezel", "aspect", "window"])]
    raw: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn render(args: &Args) -> Result<()> {
    let frames = gif_length(args)?;
    spare_the_input(args.pattern.pattern.as_deref(), "--output", &args.output)?;
    let start = args.world.start(args.pattern.pattern.as_deref())?;
    let view = &args.view;
    let framing = view.options().framing;
    let appearance = view.options().appearance(&Preferences::default());
    let monitor = (!args.raw).then(|| (view.window.unwrap_or(DEFAULT_SIZE), appearance.style));
    let setup = Setup { scheme: appearance.scheme, monitor, fps: view.fps, speed: view.speed };
    let (soup_view, topology) = (start.is_soup().then(|| start.viewport(framing)), start.world.topology());
    let view_of = |cells| {
        soup_view.unwrap_or_else(|| framing.applied_to(Viewport::with_room(SCREEN, cells, topology), cells))
    };
    let mut world = start.world;
    let cannot_write = || files::cannot_write(&args.output);
    let mut file = AtomicFile::create(&args.output).with_context(cannot_write)?;

    if args.loops {
        advance(&mut world, args.gens)?;
        let found = Loop::find(&mut world, DEFAULT_CAP, view.speed, |cells| view_of(Some(cells)))
            .context("cannot make a loop")?;
        let mut progress = Progress::new("frames", found.frames(view.speed));
        found
            .write(&mut world, setup, &mut file, &mut |done| progress.set(done))
            .with_context(cannot_write)?;
        return file.commit().with_context(cannot_write);
    }

    let warm_up = setup.warm_up().min(args.gens / view.speed);
    advance(&mut world, args.gens - warm_up * view.speed)?;
    let length = if framing.follow { 0 } else { (frames.unwrap_or(1) - 1).saturating_mul(view.speed) };
    let cells = if soup_view.is_some() {
        None
    } else {
        cells_of_whole_run(world.clone(), warm_up * view.speed, length)?
    };
    let mut camera = Camera::new(setup, view_of(cells), track(framing, &world));
    camera.warm_up(&mut world, warm_up)?;
    match frames {
        Some(frames) => {
            let mut progress = Progress::new("frames", frames);
            camera.write_gif(&mut world, frames, &mut file, &mut |done| progress.set(done))
        }
        None => camera.write_png(&world, &mut file),
    }
    .with_context(cannot_write)?;
    file.commit().with_context(cannot_write)
}

fn track(framing: Framing, world: &World) -> Track {
    let follower = || framing.zoom.map_or_else(Follower::new, |_| Follower::at_chosen_zoom(world));
    if framing.follow { Track::Following(Box::new(follower())) } else { Track::Fixed }
}

/// The number of frames, or none for a PNG.
fn gif_length(args: &Args) -> Result<Option<u64>> {
    if args.view.fullscreen {
        console::warn("a picture has no screen to fill; give its size with --window");
    }
    match Kind::of_path(&args.output) {
        Some(Kind::Gif) => {
            if args.view.fps > FASTEST_GIF {
                console::warn(&format!("a GIF plays at most {FASTEST_GIF} frames a second"));
            }
            Ok(Some(args.frames.unwrap_or(DEFAULT_FRAMES)))
        }
        Some(Kind::Png) if args.frames.unwrap_or(1) == 1 && !args.loops => Ok(None),
        Some(Kind::Png) => Err(usage("a .png has one frame; write a .gif for more")),
        None => Err(usage("the name after --output must end in .png or .gif")),
    }
}

/// What holds the pattern in both the first and the last picture.
fn cells_of_whole_run(mut world: World, to_first: u64, to_last: u64) -> Result<Option<CellRect>> {
    advance(&mut world, to_first)?;
    let first = world.bounds();
    advance(&mut world, to_last)?;
    Ok(first.into_iter().chain(world.bounds()).reduce(CellRect::union))
}
