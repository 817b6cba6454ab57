//! Does one of the app's jobs in a worker.
//!
//! A worker has no clipboard and no downloads, and cannot wait for storage. So the page reads the clipboard before
//! the job, and whatever the job would write comes back in a [`JobResult`], for the scripts to write afterwards.

use std::cell::Cell;
use std::cmp::Reverse;

use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::files::{self, DOWNLOADS, DRAWINGS_FOLDER, FILES_FOLDER, Files, SCRAPBOOK_FOLDER, SETTINGS};
use super::messages::Download;
use super::storage::{Change, Storage};
use crate::app::{
    FileAddress, FolderListing, Found, FoundRule, Job, Location, Opening, Origin, Outcome, Preferences,
    RecentFile, RecordChange, SaveRequest, Saved, StoredFile, Version,
};
use crate::formats::{self, RuleSearch, printable};
use crate::life::{Pattern, Soup};
use crate::services::autosaves::{self, AutosaveNamer, StoredAutosave};
use crate::services::saving::{self, Written};
use crate::services::{self, FrontEnd, reading, records, settings};
use crate::sorting;

/// The app's worker has to hold a reply beside its present world, and cannot recover from running out of memory.
const LARGEST_REPLY_MIB: usize = 128;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct JobOrder {
    pub job: ByteBuf,
    /// The clipboard's text, if the job reads it.
    pub clipboard: Option<Outcome<String>>,
    pub visit: Visit,
    pub random: u64,
}

/// Sets one monitor's autosaves apart from those of every other monitor, tab and visit.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    pub unix_seconds: u64,
    pub random: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JobResult {
    pub reply: ByteBuf,
    pub changes: Vec<Change>,
    pub clipboard: Option<String>,
    pub download: Option<Download>,
}

/// `on_progress` is given the generations that a long search has got through.
pub fn perform(
    order: JobOrder,
    storage: &dyn Storage,
    on_progress: &mut dyn FnMut(u64),
) -> Result<JobResult> {
    let job: Job =
        postcard::from_bytes(&order.job).context("the world is too large for a browser to work on")?;
    let reports_progress = job.reports_progress();
    let front_end = BrowserFrontEnd {
        storage,
        files: Files::new(storage),
        order,
        copied: Cell::new(None),
        download: Cell::new(None),
    };
    // A job is called off by ending its worker, so it is never asked to give up.
    let mut keep_going = |generations| {
        if reports_progress {
            on_progress(generations);
        }
        true
    };
    let reply = services::perform(job, &front_end, &mut keep_going).context("the work was called off")?;
    let reply = postcard::to_allocvec(&reply)?;
    ensure!(
        reply.len() <= LARGEST_REPLY_MIB << 20,
        "the pattern is over a browser's limit of {LARGEST_REPLY_MIB} MiB as text"
    );
    Ok(JobResult {
        reply: reply.into(),
        changes: front_end.files.into_changes(),
        clipboard: front_end.copied.into_inner(),
        download: front_end.download.into_inner(),
    })
}

struct BrowserFrontEnd<'a> {
    storage: &'a dyn Storage,
    files: Files<'a>,
    order: JobOrder,
    copied: Cell<Option<String>>,
    download: Cell<Option<Download>>,
}

impl BrowserFrontEnd<'_> {
    fn load(&self, path: &str) -> Result<Box<Opening>> {
        let loaded = self.files.load(path)?;
        let credits = loaded.pattern.credits.clone();
        let (folder, name) = files::split(path);
        let origin = match StoredAutosave::new(name, ()) {
            Some(autosave) if folder == DRAWINGS_FOLDER => autosave.origin(credits),
            _ => Origin { file: Some(files::stored_file(path)), ..Origin::named(printable(name), credits) },
        };
        Ok(Opening::new(loaded, origin))
    }
}

impl FrontEnd for BrowserFrontEnd<'_> {
    fn read_clipboard(&self) -> Result<String> {
        self.order.clipboard.clone().context("the clipboard was not read")?.map_err(Error::msg)
    }

    fn write_clipboard(&self, text: String) -> Result<()> {
        self.copied.set(Some(text));
        Ok(())
    }

    fn random_seed(&self) -> u64 {
        self.order.random % Soup::SEED_LIMIT
    }

    fn rule_search(&self) -> RuleSearch<'_> {
        self.files.rule_search()
    }

    fn open(&self, address: &FileAddress) -> Result<Found> {
        let path = files::resolve(address);
        let (folder, name) = files::split(&path);
        if folder == FILES_FOLDER
            && let Some(rule_name) = files::rule_name(name)
        {
            return Ok(Found::Rule(FoundRule(self.rule_search().find(rule_name)?)));
        }
        let found = if self.files.is_folder(&path) {
            Found::Folder(self.files.list(&path)?)
        } else {
            Found::File(self.load(&path)?)
        };
        if folder != DRAWINGS_FOLDER {
            self.files.keep_copy_of(&path);
        }
        Ok(found)
    }

    fn open_neighbour(&self, file: &StoredFile, steps: i64) -> Result<Found> {
        let entries = self.files.list(&files::path_of(&file.folder))?.entries;
        let is_current = |location: &Location| location.key == file.location.key;
        reading::open_neighbour(entries, is_current, steps, |location| self.load(&files::path_of(location)))
    }

    fn list(&self, address: &FileAddress) -> Result<FolderListing> {
        self.files.list(&files::resolve(address))
    }

    fn list_for_saving(&self, _: &Location) -> Result<FolderListing> {
        self.files.list(FILES_FOLDER)
    }

    fn list_recent(&self) -> Vec<RecentFile> {
        let mut used = Vec::new();
        for autosave in self.files.autosaves() {
            let path = format!("{DRAWINGS_FOLDER}/{}", autosave.file_name);
            let title = autosave.title(&self.files.read_if_small(&path));
            used.push((autosave.modified, path, title));
        }
        for (name, entry) in self.files.entries_in(FILES_FOLDER) {
            if files::rule_name(name).is_none() {
                used.push((entry.modified, entry.path.clone(), printable(name)));
            }
        }
        sorting::sort_by_key(&mut used, |&(modified, ..)| Reverse(modified));

        let mut rows = Vec::new();
        for (modified, path, title) in used {
            rows.push(RecentFile {
                location: files::location_of(&path),
                title,
                is_autosave: files::split(&path).0 == DRAWINGS_FOLDER,
                date: self.storage.date_in_words(modified),
            });
        }
        rows
    }

    fn preview(&self, file: &Location) -> Result<Pattern> {
        let path = files::path_of(file);
        reading::check_preview_size(self.files.size_of(&path)?)?;
        Ok(self.files.load(&path)?.pattern)
    }

    fn save(&self, request: &SaveRequest) -> Result<Saved> {
        let typed_name = match &request.address {
            FileAddress::Typed { text, .. } => text,
            FileAddress::Chosen(location) => &location.name,
        };
        // A download cannot name a folder.
        let mut name = typed_name.replace(['/', '\\'], "_");
        name += saving::missing_extension(&name, request).unwrap_or_default();

        let mut bytes = Vec::new();
        let written = saving::write(&name, request, &mut bytes)
            .with_context(|| format!("cannot save {}", printable(&name)))?;
        let mut file = files::stored_file(&format!("{FILES_FOLDER}/{name}"));
        file.location.full_name = format!("{} in {DOWNLOADS}", file.location.name);
        let saved = match written {
            Written::Picture => Saved::Picture(file),
            Written::Pattern { warning } => {
                self.files.keep_copy(&name, &bytes);
                Saved::Pattern { file, warning }
            }
        };
        self.download.set(Some(Download { name, bytes: bytes.into() }));
        Ok(saved)
    }

    fn autosave(&self, version: Version, pattern: &Pattern) -> Result<Location> {
        let path_for = |file_name: &str| format!("{DRAWINGS_FOLDER}/{file_name}");
        let Visit { unix_seconds, random } = self.order.visit;
        let name = AutosaveNamer::new(unix_seconds, random).name_for(version, pattern);
        let mut bytes = Vec::new();
        formats::write_file(&name.file_name, pattern, &mut bytes)?;
        self.files.write(path_for(&name.file_name), bytes);
        self.files.remove(path_for(&name.outdated));

        // The list is to be as it will be once those changes are made.
        let mut newest_first = self.files.autosaves();
        newest_first.retain(|other| other.file_name != name.file_name && other.file_name != name.outdated);
        newest_first.splice(..0, StoredAutosave::new(&name.file_name, u64::MAX));
        for surplus in autosaves::surplus(&newest_first) {
            self.files.remove(path_for(surplus));
        }
        Ok(files::location_of(&path_for(&name.file_name)))
    }

    fn remember(&self, changes: &Preferences) -> Result<()> {
        let mut document = self.files.toml(SETTINGS);
        settings::write(changes, &mut document);
        self.files.write(SETTINGS.into(), document.to_string().into());
        Ok(())
    }

    fn keep_record(&self, key: &str, change: &RecordChange) -> Result<()> {
        let mut document = self.files.toml(records::FILE_NAME);
        records::write(key, change, &mut document);
        self.files.write(records::FILE_NAME.into(), document.to_string().into());
        Ok(())
    }

    fn list_scrapbook(&self) -> Result<Vec<Location>> {
        let entries = self.files.entries_in(SCRAPBOOK_FOLDER);
        Ok(entries.into_iter().map(|(_, entry)| files::location_of(&entry.path)).collect())
    }

    fn write_to_scrapbook(&self, file_name: &str, bytes: Vec<u8>) -> Result<Location> {
        let path = format!("{SCRAPBOOK_FOLDER}/{file_name}");
        let location = files::location_of(&path);
        self.files.write(path, bytes);
        Ok(location)
    }

    fn remove_from_scrapbook(&self, file: &Location) -> Result<()> {
        self.files.remove(files::path_of(file));
        Ok(())
    }
}
