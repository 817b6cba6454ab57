//! The autosaves in the user's state folder. [`crate::services::autosaves`] decides their names, and which are kept.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::{files, paths};
use crate::app::Version;
use crate::life::Pattern;
use crate::services::autosaves::{self, AutosaveNamer, StoredAutosave};

pub type AutosaveFile = StoredAutosave<SystemTime>;

pub struct Autosaves {
    /// None if the user has no home folder.
    folder: Option<PathBuf>,
    namer: AutosaveNamer,
}

impl Autosaves {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let unix_seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { folder, namer: AutosaveNamer::new(unix_seconds, rand::random()) }
    }

    /// Writes one version of a drawing, removes the files that are then surplus, and returns where it went.
    pub fn save(&self, version: Version, pattern: &Pattern) -> Result<PathBuf> {
        let folder = self.folder()?;
        fs::create_dir_all(folder).with_context(|| paths::cannot_write(folder))?;
        let name = self.namer.name_for(version, pattern);
        let path = folder.join(&name.file_name);
        files::save(&path, pattern)?;

        // Failures to remove are ignored, since another window may be removing the same files.
        let _ = fs::remove_file(folder.join(name.outdated));
        for surplus in autosaves::surplus(&self.newest_first()) {
            if surplus != name.file_name {
                let _ = fs::remove_file(folder.join(surplus));
            }
        }
        Ok(path)
    }

    /// The autosave at a path, if the file is one and is in our folder.
    pub fn at(&self, path: &Path) -> Option<AutosaveFile> {
        let is_in_our_folder = same_file::is_same_file(paths::folder_of(path), self.folder.as_ref()?).ok()?;
        if is_in_our_folder { describe(path) } else { None }
    }

    pub fn path_of(&self, autosave: &AutosaveFile) -> Result<PathBuf> {
        Ok(self.folder()?.join(&autosave.file_name))
    }

    /// What the Recent dialog calls an autosave. One that cannot be read still has a title.
    pub fn title_of(&self, autosave: &AutosaveFile) -> String {
        let mut start = Vec::new();
        if let Ok(path) = self.path_of(autosave)
            && files::is_file(&path)
            && let Ok(file) = fs::File::open(path)
        {
            let _ = file.take(autosaves::BYTES_WITH_NAME as u64).read_to_end(&mut start);
        }
        autosave.title(&start)
    }

    pub fn newest(&self) -> Result<AutosaveFile> {
        let folder = paths::shown(self.folder()?);
        let newest = self.newest_first().into_iter().next();
        newest.with_context(|| format!("there is no drawing to resume in {folder}"))
    }

    pub fn newest_first(&self) -> Vec<AutosaveFile> {
        let Some(Ok(entries)) = self.folder.as_ref().map(fs::read_dir) else { return Vec::new() };
        let mut files: Vec<_> = entries.flatten().filter_map(|entry| describe(&entry.path())).collect();
        autosaves::sort_newest_first(&mut files);
        files
    }

    fn folder(&self) -> Result<&PathBuf> {
        self.folder.as_ref().context("there is no home folder to keep drawings in")
    }
}

fn describe(path: &Path) -> Option<AutosaveFile> {
    let modified = path.metadata().ok()?.modified().ok()?;
    AutosaveFile::new(path.file_name()?.to_str()?, modified)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_of_each_sort_make_way() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine.rle"), "o!").unwrap();
        let autosaves = Autosaves::in_folder(Some(folder.path().into()));
        // Each file is known by the generation that it is saved at.
        for generation in 0..160 {
            let version = match generation {
                0..60 => Version { drawing: generation, ..Version::default() },
                60..80 => Version { drawing: 59, number: generation, ..Version::default() },
                80..100 => Version { drawing: 59, number: generation, is_evolved: true, is_borrowed: false },
                _ => Version { drawing: generation, is_borrowed: true, ..Version::default() },
            };
            autosaves.save(version, &Pattern { generation, ..Pattern::default() }).unwrap();
        }

        let mut kept = Vec::new();
        for autosave in autosaves.newest_first().iter().rev() {
            let path = autosaves.path_of(autosave).unwrap();
            kept.push(files::load(&path, &Default::default()).unwrap().pattern.generation);
        }
        let expected: Vec<u64> = [10..60, 70..80, 90..100, 110..160].into_iter().flatten().collect();
        assert_eq!(kept, expected);
        assert!(folder.path().join("mine.rle").exists());
    }
}
