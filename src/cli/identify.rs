//! `life13h identify`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::console::{self, Progress};
use super::options::WorldArgs;
use super::report::{bounds_as_json, labelled};
use crate::analysis::{DEFAULT_CAP, Identity, Nature, Separator, identify};
use crate::life::{Credits, World, parse_generations};

#[derive(clap::Args)]
pub struct Args {
    /// A file, - for standard input, an apgcode, or a name such as those from "life13h patterns"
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

pub fn run(args: &Args) -> Result<()> {
    let start = args.world.start(Some(&args.pattern))?;
    let mut progress = Progress::new("generations", args.gens);
    let identity =
        identify(&start.world, args.gens, &mut Separator::within(args.world.room()), &mut |done| {
            progress.set(done);
            true
        })?;
    drop(progress);
    let report = if args.json { to_json } else { to_text };
    console::print(report(&identity, &start.world, &start.origin.credits))
}

fn to_json(identity: &Identity, world: &World, credits: &Credits) -> String {
    let cycle = identity.cycle();
    let (emits, settles) = match &identity.nature {
        Nature::Emits(emitter) => {
            let rows = emitter
                .emissions
                .iter()
                .map(|row| json!({"code": *row.code, "name": row.name, "count": row.count}));
            (rows.collect(), None)
        }
        Nature::Settles { stable, .. } => (Value::Null, Some(stable.generation)),
        Nature::Dies { generation } => (Value::Null, Some(*generation)),
        Nature::Repeats(_) | Nature::Unknown { .. } => (Value::Null, None),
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
        "bounds": identity.bounds.map(bounds_as_json),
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
    let head = [
        ("pattern", credits.name.clone()),
        ("author", credits.author.clone()),
        ("world", Some(format!("{}, {}", world.rule(), world.topology()))),
        ("name", identity.cycle().and_then(|cycle| cycle.name()).map(String::from)),
        ("kind", Some(identity.verdict())),
    ];
    let head = head.into_iter().filter_map(|(label, value)| Some((label, value?)));
    head.chain(identity.details()).map(|(label, value)| labelled(label, &value) + "\n").collect()
}
