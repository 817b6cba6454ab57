//! `challenges.toml` on disk. [`crate::services::records`] knows what is in it.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::toml_file;
use crate::app::{ChallengeRecords, RecordChange};
use crate::services::records;

pub struct RecordsFile {
    /// None if the user has no home folder.
    path: Option<PathBuf>,
}

impl RecordsFile {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { path: folder.map(|folder| folder.join(records::FILE_NAME)) }
    }

    pub fn load(&self) -> Result<ChallengeRecords> {
        let Some(path) = &self.path else { return Ok(ChallengeRecords::default()) };
        Ok(records::read(&toml_file::read(path)?))
    }

    pub fn keep(&self, key: &str, change: &RecordChange) -> Result<()> {
        let path = self.path.as_ref().context("there is no home folder")?;
        toml_file::change(path, |document| records::write(key, change, document))
    }
}
