//! Decides when the drawing is autosaved, and keeps hold of what could not be.
//!
//! Each version that is handed to the front end is an [`Attempt`]. One that fails is kept with its cells. Before the
//! program quits, all of them are tried once more, and any failure that is left is reported as lost work.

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
    /// The versions that are not known to be stored, the oldest first, and last the newest version of all.
    attempts: Vec<Attempt>,
    /// Whether the last reply was a failure. The user is told once, and not at every click.
    is_failing: bool,
    /// Whether the attempts under way are a second try, whose outcome is told as one piece of news.
    is_retrying: bool,
    latest: Option<Location>,
}

struct Attempt {
    version: Version,
    /// None if the cells were let go to save memory. The attempt stays, so that its failure is still reported.
    snapshot: Option<Snapshot>,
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
        let follows_a_failure = self.is_failing || self.is_retrying;
        self.failure().is_some() || (follows_a_failure && self.is_writing())
    }

    /// An entry that was read from an autosave need not be written again.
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
        let snapshot =
            Snapshot { credits: entry.origin.credits_naming_source(), ..entry.snapshot_of_start() };
        let state = AttemptState::Writing(outbox.start(Job::Autosave(version, snapshot.clone())));
        self.attempts.retain(|earlier| earlier.version != version && earlier.state != AttemptState::Stored);
        self.attempts.push(Attempt { version, snapshot: Some(snapshot), state });
        if self.attempts.iter().filter(|attempt| attempt.snapshot.is_some()).count() > MOST_HELD {
            self.let_go_of_one_version();
        }
    }

    /// Drops a version that storage would soon drop too. If there is none, the oldest cells are lost.
    fn let_go_of_one_version(&mut self) {
        if let Some(index) = self.oldest_intermediate_version() {
            self.attempts.remove(index);
        } else if let Some(oldest) = self.attempts.iter_mut().find(|attempt| attempt.snapshot.is_some()) {
            oldest.snapshot = None;
        }
    }

    /// Finds a version that is neither the first of its drawing, which is the user's design, nor the newest.
    fn oldest_intermediate_version(&self) -> Option<usize> {
        for (index, attempt) in self.attempts.iter().enumerate() {
            let newer_attempts = &self.attempts[index + 1..];
            let has_newer =
                newer_attempts.iter().any(|newer| newer.version.drawing == attempt.version.drawing);
            if has_newer && attempt.version.number > 0 && attempt.snapshot.is_some() {
                return Some(index);
            }
        }
        None
    }

    /// Tries once more to store everything. The newest is written again even if it is stored, so that it stays the
    /// one that is resumed. The outcome is returned at once if there is nothing to write.
    pub fn retry(&mut self, outbox: &mut Outbox) -> Option<News> {
        self.is_retrying = true;
        for attempt in &mut self.attempts {
            let Some(snapshot) = attempt.snapshot.clone() else { continue };
            attempt.state = AttemptState::Writing(outbox.start(Job::Autosave(attempt.version, snapshot)));
        }
        self.end_of_retry()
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

    /// Tells how the second try went, once its last reply has come.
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
