//! `life13h search`: runs many soups, on several threads, until they settle.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;

use anyhow::Result;
use clap::value_parser;

use super::console;
use super::object_name::{FindTarget, apgcode_of_object};
use super::options::WorldArgs;
use super::progress::Progress;
use super::search_report::SearchReport;
use crate::analysis::{
    AnalysisError, Census, DEFAULT_CAP, Findings, Search, Searcher, SoupSeries, SoupSource,
};
use crate::host::interrupt;
use crate::launch::usage;
use crate::life::{Edges, HashSymmetry, Rule, Topology, World, parse_generations};

/// A thread takes this many quick soups at a time, so that it seldom has to wait for another.
const QUICK_SOUPS_AT_A_TIME: u64 = 64;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Run Catagolue's soups, whose ids are TEXT and then a number from --seed, or 0. --symmetry then takes Catagolue's names, such as D8_1
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["cells", "density", "size"])]
    root: Option<String>,
    /// How many soups to run, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1 << 48))]
    soups: u64,
    /// How many of the longest-lived soups to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(0..=1_000_000))]
    top: u64,
    /// List the soups that end with this object, given by name or apgcode
    #[arg(long, value_name = "OBJECT", value_parser = apgcode_of_object)]
    find: Option<String>,
    /// The generations after which a soup counts as unsettled
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CAP, value_parser = parse_generations)]
    gens: u64,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

pub fn run(args: &SearchArgs) -> Result<ExitCode> {
    let (source, first_seed) = match &args.root {
        Some(root) => (catagolue_source(root, &args.world)?, args.world.seed.unwrap_or(0)),
        None => args.world.soup().map(|recipe| (SoupSource::Seeded(recipe), recipe.seed))?,
    };
    let Some(last_seed) = first_seed.checked_add(args.soups - 1) else {
        return Err(usage(format!("the last seed would be past {}", u64::MAX)));
    };
    match Census::check(source.rule(), source.topology()) {
        Err(error) if args.find.is_some() => return Err(usage(error)),
        Err(error) => console::warn(&error.to_string()),
        Ok(()) => {}
    }
    let wanted = args.find.as_ref().map(|code| code_to_find(code, source.rule()));
    let search = Search {
        source,
        memory_mib: args.world.memory_mib(),
        cap: args.gens,
        top: args.top as usize,
        wanted,
    };

    let threads = args.world.set_up_threads();
    let mut progress = Progress::new("soups", args.soups);
    let findings =
        run_on_threads(&search, first_seed..=last_seed, threads, interrupt::watch_flag(), &mut progress)?;
    // Dropping the bar clears it from the terminal.
    drop(progress);

    let report = SearchReport::new(&search, first_seed, &findings, &args.world.rules);
    console::print(if args.json { report.to_json() } else { report.to_text() })?;
    if findings.soups < args.soups {
        let next_seed = first_seed + findings.soups;
        console::complain(&format!(
            "interrupted after {} soups; --seed {next_seed} goes on from there",
            findings.soups
        ));
        return Ok(interrupt::exit_status().into());
    }
    Ok(ExitCode::SUCCESS)
}

fn code_to_find(code: &str, rule: Rule) -> String {
    match FindTarget::of(code, rule) {
        FindTarget::Object(usual_code) => usual_code,
        FindTarget::Group(_) => {
            console::warn(
                "a census counts that as several objects, so no soup will be listed; --find one of them",
            );
            code.into()
        }
    }
}

fn catagolue_source(root: &str, world: &WorldArgs) -> Result<SoupSource> {
    let symmetry = match world.symmetry {
        Some(given) => {
            given.of_catagolue.ok_or_else(|| usage(format!("with --root, {}", HashSymmetry::list())))?
        }
        None => HashSymmetry::default(),
    };
    let names_board = world.rule.as_ref().is_some_and(|rule| rule.topology != Topology::Open);
    if names_board || world.edges.is_some_and(|edges| edges != Edges::Open) {
        return Err(usage("with --root, the soups run on the open plane"));
    }
    let rule = match &world.rule {
        Some(rule) => world.rule_folders().search(None).find(&rule.name).map_err(usage)?,
        None => Rule::LIFE,
    };
    World::check_rule(Topology::Open, rule).map_err(usage)?;
    Ok(SoupSource::Hashed(SoupSeries { root: root.into(), symmetry, rule }))
}

/// What a worker sends for each range of soups that it has run.
struct FinishedRange {
    /// How many soups of the search come before the range.
    start: u64,
    outcome: Result<Findings, AnalysisError>,
}

/// If `stop` is raised, the findings cover the unbroken range of soups that are finished by then.
fn run_on_threads(
    search: &Search,
    seeds: RangeInclusive<u64>,
    threads: usize,
    stop: &AtomicBool,
    progress: &mut Progress,
) -> Result<Findings, AnalysisError> {
    let soups_taken = &AtomicU64::new(0);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for _ in seeds.clone().take(threads) {
            let (seeds, sender) = (seeds.clone(), sender.clone());
            scope.spawn(move || run_ranges(search, seeds, soups_taken, stop, &sender));
        }
        drop(sender);

        let mut findings = Findings::default();
        let mut soups_done = 0;
        // A range that finishes early waits here for those before it.
        let mut waiting = BTreeMap::new();
        for FinishedRange { start, outcome } in receiver {
            soups_done += outcome.as_ref().map_or(0, |range| range.soups);
            waiting.insert(start, outcome);
            while let Some(outcome) = waiting.remove(&findings.soups) {
                findings.add(outcome?, search.top);
            }
            progress.set(soups_done);
        }
        Ok(findings)
    })
}

/// Takes one range of soups after another, until there are none left or nobody wants them.
fn run_ranges(
    search: &Search,
    seeds: RangeInclusive<u64>,
    soups_taken: &AtomicU64,
    stop: &AtomicBool,
    sender: &mpsc::Sender<FinishedRange>,
) {
    let mut searcher = Searcher::new(search);
    let range_length = if searcher.is_fast() { QUICK_SOUPS_AT_A_TIME } else { 1 };
    while !stop.load(Ordering::Relaxed) {
        let start = soups_taken.fetch_add(range_length, Ordering::Relaxed);
        if start > seeds.end() - seeds.start() {
            return;
        }
        let first_seed = seeds.start() + start;
        let last_seed = first_seed.saturating_add(range_length - 1).min(*seeds.end());
        let outcome = searcher.run(first_seed..=last_seed, &mut |_| !stop.load(Ordering::Relaxed));
        if sender.send(FinishedRange { start, outcome }).is_err() {
            return;
        }
    }
}
