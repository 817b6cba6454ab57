//! `life13h identify`: says what a pattern is.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::options::WorldArgs;
use super::progress::Progress;
use super::report::labelled_line;
use super::{console, failure};
use crate::analysis::{CellPeriods, Classification, DEFAULT_CAP, Identity, ObjectSeparator, identify};
use crate::formats::printable;
use crate::launch::{FirstWorld, UsageError};
use crate::life::{Credits, World, parse_generations};
use crate::report::ReportedBounds;

#[derive(clap::Args)]
pub struct IdentifyArgs {
    /// Files, - for standard input, links, apgcodes, soup ids, or names such as those from "life13h patterns"
    #[arg(required = true, value_name = "PATTERN", conflicts_with_all = ["cells", "density", "seed", "symmetry"])]
    patterns: Vec<PathBuf>,
    /// The most generations to look through
    #[arg(long, value_name = "N", value_parser = parse_generations, default_value_t = DEFAULT_CAP)]
    gens: u64,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

pub fn run(args: &IdentifyArgs) -> Result<ExitCode> {
    let [pattern] = &args.patterns[..] else { return run_on_several(args) };
    let (identity, first) = identify_one(pattern, args)?;
    if args.json {
        console::print(format!("{}\n", to_json(&identity, &first.world, &first.origin.credits)))?;
    } else {
        console::print(to_text(&identity, &first.world, &first.origin.credits))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Each report names its file. One that fails is told of, and the rest are still done.
fn run_on_several(args: &IdentifyArgs) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let mut results = Vec::new();
    let mut separator = "";
    for pattern in &args.patterns {
        let file = pattern.to_string_lossy();
        match identify_one(pattern, args) {
            Ok((identity, first)) if args.json => {
                let mut report = to_json(&identity, &first.world, &first.origin.credits);
                report["file"] = json!(file);
                results.push(report);
            }
            Ok((identity, first)) => {
                let report = to_text(&identity, &first.world, &first.origin.credits);
                console::print(format!("{separator}{}{report}", labelled_line("file", printable(&file))))?;
                separator = "\n";
            }
            Err(error) if error.is::<UsageError>() => return Err(error),
            Err(error) => {
                results.push(json!({"file": file, "error": format!("{error:#}")}));
                status = ExitCode::from(failure::explain(error));
            }
        }
    }
    if args.json {
        console::print(format!("{}\n", json!({"results": results})))?;
    }
    Ok(status)
}

fn identify_one(pattern: &Path, args: &IdentifyArgs) -> Result<(Identity, FirstWorld)> {
    let first = args.world.start(Some(pattern))?;
    let mut separator = ObjectSeparator::with_memory_limit(args.world.analysis_memory_limit());
    // The bar leaves the terminal when it is dropped, which is before anything is printed.
    let mut progress = Progress::new("generations", args.gens);
    let identity = identify(&first.world, args.gens, &mut separator, &mut |done| {
        progress.set(done);
        true
    })?;
    Ok((identity, first))
}

fn to_json(identity: &Identity, world: &World, credits: &Credits) -> Value {
    let cycle = identity.cycle();
    let cell_periods = cycle.and_then(|cycle| cycle.cell_periods.as_ref());
    let rule_range = cycle.and_then(|cycle| cycle.rule_range.as_ref());
    let mut emits = Value::Null;
    if let Classification::Emits(emitter) = &identity.classification {
        let emissions = emitter.emissions.iter();
        emits =
            emissions.map(|row| json!({"code": *row.code, "name": row.name, "count": row.count})).collect();
    }
    let settles = match &identity.classification {
        Classification::Settles { stable, .. } => Some(stable.generation),
        Classification::Dies { generation } => Some(*generation),
        _ => None,
    };
    json!({
        "kind": identity.kind_name(),
        "period": identity.period(),
        "dx": identity.shift().map(|shift| shift.x),
        "dy": identity.shift().map(|shift| shift.y),
        "speed": identity.velocity().map(|velocity| velocity.to_string()),
        "code": cycle.and_then(|cycle| cycle.code.as_ref()),
        "name": cycle.and_then(|cycle| cycle.name()),
        "min_population": cycle.map(|cycle| cycle.least_population),
        "max_population": cycle.map(|cycle| cycle.most_population),
        "heat": cycle.map(|cycle| cycle.heat),
        "mod": cycle.and_then(|cycle| cycle.modulus),
        "rotor": cell_periods.map(CellPeriods::rotor),
        "stator": cell_periods.map(CellPeriods::stator),
        "volatility": cell_periods.map(CellPeriods::volatility),
        "strict_volatility": cell_periods.map(CellPeriods::strict_volatility),
        "symmetry": identity.symmetry,
        "direction": identity.direction(),
        "min_rule": rule_range.map(|range| &range.min),
        "max_rule": rule_range.map(|range| &range.max),
        "growth": identity.growth().map(|rate| rate.name()),
        "bounds": identity.bounds.map(ReportedBounds::of),
        "emits": emits,
        "settles": settles,
        "rule": world.rule().to_string(),
        "title": credits.name,
        "author": credits.author,
        "comments": credits.comments,
    })
}

fn to_text(identity: &Identity, world: &World, credits: &Credits) -> String {
    let mut text = String::new();
    if let Some(name) = &credits.name {
        text += &labelled_line("pattern", printable(name));
    }
    if let Some(author) = &credits.author {
        text += &labelled_line("author", printable(author));
    }
    text += &labelled_line("world", format!("{}, {}", world.rule(), world.topology()));
    if let Some(name) = identity.cycle().and_then(|cycle| cycle.name()) {
        text += &labelled_line("name", name);
    }
    text += &labelled_line("kind", identity.verdict());
    for (label, value) in [identity.details(), identity.further_details()].concat() {
        text += &labelled_line(label, value);
    }
    text
}
