//! `life13h run`: advances a world with no display, and reports on it.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console::first_failure;
use super::destinations::{check_writable, is_same_place, is_stdout, refuse_to_replace_input};
use super::options::{PatternArg, WorldArgs};
use super::output::OutputArgs;
use super::progress::{Progress, advance};
use super::report::{Report, Settling};
use crate::analysis::{AnalysisError, Census, DEFAULT_CAP, ObjectSeparator, settle};
use crate::host::{AtomicFile, paths};
use crate::launch::usage;
use crate::life::{World, WorldError, parse_generations};

/// Settling reports every generation, which is more often than the progress bar needs.
const GENERATIONS_PER_PROGRESS: u64 = 64;

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pattern: PatternArg,
    /// Generations to advance [default: 0], or with --until-stable the most to try [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_generations)]
    gens: Option<u64>,
    /// Stop at the first generation after which nothing new happens
    #[arg(long)]
    until_stable: bool,
    /// Count the objects on the final board
    #[arg(long)]
    census: bool,
    /// Write each generation's population to a file, or - for standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    world: WorldArgs,
}

/// Once the work has begun, no failure keeps the world from being saved and reported. So each step keeps its outcome,
/// and the first failure is returned at the end.
pub fn run(args: &RunArgs) -> Result<()> {
    let input = args.pattern.pattern.as_deref();
    let csv = args.csv.as_deref();
    if let Some(csv) = csv {
        if args.output.path().is_some_and(|board| is_same_place(csv, board)) {
            return Err(usage("--csv and --output must go to different places"));
        }
        refuse_to_replace_input(input, "--csv", csv)?;
    }
    let first = args.world.start(input)?;
    let mut world = first.world;
    if args.census {
        Census::check(world.rule(), world.topology()).map_err(usage)?;
    }
    args.output.check()?;
    check_writable(csv)?;

    let mut separator = ObjectSeparator::with_memory_limit(args.world.analysis_memory_limit());
    let mut last_generation = world.generation().saturating_add(args.gens.unwrap_or(0));
    let mut settling = None;
    let mut settled = Ok(());
    if args.until_stable {
        // The CSV needs every generation in order, so it takes a second run, of the length that this one finds.
        let beginning = if csv.is_some() { Some(copy_within_limit(&world, &args.world)?) } else { None };
        let (found, outcome) = run_until_stable(&mut world, args.gens.unwrap_or(DEFAULT_CAP), &mut separator);
        settling = Some(found);
        settled = outcome;
        last_generation = world.generation();
        world = beginning.unwrap_or(world);
    }

    let mut advanced = Ok(());
    let mut csv_written = Ok(());
    if let Some(path) = csv {
        match write_csv(path, &mut world, last_generation) {
            Ok(outcome) => advanced = outcome,
            // With no board to save, there is nothing left to run for.
            Err(error) if args.output.path().is_none() => return Err(error),
            Err(error) => csv_written = Err(error),
        }
    }
    if advanced.is_ok() {
        let generations_left = last_generation - world.generation();
        advanced = advance(&mut world, generations_left);
    }
    let reached = settled
        .and(advanced.map_err(AnalysisError::from))
        .with_context(|| format!("stopped at generation {}", world.generation()));

    let mut report = Report { world: &world, origin: &first.origin, settling, census: None };
    // A census may take long and much memory, so the board is made safe first.
    let saved = args.output.save(&report);
    let mut counted = Ok(());
    if args.census && reached.is_ok() {
        let stable = report.settling.as_ref().and_then(Settling::stable);
        match Census::take(&world, stable, &mut separator).context("no census was taken") {
            Ok(census) => report.census = Some(census),
            Err(error) => counted = Err(error),
        }
    }
    let printed = args.output.print(&report, csv.is_some_and(is_stdout));
    first_failure([saved, csv_written, reached, counted, printed])
}

fn copy_within_limit(world: &World, args: &WorldArgs) -> Result<World, AnalysisError> {
    args.analysis_memory_limit().check(world.memory())?;
    Ok(world.clone())
}

/// Returns what to report, and whether the world got as far as it should.
fn run_until_stable(
    world: &mut World,
    cap: u64,
    separator: &mut ObjectSeparator,
) -> (Settling, Result<(), AnalysisError>) {
    let first_generation = world.generation();
    let mut progress = Progress::new("generations", cap);
    let mut last_shown = first_generation;
    let outcome = settle(world, cap, separator, &mut |generation| {
        if generation >= last_shown + GENERATIONS_PER_PROGRESS {
            last_shown = generation;
            progress.set(generation - first_generation);
        }
        true
    });
    match outcome {
        Ok(Some(stable)) => (Settling::Stable(stable), Ok(())),
        Ok(None) => (Settling::NotWithin(cap), Ok(())),
        // The world has run as far as was asked. Only the proof is missing, which is no failure.
        Err(AnalysisError::Undecided(reason)) => (Settling::Undecided(reason.to_string()), Ok(())),
        Err(error) => (Settling::Undecided(error.to_string()), Err(error)),
    }
}

/// Runs to `last_generation`, writing each population. The outer error is the file's, and the inner one the world's.
/// If the world fails, the file is kept as far as the world got.
fn write_csv(path: &Path, world: &mut World, last_generation: u64) -> Result<Result<(), WorldError>> {
    if is_stdout(path) {
        let mut out = BufWriter::new(io::stdout().lock());
        return write_rows(&mut out, world, last_generation).context("cannot write to standard output");
    }
    let cannot_write = || paths::cannot_write(path);
    let mut file = AtomicFile::create(path).with_context(cannot_write)?;
    let outcome = write_rows(&mut file, world, last_generation).with_context(cannot_write)?;
    file.commit().with_context(cannot_write)?;
    Ok(outcome)
}

fn write_rows(
    out: &mut dyn Write,
    world: &mut World,
    last_generation: u64,
) -> io::Result<Result<(), WorldError>> {
    let first_generation = world.generation();
    let mut progress = Progress::new("generations", last_generation - first_generation);
    writeln!(out, "generation,population")?;
    let mut outcome = Ok(());
    while outcome.is_ok() {
        writeln!(out, "{},{}", world.generation(), world.live().population())?;
        progress.set(world.generation() - first_generation);
        if world.generation() == last_generation {
            break;
        }
        outcome = world.advance(1);
    }
    out.flush()?;
    Ok(outcome)
}
