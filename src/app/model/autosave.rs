//! Decides when the drawing is written to disk.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::chapter::ChapterId;
use super::news::News;
use super::timeline::Timeline;
use crate::app::event::Outbox;
use crate::app::job::{Job, Outcome, Snapshot};

/// How often a stroke that goes on and on is saved.
const STROKE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Autosave {
    saved: ChapterId,
    /// How long ago a stroke changed what was saved.
    stale_for: Option<Duration>,
    /// So that the user is told once, and not at every click.
    is_failing: bool,
    latest: Option<PathBuf>,
}

impl Autosave {
    /// The file that was last written, unless a later attempt failed.
    pub fn latest(&self) -> Option<&Path> {
        self.latest.as_deref()
    }

    pub fn assume_saved(&mut self, chapter: ChapterId) {
        self.saved = chapter;
    }

    pub fn note_stroke(&mut self) {
        self.stale_for.get_or_insert_default();
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.stale_for = self.stale_for.map(|stale| stale + elapsed);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.stale_for.map(|stale| STROKE_INTERVAL.saturating_sub(stale))
    }

    pub fn follow(&mut self, timeline: &Timeline, is_drawing: bool, outbox: &mut Outbox) {
        let chapter = timeline.chapter();
        let stroke_is_due = self.stale_for.is_some_and(|stale| stale >= STROKE_INTERVAL || !is_drawing);
        if chapter.id == self.saved && !stroke_is_due {
            return;
        }
        (self.saved, self.stale_for) = (chapter.id, None);
        // An emptied board is not saved, so that erasing everything by mistake destroys nothing.
        if let Some(version) = chapter.version.filter(|_| chapter.start.population() > 0) {
            let board = Snapshot { world: chapter.start.clone(), credits: chapter.origin.credits.clone() };
            outbox.start(Job::Autosave(version, board));
        }
    }

    pub fn learn(&mut self, outcome: Outcome<PathBuf>) -> Option<News> {
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        self.latest = outcome.clone().ok();
        outcome.err().filter(|_| !was_failing).map(News::AutosaveFailed)
    }
}
