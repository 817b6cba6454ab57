//! Reading and writing pattern files on disk. Every error names its file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::atomic::{AtomicFile, is_device};
use super::paths::{self, cannot_write, name_of, shown};
use super::rule_folders::RuleFolder;
use super::zip_path::ZipPath;
use crate::app::Origin;
use crate::formats::challenge::{Course, MOST_CHALLENGE_BYTES};
use crate::formats::{self, LoadedPattern, RuleSearch};
use crate::life::{Credits, Pattern};

/// How long a named pipe is given to find a reader.
const READER_WAIT: Duration = Duration::from_secs(2);

/// Whether a path is that of an ordinary file, or leads into a zip.
pub fn is_file(path: &Path) -> bool {
    path.is_file() || ZipPath::of(path).is_some()
}

/// The origin of a pattern that was read from `path`, or that is built in and has it as a name.
pub fn origin_of(path: &Path, credits: Credits) -> Origin {
    let mut origin = Origin::named(name_of(path), credits);
    if let Ok(whole_path) = std::path::absolute(path)
        && is_file(&whole_path)
    {
        origin.file = Some(paths::stored_file(&whole_path));
    }
    origin
}

/// Reads a pattern file. A rule file that it names is looked for beside it first. A challenge comes with the others in
/// its folder, and a folder of challenges stands for the first.
pub fn load(path: &Path, rules: &RuleSearch) -> Result<LoadedPattern> {
    if let Some(zip) = ZipPath::of(path) {
        return zip.load(rules).with_context(|| shown(path));
    }
    if let Some(first) = first_challenge_in(path) {
        return load(&first, rules);
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", shown(path)))?;
    let size = file.metadata().ok().map(|metadata| metadata.len());
    let mut loaded = load_sized(file, size, &shown(path), &rules.starting_at(RuleFolder::holding(path)))?;
    if let Some(course) = &mut loaded.course {
        let folder = paths::folder_of(path);
        let own_name = path.file_name().unwrap_or_default().to_string_lossy();
        course
            .add_neighbours(&own_name, file_names_in(folder), &mut |name| read_challenge(&folder.join(name)));
    }
    Ok(loaded)
}

/// None unless the path is that of a folder with a challenge in it.
pub fn first_challenge_in(folder: &Path) -> Option<PathBuf> {
    let name = Course::first_file(file_names_in(folder), &mut |name| read_challenge(&folder.join(name)))?;
    Some(folder.join(name))
}

/// The names of the ordinary files in a folder, but for hidden ones.
fn file_names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && entry.path().is_file() {
            names.push(name);
        }
    }
    names
}

/// Reads one byte more than a challenge may have at most, which shows that the file is too large.
fn read_challenge(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let outcome =
        File::open(path).and_then(|file| file.take(MOST_CHALLENGE_BYTES as u64 + 1).read_to_end(&mut bytes));
    outcome.map(|_| bytes).map_err(|error| error.to_string())
}

/// Reads a pattern from a stream, which errors call `name`.
pub fn load_from(source: impl Read, name: &str, rules: &RuleSearch) -> Result<LoadedPattern> {
    load_sized(source, None, name, rules)
}

fn load_sized(source: impl Read, size: Option<u64>, name: &str, rules: &RuleSearch) -> Result<LoadedPattern> {
    let bytes = formats::collect_bytes(source, size).with_context(|| format!("cannot read {name}"))?;
    formats::read_with_rule_search(bytes, rules).with_context(|| name.to_string())
}

/// Saves in the format that the extension names, and returns any warning about what that loses.
pub fn save(path: &Path, pattern: &Pattern) -> Result<Option<String>> {
    write_atomically(path, |mut out| Ok(formats::write_file(&name_of(path), pattern, &mut out)?))
}

/// Replaces a file with all that `write` writes or, if that fails, leaves the file as it was.
pub fn write_atomically<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let attempt = || {
        ensure!(path.parent().and_then(ZipPath::of).is_none(), "nothing can be saved into a zip");
        let mut file = AtomicFile::create(path)?;
        let outcome = write(&mut file)?;
        file.commit()?;
        Ok(outcome)
    };
    attempt().with_context(|| cannot_write(path))
}

/// Finds out now, and not after a long run, whether a file can be written.
pub fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe twice would end its reader's input early.
    if is_device(path) {
        return Ok(());
    }
    AtomicFile::create(path).with_context(|| cannot_write(path))?;
    Ok(())
}

/// Waits a little for a reader if the path is a named pipe. Keep the result while writing, or the reader's input ends.
pub fn await_reader(path: &Path) -> Result<Option<File>> {
    if !is_device(path) {
        return Ok(None);
    }
    // Opening a pipe blocks until it has a reader, so another thread does that.
    let (sender, receiver) = mpsc::channel();
    let pipe = path.to_owned();
    std::thread::spawn(move || sender.send(File::options().write(true).open(pipe)));
    let opened = match receiver.recv_timeout(READER_WAIT) {
        Ok(opened) => opened,
        Err(_) => Err(io::Error::other("nothing is reading from it")),
    };
    opened.map(Some).with_context(|| cannot_write(path))
}
