//! The live census.

use std::time::Duration;

use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::analysis::{Census, Stable};
use crate::app::event::Outbox;
use crate::app::job::{Job, Outcome, RequestId};

const MOST_CELLS: u128 = 300_000;
/// After a census comes a rest twice as long, up to this, so that a busy world does not take a whole core.
const LONGEST_REST: Duration = Duration::from_secs(1);

struct Asking {
    request: RequestId,
    chapter: UndoEntryId,
    waited: Duration,
}

pub struct LiveCensus {
    latest: Outcome<Census>,
    /// The chapter that it was taken in.
    chapter: UndoEntryId,
    /// The timeline's revision when one was last asked for.
    asked_at: Option<u64>,
    asking: Option<Asking>,
    rest: Duration,
}

impl LiveCensus {
    pub fn new() -> Self {
        let latest = Err("Counting…".into());
        Self { latest, chapter: UndoEntryId::default(), asked_at: None, asking: None, rest: Duration::ZERO }
    }

    /// The last count, or the reason that there is none.
    pub fn latest(&self) -> Result<&Census, &str> {
        self.latest.as_ref().map_err(String::as_str)
    }

    /// The last count, unless an edit has come since and its objects may be gone.
    pub fn current(&self, timeline: &Timeline) -> Option<&Census> {
        self.latest().ok().filter(|_| self.chapter == timeline.entry().id)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(asking) = &mut self.asking {
            asking.waited += elapsed;
        }
        self.rest = self.rest.saturating_sub(elapsed);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        Some(self.rest).filter(|rest| !rest.is_zero())
    }

    /// Asks for a census if the world has changed, one at a time.
    pub fn sync(&mut self, timeline: &Timeline, stable: Option<Stable>, outbox: &mut Outbox) {
        let is_busy = self.asking.is_some() || !self.rest.is_zero();
        if is_busy || self.asked_at.replace(timeline.revision()) == Some(timeline.revision()) {
            return;
        }
        if let Err(error) = Census::check(timeline.world().rule(), timeline.world().topology()) {
            self.latest = Err(error.to_string());
            return;
        }
        if timeline.population() > MOST_CELLS {
            self.latest = Err(format!("More than {MOST_CELLS} cells: use \"run --census\"."));
            return;
        }
        let request = outbox.start(Job::TakeCensus { world: timeline.world().clone(), stable });
        self.asking = Some(Asking { request, chapter: timeline.entry().id, waited: Duration::ZERO });
    }

    pub fn on_reply(&mut self, request: RequestId, census: Outcome<Census>) {
        if let Some(asking) = self.asking.take_if(|asking| asking.request == request) {
            (self.latest, self.chapter) = (census, asking.chapter);
            self.rest = (2 * asking.waited).min(LONGEST_REST);
        }
    }
}
