//! Decides when the drawing is autosaved, and keeps hold of what could not be.

use std::time::Duration;

use super::news::News;
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::app::event::Outbox;
use crate::app::job::{Job, Location, Outcome, RequestId, Snapshot, Version};

/// How often a stroke that goes on and on is saved.
const STROKE_INTERVAL: Duration = Duration::from_secs(1);
/// How many versions are held in memory for another try while autosaving fails.
const MOST_HELD: usize = 20;

#[derive(Default)]
pub struct Autosave {
    /// The undo entry whose start was last handed over to be saved.
    saved: UndoEntryId,
    /// How long ago a stroke changed what was saved.
    stale_for: Option<Duration>,
    /// The newest version, and before it any that are not known to be stored.
    attempts: Vec<Attempt>,
    /// Whether the last reply was a failure. The user is told once, and not at every click.
    is_failing: bool,
    /// Whether the attempts under way are a second try, whose outcome is told as one piece of news.
    is_retrying: bool,
    latest: Option<Location>,
}

struct Attempt {
    version: Version,
    snapshot: Snapshot,
    state: AttemptState,
}

#[derive(PartialEq)]
enum AttemptState {
    Writing(RequestId),
    Stored,
    Failed(String),
}

impl Autosave {
    /// The file that was last written, unless a later attempt failed.
    pub fn latest(&self) -> Option<&Location> {
        self.latest.as_ref()
    }

    /// Why some of the user's work is not stored, if an attempt has failed.
    pub fn failure(&self) -> Option<&str> {
        for attempt in self.attempts.iter().rev() {
            if let AttemptState::Failed(cause) = &attempt.state {
                return Some(cause);
            }
        }
        None
    }

    /// Whether quitting now may lose work: an attempt has failed, or one is under way after a failure.
    pub fn is_in_doubt(&self) -> bool {
        self.failure().is_some() || (self.is_failing && self.is_writing())
    }

    pub fn assume_saved(&mut self, entry: UndoEntryId) {
        self.saved = entry;
    }

    /// The user has saved a drawing to a file, so nothing is lost if its autosaves are.
    pub fn forget_drawing(&mut self, drawing: u64) {
        self.attempts.retain(|attempt| attempt.version.drawing != drawing);
    }

    pub fn note_stroke(&mut self) {
        self.stale_for.get_or_insert_default();
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(stale_for) = &mut self.stale_for {
            *stale_for += elapsed;
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.stale_for.map(|stale_for| STROKE_INTERVAL.saturating_sub(stale_for))
    }

    /// Starts an autosave if the drawing has changed.
    pub fn sync(&mut self, timeline: &Timeline, is_drawing: bool, outbox: &mut Outbox) {
        let entry = timeline.entry();
        let stroke_is_due =
            self.stale_for.is_some_and(|stale_for| stale_for >= STROKE_INTERVAL || !is_drawing);
        if entry.id == self.saved && !stroke_is_due {
            return;
        }
        self.saved = entry.id;
        self.stale_for = None;
        let Some(version) = entry.version else { return };
        // An emptied board is not saved, so that erasing everything by mistake destroys nothing.
        if entry.start.is_empty() {
            return;
        }
        let snapshot = entry.snapshot_of_start();
        let state = AttemptState::Writing(outbox.start(Job::Autosave(version, snapshot.clone())));
        self.attempts.retain(|earlier| earlier.version != version && earlier.state != AttemptState::Stored);
        if self.attempts.len() == MOST_HELD {
            self.attempts.remove(0);
        }
        self.attempts.push(Attempt { version, snapshot, state });
    }

    /// Tries once more to store everything. The newest is written again even if it is stored, so that it stays the
    /// one that is resumed.
    pub fn retry(&mut self, outbox: &mut Outbox) {
        self.is_retrying = true;
        for attempt in &mut self.attempts {
            let job = Job::Autosave(attempt.version, attempt.snapshot.clone());
            attempt.state = AttemptState::Writing(outbox.start(job));
        }
    }

    pub fn on_reply(&mut self, request: RequestId, outcome: Outcome<Location>) -> Option<News> {
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        self.latest = outcome.clone().ok();
        for attempt in &mut self.attempts {
            if attempt.state == AttemptState::Writing(request) {
                attempt.state = match &outcome {
                    Ok(_) => AttemptState::Stored,
                    Err(cause) => AttemptState::Failed(cause.clone()),
                };
            }
        }
        if self.is_retrying {
            return self.end_of_retry();
        }
        match outcome {
            Err(cause) if !was_failing => Some(News::AutosaveFailed(cause)),
            _ => None,
        }
    }

    fn end_of_retry(&mut self) -> Option<News> {
        if self.is_writing() {
            return None;
        }
        self.is_retrying = false;
        Some(News::AutosaveRetried { failure: self.failure().map(String::from) })
    }

    fn is_writing(&self) -> bool {
        self.attempts.iter().any(|attempt| matches!(attempt.state, AttemptState::Writing(_)))
    }
}
