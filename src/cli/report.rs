//! The report on a world, and the saving of its board: what `run` and the window both end with.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::console;
use super::destinations::{check_writable, is_stdout};
use super::options::board_file;
use crate::analysis::{Census, Flight, Stable};
use crate::app::Origin;
use crate::formats::Format;
use crate::geom::CellRect;
use crate::host::files;
use crate::life::{Credits, Pattern, Velocity, World};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Save the final board as .rle, .mc, .cells or .lif, gzipped if .gz follows; - writes RLE to standard output
    #[arg(short, long, value_name = "FILE", value_parser = board_file())]
    output: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

/// What came of looking for the final state.
pub enum Settling {
    Stable(Stable),
    /// It was not found within this many generations.
    NotWithin(u64),
    /// A limit stopped the search, for this reason.
    Unknown(String),
}

impl Settling {
    pub fn stable(&self) -> Option<Stable> {
        if let Self::Stable(stable) = self { Some(*stable) } else { None }
    }
}

pub struct Report<'a> {
    pub world: &'a World,
    pub origin: &'a Origin,
    /// None if it was not looked for.
    pub stable: Option<Settling>,
    pub census: Option<Census>,
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn check(&self) -> Result<()> {
        check_writable(self.path())
    }

    /// Saves the board, if that was asked for.
    pub fn save(&self, report: &Report) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let pattern = Pattern::of(report.world, Credits::clone(&report.origin.credits));
        let warning = if is_stdout(path) {
            let mut out = BufWriter::new(io::stdout().lock());
            Format::Rle.write(&pattern, &mut out).context("cannot write to standard output")?
        } else {
            files::save(path, &pattern)?
        };
        warning.inspect(|warning| console::warn(&format!("{}: {warning}", files::shown(path))));
        Ok(())
    }

    /// Prints the report, to standard error if something else has standard output.
    pub fn print(&self, report: &Report, stdout_is_taken: bool) -> Result<()> {
        let text = if self.json { report.to_json_text() } else { report.to_text() };
        if stdout_is_taken || self.path().is_some_and(is_stdout) {
            Ok(io::stderr().write_all(text.as_bytes())?)
        } else {
            console::print(text)
        }
    }
}

/// Code, name and count. Cells that are in no object are one row without a code.
type CensusRow<'a> = (Option<&'a str>, Option<&'a str>, u64);

impl Report<'_> {
    fn census_rows(&self) -> Option<Vec<CensusRow<'_>>> {
        let census = self.census.as_ref()?;
        let mut rows: Vec<_> =
            census.entries.iter().map(|entry| (Some(&*entry.code), entry.name(), entry.count())).collect();
        if census.active > 0 {
            rows.insert(
                rows.partition_point(|&(.., count)| count >= census.active),
                (None, Some("active"), census.active),
            );
        }
        Some(rows)
    }

    /// The population is filled in afterwards: the JSON library stops at 64 bits, and JSON itself does not.
    fn to_json_text(&self) -> String {
        let field = |population: u128| format!("\"population\":{population},");
        format!("{}\n", self.to_json()).replacen(&field(0), &field(self.world.live().population()), 1)
    }

    fn to_json(&self) -> Value {
        let world = self.world;
        let mut report = json!({
            "generation": world.generation(),
            "population": 0,
            "rule": world.rule().to_string(),
            "edges": world.topology().edges().to_string(),
            "size": world.topology().size().map(|size| json!({"width": size.width, "height": size.height})),
            "board": world.topology().suffix(),
            "seed": self.origin.seed,
            "bounds": world.live().bounds().map(bounds_as_json),
        });
        if let Some(settling) = &self.stable {
            let fields = |stable: Stable| json!({"generation": stable.generation, "period": stable.period});
            report["stable"] = json!(settling.stable().map(fields));
            if let Settling::Unknown(reason) = settling {
                report["undecided"] = json!(reason);
            }
        }
        if let Some(rows) = self.census_rows() {
            report["census"] = rows
                .into_iter()
                .map(|(code, name, count)| json!({"code": code, "name": name, "count": count}))
                .collect();
        }
        report
    }

    fn stable_text(&self, stable: Stable) -> String {
        let Stable { generation, period, has_spaceships } = stable;
        if self.world.has_died_out() {
            return format!("died out at generation {generation}");
        }
        if !has_spaceships {
            return format!("at generation {generation}, with period {period}");
        }
        if let Some(motion) = Flight::of(self.world)
            && let Some(speed) = Velocity::of(motion.shift, motion.period)
        {
            let period = motion.period;
            return format!(
                "at generation {generation}, as a spaceship of period {period} and speed {speed}"
            );
        }
        format!("at generation {generation}, with period {period} but for the spaceships")
    }

    fn to_text(&self) -> String {
        let world = self.world;
        let stable = |settling: &Settling| match settling {
            Settling::Stable(stable) => self.stable_text(*stable),
            Settling::NotWithin(cap) if world.topology().size().is_some() => {
                format!("not by generation {}, unless its period is over {cap}", world.generation())
            }
            Settling::NotWithin(_) => format!("not by generation {}", world.generation()),
            Settling::Unknown(reason) => format!("unknown: {reason}"),
        };
        let fields = [
            ("pattern", self.origin.credits.name.clone()),
            ("seed", self.origin.seed.map(|seed| seed.to_string())),
            ("world", Some(format!("{}, {}", world.rule(), world.topology()))),
            ("generation", Some(world.generation().to_string())),
            ("population", Some(world.live().population().to_string())),
            (
                "bounds",
                world
                    .live()
                    .bounds()
                    .map(|at| format!("{}x{} from {},{}", at.width(), at.height(), at.min.x, at.min.y)),
            ),
            ("stable", self.stable.as_ref().map(stable)),
            ("census", self.census_rows().map(|rows| if rows.is_empty() { "nothing" } else { "" }.into())),
        ];
        let fields = fields.into_iter().filter_map(|(label, value)| Some(labelled(label, &value?)));
        let rows = self.census_rows().into_iter().flatten().map(|(code, name, count)| {
            format!("{count:10}  {:24}{}", name.unwrap_or(""), code.unwrap_or("cells"))
        });
        fields.chain(rows).map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

pub fn bounds_as_json(bounds: CellRect) -> Value {
    json!({"x": bounds.min.x, "y": bounds.min.y, "width": bounds.width(), "height": bounds.height()})
}

/// One line of a report in words.
pub fn labelled(label: &str, value: &str) -> String {
    format!("{label:12}{value}")
}
