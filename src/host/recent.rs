//! `recent.toml`: the files that were opened or saved lately.
//!
//! Each key is a path, and its value is the time in Unix seconds. The oldest comes first.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use chrono::{DateTime, Local};

use super::{Autosaves, files, paths, toml_file};
use crate::app::RecentFile;
use crate::sorting;

const FILES_KEPT: usize = 30;

pub struct RecentFiles {
    /// None if the user has no home folder.
    path: Option<PathBuf>,
}

/// A row of the list, before its time is put in words.
struct UsedFile {
    path: PathBuf,
    title: String,
    time: SystemTime,
    is_autosave: bool,
}

impl RecentFiles {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { path: folder.map(|folder| folder.join("recent.toml")) }
    }

    /// Makes a file the newest. The list is a convenience, so a failure to keep it is not worth a message.
    pub fn add(&self, file: &Path) {
        let Some(list) = &self.path else { return };
        let Some(file) = file.to_str() else { return };
        let _ = toml_file::change(list, |document| {
            document.remove(file);
            document[file] = toml_edit::value(Local::now().timestamp());
            let surplus = document.len().saturating_sub(FILES_KEPT);
            let oldest: Vec<String> = document.iter().take(surplus).map(|(path, _)| path.into()).collect();
            for path in oldest {
                document.remove(&path);
            }
        });
    }

    /// The recent files that still exist, together with the autosaves, the newest first.
    pub fn list(&self, autosaves: &Autosaves) -> Vec<RecentFile> {
        let mut used = self.oldest_first();
        for autosave in autosaves.newest_first().iter().rev() {
            if let Ok(path) = autosaves.path_of(autosave) {
                used.push(UsedFile {
                    path,
                    title: autosaves.title_of(autosave),
                    time: autosave.modified,
                    is_autosave: true,
                });
            }
        }
        // The sort is stable, so files of the same second stay in the order of their use.
        sorting::sort_by_key(&mut used, |file| file.time);

        let mut rows = Vec::new();
        for UsedFile { path, title, time, is_autosave } in used.into_iter().rev() {
            rows.push(RecentFile {
                location: paths::location_of(&path),
                title,
                date: in_words(time.into()),
                is_autosave,
            });
        }
        rows
    }

    fn oldest_first(&self) -> Vec<UsedFile> {
        let mut used = Vec::new();
        let Some(Ok(document)) = self.path.as_deref().map(toml_file::read) else { return used };
        for (key, value) in document.iter() {
            let path = Path::new(key);
            // A time outside this range was not written by us, and might not fit a date.
            let Some(Ok(seconds)) = value.as_integer().map(u32::try_from) else { continue };
            if files::is_file(path) {
                let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.into());
                used.push(UsedFile {
                    path: path.into(),
                    title: paths::name_of(path),
                    time,
                    is_autosave: false,
                });
            }
        }
        used
    }
}

fn in_words(time: DateTime<Local>) -> String {
    let days_ago = (Local::now().date_naive() - time.date_naive()).num_days();
    let format = match days_ago {
        0 => "Today %H:%M",
        1 => "Yesterday %H:%M",
        2..300 => "%-d %b %H:%M",
        _ => "%-d %b %Y",
    };
    time.format(format).to_string()
}
