//! What the jobs that open, list and save files are given, and what they find.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FoundRule, Opening, PictureSettings, Snapshot};
use crate::app::location::{Location, StoredFile};
use crate::formats::challenge::Challenge;

/// How the user named a file or a folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FileAddress {
    /// The user picked it from a list, or dropped it on the window.
    Chosen(Location),
    /// The user typed `text` while looking at `folder`. The front end works out what that leads to.
    Typed { folder: Location, text: String },
}

/// Where the bytes of a file that is to be opened come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FileSource {
    Stored(FileAddress),
    /// The whole text of a link, which holds its own pattern.
    Link(String),
}

impl From<Location> for FileSource {
    fn from(location: Location) -> Self {
        Self::Stored(FileAddress::Chosen(location))
    }
}

/// What was at an address.
#[derive(Serialize, Deserialize)]
pub enum Found {
    File(Box<Opening>),
    Folder(FolderListing),
    /// A rule file, which only a browser opens, since it has no folder of rules.
    Rule(FoundRule),
}

#[derive(Serialize, Deserialize)]
pub struct FolderListing {
    pub folder: Location,
    /// In the order in which they are shown.
    pub entries: Vec<FolderEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct FolderEntry {
    pub location: Location,
    pub is_folder: bool,
    /// Whether its name suggests a pattern.
    pub is_likely_pattern: bool,
}

/// A row of the Recent dialog.
#[derive(Serialize, Deserialize)]
pub struct RecentFile {
    pub location: Location,
    /// The file's name, or for an autosave what the drawing came from.
    pub title: String,
    pub date: String,
    pub is_autosave: bool,
}

/// Asks for the world to be saved. The file's name decides the format, and one that names none gets `.rle` added.
#[derive(Serialize, Deserialize)]
pub struct SaveRequest {
    pub address: FileAddress,
    pub snapshot: Snapshot,
    /// Used if the name is that of a picture.
    pub picture: PictureSettings,
    /// The challenge that is open, which is saved if the name is that of a challenge file.
    pub challenge: Option<Arc<Challenge>>,
    /// Whether the user has agreed to replace a file of that name.
    pub overwrite: bool,
}

/// How a save ended, unless it failed.
#[derive(Serialize, Deserialize)]
pub enum Saved {
    /// The `warning` says what the chosen format could not keep.
    Pattern {
        file: StoredFile,
        warning: Option<String>,
    },
    Picture(StoredFile),
    /// Nothing was written, because the user has not agreed to replace this file.
    AlreadyExists(Location),
    /// Nothing was written, because the address leads to a folder.
    IsFolder(FolderListing),
}
