//! `life13h collide`: lists the different collisions of two objects.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::console;
use super::object_name::{FindTarget, apgcode_of_object};
use super::options::WorldArgs;
use super::report::{census_as_json, labelled_line};
use crate::analysis::{Collision, collisions};
use crate::formats::{Format, RuleRequest};
use crate::life::{Pattern, Rule};

#[derive(clap::Args)]
pub struct CollideArgs {
    /// A spaceship, as a name, an apgcode or a file
    #[arg(value_name = "A")]
    first: PathBuf,
    /// Another spaceship, a still life or an oscillator
    #[arg(value_name = "B")]
    second: PathBuf,
    /// List only the collisions that leave this object, given by name or apgcode
    #[arg(long, value_name = "OBJECT", value_parser = apgcode_of_object)]
    find: Option<String>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Such as B36/S23 or highlife [default: the files', else B3/S23]
    #[arg(long, value_name = "R", value_parser = RuleRequest::parse)]
    rule: Option<RuleRequest>,
}

pub fn run(args: &CollideArgs) -> Result<()> {
    let world_args = WorldArgs::only_rule(args.rule.clone());
    let first = world_args.start(Some(&args.first))?.world;
    let second = world_args.start(Some(&args.second))?.world;
    let rule = first.rule().base_rule().unwrap_or(first.rule());
    let mut found = collisions(&first, &second, &mut |_| true).context("cannot collide these")?;
    let total = found.len();
    if let Some(code) = &args.find {
        match FindTarget::of(code, rule) {
            FindTarget::Object(code) => found.retain(|collision| leaves(collision, &code)),
            FindTarget::Group(group) => found.retain(|collision| collision.leaves_group(&group)),
        }
    }

    if args.json {
        let rows: Vec<Value> = found.iter().map(|collision| to_json(collision, rule)).collect();
        return console::print(format!("{}\n", json!({"collisions": rows})));
    }
    let count = if args.find.is_some() { format!("{} of {total}", found.len()) } else { total.to_string() };
    let mut text = labelled_line("collisions", count);
    for collision in &found {
        text += &to_text(collision, rule);
    }
    console::print(text)
}

fn leaves(collision: &Collision, code: &str) -> bool {
    collision.end.as_ref().is_some_and(|(_, census)| census.entries.iter().any(|entry| *entry.code == *code))
}

fn rle_of(collision: &Collision, rule: Rule) -> String {
    let pattern = Pattern { cells: collision.start.clone().into(), rule: Some(rule), ..Pattern::default() };
    let text = Format::lossless_text(&pattern);
    // Where the two are on the plane makes no difference.
    text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
}

fn to_json(collision: &Collision, rule: Rule) -> Value {
    json!({
        "rle": rle_of(collision, rule),
        "settles": collision.end.as_ref().map(|(generation, _)| generation),
        "census": collision.end.as_ref().map(|(_, census)| census_as_json(census)),
    })
}

/// A comment that says what is left, and then the pattern, so that the two can be pasted together.
fn to_text(collision: &Collision, rule: Rule) -> String {
    let outcome = match &collision.end {
        None => "Had not settled when the search gave up".into(),
        Some((generation, census)) => {
            let mut items = Vec::new();
            for entry in &census.entries {
                items.push(format!("{} x {}", entry.count(), entry.name_or_code()));
            }
            let remains = if items.is_empty() { "nothing".into() } else { items.join(", ") };
            format!("Leaves {remains} at generation {generation}")
        }
    };
    format!("\n#C {outcome}\n{}", rle_of(collision, rule))
}
