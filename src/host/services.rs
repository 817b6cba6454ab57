//! Does the app's jobs. Any of them may be slow.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::atomic::is_device;
use super::clipboard::Clipboard;
use super::zip_path::ZipPath;
use super::{Autosaves, RecentFiles, RuleFolders, SettingsFile, analyst, files, pictures};
use crate::app::{Act, Clip, Found, Job, Opening, Origin, Outcome, Reply, Saved, Shot, Snapshot};
use crate::film;
use crate::formats::{self, Format, Loaded, RuleSearch};
use crate::life::{Pattern, PatternCells};

/// Larger files are opened only on request.
const LARGEST_PREVIEW: u64 = 2 << 20;

pub struct Services {
    autosaves: Autosaves,
    recent: RecentFiles,
    settings: SettingsFile,
    rules: RuleFolders,
    clipboard: Box<dyn Clipboard>,
}

impl Services {
    pub fn new(
        state: Option<PathBuf>,
        configuration: Option<PathBuf>,
        rules: RuleFolders,
        clipboard: Box<dyn Clipboard>,
    ) -> Self {
        let (autosaves, recent) = (Autosaves::in_folder(state.clone()), RecentFiles::in_folder(state));
        Self { autosaves, recent, settings: SettingsFile::in_folder(configuration), rules, clipboard }
    }

    /// A long search gives up, with no reply, once `is_wanted` turns false.
    pub fn perform(&self, job: Job, is_wanted: &dyn Fn() -> bool) -> Option<Reply> {
        let rules = &self.rules.search(None);
        Some(match job {
            Job::Copy(clip) => Reply::Copied(in_words(self.clipboard.write(match clip {
                Clip::Cells(pattern) => Format::text_of(&pattern),
                Clip::Apgcode(code) => code.to_string(),
            }))),
            Job::Paste => Reply::Pasted(in_words(self.paste(rules))),
            Job::PasteText => Reply::Text(self.clipboard.read().unwrap_or_default()),
            Job::Open(path) => Reply::Found(in_words(self.open(&files::expand_home(path), rules))),
            Job::OpenNeighbour { path, steps } => Reply::Found(in_words(open_neighbour(&path, steps, rules))),
            Job::List(path) => Reply::Found(in_words(list(&files::expand_home(path)))),
            Job::ListRecent => Reply::Recent(self.recent.list(&self.autosaves)),
            Job::Preview(path) => {
                Reply::Previewed(preview(&path, rules).map_err(|error| error.root_cause().to_string()))
            }
            Job::FindRule(name) => Reply::Rule(rules.find(&name).map_err(|error| error.to_string())),
            Job::Save { path, board, shot, overwrite } => match files::expand_home(path) {
                folder if folder.is_dir() => Reply::Found(in_words(list(&folder))),
                path => Reply::Saved(in_words(self.save(path, &board, &shot, overwrite))),
            },
            Job::Autosave(version, board) => {
                let saved = self.autosaves.save(version, &board.to_pattern());
                Reply::Autosaved(in_words(saved.context("your drawing is not being autosaved")))
            }
            Job::Remember(changes) => Reply::Remembered(in_words(
                self.settings.remember(&changes).context("the settings are not kept"),
            )),
            Job::FindFate { start, cap } => Reply::Fate(analyst::fate(&start, cap, is_wanted)?),
            Job::Identify(world, progress) => Reply::Identity(analyst::identify(&world, &progress)?),
            Job::PlanAct { seed, number } => Reply::Act(Box::new(Act::plan(seed, number))),
            Job::TakeCensus { world, stable } => Reply::Census(analyst::census(&world, stable)),
        })
    }

    fn paste(&self, rules: &RuleSearch) -> Result<Loaded> {
        formats::read_with(self.clipboard.read()?.into_bytes(), rules).context("cannot paste")
    }

    fn open(&self, path: &Path, rules: &RuleSearch) -> Result<Found> {
        if path.is_dir() || ZipPath::of(path).is_some_and(|zip| zip.is_folder()) {
            return list(path);
        }
        let (loaded, origin) = load(path, rules)?;
        if let Some(autosave) = self.autosaves.at(path) {
            return Ok(Found::File(Opening::new(loaded, autosave.resumed(origin))));
        }
        origin.path.iter().for_each(|path| self.recent.note(path));
        Ok(Found::File(Opening::new(loaded, origin)))
    }

    fn save(&self, mut path: PathBuf, board: &Snapshot, shot: &Shot, overwrite: bool) -> Result<Saved> {
        let picture = film::Kind::of_path(&path);
        if picture.is_none() && Format::of_path(&path).is_none() {
            path.as_mut_os_string().push(".rle");
        }
        ensure_ordinary(&path)?;
        if !overwrite && path.exists() {
            return Ok(Saved::AlreadyExists(path));
        }
        if let Some(kind) = picture {
            return pictures::save(&path, kind, &board.world, shot)
                .map(|()| Saved::Written { path, warning: None });
        }
        let warning = files::save(&path, &board.to_pattern())?;
        self.recent.note(&path);
        Ok(Saved::Written { path, warning })
    }
}

fn in_words<T>(result: Result<T>) -> Outcome<T> {
    result.map_err(|error| format!("{error:#}"))
}

/// Reading or writing a pipe or a device might never end.
fn ensure_ordinary(path: &Path) -> Result<()> {
    ensure!(!is_device(path) && !path.is_dir(), "{} is not an ordinary file", files::shown(path));
    Ok(())
}

fn list(folder: &Path) -> Result<Found> {
    files::list(folder).map(|(path, entries)| Found::Folder { path, entries })
}

fn load(path: &Path, rules: &RuleSearch) -> Result<(Loaded, Origin)> {
    ensure_ordinary(path)?;
    let loaded = files::load(path, rules)?;
    let origin = files::origin_of(path, loaded.pattern.credits.clone());
    Ok((loaded, origin))
}

/// Opens the pattern that is some places after or before `path` in its folder. One that cannot be read is passed
/// over with a warning, or it would bar the way to the rest.
fn open_neighbour(path: &Path, steps: isize, rules: &RuleSearch) -> Result<Found> {
    let (folder, mut entries) = files::list(path.parent().context("the file is in no folder")?)?;
    let is_this = |name: &std::ffi::OsStr| Some(name) == path.file_name();
    entries.retain(|entry| (!entry.is_folder && entry.is_likely_pattern) || is_this(&entry.name));
    if steps < 0 {
        entries.reverse();
    }
    let here = entries.iter().position(|entry| is_this(&entry.name)).unwrap_or(0);
    let mut passed_over = Vec::new();
    for entry in entries.iter().skip(here + steps.unsigned_abs()) {
        match load(&folder.join(&entry.name), rules) {
            Ok((mut loaded, origin)) => {
                loaded.warnings.extend(passed_over.into_iter().take(2));
                return Ok(Found::File(Opening::new(loaded, origin)));
            }
            Err(_) => passed_over
                .push(format!("passed over {}, which cannot be opened", files::shown(entry.name.as_ref()))),
        }
    }
    bail!("this is the {} pattern in the folder", if steps < 0 { "first" } else { "last" })
}

fn preview(path: &Path, rules: &RuleSearch) -> Result<Pattern> {
    let size = match ZipPath::of(path) {
        Some(zip) => zip.unpacked_size()?,
        None => fs::metadata(path)?.len(),
    };
    ensure!(files::is_file(path), "not an ordinary file");
    ensure!(size <= LARGEST_PREVIEW, "too large to preview");
    let pattern = files::load(path, rules)?.pattern;
    let is_long = matches!(&pattern.cells, PatternCells::Listed(cells) if cells.strips().len() as u64 > LARGEST_PREVIEW / 8);
    ensure!(!is_long, "too large to preview");
    Ok(pattern)
}
