//! The terminal: output that survives a closed pipe, warnings, and a progress bar.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::formats::printable;
use crate::life::{Budget, StepRequest, World, WorldError};

/// A job that ends sooner than this shows no bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.downcast_ref::<io::Error>().is_some_and(|error| {
        error.kind() == io::ErrorKind::BrokenPipe
            || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
    })
}

/// The outcome of steps that were all tried: the first failure, unless that is only a closed pipe.
pub fn first_failure(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    outcomes.into_iter().filter_map(Result::err).min_by_key(is_closed_pipe).map_or(Ok(()), Err)
}

pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "life13h: {}", printable(message));
}

pub fn warn(message: &str) {
    complain(&format!("warning: {message}"));
}

/// Shown on standard error, and only if that is a terminal.
pub struct Progress {
    unit: &'static str,
    total: u64,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(unit: &'static str, total: u64) -> Self {
        Self { unit, total, started: Instant::now(), bar: None }
    }

    pub fn set(&mut self, done: u64) {
        if self.bar.is_none() && self.started.elapsed() > PROGRESS_DELAY {
            let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
            let bar = ProgressBar::new(self.total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            self.bar =
                Some(bar.with_message(self.unit).with_position(done).with_finish(ProgressFinish::AndClear));
            self.bar.iter().for_each(ProgressBar::reset_eta);
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done.min(self.total));
        }
    }
}

/// Advances with a progress bar.
pub fn advance(world: &mut World, generations: u64) -> Result<(), WorldError> {
    let mut progress = Progress::new("generations", generations);
    let mut done = 0;
    while done < generations {
        done += world.advance_within(
            StepRequest::over(generations - done),
            &mut Budget::of(Duration::from_millis(100)),
        )?;
        progress.set(done);
    }
    Ok(())
}
