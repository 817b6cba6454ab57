//! The live census: asks for the objects to be counted again whenever the world has changed.

use std::time::Duration;

use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::analysis::{Census, Stable};
use crate::app::event::Outbox;
use crate::app::job::{Job, Outcome, RequestId};

const MOST_CELLS: u128 = 300_000;
/// After a census comes a rest twice as long, up to this, so that a busy world does not take a whole core.
const LONGEST_REST: Duration = Duration::from_secs(1);

/// A census that has been asked for, and has yet to come.
struct PendingCensus {
    request: RequestId,
    entry: UndoEntryId,
    waited: Duration,
}

pub struct LiveCensus {
    latest: Outcome<Census>,
    /// The undo entry that the latest census is of.
    entry: UndoEntryId,
    /// The timeline's revision when a census was last considered.
    revision: Option<u64>,
    pending: Option<PendingCensus>,
    rest_left: Duration,
}

impl LiveCensus {
    pub fn new() -> Self {
        Self {
            latest: Err("Counting…".into()),
            entry: UndoEntryId::default(),
            revision: None,
            pending: None,
            rest_left: Duration::ZERO,
        }
    }

    /// The last count, or the reason that there is none.
    pub fn latest(&self) -> Result<&Census, &str> {
        self.latest.as_ref().map_err(String::as_str)
    }

    /// The last count, unless an edit has come since and its objects may be gone.
    pub fn current(&self, timeline: &Timeline) -> Option<&Census> {
        if self.entry != timeline.entry().id {
            return None;
        }
        self.latest().ok()
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(pending) = &mut self.pending {
            pending.waited += elapsed;
        }
        self.rest_left = self.rest_left.saturating_sub(elapsed);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        if self.rest_left.is_zero() { None } else { Some(self.rest_left) }
    }

    /// Asks for a census if the world has changed, one at a time.
    pub fn sync(&mut self, timeline: &Timeline, stable: Option<Stable>, outbox: &mut Outbox) {
        let is_busy = self.pending.is_some() || !self.rest_left.is_zero();
        if is_busy || self.revision == Some(timeline.revision()) {
            return;
        }
        self.revision = Some(timeline.revision());
        let world = timeline.world();
        if let Err(error) = Census::check(world.rule(), world.topology()) {
            self.latest = Err(error.to_string());
            return;
        }
        if timeline.population() > MOST_CELLS {
            self.latest = Err(format!("More than {MOST_CELLS} cells. On a desktop, use \"run --census\"."));
            return;
        }
        let request = outbox.start(Job::TakeCensus { world: world.clone(), stable });
        self.pending = Some(PendingCensus { request, entry: timeline.entry().id, waited: Duration::ZERO });
    }

    pub fn on_reply(&mut self, request: RequestId, census: Outcome<Census>) {
        let Some(pending) = self.pending.take_if(|pending| pending.request == request) else { return };
        self.latest = census;
        self.entry = pending.entry;
        self.rest_left = (2 * pending.waited).min(LONGEST_REST);
    }
}
