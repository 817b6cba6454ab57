//! The command line, with one file for each command.

mod console;
mod destinations;
mod identify;
mod manual;
mod options;
mod patterns;
mod render;
mod report;
mod run;
mod search;
mod start;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::analysis::{CensusError, Interrupted, NoRoom};
use crate::host::interrupt;
use crate::launch::{UsageError, usage};
use crate::life::WorldError;

const EXAMPLES: &str = "\
Conway's Game of Life on an emulated VGA monitor

Examples:
  life13h --cells 4000 --fps 10                 watch a soup; R reseeds, F1 helps
  life13h gosper-gun                            open a built-in pattern, or a file
  life13h --cells 0                             draw on an empty board
  life13h run acorn --until-stable --census     say what a pattern becomes
  life13h identify gosper-gun                   say what it is
  life13h render pulsar --frames 3 -o p.gif     make a picture, with no display
  life13h search --soups 1000 --find pulsar     look through many soups";

#[derive(Parser)]
#[command(name = "life13h", version, about = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(after_long_help = manual::key_list(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    watch: watch::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern or a soup with no display, and report on it
    Run(run::Args),
    /// Say what a pattern is: its period, speed, name and apgcode, what it emits, or when it settles
    Identify(identify::Args),
    /// Write a PNG or a looping GIF, with no display
    Render(render::Args),
    /// Run many soups until they settle, and report the best
    Search(search::Args),
    /// List the built-in patterns
    Patterns(patterns::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

fn is_over_memory_limit(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(WorldError::OutOfMemory(_)))
        || matches!(
            error.downcast_ref(),
            Some(
                Interrupted::World(WorldError::OutOfMemory(_))
                    | Interrupted::NoRoom(NoRoom::OverLimit { .. })
            )
        )
        || matches!(
            error.downcast_ref(),
            Some(
                CensusError::World(WorldError::OutOfMemory(_))
                    | CensusError::NoRoom(NoRoom::OverLimit { .. })
            )
        )
}

/// Runs the `life13h` command with these arguments, the first of which is the program's name.
///
/// It uses the standard streams and takes over SIGINT and SIGTERM, on which it may end the process.
/// The status is 0 on success, 1 for a failure at run time, 2 for a usage error, 130 after Ctrl+C, and
/// 143 after SIGTERM.
///
/// On X11, set `XMODIFIERS=@im=none` before calling this to open a window, as the `life13h` binary
/// does: the window library crashes if that variable names an input method that is not running.
pub fn run_command_line(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let cli = match Cli::try_parse_from(arguments.into_iter().map(Into::into)) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    interrupt::install();
    let done = |result: anyhow::Result<()>| result.map(|()| ExitCode::SUCCESS);
    let result = match cli.command {
        None => watch::watch(cli.watch),
        Some(Command::Run(args)) => done(run::run(&args)),
        Some(Command::Identify(args)) => done(identify::run(&args)),
        Some(Command::Render(args)) => done(render::render(&args)),
        Some(Command::Search(args)) => search::search(&args),
        Some(Command::Patterns(args)) => done(patterns::list(&args)),
        Some(Command::Completions { shell }) => done(manual::completions(shell)),
        Some(Command::Man) => done(manual::man_page()),
    };
    result.unwrap_or_else(|error| explain(error).into())
}

/// Says what went wrong, and returns the exit status for it.
fn explain(error: anyhow::Error) -> u8 {
    // Whoever was reading has seen all that they wanted.
    if console::is_closed_pipe(&error) {
        return 0;
    }
    let hint = if is_over_memory_limit(&error) { " (--memory raises it)" } else { "" };
    console::complain(&format!("{error:#}{hint}"));
    if error.is::<UsageError>() { 2 } else { 1 }
}
