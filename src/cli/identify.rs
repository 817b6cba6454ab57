//! `life13h identify`: says what a pattern is.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::console;
use super::options::WorldArgs;
use super::progress::Progress;
use super::report::labelled_line;
use crate::analysis::{Classification, DEFAULT_CAP, Identity, ObjectSeparator, identify};
use crate::formats::printable;
use crate::life::{Credits, World, parse_generations};
use crate::report::ReportedBounds;

#[derive(clap::Args)]
pub struct IdentifyArgs {
    /// A file, - for standard input, a link, an apgcode, or a name such as those from "life13h patterns"
    #[arg(conflicts_with_all = ["cells", "density", "seed", "symmetry"])]
    pattern: PathBuf,
    /// The most generations to look through
    #[arg(long, value_name = "N", value_parser = parse_generations, default_value_t = DEFAULT_CAP)]
    gens: u64,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

pub fn run(args: &IdentifyArgs) -> Result<()> {
    let first = args.world.start(Some(&args.pattern))?;
    let mut separator = ObjectSeparator::with_memory_limit(args.world.analysis_memory_limit());
    let mut progress = Progress::new("generations", args.gens);
    let identity = identify(&first.world, args.gens, &mut separator, &mut |done| {
        progress.set(done);
        true
    })?;
    // Dropping the bar clears it from the terminal.
    drop(progress);
    if args.json {
        console::print(to_json(&identity, &first.world, &first.origin.credits))
    } else {
        console::print(to_text(&identity, &first.world, &first.origin.credits))
    }
}

fn to_json(identity: &Identity, world: &World, credits: &Credits) -> String {
    let cycle = identity.cycle();
    let mut emits = Value::Null;
    if let Classification::Emits(emitter) = &identity.classification {
        let emissions = emitter.emissions.iter();
        emits =
            emissions.map(|row| json!({"code": *row.code, "name": row.name, "count": row.count})).collect();
    }
    let settles = match &identity.classification {
        Classification::Settles { stable, .. } => Some(stable.generation),
        Classification::Dies { generation } => Some(*generation),
        Classification::Repeats(_) | Classification::Emits(_) | Classification::Unknown { .. } => None,
    };
    let report = json!({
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
        "bounds": identity.bounds.map(ReportedBounds::of),
        "emits": emits,
        "settles": settles,
        "rule": world.rule().to_string(),
        "title": credits.name,
        "author": credits.author,
        "comments": credits.comments,
    });
    format!("{report}\n")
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
    for (label, value) in identity.details() {
        text += &labelled_line(label, value);
    }
    text
}
