//! What is remembered of the challenges that the user has tried.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::formats::challenge::Measure;

/// The records by each challenge's key.
pub type ChallengeRecords = FxHashMap<String, ChallengeRecord>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChallengeRecord {
    pub is_solved: bool,
    /// The user's own best score.
    pub best: Option<u64>,
    /// The cells that the user last added, as RLE. It is empty if there were none.
    pub attempt: String,
}

/// Storage is sent changes and not whole records, so that two windows cannot undo each other's progress.
#[derive(Serialize, Deserialize)]
pub enum RecordChange {
    Attempt(String),
    Solved { score: Option<(u64, Measure)> },
}

impl ChallengeRecord {
    pub fn apply(&mut self, change: &RecordChange) {
        match *change {
            RecordChange::Attempt(ref attempt) => self.attempt.clone_from(attempt),
            RecordChange::Solved { score } => {
                self.is_solved = true;
                if let Some((score, measure)) = score
                    && self.best.is_none_or(|best| measure.is_better(score, best))
                {
                    self.best = Some(score);
                }
            }
        }
    }
}
