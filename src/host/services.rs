//! Carries out the app's effects that need no window. Any of them may be slow.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};

use super::clipboard::Clipboard;
use super::{Autosaves, analyst, files};

use crate::app::{Effect, Reply, Snapshot};
use crate::formats::{self, Format, Loaded};
use crate::life::Pattern;

/// Larger files are opened only on request.
const LARGEST_PREVIEW: u64 = 2 << 20;

pub struct Services {
    autosaves: Autosaves,
    clipboard: Box<dyn Clipboard>,
    /// Whether the last autosave failed, so that the user is told once and not at every click.
    autosave_failed: AtomicBool,
}

impl Services {
    pub fn new(autosaves: Autosaves, clipboard: Box<dyn Clipboard>) -> Self {
        Self { autosaves, clipboard, autosave_failed: AtomicBool::new(false) }
    }

    /// A long search gives up once `is_wanted` turns false.
    pub fn perform(&self, effect: Effect, is_wanted: &dyn Fn() -> bool) -> Option<Reply> {
        let reply = match effect {
            Effect::Copy(pattern) => {
                let copied = Reply::Notice(format!("{} cells on the clipboard", pattern.cells.population()));
                self.clipboard.write(Format::rle_text(&pattern)).map(|()| copied)
            }
            Effect::Paste => {
                Ok(self.paste().map_or_else(|error| Reply::Notice(format!("{error:#}")), Reply::Pasted))
            }
            Effect::Open(path) => open(&files::expand_home(path)),
            Effect::Preview(path) => {
                let pattern = preview(&path).map_err(|error| error.root_cause().to_string());
                Ok(Reply::Previewed(path, pattern))
            }
            Effect::Save { path, board, overwrite } => save(files::expand_home(path), &board, overwrite),
            Effect::Autosave(drawing, board) => {
                let result = self.autosaves.save(drawing, &board.to_pattern());
                let failed_before = self.autosave_failed.swap(result.is_err(), Ordering::Relaxed);
                Err(result
                    .err()
                    .filter(|_| !failed_before)?
                    .context("your drawing is not being autosaved; save it with Ctrl+S"))
            }
            Effect::FindFate { chapter, start, cap } => {
                Ok(Reply::Fate(chapter, analyst::fate(&start, cap, is_wanted)?))
            }
            Effect::TakeCensus { chapter, world, stable } => {
                Ok(Reply::Census(chapter, analyst::census(&world, stable)))
            }
            Effect::Quit | Effect::ToggleFullScreen | Effect::Screenshot => return None,
        };
        Some(reply.unwrap_or_else(|error| Reply::Failure(format!("{error:#}"))))
    }

    fn paste(&self) -> Result<Loaded> {
        formats::read(self.clipboard.read()?.into_bytes(), None).context("cannot paste")
    }
}

fn open(path: &Path) -> Result<Reply> {
    if path.is_dir() {
        return files::list(path).map(|(folder, entries)| Reply::Listed(folder, entries));
    }
    // Reading a pipe or a device might never end.
    ensure!(path.is_file() || !path.exists(), "{} is not an ordinary file", files::shown(path));
    Ok(Reply::Opened(files::load(path, None)?, files::name_of(path)))
}

fn preview(path: &Path) -> Result<Pattern> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "not an ordinary file");
    ensure!(metadata.len() <= LARGEST_PREVIEW, "too large to preview");
    let pattern = files::load(path, None)?.pattern;
    ensure!(pattern.cells.strips().len() as u64 <= LARGEST_PREVIEW / 8, "too large to preview");
    Ok(pattern)
}

fn save(path: PathBuf, board: &Snapshot, overwrite: bool) -> Result<Reply> {
    if !overwrite && path.exists() {
        return Ok(Reply::AlreadyExists(path));
    }
    files::save(&path, &board.to_pattern()).map(|warning| Reply::Saved { path, warning })
}
