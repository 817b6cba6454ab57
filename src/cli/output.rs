//! `--output` and `--json`: the saving and the report that `run` and the window both end with.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console;
use super::destinations::{check_writable, is_stdout};
use super::options::board_file;
use super::report::Report;
use crate::formats::Format;
use crate::host::{files, paths};
use crate::life::{Credits, Pattern};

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

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Refuses a path that cannot be written, before any work is done.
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
        if let Some(warning) = warning {
            console::warn(&format!("{}: {warning}", paths::shown(path)));
        }
        Ok(())
    }

    /// Prints the report. It goes to standard error if the board or something else has taken standard output.
    pub fn print(&self, report: &Report, stdout_is_taken: bool) -> Result<()> {
        let text = if self.json { report.to_json() } else { report.to_text() };
        if stdout_is_taken || self.path().is_some_and(is_stdout) {
            io::stderr().write_all(text.as_bytes())?;
            return Ok(());
        }
        console::print(text)
    }
}
