//! `recent.toml`: the files that were opened or saved lately, each with the time in Unix seconds.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use chrono::{DateTime, Local};

use super::{Autosaves, files, toml_file};
use crate::app::RecentFile;

const KEPT: usize = 30;

pub struct RecentFiles(Option<PathBuf>);

impl RecentFiles {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self(folder.map(|folder| folder.join("recent.toml")))
    }

    /// The list is a convenience, and failing to keep it is not worth a word.
    pub fn note(&self, file: &Path) {
        let (Some(list), Some(file)) = (&self.0, file.to_str()) else { return };
        let _ = toml_file::change(list, |document| {
            document.remove(file);
            document[file] = toml_edit::value(Local::now().timestamp());
            let mut surplus = document.len().saturating_sub(KEPT);
            document.retain(|_, _| {
                let is_kept = surplus == 0;
                surplus = surplus.saturating_sub(1);
                is_kept
            });
        });
    }

    /// Those that still exist, among the autosaves, the newest first.
    pub fn list(&self, autosaves: &Autosaves) -> Vec<RecentFile> {
        let document = self.0.as_ref().and_then(|list| toml_file::read(list).ok()).unwrap_or_default();
        let opened = document.iter().filter_map(|(path, time)| {
            let time =
                SystemTime::UNIX_EPOCH + Duration::from_secs(u32::try_from(time.as_integer()?).ok()?.into());
            files::is_file(Path::new(path))
                .then(|| (time, files::name_of(Path::new(path)), PathBuf::from(path)))
        });
        let drawn = autosaves
            .newest_first()
            .into_iter()
            .rev()
            .map(|file| (file.modified, file.kind().into(), file.path));
        let mut all: Vec<_> = opened.chain(drawn).collect();
        all.sort_by_key(|&(time, ..)| time);
        all.into_iter()
            .rev()
            .map(|(time, name, path)| RecentFile { path, name, date: date(time.into()) })
            .collect()
    }
}

fn date(time: DateTime<Local>) -> String {
    let format = match (Local::now().date_naive() - time.date_naive()).num_days() {
        0 => "Today %H:%M",
        1 => "Yesterday %H:%M",
        2..300 => "%-d %b %H:%M",
        _ => "%-d %b %Y",
    };
    time.format(format).to_string()
}
