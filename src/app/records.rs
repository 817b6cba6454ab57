//! What is remembered of the challenges that the user has tried.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// The records by each challenge's key.
pub type ChallengeRecords = FxHashMap<String, ChallengeRecord>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChallengeRecord {
    pub is_solved: bool,
    /// The user's own best score.
    pub best: Option<u64>,
    /// The cells that the user last added, as RLE. It is empty if there were none.
    pub attempt: String,
}
