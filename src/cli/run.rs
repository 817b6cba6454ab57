//! `life13h run`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console::{Progress, advance};
use super::options::{PatternArg, WorldArgs, generations};
use super::report::{OutputArgs, Report, check_destination, is_stdout};
use super::usage;
use crate::analysis::{Census, DEFAULT_CAP, Separator, settle};
use crate::host::{AtomicFile, files};
use crate::life::{World, WorldError};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArg,
    /// Generations to advance [default: 0], or with --until-stable the most to try [default: 100000]
    #[arg(long, value_name = "N", value_parser = generations())]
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

pub fn run(args: &Args) -> Result<()> {
    let csv_takes_stdout = args.csv.as_deref().is_some_and(is_stdout);
    let place = |path: &Path| std::path::absolute(path).ok();
    if args.csv.as_deref().zip(args.output.path()).is_some_and(|(curve, board)| place(curve) == place(board))
    {
        return Err(usage("--csv and --output must go to different places"));
    }
    let start = args.world.start(args.pattern.pattern.as_deref())?;
    let mut world = start.world;
    if args.census {
        Census::check_rule(world.rule()).map_err(usage)?;
    }
    args.output.check()?;
    check_destination(args.csv.as_deref())?;

    let separator = &mut Separator::default();
    let (mut stable, mut generations, mut outcome) = (None, args.gens.unwrap_or(0), Ok(()));
    if args.until_stable {
        let (first, cap) = (world.generation(), args.gens.unwrap_or(DEFAULT_CAP));
        // The curve needs every generation in order, so it is a second run, of the length that this one finds.
        let beginning = args.csv.is_some().then(|| world.clone());
        let (mut progress, mut furthest) = (Progress::new("generations", cap), 0);
        let settled = settle(&mut world, cap, separator, &mut |generation| {
            if generation >= furthest + 64 {
                furthest = generation;
                progress.set(generation - first);
            }
            true
        });
        stable = Some(settled.as_ref().ok().copied().flatten());
        outcome = settled.map(drop).map_err(anyhow::Error::from);
        generations = if beginning.is_some() { world.generation() - first } else { 0 };
        world = beginning.unwrap_or(world);
    }
    let advanced = match &args.csv {
        Some(path) => write_curve(path, &mut world, generations)?,
        None => advance(&mut world, generations),
    };
    let outcome = outcome.and(advanced.map_err(Into::into));

    // A world that reached the memory limit is still reported and saved.
    let census = (args.census && outcome.is_ok())
        .then(|| Census::take(&world, stable.flatten(), separator))
        .transpose();
    let outcome = outcome.with_context(|| format!("stopped at generation {}", world.generation()));
    let (census, census_outcome) =
        census.map_or_else(|error| (None, Err(error.into())), |census| (census, Ok(())));
    args.output
        .deliver(&Report { world: &world, origin: &start.origin, stable, census }, csv_takes_stdout)?;
    outcome.and(census_outcome)
}

/// The inner result is the world's own. The curve is kept as far as the world got.
fn write_curve(path: &Path, world: &mut World, generations: u64) -> Result<Result<(), WorldError>> {
    let mut write = |out: &mut dyn Write| -> io::Result<_> {
        let mut progress = Progress::new("generations", generations);
        writeln!(out, "generation,population\n{},{}", world.generation(), world.population())?;
        let mut outcome = Ok(());
        for done in 1..=generations {
            outcome = world.advance(1);
            if outcome.is_err() {
                break;
            }
            writeln!(out, "{},{}", world.generation(), world.population())?;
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
