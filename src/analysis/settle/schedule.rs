//! Decides when to try to prove that an unbounded world is stable, and how far ahead each attempt looks.
//!
//! An attempt costs far more than a generation, so it waits for a sign. The population is sampled every twelve
//! generations, and the sign is that the samples have begun to repeat.
//!
//! The sign can mislead for a long time. A glider may be on its way to a distant block, or an oscillator may have a
//! much longer period than its population does. So the schedule backs off in two ways:
//!
//! - After every attempt, the wait for the next one doubles.
//! - After an attempt that found active cells, the window doubles too, since they may just have a longer period.
//!
//! ```text
//! attempt               1    2    3    4
//! window               24   48   96  192     if the population is constant, and each attempt finds activity
//! wait after it        24   48   96  192
//! ```
//!
//! Both start afresh when the population stops repeating.
//!
//! The sign can also fail to come, when many unrelated periods add up to a population that hardly ever repeats. So
//! an old world that is not growing also gets a *spot check* each time that its age doubles.

use crate::analysis::objects::LONGEST_WINDOW;

/// The generations between two samples. The common periods 1, 2, 3, 4 and 6 all give a constant population.
pub const SAMPLE_INTERVAL: u64 = 12;
/// The longest repeat of the population that is looked for, in samples.
const LONGEST_REPEAT: usize = 1024;
/// A repeat is believed once it has held for one whole period, and this many samples more.
const EXTRA_SAMPLES: usize = 2;

const FIRST_WAIT: u64 = 2 * SAMPLE_INTERVAL;
const MOST_WAIT_DOUBLINGS: u32 = 40;
const MOST_WINDOW_DOUBLINGS: u32 = 8;
/// Past the cap there is little time left, so an attempt is made this often, however long the wait has become.
const INTERVAL_PAST_CAP: u64 = 600;

/// The first spot check has no earlier peak to compare with, and so only notes one.
const FIRST_SPOT_CHECK: u64 = 8192;
const SPOT_CHECK_WINDOW: u64 = LONGEST_WINDOW / 4;

/// The attempts since the population began to repeat.
#[derive(Default)]
struct BackOff {
    attempts: u32,
    attempts_with_activity: u32,
    next_attempt_age: u64,
}

pub struct ProofSchedule {
    cap: u64,
    /// The recent samples, the oldest first.
    populations: Vec<u64>,
    back_off: BackOff,
    next_spot_check_age: u64,
    peak_population: u64,
    peak_at_last_spot_check: u64,
}

impl ProofSchedule {
    pub fn new(cap: u64) -> Self {
        Self {
            cap,
            populations: Vec::new(),
            back_off: BackOff::default(),
            next_spot_check_age: FIRST_SPOT_CHECK,
            peak_population: 0,
            peak_at_last_spot_check: 0,
        }
    }

    /// Takes the sample of a world that has run for `age` generations. If an attempt is due, returns its window.
    pub fn add_sample(&mut self, age: u64, population: u64) -> Option<u64> {
        if self.populations.len() == 4 * LONGEST_REPEAT {
            self.populations.drain(..2 * LONGEST_REPEAT);
        }
        self.populations.push(population);
        self.peak_population = self.peak_population.max(population);

        if age >= self.next_spot_check_age {
            let is_growing = population > self.peak_at_last_spot_check;
            self.next_spot_check_age = self.next_spot_check_age.saturating_mul(2);
            self.peak_at_last_spot_check = self.peak_population;
            if !is_growing {
                return Some(SPOT_CHECK_WINDOW);
            }
        }

        let Some(repeat) = shortest_repeat(&self.populations) else {
            self.back_off = BackOff::default();
            return None;
        };
        let is_due_past_cap = age >= self.cap && age.is_multiple_of(INTERVAL_PAST_CAP);
        if age < self.back_off.next_attempt_age && !is_due_past_cap {
            return None;
        }
        let wait = FIRST_WAIT << self.back_off.attempts.min(MOST_WAIT_DOUBLINGS);
        self.back_off.next_attempt_age = age.saturating_add(wait);
        self.back_off.attempts += 1;
        Some(self.window_for(repeat))
    }

    /// The window is always a multiple of the repeat, so that a world that recurs is the same at both ends of it.
    fn window_for(&self, repeat_in_samples: usize) -> u64 {
        let first_window = 2 * SAMPLE_INTERVAL * repeat_in_samples as u64;
        let wanted_factor = 1 << self.back_off.attempts_with_activity.min(MOST_WINDOW_DOUBLINGS);
        let largest_factor = LONGEST_WINDOW.div_ceil(first_window);
        first_window * largest_factor.min(wanted_factor)
    }

    /// Notes that the last attempt found active cells.
    pub fn note_activity(&mut self) {
        self.back_off.attempts_with_activity += 1;
    }

    pub fn is_population_repeating(&self) -> bool {
        self.back_off.attempts > 0
    }
}

/// The shortest period, in samples, with which the latest populations repeat.
fn shortest_repeat(populations: &[u64]) -> Option<usize> {
    let count = populations.len();
    let latest = *populations.last()?;
    let longest = LONGEST_REPEAT.min(count.saturating_sub(EXTRA_SAMPLES) / 2);
    for period in 1..=longest {
        // One comparison rules out nearly every period.
        if populations[count - 1 - period] != latest {
            continue;
        }
        let recent_start = count - period - EXTRA_SAMPLES;
        if populations[recent_start..] == populations[recent_start - period..count - period] {
            return Some(period);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_and_the_window_double_while_attempts_find_activity() {
        let mut schedule = ProofSchedule::new(100_000);
        let mut attempts = Vec::new();
        for sample in 1..=40 {
            let age = sample * SAMPLE_INTERVAL;
            if let Some(window) = schedule.add_sample(age, 5) {
                attempts.push((age, window));
                schedule.note_activity();
            }
        }
        assert_eq!(attempts, [(48, 24), (72, 48), (120, 96), (216, 192), (408, 384)]);
        assert!(schedule.is_population_repeating());

        assert_eq!(schedule.add_sample(41 * SAMPLE_INTERVAL, 6), None);
        assert!(!schedule.is_population_repeating());
    }
}
