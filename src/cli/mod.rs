//! The command line, with a file for each command.

mod check;
mod collide;
mod console;
mod destinations;
mod failure;
mod identify;
mod manual;
mod object_name;
mod options;
mod output;
mod patterns;
mod progress;
mod render;
mod render_views;
mod report;
mod run;
mod search;
mod search_report;
mod start;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::host::interrupt;

#[derive(Parser)]
#[command(name = "life13h", version, about = manual::about(), args_conflicts_with_subcommands = true)]
#[command(after_long_help = manual::key_list(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    watch: watch::WatchArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern or a soup with no display, and report on it
    Run(run::RunArgs),
    /// Say what a pattern is: its period, speed, name and apgcode, what it emits, or when it settles
    Identify(identify::IdentifyArgs),
    /// Write a PNG or a looping GIF, with no display
    Render(render::RenderArgs),
    /// Run many soups until they settle, and report the best
    Search(search::SearchArgs),
    /// List the different ways in which two objects can collide, and what each leaves
    Collide(collide::CollideArgs),
    /// Mark answers to a challenge
    Check(check::CheckArgs),
    /// List the built-in patterns
    Patterns(patterns::PatternsArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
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
            // clap reports `--help` and `--version` as errors too, but prints those to standard output.
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { failure::USAGE_FAILURE } else { 0 });
        }
    };
    interrupt::install();
    match run_command(cli) {
        Ok(status) => status,
        Err(error) => ExitCode::from(failure::explain(error)),
    }
}

fn run_command(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        // These two handle interrupts themselves, and so choose their own exit status.
        None => return watch::run(cli.watch),
        Some(Command::Search(args)) => return search::run(&args),

        // These two go on past a file that fails, and end with a status that tells of it.
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Identify(args)) => return identify::run(&args),
        Some(Command::Run(args)) => run::run(&args)?,
        Some(Command::Collide(args)) => collide::run(&args)?,
        Some(Command::Render(args)) => render::run(&args)?,
        Some(Command::Patterns(args)) => patterns::run(&args)?,
        Some(Command::Completions { shell }) => manual::print_completions(Cli::command(), shell)?,
        Some(Command::Man) => manual::print_man_page(Cli::command())?,
    }
    Ok(ExitCode::SUCCESS)
}
