//! `life13h patterns`.

use anyhow::Result;
use serde_json::{Value, json};

use super::console;
use crate::formats::{LIBRARY, LibraryPattern};

#[derive(clap::Args)]
pub struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn list(args: &Args) -> Result<()> {
    if args.json {
        return console::print(format!(
            "{}\n",
            json!({"patterns": LIBRARY.iter().map(to_json).collect::<Value>()})
        ));
    }
    console::print(LIBRARY.chunk_by(|a, b| a.group == b.group).map(to_lines).collect::<Vec<_>>().join("\n"))
}

fn to_json(classic: &LibraryPattern) -> Value {
    json!({
        "name": classic.name,
        "title": classic.title(),
        "group": classic.group,
        "rule": classic.pattern.rule.unwrap_or_default().to_string(),
        "population": classic.pattern.live_population() as u64,
        "behaviour": classic.behaviour.to_string(),
        "description": classic.description(),
        "discoverer": classic.pattern.credits.author,
    })
}

fn behaviour(classic: &LibraryPattern) -> String {
    let rule = classic.pattern.rule.map(|rule| format!(" in {rule}")).unwrap_or_default();
    format!("{}{rule}", classic.behaviour)
}

/// The width of a column that holds this text for some patterns.
fn widest(classics: &[LibraryPattern], text: impl Fn(&LibraryPattern) -> String) -> usize {
    classics.iter().map(|classic| text(classic).chars().count()).max().unwrap_or(0)
}

/// Behaviours line up only within a group, or one long rule would widen every line.
fn to_lines(group: &[LibraryPattern]) -> String {
    let widths = [widest(&LIBRARY, |classic| classic.name.into()), widest(group, behaviour)];
    format!(
        "{}\n{}",
        group[0].group,
        group.iter().map(|classic| to_line(classic, widths)).collect::<String>()
    )
}

fn to_line(classic: &LibraryPattern, [names, behaviours]: [usize; 2]) -> String {
    let author = classic.pattern.credits.author.as_deref().unwrap_or("");
    let line = format!("  {:names$}  {:behaviours$}  {author}", classic.name, behaviour(classic));
    format!("{}\n", line.trim_end())
}
