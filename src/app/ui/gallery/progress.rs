//! Asks for one batch of soups after another, and adds up what they leave.

use std::collections::hash_map::Entry;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::analysis::SoupSeries;
use crate::app::event::{Effect, Outbox};
use crate::app::job::{Find, Job, RequestId, SearchBatch};
use crate::sorting;

/// A batch grows until it takes about this long. Each starts with an empty table of shapes, so short ones are wasteful.
const BATCH_TIME: Duration = Duration::from_millis(600);
const FIRST_BATCH_SOUPS: u64 = 8;
const BATCH_GROWTH: u64 = 4;
const MOST_BATCH_SOUPS: u64 = 1 << 14;

/// This lets the app take its input between two batches, however quick they are.
const REST_TIME: Duration = Duration::from_millis(1);

/// Some rules leave a new object in every soup, and memory must not fill up while nobody is watching.
pub const MOST_FINDS: usize = 20_000;

pub struct SearchProgress {
    pub series: SoupSeries,
    /// The soups with the seeds below this have been run.
    pub soups: u64,
    /// The rarest comes first.
    pub finds: Vec<Find>,
    state: State,
    batch_soups: u64,
    time_in_state: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Resting,
    Waiting(RequestId),
    Stopped,
}

impl SearchProgress {
    pub fn new(series: SoupSeries) -> Self {
        Self {
            series,
            soups: 0,
            finds: Vec::new(),
            state: State::Resting,
            batch_soups: FIRST_BATCH_SOUPS,
            time_in_state: REST_TIME,
        }
    }

    pub fn is_running(&self) -> bool {
        self.state != State::Stopped
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.state == State::Waiting(request)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.time_in_state += elapsed;
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (self.state == State::Resting).then(|| REST_TIME.saturating_sub(self.time_in_state))
    }

    pub fn start_batch_if_due(&mut self, outbox: &mut Outbox) {
        if self.next_wake() != Some(Duration::ZERO) {
            return;
        }
        let seeds = self.soups..=self.soups + self.batch_soups - 1;
        let request = outbox.start(Job::Search(SearchBatch { series: self.series.clone(), seeds }));
        self.enter(State::Waiting(request));
    }

    pub fn stop(&mut self, outbox: &mut Outbox) {
        if let State::Waiting(request) = self.state {
            outbox.push(Effect::Cancel(request));
        }
        self.enter(State::Stopped);
    }

    pub fn resume(&mut self) {
        self.enter(State::Resting);
    }

    /// Takes the finds of the batch that was waited for.
    pub fn add_batch(&mut self, finds: Vec<Find>) {
        self.soups += self.batch_soups;
        let mut by_code = FxHashMap::<String, Find>::default();
        for find in self.finds.drain(..).chain(finds) {
            match by_code.entry(find.code.clone()) {
                Entry::Occupied(mut earlier) => earlier.get_mut().count += find.count,
                Entry::Vacant(place) => {
                    place.insert(find);
                }
            }
        }
        self.finds = by_code.into_values().collect();
        sorting::sort_by_key(&mut self.finds, rank);

        if self.time_in_state < BATCH_TIME / 2 {
            self.batch_soups = (self.batch_soups * BATCH_GROWTH).min(MOST_BATCH_SOUPS);
        } else if self.time_in_state > BATCH_TIME * 2 {
            self.batch_soups = self.batch_soups.div_ceil(2);
        }
        self.enter(State::Resting);
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.time_in_state = Duration::ZERO;
    }
}

/// A new find goes behind those that are like it, so that the tiles seldom move under the pointer.
fn rank(find: &Find) -> impl Ord + use<> {
    (find.count, find.kind, find.first_seed, find.code.clone())
}
