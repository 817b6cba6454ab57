//! `life13h` with no command: the monitor.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::destinations::is_stdout;
use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::report::{OutputArgs, Report};
use super::{console, explain};
use crate::app::{App, Preferences, Rate, Settings, Start};
use crate::host::{Autosaves, RecentFiles, SettingsFile, WindowOptions, files, folders, run_window};
use crate::life::Soup;
use crate::panel::Look;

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
    /// Be a screensaver that varies its soups, rules, colours and camera; --seed repeats it
    #[arg(long, conflicts_with_all = ["pattern", "resume", "paused", "auto"])]
    demo: bool,
    /// Start at once, without the opening
    #[arg(long)]
    no_intro: bool,
    /// Open the most recent drawing
    #[arg(long, conflicts_with_all = ["pattern", "cells", "density", "seed", "symmetry"])]
    resume: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn watch(args: Args) -> Result<ExitCode> {
    let (remembered, warnings) = SettingsFile::in_folder(folders::configuration()).load();
    warnings.iter().for_each(|warning| console::warn(warning));
    let options = WindowOptions {
        size: args.view.window,
        remembered_size: remembered.window,
        full_screen: args.view.fullscreen,
    };
    let mut settings = settings(&args, remembered)?;
    settings.warnings.extend(warnings);
    settings.start.origin.path.iter().for_each(|path| RecentFiles::in_folder(folders::state()).note(path));
    let finish =
        move |app: Result<App>| app.and_then(|app| deliver(app, &args.output)).map_or_else(explain, |()| 0);
    run_window(App::new(settings), &options, args.world.rule_folders(), finish).map(ExitCode::from)
}

/// Saves and reports, once the window has gone.
fn deliver(mut app: App, output: &OutputArgs) -> Result<()> {
    if let Some(path) = app.autosave() {
        console::complain(&format!(
            "your drawing is in {}, and \"life13h --resume\" opens it",
            files::shown(path)
        ));
    }
    let lost_work = app.lost_work();
    let report = Report { world: app.world(), origin: app.origin(), stable: None, census: None };
    let delivered = console::first_failure([save(output, &report), output.print(&report, false)]);
    let Some((last, others)) = lost_work.split_last() else { return delivered };
    delivered.err().inspect(|error| console::complain(&format!("{error:#}")));
    others.iter().for_each(|failure| console::complain(failure));
    Err(anyhow!("{last}"))
}

fn save(output: &OutputArgs, report: &Report) -> Result<()> {
    let Some(path) = output.path().filter(|path| !is_stdout(path)) else { return output.save(report) };
    if report.origin.is_blank() && path.metadata().is_ok_and(|file| file.len() > 0) {
        console::warn(&format!("nothing is drawn, so {} is left as it was", files::shown(path)));
        return Ok(());
    }
    let _pipe = files::await_reader(path)?;
    output.save(report)
}

fn settings(args: &Args, remembered: Preferences) -> Result<Settings> {
    let resumed = args.resume.then(|| Autosaves::in_folder(folders::state()).newest()).transpose()?;
    let path = resumed.as_ref().map(|autosave| &autosave.path).or(args.pattern.pattern.as_ref());
    let mut start = args.world.start(path.map(PathBuf::as_path))?;
    if let Some(autosave) = resumed {
        start.origin = autosave.resumed(start.origin);
    }
    args.output.check()?;
    let soup = args.world.soup_after(&start)?;
    let appearance = args.view.appearance(&remembered);
    Ok(Settings {
        intro: start.is_soup() && !args.no_intro && !args.paused && appearance.style.look == Look::Crt,
        demo: args.demo.then_some(soup.seed),
        viewport: start.viewport(args.view.framing()),
        framing: args.view.framing(),
        start: Start {
            paused: args.paused || args.resume || start.world.population() == 0,
            world: start.world,
            origin: start.origin,
            soup: Soup {
                cells: if soup.cells == 0 { Soup::default_cells(soup.size) } else { soup.cells },
                ..soup
            },
            entropy: rand::random(),
            rate: Rate { fps: args.view.fps, speed: args.view.speed },
            auto: args.auto,
        },
        appearance,
        folder: remembered.folder.filter(|folder| folder.is_dir()).unwrap_or(".".into()),
        warnings: start.warnings,
    })
}
