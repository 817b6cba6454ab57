//! Times a piece of work, or a whole command.

use std::process::{Command, Stdio};
use std::time::Instant;

pub const COMMAND_RUNS: u32 = 3;

pub fn best_of(runs: u32, mut measure_seconds: impl FnMut() -> f64) -> f64 {
    let mut best = f64::INFINITY;
    for _ in 0..runs {
        best = best.min(measure_seconds());
    }
    best
}

pub fn seconds_taken(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Returns a command's best time by the clock, or `None` if the command is missing or fails.
pub fn command_seconds(program: &str, arguments: &[&str]) -> Option<f64> {
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    let mut always_succeeded = true;
    let seconds = best_of(COMMAND_RUNS, || {
        seconds_taken(|| always_succeeded &= command.status().is_ok_and(|status| status.success()))
    });
    if always_succeeded { Some(seconds) } else { None }
}

/// What one run of a command used.
pub struct Usage {
    pub processor_seconds: f64,
    pub peak_mib: u64,
}

/// Returns the usage of the run that took the least processor time, or `None` if no run succeeded.
pub fn least_usage(program: &str, arguments: &[&str]) -> Option<Usage> {
    let usages = (0..COMMAND_RUNS).filter_map(|_| measure_usage(program, arguments));
    usages.min_by(|a, b| a.processor_seconds.total_cmp(&b.processor_seconds))
}

/// Runs a command under GNU `time`, which prints its figures as the last line of standard error.
fn measure_usage(program: &str, arguments: &[&str]) -> Option<Usage> {
    let output = Command::new("time").args(["-f", "%U %S %M", program]).args(arguments).output().ok()?;
    if !output.status.success() {
        return None;
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    let figures: Vec<f64> = stderr.lines().last()?.split(' ').filter_map(|word| word.parse().ok()).collect();
    let [user_seconds, system_seconds, peak_kib] = figures[..] else { return None };
    Some(Usage { processor_seconds: user_seconds + system_seconds, peak_mib: peak_kib as u64 / 1024 })
}
