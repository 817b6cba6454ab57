//! `life13h` with no command: the monitor.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::console;
use super::destinations::is_stdout;
use super::failure::explain;
use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::output::OutputArgs;
use super::report::Report;
use crate::app::{App, AppSettings, ChallengeRecords, Platform, Preferences};
use crate::host::{
    Autosaves, RecentFiles, RecordsFile, SettingsFile, WindowOptions, files, folders, paths, run_window,
};
use crate::launch::{self, AppOptions, FirstWorld, Surroundings};

#[derive(clap::Args)]
pub struct WatchArgs {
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

pub fn run(args: WatchArgs) -> Result<ExitCode> {
    let (remembered, warnings) = SettingsFile::in_folder(folders::configuration()).load();
    for warning in &warnings {
        console::warn(warning);
    }
    let window_options = WindowOptions {
        size: args.view.window,
        remembered_size: remembered.window,
        full_screen: args.view.fullscreen,
    };
    let mut settings = app_settings(&args, remembered)?;
    settings.warnings.extend(warnings);
    if let Some(file) = &settings.start.origin.file {
        RecentFiles::in_folder(folders::state()).add(&paths::path_of(&file.location));
    }
    let rule_folders = args.world.rule_folders();
    let is_for_challenge = settings.course.is_some();
    let finish = move |app: Result<App>| match app
        .and_then(|app| save_and_report(app, is_for_challenge, &args.output))
    {
        Ok(()) => 0,
        Err(error) => explain(error),
    };
    run_window(App::new(settings), &window_options, rule_folders, finish).map(ExitCode::from)
}

fn app_settings(args: &WatchArgs, remembered: Preferences) -> Result<AppSettings> {
    let (first, mut options) = first_world(args)?;
    options.view = args.view.applied_to(options.view);
    options.paused |= args.paused || args.resume;
    options.auto |= args.auto;
    options.demo |= args.demo;
    options.no_intro |= args.no_intro;
    args.output.check()?;
    let folder = paths::location_of(&first_folder(&remembered));
    let records = RecordsFile::in_folder(folders::state()).load().unwrap_or_else(|error| {
        console::warn(&format!("your progress in the challenges is ignored: {error:#}"));
        ChallengeRecords::default()
    });
    let surroundings =
        Surroundings { platform: Platform::Desktop, remembered, records, folder, entropy: rand::random() };
    launch::app_settings(&options, first, surroundings)
}

fn first_world(args: &WatchArgs) -> Result<(FirstWorld, AppOptions)> {
    if !args.resume {
        return args.world.open(args.pattern.pattern.as_deref());
    }
    let autosaves = Autosaves::in_folder(folders::state());
    let newest = autosaves.newest()?;
    let (mut first, options) = args.world.open(Some(&autosaves.path_of(&newest)?))?;
    first.origin = newest.origin(first.origin.credits.as_ref().clone());
    Ok((first, options))
}

/// The folder that was last used, if it is still there, and otherwise the current one.
fn first_folder(remembered: &Preferences) -> PathBuf {
    if let Some(text) = &remembered.folder {
        let folder = paths::expand_home(Path::new(text));
        if folder.is_dir() {
            return folder;
        }
    }
    ".".into()
}

/// Does what is left once the window has gone. Work that could not be saved makes it a failure.
fn save_and_report(mut app: App, is_for_challenge: bool, output: &OutputArgs) -> Result<()> {
    // `--output` is for what the command line opened, and may be that very file.
    if is_for_challenge {
        app.return_to_attempt();
    } else {
        app.end_lesson();
    }
    if let Some(autosave) = app.autosave() {
        let place = &autosave.full_name;
        console::complain(&format!("your drawing is in {place}, and \"life13h --resume\" opens it"));
    }
    let lost_work = app.lost_work();
    let report = Report { world: app.world(), origin: app.origin(), settling: None, census: None };
    let outcome = console::first_failure([save(output, &report), output.print(&report, false)]);
    let Some((last_loss, earlier_losses)) = lost_work.split_last() else { return outcome };

    // Only one error can be returned, so the others are printed here.
    if let Err(error) = outcome {
        console::complain(&format!("{error:#}"));
    }
    for loss in earlier_losses {
        console::complain(loss);
    }
    Err(anyhow!("{last_loss}"))
}

/// Writes the board to `--output`, if that was given.
fn save(output: &OutputArgs, report: &Report) -> Result<()> {
    let Some(path) = output.path().filter(|path| !is_stdout(path)) else { return output.save(report) };
    if report.origin.is_blank() && path.metadata().is_ok_and(|file| file.len() > 0) {
        console::warn(&format!("nothing is drawn, so {} is left as it was", paths::shown(path)));
        return Ok(());
    }
    let _pipe = files::await_reader(path)?;
    output.save(report)
}
