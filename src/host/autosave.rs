//! Drawings kept as plain RLE in the user's state folder.
//!
//! Each drawing of each run has a file of its own, so no run or window can overwrite another's work.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::files;
use crate::app::DrawingId;
use crate::life::Pattern;

/// How many drawings are kept.
const KEPT: usize = 50;
const PREFIX: &str = "drawing-";

pub struct Autosaves {
    folder: Option<PathBuf>,
    /// Sets this run's files apart from all others.
    run: String,
}

impl Autosaves {
    pub fn in_state_folder() -> Self {
        let base = etcetera::base_strategy::choose_native_strategy().ok();
        Self::in_folder(base.map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()).join("life13h")))
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { folder, run: format!("{seconds}-{:08x}", rand::random::<u32>()) }
    }

    fn folder(&self) -> Result<&PathBuf> {
        self.folder.as_ref().context("there is no home folder to keep drawings in")
    }

    pub fn save(&self, drawing: DrawingId, pattern: &Pattern) -> Result<()> {
        let folder = self.folder()?;
        fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
        let path = folder.join(format!("{PREFIX}{}-{}.rle", self.run, drawing.0));
        files::save(&path, pattern)?;
        // Another window may be removing the same files.
        self.newest_first()
            .into_iter()
            .skip(KEPT)
            .filter(|old| *old != path)
            .for_each(|old| drop(fs::remove_file(old)));
        Ok(())
    }

    pub fn newest(&self) -> Result<PathBuf> {
        let folder = files::shown(self.folder()?);
        self.newest_first()
            .into_iter()
            .next()
            .with_context(|| format!("there is no drawing to resume in {folder}"))
    }

    fn newest_first(&self) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let ours = entries.filter(|entry| {
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(".rle"))
        });
        let mut dated: Vec<_> =
            ours.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
        // Within one tick of the file system's clock, the higher drawing number is the later.
        dated.sort_by_key(|(time, path)| (*time, path.as_os_str().len(), path.clone()));
        dated.into_iter().rev().map(|(_, path)| path).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_drawings_make_way() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine.rle"), "o!").unwrap();
        let autosaves = Autosaves::in_folder(Some(folder.path().into()));
        for generation in 0..60 {
            autosaves.save(DrawingId(generation), &Pattern { generation, ..Pattern::default() }).unwrap();
        }
        let kept = autosaves
            .newest_first()
            .into_iter()
            .map(|path| files::load(&path, None).unwrap().pattern.generation);
        assert!(kept.eq((10..60).rev()));
        assert!(folder.path().join("mine.rle").exists());
    }
}
