//! `life13h patterns`: lists the built-in library.

use anyhow::Result;
use serde_json::{Value, json};

use super::console;
use crate::formats::{LIBRARY, LibraryPattern};

#[derive(clap::Args)]
pub struct PatternsArgs {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &PatternsArgs) -> Result<()> {
    if args.json {
        let patterns: Value = LIBRARY.iter().map(to_json).collect();
        return console::print(format!("{}\n", json!({"patterns": patterns})));
    }
    let name_width = widest(LIBRARY.iter().map(|entry| entry.name));
    let mut paragraphs = Vec::new();
    for group in LIBRARY.chunk_by(|entry, next| entry.group == next.group) {
        paragraphs.push(group_to_text(group, name_width));
    }
    console::print(paragraphs.join("\n"))
}

fn to_json(entry: &LibraryPattern) -> Value {
    json!({
        "name": entry.name,
        "title": entry.title(),
        "group": entry.group,
        "rule": entry.pattern.rule.unwrap_or_default().to_string(),
        "population": entry.pattern.live_population() as u64,
        "behaviour": entry.behaviour.to_string(),
        "description": entry.description(),
        "discoverer": entry.pattern.credits.author,
    })
}

/// The group's heading, and a line for each of its patterns.
fn group_to_text(group: &[LibraryPattern], name_width: usize) -> String {
    // Behaviours line up only within a group, or one long rule would widen every line.
    let behaviour_width = widest(group.iter().map(behaviour_in_words));
    let mut text = format!("{}\n", group[0].group);
    for entry in group {
        let behaviour = behaviour_in_words(entry);
        let author = entry.pattern.credits.author.as_deref().unwrap_or("");
        let line = format!("  {:name_width$}  {behaviour:behaviour_width$}  {author}", entry.name);
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn behaviour_in_words(entry: &LibraryPattern) -> String {
    match entry.pattern.rule {
        Some(rule) => format!("{} in {rule}", entry.behaviour),
        None => entry.behaviour.to_string(),
    }
}

fn widest(texts: impl Iterator<Item = impl AsRef<str>>) -> usize {
    texts.map(|text| text.as_ref().chars().count()).max().unwrap_or(0)
}
