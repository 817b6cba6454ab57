//! Does the app's jobs. Any of them may be slow.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::clipboard::Clipboard;
use super::{Autosaves, analyst, files};
use crate::app::{Found, Job, Outcome, Reply, Saved, Snapshot};
use crate::formats::{self, Format, Loaded};
use crate::life::Pattern;

/// Larger files are opened only on request.
const LARGEST_PREVIEW: u64 = 2 << 20;

pub struct Services {
    autosaves: Autosaves,
    clipboard: Box<dyn Clipboard>,
}

impl Services {
    pub fn new(autosaves: Autosaves, clipboard: Box<dyn Clipboard>) -> Self {
        Self { autosaves, clipboard }
    }

    /// A long search gives up, with no reply, once `is_wanted` turns false.
    pub fn perform(&self, job: Job, is_wanted: &dyn Fn() -> bool) -> Option<Reply> {
        Some(match job {
            Job::Copy(pattern) => Reply::Copied(in_words(self.clipboard.write(Format::rle_text(&pattern)))),
            Job::Paste => Reply::Pasted(in_words(self.paste())),
            Job::Open(path) => Reply::Found(in_words(open(&files::expand_home(path)))),
            Job::List(path) => Reply::Found(in_words(list(&files::expand_home(path)))),
            Job::Preview(path) => {
                Reply::Previewed(preview(&path).map_err(|error| error.root_cause().to_string()))
            }
            Job::Save { path, board, overwrite } => {
                Reply::Saved(in_words(save(files::expand_home(path), &board, overwrite)))
            }
            Job::Autosave(version, board) => {
                let saved = self.autosaves.save(version, &board.to_pattern());
                Reply::Autosaved(in_words(saved.context("your drawing is not being autosaved")))
            }
            Job::FindFate { start, cap } => Reply::Fate(analyst::fate(&start, cap, is_wanted)?),
            Job::TakeCensus { world, stable } => Reply::Census(analyst::census(&world, stable)),
        })
    }

    fn paste(&self) -> Result<Loaded> {
        formats::read(self.clipboard.read()?.into_bytes(), None).context("cannot paste")
    }
}

fn in_words<T>(result: Result<T>) -> Outcome<T> {
    result.map_err(|error| format!("{error:#}"))
}

/// Reading or writing a pipe or a device might never end.
fn ensure_ordinary(path: &Path) -> Result<()> {
    ensure!(path.is_file() || !path.exists(), "{} is not an ordinary file", files::shown(path));
    Ok(())
}

fn list(folder: &Path) -> Result<Found> {
    files::list(folder).map(|(path, entries)| Found::Folder { path, entries })
}

fn open(path: &Path) -> Result<Found> {
    if path.is_dir() {
        return list(path);
    }
    ensure_ordinary(path)?;
    Ok(Found::File { name: files::name_of(path), loaded: files::load(path, None)? })
}

fn preview(path: &Path) -> Result<Pattern> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "not an ordinary file");
    ensure!(metadata.len() <= LARGEST_PREVIEW, "too large to preview");
    let pattern = files::load(path, None)?.pattern;
    ensure!(pattern.cells.strips().len() as u64 <= LARGEST_PREVIEW / 8, "too large to preview");
    Ok(pattern)
}

fn save(path: PathBuf, board: &Snapshot, overwrite: bool) -> Result<Saved> {
    ensure_ordinary(&path)?;
    if !overwrite && path.exists() {
        return Ok(Saved::AlreadyExists(path));
    }
    files::save(&path, &board.to_pattern()).map(|warning| Saved::Written { path, warning })
}
