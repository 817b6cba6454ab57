//! `life13h search`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use super::console::{self, Progress};
use super::options::WorldArgs;
use super::usage;
use crate::analysis::{Census, CensusError, DEFAULT_CAP, Findings, Search, Separator, SoupOutcome};
use crate::formats::RuleField;
use crate::formats::is_apgcode;
use crate::host::{files, interrupt};
use crate::life::{NamedObject, Rule, Soup, Symmetry, name_of, parse_generations};

/// The seeds that the plain report lists for `--find`. The JSON has them all.
const FOUND_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// How many soups to run, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1 << 48))]
    soups: u64,
    /// How many of the longest-lived soups to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(0..=1_000_000))]
    top: u64,
    /// List the soups that end with this object, given by name or apgcode
    #[arg(long, value_name = "OBJECT", value_parser = object)]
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

fn object(text: &str) -> Result<String, String> {
    if is_apgcode(text) {
        return Ok(text.to_ascii_lowercase());
    }
    NamedObject::find(text).map(|object| object.code.into()).ok_or_else(|| {
        format!(
            "expected an apgcode such as xs4_33, or a name; did you mean \"{}\"?",
            NamedObject::nearest(text).0.name
        )
    })
}

pub fn search(args: &Args) -> Result<ExitCode> {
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
    let threads = args.world.share_out_threads();
    let mut progress = Progress::new("soups", args.soups);
    let findings = run_on_threads(&search, threads, interrupt::wind_up_on_interrupt(), &mut progress)?;
    drop(progress);

    console::print(if args.json {
        format!("{}\n", to_json(&search, &findings))
    } else {
        to_text(&search, &findings, &args.world.rules)
    })?;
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
    let mut separator = Separator::default();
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

fn to_json(search: &Search, findings: &Findings) -> Value {
    let census = findings.ranked_totals().into_iter().map(|(code, total)| {
        json!({"code": code, "name": name_of(code, search.first.rule), "count": total.count, "seed": total.first_seed})
    });
    let longest =
        findings.longest_lived().iter().map(|soup| json!({"seed": soup.seed, "generation": soup.lifespan}));
    let mut report = json!({
        "soups": findings.soups,
        "first_seed": search.first.seed,
        "generations": findings.generations,
        "unsettled": findings.unsettled,
        "longest": longest.collect::<Value>(),
        "census": census.collect::<Value>(),
    });
    if search.wanted.is_some() {
        report["found"] = json!(findings.wanted_seeds);
    }
    report
}

fn to_text(search: &Search, findings: &Findings, rule_folders: &[PathBuf]) -> String {
    let watch = |seed| watch_command(Soup { seed, ..search.first }, rule_folders);
    let Findings { soups, generations, unsettled, .. } = findings;
    let mut lines = vec![format!(
        "{soups} soups from seed {}: {generations} generations, {unsettled} unsettled",
        search.first.seed
    )];
    if !findings.longest_lived().is_empty() {
        lines.push("\n  lifespan  to watch it".into());
        lines.extend(
            findings.longest_lived().iter().map(|soup| format!("{:10}  {}", soup.lifespan, watch(soup.seed))),
        );
    }
    let ranked = findings.ranked_totals();
    if let Some(&(rarest, total)) = ranked.last() {
        lines.push(format!("\n     count  {:>10}  {:24}code", "first seed", "name"));
        lines.extend(ranked.iter().map(|(code, total)| {
            format!(
                "{:10}  {:10}  {:24}{code}",
                total.count,
                total.first_seed,
                name_of(code, search.first.rule).unwrap_or("")
            )
        }));
        if search.wanted.as_deref() != Some(rarest) {
            let name = name_of(rarest, search.first.rule).unwrap_or(rarest);
            lines.push(format!("\nTo watch the {name} form:\n  {}", watch(total.first_seed)));
        }
    }
    if let Some(code) = &search.wanted {
        let name = name_of(code, search.first.rule).unwrap_or(code);
        lines.push(format!("\nSoups with a {name}: {}", findings.wanted_seeds.len()));
        lines
            .extend(findings.wanted_seeds.iter().take(FOUND_SHOWN).map(|&seed| format!("  {}", watch(seed))));
        lines.extend((findings.wanted_seeds.len() > FOUND_SHOWN).then(|| "  (--json lists them all)".into()));
    }
    lines.join("\n") + "\n"
}

fn watch_command(soup: Soup, rule_folders: &[PathBuf]) -> String {
    let mut command = format!("life13h --seed {} --size {} --cells {}", soup.seed, soup.size, soup.cells);
    command += &match soup.unusual_board {
        Some(board) => format!(" --rule \"{}\"", RuleField::spell(soup.rule, board)),
        None if soup.rule == Rule::LIFE => format!(" --edges {}", soup.edges),
        None => format!(" --edges {} --rule {}", soup.edges, soup.rule),
    };
    if soup.symmetry != Symmetry::C1 {
        command += &format!(" --symmetry {}", soup.symmetry.name());
    }
    command.extend(rule_folders.iter().map(|folder| format!(" --rules \"{}\"", files::shown(folder))));
    command
}
