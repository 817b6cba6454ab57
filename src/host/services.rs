//! Carries out the app's effects that need no window. Any of them may be slow.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};

use super::clipboard::Clipboard;
use super::{Autosaves, files};
use crate::analysis::{Census, Interrupted, Separator, Stable, settle};
use crate::app::{Effect, Fate, Reply};
use crate::formats::{self, Format, Loaded};
use crate::life::{Pattern, World};

/// Larger files are opened only on request.
const LARGEST_PREVIEW: u64 = 2 << 20;
/// How far a world may grow while its fate is sought behind the scenes.
const FATE_MEMORY_MIB: u64 = 48;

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
            Effect::Save { path, board, overwrite } => {
                save(files::expand_home(path), &board.to_pattern(), overwrite)
            }
            Effect::Autosave(drawing, board) => {
                let result = self.autosaves.save(drawing, &board.to_pattern());
                let failed_before = self.autosave_failed.swap(result.is_err(), Ordering::Relaxed);
                Err(result
                    .err()
                    .filter(|_| !failed_before)?
                    .context("your drawing is not being autosaved; save it with Ctrl+S"))
            }
            Effect::FindFate { chapter, start, cap } => {
                Ok(Reply::Fate(chapter, fate(&start, cap, is_wanted)?))
            }
            Effect::TakeCensus { chapter, world, stable } => {
                Ok(Reply::Census(chapter, census(&world, stable)))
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

fn save(path: PathBuf, pattern: &Pattern, overwrite: bool) -> Result<Reply> {
    if !overwrite && path.exists() {
        return Ok(Reply::AlreadyExists(path));
    }
    files::save(&path, pattern).map(|warning| Reply::Saved { path, warning })
}

fn fate(start: &World, cap: u64, is_wanted: &dyn Fn() -> bool) -> Option<Fate> {
    let mut world = start.clone().with_memory_limit(start.memory_limit().min(FATE_MEMORY_MIB));
    let separator = &mut Separator::default();
    let stable = match settle(&mut world, cap, separator, &mut |_| is_wanted()) {
        Ok(Some(stable)) => stable,
        Ok(None) => return Some(Fate::Undecided),
        Err(Interrupted::World(_)) => return Some(Fate::Unknowable),
        Err(Interrupted::Cancelled) => return None,
    };
    let census =
        (world.population() < 100_000).then(|| Census::take(&world, Some(stable), separator).ok()).flatten();
    let named = census
        .iter()
        .flat_map(|census| &census.entries)
        .filter_map(|entry| Some((entry.objects.len(), entry.name?)));
    Some(Fate::Settles { stable, dies_out: world.population() == 0, commonest: named.take(3).collect() })
}

/// While the world still changes, the look ahead is kept short enough to stay live.
fn census(world: &World, stable: Option<Stable>) -> Result<Census, String> {
    let separator = &mut Separator::default();
    let census = match stable {
        Some(_) => Census::take(world, stable, separator),
        None => Census::looking_ahead(world, ((1 << 17) / world.population().max(1)).clamp(8, 64), separator),
    };
    census.map_err(|error| error.to_string())
}
