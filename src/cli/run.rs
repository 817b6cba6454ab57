//! `life13h run`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console::{Progress, advance, first_failure};
use super::destinations::{check_writable, is_same_place, is_stdout, spare_the_input};
use super::options::{PatternArg, WorldArgs};
use super::report::{OutputArgs, Report, Settling};
use super::usage;
use crate::analysis::{Census, DEFAULT_CAP, Interrupted, Separator, settle};
use crate::host::{AtomicFile, files};
use crate::life::{World, WorldError, parse_generations};

#[derive(clap::Args)]
pub struct Args {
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

/// Once the work has begun, no failure keeps the world from being saved and reported.
pub fn run(args: &Args) -> Result<()> {
    let (input, csv) = (args.pattern.pattern.as_deref(), args.csv.as_deref());
    if let Some(csv) = csv {
        if args.output.path().is_some_and(|board| is_same_place(csv, board)) {
            return Err(usage("--csv and --output must go to different places"));
        }
        spare_the_input(input, "--csv", csv)?;
    }
    let start = args.world.start(input)?;
    let mut world = start.world;
    if args.census {
        Census::check(world.rule(), world.topology()).map_err(usage)?;
    }
    args.output.check()?;
    check_writable(csv)?;

    let separator = &mut Separator::within(args.world.room());
    let (mut stable, mut settled) = (None, Ok(()));
    let mut last = world.generation().saturating_add(args.gens.unwrap_or(0));
    if args.until_stable {
        // The curve needs every generation in order, so it is a second run, of the length that this one finds.
        let beginning = match csv {
            Some(_) => args
                .world
                .room()
                .check(world.memory())
                .map(|()| Some(world.clone()))
                .map_err(Interrupted::from)?,
            None => None,
        };
        let (settling, outcome) = find_final_state(&mut world, args.gens.unwrap_or(DEFAULT_CAP), separator);
        (stable, settled, last) = (Some(settling), outcome, world.generation());
        world = beginning.unwrap_or(world);
    }
    let generations = last - world.generation();
    let (advanced, curve) = match csv.map(|path| write_curve(path, &mut world, generations)) {
        None => (advance(&mut world, generations), Ok(())),
        Some(Ok(advanced)) => (advanced, Ok(())),
        Some(Err(error)) if args.output.path().is_none() => return Err(error),
        Some(Err(error)) => {
            let remaining = last - world.generation();
            (advance(&mut world, remaining), Err(error))
        }
    };
    let reached = settled
        .and(advanced.map_err(Into::into))
        .with_context(|| format!("stopped at generation {}", world.generation()));

    let mut report = Report { world: &world, origin: &start.origin, stable, census: None };
    // A census may take long and much memory, so the board is made safe first.
    let saved = args.output.save(&report);
    let mut counted = Ok(());
    if args.census && reached.is_ok() {
        let census = Census::take(&world, report.stable.as_ref().and_then(Settling::stable), separator);
        counted = census.map(|census| report.census = Some(census)).context("no census was taken");
    }
    let printed = args.output.print(&report, csv.is_some_and(is_stdout));
    first_failure([saved, curve, reached, counted, printed])
}

/// What to report, and whether the world got as far as it should.
fn find_final_state(
    world: &mut World,
    cap: u64,
    separator: &mut Separator,
) -> (Settling, Result<(), Interrupted>) {
    let first = world.generation();
    let (mut progress, mut furthest) = (Progress::new("generations", cap), first);
    let settled = settle(world, cap, separator, &mut |generation| {
        if generation >= furthest + 64 {
            furthest = generation;
            progress.set(generation - first);
        }
        true
    });
    match settled {
        Ok(stable) => (stable.map_or(Settling::NotWithin(cap), Settling::Stable), Ok(())),
        Err(Interrupted::Unproven(reason)) => (Settling::Unknown(reason.to_string()), Ok(())),
        Err(error) => (Settling::Unknown(error.to_string()), Err(error)),
    }
}

/// The inner result is the world's own. The curve is kept as far as the world got.
fn write_curve(path: &Path, world: &mut World, generations: u64) -> Result<Result<(), WorldError>> {
    let mut write = |out: &mut dyn Write| -> io::Result<_> {
        let mut progress = Progress::new("generations", generations);
        writeln!(out, "generation,population\n{},{}", world.generation(), world.live().population())?;
        let mut outcome = Ok(());
        for done in 1..=generations {
            outcome = world.advance(1);
            if outcome.is_err() {
                break;
            }
            writeln!(out, "{},{}", world.generation(), world.live().population())?;
            progress.set(done);
        }
        out.flush().map(|()| outcome)
    };
    if is_stdout(path) {
        return write(&mut BufWriter::new(io::stdout().lock())).context("cannot write to standard output");
    }
    let written = AtomicFile::create(path)
        .and_then(|mut file| write(&mut file).and_then(|outcome| file.commit().map(|()| outcome)));
    written.with_context(|| files::cannot_write(path))
}
