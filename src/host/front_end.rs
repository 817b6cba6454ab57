//! The desktop's side of the app's jobs: the clipboard, and files on disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::atomic::is_device;
use super::clipboard::Clipboard;
use super::listing::list;
use super::zip_path::ZipPath;
use super::{Autosaves, RecentFiles, RecordsFile, RuleFolders, SettingsFile, files, paths};
use crate::app::{
    FileAddress, FolderListing, Found, Location, Opening, Preferences, RecentFile, RecordChange, SaveRequest,
    Saved, StoredFile, Version,
};
use crate::formats::RuleSearch;
use crate::life::{Pattern, Soup};
use crate::services::saving::{self, Written};
use crate::services::{FrontEnd, reading};

pub struct DesktopFrontEnd {
    autosaves: Autosaves,
    recent: RecentFiles,
    records: RecordsFile,
    settings: SettingsFile,
    /// None if the user has no home folder.
    scrapbook: Option<PathBuf>,
    rules: RuleFolders,
    clipboard: Box<dyn Clipboard>,
}

impl DesktopFrontEnd {
    /// Autosaves, the recent files and the records of challenges go in the `state` folder, and the settings in `configuration`.
    pub fn new(
        state: Option<PathBuf>,
        configuration: Option<PathBuf>,
        scrapbook: Option<PathBuf>,
        rules: RuleFolders,
        clipboard: Box<dyn Clipboard>,
    ) -> Self {
        Self {
            autosaves: Autosaves::in_folder(state.clone()),
            recent: RecentFiles::in_folder(state.clone()),
            records: RecordsFile::in_folder(state),
            settings: SettingsFile::in_folder(configuration),
            scrapbook,
            rules,
            clipboard,
        }
    }

    /// Hands any copied text over to the desktop, so that it outlives the program.
    pub fn close_clipboard(&self) {
        self.clipboard.close();
    }

    fn load(&self, path: &Path) -> Result<Box<Opening>> {
        ensure_ordinary(path)?;
        let loaded = files::load(path, &self.rule_search())?;
        let origin = files::origin_of(path, loaded.pattern.credits.clone());
        Ok(Opening::new(loaded, origin))
    }
}

impl FrontEnd for DesktopFrontEnd {
    fn read_clipboard(&self) -> Result<String> {
        self.clipboard.read()
    }

    fn write_clipboard(&self, text: String) -> Result<()> {
        self.clipboard.write(text)
    }

    fn random_seed(&self) -> u64 {
        rand::random_range(0..Soup::SEED_LIMIT)
    }

    fn rule_search(&self) -> RuleSearch<'_> {
        self.rules.search(None)
    }

    fn open(&self, address: &FileAddress) -> Result<Found> {
        let mut path = paths::resolve(address);
        // A course that is dropped on the window is played. Typing its name in a dialog enters it, like any folder.
        if let FileAddress::Chosen(_) = address
            && let Some(first) = files::first_challenge_in(&path)
        {
            path = first;
        }
        if path.is_dir() || ZipPath::of(&path).is_some_and(|zip| zip.is_folder()) {
            return list(&path).map(Found::Folder);
        }
        let mut opening = self.load(&path)?;
        if let Some(autosave) = self.autosaves.at(&path) {
            opening.origin = autosave.origin(opening.loaded.pattern.credits.clone());
        }
        if let Some(file) = &opening.origin.file {
            self.recent.add(&paths::path_of(&file.location));
        }
        Ok(Found::File(opening))
    }

    fn open_neighbour(&self, file: &StoredFile, steps: i64) -> Result<Found> {
        let entries = list(&paths::path_of(&file.folder))?.entries;
        // Two different names may be shown alike, so the real ones are compared.
        let current_path = paths::path_of(&file.location);
        let is_current =
            |location: &Location| paths::path_of(location).file_name() == current_path.file_name();
        reading::open_neighbour(entries, is_current, steps, |location| self.load(&paths::path_of(location)))
    }

    fn list(&self, address: &FileAddress) -> Result<FolderListing> {
        list(&paths::resolve(address))
    }

    fn list_for_saving(&self, folder: &Location) -> Result<FolderListing> {
        let path = paths::path_of(folder);
        match ZipPath::of(&path) {
            Some(zip) => list(zip.folder_on_disk()),
            None => list(&path),
        }
    }

    fn list_recent(&self) -> Vec<RecentFile> {
        self.recent.list(&self.autosaves)
    }

    fn preview(&self, file: &Location) -> Result<Pattern> {
        let path = paths::path_of(file);
        let size = match ZipPath::of(&path) {
            Some(zip) => zip.unpacked_size()?,
            None => fs::metadata(&path)?.len(),
        };
        ensure!(files::is_file(&path), "not an ordinary file");
        reading::check_preview_size(size)?;
        Ok(files::load(&path, &self.rule_search())?.pattern)
    }

    fn save(&self, request: &SaveRequest) -> Result<Saved> {
        let mut path = paths::resolve(&request.address);
        if path.is_dir() {
            return list(&path).map(Saved::IsFolder);
        }
        if let Some(extension) = saving::missing_extension(&paths::name_of(&path), request) {
            path.as_mut_os_string().push(extension);
        }
        ensure_ordinary(&path)?;
        let file = paths::stored_file(&path);
        if !request.overwrite && path.exists() {
            return Ok(Saved::AlreadyExists(file.location));
        }
        match files::write_atomically(&path, |out| saving::write(&file.location.name, request, out))? {
            Written::Picture => Ok(Saved::Picture(file)),
            Written::Pattern { warning } => {
                self.recent.add(&path);
                Ok(Saved::Pattern { file, warning })
            }
        }
    }

    fn autosave(&self, version: Version, pattern: &Pattern) -> Result<Location> {
        Ok(paths::location_of(&self.autosaves.save(version, pattern)?))
    }

    fn remember(&self, changes: &Preferences) -> Result<()> {
        self.settings.remember(changes)
    }

    fn keep_record(&self, key: &str, change: &RecordChange) -> Result<()> {
        self.records.keep(key, change)
    }

    fn list_scrapbook(&self) -> Result<Vec<Location>> {
        let Some(folder) = self.scrapbook.as_ref().filter(|folder| folder.exists()) else {
            return Ok(Vec::new());
        };
        let files = list(folder)?.entries.into_iter().filter(|entry| !entry.is_folder);
        Ok(files.map(|entry| entry.location).collect())
    }

    fn write_to_scrapbook(&self, file_name: &str, bytes: Vec<u8>) -> Result<Location> {
        let folder = self.scrapbook.as_ref().context("there is no home folder to keep a scrapbook in")?;
        fs::create_dir_all(folder).with_context(|| paths::cannot_write(folder))?;
        let path = folder.join(file_name);
        files::write_atomically(&path, |out| Ok(out.write_all(&bytes)?))?;
        Ok(paths::location_of(&path))
    }

    fn remove_from_scrapbook(&self, file: &Location) -> Result<()> {
        fs::remove_file(paths::path_of(file)).with_context(|| format!("cannot remove {}", file.full_name))
    }
}

/// Reading or writing a pipe or a device might never end.
fn ensure_ordinary(path: &Path) -> Result<()> {
    ensure!(!is_device(path) && !path.is_dir(), "{} is not an ordinary file", paths::shown(path));
    Ok(())
}
