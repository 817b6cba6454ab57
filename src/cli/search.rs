//! `life13h search`: runs many soups, on several threads, until they settle.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;

use anyhow::Result;
use clap::value_parser;

use super::console;
use super::options::WorldArgs;
use super::progress::Progress;
use super::search_report::SearchReport;
use crate::analysis::{Census, CensusError, DEFAULT_CAP, Findings, ObjectSeparator, Search, SoupOutcome};
use crate::formats::is_apgcode;
use crate::host::interrupt;
use crate::launch::usage;
use crate::life::{NamedObject, parse_generations};

#[derive(clap::Args)]
pub struct SearchArgs {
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

fn apgcode_of_object(text: &str) -> Result<String, String> {
    if is_apgcode(text) {
        return Ok(text.to_ascii_lowercase());
    }
    if let Some(object) = NamedObject::find(text) {
        return Ok(object.code.into());
    }
    let (nearest, _) = NamedObject::nearest(text);
    Err(format!("expected an apgcode such as xs4_33, or a name; did you mean \"{}\"?", nearest.name))
}

pub fn run(args: &SearchArgs) -> Result<ExitCode> {
    let first = args.world.soup()?;
    if first.seed.checked_add(args.soups - 1).is_none() {
        return Err(usage(format!("the last seed would be past {}", u64::MAX)));
    }
    match Census::check(first.rule, first.topology()) {
        Err(error) if args.find.is_some() => return Err(usage(error)),
        Err(error) => console::warn(&error.to_string()),
        Ok(()) => {}
    }
    let search = Search {
        first,
        memory_mib: args.world.memory_mib(),
        soups: args.soups,
        cap: args.gens,
        top: args.top as usize,
        wanted: args.find.clone(),
    };
    let threads = args.world.set_up_threads();
    let mut progress = Progress::new("soups", args.soups);
    let findings = run_on_threads(&search, threads, interrupt::watch_flag(), &mut progress)?;
    // Dropping the bar clears it from the terminal.
    drop(progress);

    let report = SearchReport { search: &search, findings: &findings, rule_folders: &args.world.rules };
    console::print(if args.json { report.to_json() } else { report.to_text() })?;
    if findings.soups < args.soups {
        console::complain(&format!(
            "interrupted after {} soups; --seed {} goes on from there",
            findings.soups,
            first.seed + findings.soups
        ));
        return Ok(interrupt::exit_status().into());
    }
    Ok(ExitCode::SUCCESS)
}

/// What a worker sends for each soup that it has run.
struct FinishedSoup {
    index: u64,
    outcome: Result<SoupOutcome, CensusError>,
}

/// If `stop` is raised, the findings cover the unbroken range of soups that are finished by then.
fn run_on_threads(
    search: &Search,
    threads: usize,
    stop: &AtomicBool,
    progress: &mut Progress,
) -> Result<Findings, CensusError> {
    let next_index = &AtomicU64::new(0);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 0..search.soups.min(threads as u64) {
            let sender = sender.clone();
            scope.spawn(move || run_soups(search, next_index, stop, &sender));
        }
        drop(sender);

        let mut findings = Findings::default();
        // A soup that finishes early waits here for those before it.
        let mut waiting = BTreeMap::new();
        for FinishedSoup { index, outcome } in receiver {
            waiting.insert(index, outcome);
            while let Some(outcome) = waiting.remove(&findings.soups) {
                search.record(&mut findings, outcome?);
            }
            progress.set(findings.soups + waiting.len() as u64);
        }
        Ok(findings)
    })
}

/// Takes one soup after another, until there are none left or nobody wants them.
fn run_soups(
    search: &Search,
    next_index: &AtomicU64,
    stop: &AtomicBool,
    sender: &mpsc::Sender<FinishedSoup>,
) {
    let mut separator = ObjectSeparator::default();
    while !stop.load(Ordering::Relaxed) {
        let index = next_index.fetch_add(1, Ordering::Relaxed);
        if index >= search.soups {
            return;
        }
        let result = search.run_soup(index, &mut separator, &mut |_| !stop.load(Ordering::Relaxed));
        let Some(outcome) = result.transpose() else { return };
        if sender.send(FinishedSoup { index, outcome }).is_err() {
            return;
        }
    }
}
