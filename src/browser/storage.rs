//! The browser's storage, as a worker sees it while it does one job.
//!
//! | Path | What is there |
//! |---|---|
//! | `settings.toml`, `challenges.toml` | The same files as on the desktop |
//! | `drawings/NAME` | The autosaves, named as on the desktop |
//! | `scrapbook/NAME` | The pieces that the user keeps in the library |
//! | `files/NAME` | The files that the user has chosen in this page, and copies of those opened or saved lately |
//!
//! These paths are a stored format. A browser writes only in its own time, so a job returns [`Change`]s, which the
//! script then makes in one transaction.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub trait Storage {
    fn list(&self) -> Vec<StoredEntry>;

    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// A time in the user's time zone.
    fn date_in_words(&self, unix_milliseconds: u64) -> String;
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredEntry {
    pub path: String,
    pub size: u64,
    /// When it was written or chosen, in Unix milliseconds.
    pub modified: u64,
    /// False for a file that was chosen in this page, and of which no copy is kept.
    pub is_kept: bool,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Change {
    Write { path: String, bytes: ByteBuf },
    Remove { path: String },
}
