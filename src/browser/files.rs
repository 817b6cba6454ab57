//! Reads, lists and keeps what is in the browser's [`Storage`]. As on the desktop, a zip counts as a folder.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::storage::{Change, Storage, StoredEntry};
use crate::app::{FileAddress, FolderEntry, FolderListing, Location, StoredFile};
use crate::formats::{
    self, Archive, FetchedFile, LoadedPattern, RuleSearch, RuleSource, has_pattern_extension,
    has_zip_extension, printable,
};
use crate::services::autosaves::{self, StoredAutosave};
use crate::services::{parse_toml, reading};
use crate::sorting;

pub const SETTINGS: &str = "settings.toml";
pub const DRAWINGS_FOLDER: &str = "drawings";
pub const FILES_FOLDER: &str = "files";
pub const SCRAPBOOK_FOLDER: &str = "scrapbook";
/// What the user is told a saved file's folder is.
pub const DOWNLOADS: &str = "your downloads";

const MIB: u64 = 1 << 20;
/// A module has 4 GiB of addresses, and a file takes many times its size once it is read.
const LARGEST_FILE: u64 = 256 * MIB;
/// No copy is kept of a larger file, so that copies leave room for drawings.
const LARGEST_COPY: u64 = 16 * MIB;
/// How many copies are kept of patterns, and beside them how many of rule files.
const COPIES_KEPT: usize = 30;

pub struct Files<'a> {
    storage: &'a dyn Storage,
    /// The newest comes first.
    entries: Vec<StoredEntry>,
    changes: RefCell<Vec<Change>>,
}

impl<'a> Files<'a> {
    pub fn new(storage: &'a dyn Storage) -> Self {
        let mut entries = storage.list();
        sorting::sort_by_key(&mut entries, |entry| Reverse(entry.modified));
        Self { storage, entries, changes: RefCell::default() }
    }

    pub fn into_changes(self) -> Vec<Change> {
        self.changes.into_inner()
    }

    pub fn write(&self, path: String, bytes: Vec<u8>) {
        self.changes.borrow_mut().push(Change::Write { path, bytes: bytes.into() });
    }

    pub fn remove(&self, path: String) {
        self.changes.borrow_mut().push(Change::Remove { path });
    }

    /// Nobody edits these files by hand, so one that is missing or damaged counts as empty.
    pub fn toml(&self, path: &str) -> DocumentMut {
        self.read(path).and_then(|bytes| parse_toml(&bytes)).unwrap_or_default()
    }

    /// The newest comes first.
    pub fn autosaves(&self) -> Vec<StoredAutosave<u64>> {
        let mut found = Vec::new();
        for (name, entry) in self.entries_in(DRAWINGS_FOLDER) {
            found.extend(StoredAutosave::new(name, entry.modified));
        }
        autosaves::sort_newest_first(&mut found);
        found
    }

    /// The name and the entry of each file in a folder, the newest first.
    pub fn entries_in(&self, folder: &str) -> Vec<(&str, &StoredEntry)> {
        let mut found = Vec::new();
        for entry in &self.entries {
            let (its_folder, name) = split(&entry.path);
            if its_folder == folder {
                found.push((name, entry));
            }
        }
        found
    }

    pub fn rule_search(&self) -> RuleSearch<'_> {
        RuleSearch::default().starting_at(RuleFiles(self))
    }

    pub fn is_folder(&self, path: &str) -> bool {
        match zip_parts(path) {
            Some((zip, inside)) => self.open_zip(zip).is_ok_and(|zip| zip.is_folder(inside)),
            None => path == FILES_FOLDER,
        }
    }

    pub fn list(&self, folder: &str) -> Result<FolderListing> {
        let mut entries = Vec::new();
        if let Some((zip, inside)) = zip_parts(folder) {
            for (name, is_folder) in self.open_zip(zip)?.list(inside)? {
                entries.push(folder_entry(folder, &name, is_folder));
            }
            reading::sort_entries(&mut entries);
            let way_out = Location { name: "..".into(), ..location_of(split(folder).0) };
            entries.insert(0, FolderEntry { location: way_out, is_folder: true, is_likely_pattern: false });
        } else {
            ensure!(
                [FILES_FOLDER, SCRAPBOOK_FOLDER].contains(&folder),
                "there is no folder {}",
                printable(split(folder).1)
            );
            for (name, _) in self.entries_in(folder) {
                entries.push(folder_entry(folder, name, has_zip_extension(name)));
            }
            reading::sort_entries(&mut entries);
        }
        Ok(FolderListing { folder: location_of(folder), entries })
    }

    pub fn load(&self, path: &str) -> Result<LoadedPattern> {
        let load = || {
            let Some((zip, inside)) = zip_parts(path) else {
                return Ok(formats::read_with_rule_search(self.read(path)?, &self.rule_search())?);
            };
            let mut zip = self.open_zip(zip)?;
            let member = zip.pattern_at(inside)?;
            anyhow::Ok(zip.read(&member, &self.rule_search())?)
        };
        load().with_context(|| location_of(path).name)
    }

    /// The size of a file, which for one in a zip is its size once unpacked.
    pub fn size_of(&self, path: &str) -> Result<u64> {
        let Some((zip, inside)) = zip_parts(path) else { return Ok(self.entry(path)?.size) };
        let mut zip = self.open_zip(zip)?;
        let member = zip.pattern_at(inside)?;
        Ok(zip.size_of(&member)?)
    }

    /// Makes a file that was opened, or the zip that it is in, the newest of the copies.
    pub fn keep_copy_of(&self, path: &str) {
        let path = zip_parts(path).map_or(path, |(zip, _)| zip);
        let is_small = self.entry(path).is_ok_and(|entry| entry.size <= LARGEST_COPY);
        if is_small && let Ok(bytes) = self.read(path) {
            self.keep_copy(split(path).1, &bytes);
        }
    }

    /// Keeps a copy for Recent, and removes the oldest of its sort to make room.
    pub fn keep_copy(&self, name: &str, bytes: &[u8]) {
        if bytes.len() as u64 > LARGEST_COPY {
            return;
        }
        self.write(format!("{FILES_FOLDER}/{name}"), bytes.to_vec());
        let mut others = self.entries_in(FILES_FOLDER);
        let is_rule = rule_name(name).is_some();
        others.retain(|&(other, entry)| {
            entry.is_kept && other != name && rule_name(other).is_some() == is_rule
        });
        for (_, surplus) in others.into_iter().skip(COPIES_KEPT - 1) {
            self.remove(surplus.path.clone());
        }
    }

    /// A file that is large, or cannot be read, counts as empty.
    pub fn read_if_small(&self, path: &str) -> Vec<u8> {
        let is_small = self.entry(path).is_ok_and(|entry| entry.size <= reading::LARGEST_PREVIEW);
        if is_small { self.read(path).unwrap_or_default() } else { Vec::new() }
    }

    fn entry(&self, path: &str) -> Result<&StoredEntry> {
        self.entries.iter().find(|entry| entry.path == path).context("there is no such file")
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let size = self.entry(path)?.size;
        ensure!(size <= LARGEST_FILE, "it is over a browser's limit of {} MiB", LARGEST_FILE / MIB);
        self.storage.read(path)
    }

    fn open_zip(&self, path: &str) -> Result<Archive> {
        Ok(Archive::open(Box::new(Cursor::new(self.read(path)?)))?)
    }
}

/// The rule files among the user's files.
struct RuleFiles<'a>(&'a Files<'a>);

impl RuleSource for RuleFiles<'_> {
    fn name(&self) -> String {
        "the files that you have opened".into()
    }

    fn fetch(&self, file_name: &str) -> Option<FetchedFile> {
        let Self(files) = self;
        let entries = files.entries_in(FILES_FOLDER);
        let (name, entry) = entries.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(file_name))?;
        // A pattern that is opened again from Recent will need its rule again.
        files.keep_copy_of(&entry.path);
        Some(FetchedFile {
            file_name: name.into(),
            bytes: files.read(&entry.path).map_err(|error| error.to_string()),
        })
    }
}

/// Of several files that were chosen together, picks a pattern before anything else, and a rule file last.
pub fn one_to_open(names: &[String]) -> Option<Location> {
    let name = names.iter().min_by_key(|name| (rule_name(name).is_some(), !has_pattern_extension(name)))?;
    Some(location_of(&format!("{FILES_FOLDER}/{name}")))
}

/// The name of the rule, if a file's name is that of a rule file.
pub fn rule_name(file_name: &str) -> Option<&str> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    ["rule", "table", "tree"].iter().any(|known| extension.eq_ignore_ascii_case(known)).then_some(stem)
}

pub fn top_folder() -> Location {
    location_of(FILES_FOLDER)
}

pub fn location_of(path: &str) -> Location {
    Location { key: path.into(), name: printable(split(path).1), full_name: full_name_of(path) }
}

/// The folders of the storage mean nothing to the user, so they are left out.
fn full_name_of(path: &str) -> String {
    match path.split_once('/') {
        Some((DRAWINGS_FOLDER, _)) => "your drawing".into(),
        Some((_, inside)) => printable(inside),
        None => "your files".into(),
    }
}

pub fn stored_file(path: &str) -> StoredFile {
    StoredFile { location: location_of(path), folder: location_of(split(path).0) }
}

pub fn path_of(location: &Location) -> String {
    String::from_utf8_lossy(&location.key).into()
}

/// What is typed can lead anywhere in the user's files, but not out of them.
pub fn resolve(address: &FileAddress) -> String {
    let (folder, text) = match address {
        FileAddress::Chosen(location) => return path_of(location),
        FileAddress::Typed { folder, text } => (path_of(folder), text),
    };
    let mut parts: Vec<&str> = folder.split('/').collect();
    for part in text.split('/') {
        match part {
            "" | "." => {}
            ".." => parts.truncate((parts.len() - 1).max(1)),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Splits a path into its folder and its name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Splits a path that is a zip's, or leads through one, into the zip's path and the rest.
fn zip_parts(path: &str) -> Option<(&str, &str)> {
    let in_folder = path.strip_prefix(FILES_FOLDER)?.strip_prefix('/')?;
    let (name, inside) = in_folder.split_once('/').unwrap_or((in_folder, ""));
    let zip_path_length = FILES_FOLDER.len() + 1 + name.len();
    has_zip_extension(name).then(|| (&path[..zip_path_length], inside))
}

fn folder_entry(folder: &str, name: &str, is_folder: bool) -> FolderEntry {
    FolderEntry {
        location: location_of(&format!("{folder}/{name}")),
        is_folder,
        is_likely_pattern: formats::may_be_opened(name),
    }
}
