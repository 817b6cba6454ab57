//! A progress bar for long work. It goes to standard error, and only if that is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::life::{Budget, StepRequest, World, WorldError};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
/// The stepping that is done between two updates of the bar.
const WORK_PER_UPDATE: Budget = Budget::of(Duration::from_millis(100));

pub struct Progress {
    /// What is being counted, such as "frames".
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
        if self.bar.is_none() && self.started.elapsed() > DELAY {
            self.bar = Some(self.new_bar(done));
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done.min(self.total));
        }
    }

    fn new_bar(&self, done: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
            .expect("the template is well formed");
        let bar = ProgressBar::new(self.total)
            .with_style(style)
            .with_message(self.unit)
            .with_position(done)
            .with_finish(ProgressFinish::AndClear);
        // The bar would otherwise take what is done already to have been done in no time.
        bar.reset_eta();
        bar
    }
}

/// Advances a world, with a progress bar.
pub fn advance(world: &mut World, generations: u64) -> Result<(), WorldError> {
    let mut progress = Progress::new("generations", generations);
    let mut done = 0;
    while done < generations {
        let mut budget = WORK_PER_UPDATE;
        done += world.advance_within(StepRequest::over(generations - done), &mut budget)?;
        progress.set(done);
    }
    Ok(())
}
