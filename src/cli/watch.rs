//! `life13h` with no command: the monitor.

use anyhow::Result;

use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::report::{OutputArgs, Report};
use crate::app::{App, Settings};
use crate::host::{Autosaves, WindowOptions, run_window};
use crate::life::Soup;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArg,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Be a screensaver: start a new soup whenever one settles
    #[arg(long)]
    auto: bool,
    /// Open the most recent drawing
    #[arg(long, conflicts_with_all = ["pattern", "cells", "density", "seed"])]
    resume: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn watch(args: Args) -> Result<()> {
    let options = WindowOptions { size: args.view.window, full_screen: args.view.fullscreen };
    let app = run_window(App::new(settings(&args)?), &options)?;
    args.output
        .deliver(&Report { world: app.world(), origin: app.origin(), stable: None, census: None }, false)
}

fn settings(args: &Args) -> Result<Settings> {
    let resumed = args.resume.then(|| Autosaves::in_state_folder().newest()).transpose()?;
    let mut start = args.world.start(resumed.as_deref().or(args.pattern.pattern.as_deref()))?;
    if args.resume {
        (start.origin.file_name, start.origin.is_drawn) = (None, true);
    }
    args.output.check()?;
    let soup = args.world.soup()?;
    Ok(Settings {
        viewport: start.viewport(),
        paused: args.paused || args.resume || start.world.population() == 0,
        world: start.world,
        origin: start.origin,
        soup: Soup {
            cells: if soup.cells == 0 { Soup::default_cells(soup.size) } else { soup.cells },
            ..soup
        },
        entropy: rand::random(),
        fps: args.view.fps,
        speed: args.view.speed,
        auto: args.auto,
        scheme: args.view.scheme,
        style: args.view.style(),
        folder: ".".into(),
        warnings: start.warnings,
    })
}
