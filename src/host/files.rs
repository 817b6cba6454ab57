//! Pattern files and folders on disk. Every error names its file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::AtomicFile;
use super::atomic::is_device;
use super::rules::Folder;
use super::zip_path::{self, ZipPath};
use crate::app::{FolderEntry, Origin};
use crate::formats::{self, Format, Loaded, RuleSearch, is_gzip_name, printable};
use crate::life::{Credits, Pattern};

const READER_WAIT: Duration = Duration::from_secs(2);

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn name_of(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// Whether a path is that of an ordinary file, or leads into a zip.
pub fn is_file(path: &Path) -> bool {
    path.is_file() || ZipPath::of(path).is_some()
}

/// The origin of a pattern that was read from `path`, or that has it as a name.
pub fn origin_of(path: &Path, credits: Credits) -> Origin {
    let whole = std::path::absolute(path).ok().filter(|path| is_file(path));
    Origin { credits: credits.into(), file_name: Some(name_of(path)), path: whole, ..Origin::default() }
}

pub fn load(path: &Path, rules: &RuleSearch) -> Result<Loaded> {
    if let Some(zip) = ZipPath::of(path) {
        return zip.load(rules).with_context(|| shown(path));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", shown(path)))?;
    let size = file.metadata().ok().map(|metadata| metadata.len());
    load_sized(file, size, &shown(path), &rules.starting_at(Folder::holding(path)))
}

pub fn load_from(source: impl Read, name: &str, rules: &RuleSearch) -> Result<Loaded> {
    load_sized(source, None, name, rules)
}

fn load_sized(source: impl Read, size: Option<u64>, name: &str, rules: &RuleSearch) -> Result<Loaded> {
    let bytes = formats::take_bytes(source, size).with_context(|| format!("cannot read {name}"))?;
    formats::read_with(bytes, rules).with_context(|| name.to_string())
}

/// Saves in the format that the extension names, and returns any warning about what that loses.
pub fn save(path: &Path, pattern: &Pattern) -> Result<Option<String>> {
    let format = Format::of_path(path).unwrap_or(Format::Rle);
    let write = || {
        ensure!(path.parent().and_then(ZipPath::of).is_none(), "nothing can be saved into a zip");
        let mut file = AtomicFile::create(path)?;
        let warning = if is_gzip_name(path) {
            format.write_gzipped(pattern, &mut file)
        } else {
            format.write(pattern, &mut file)
        }?;
        Ok(file.commit().map(|()| warning)?)
    };
    write().with_context(|| cannot_write(path))
}

/// Finds out now, and not after a long run, whether a file can be written.
pub fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe twice would end its reader's input early.
    if is_device(path) {
        Ok(())
    } else {
        AtomicFile::create(path).map(drop).with_context(|| cannot_write(path))
    }
}

/// Waits a little for a reader if the path is a named pipe. Keep the result while writing, or the reader's input ends.
pub fn await_reader(path: &Path) -> Result<Option<File>> {
    if !is_device(path) {
        return Ok(None);
    }
    let ((opened, waiting), pipe) = (mpsc::channel(), path.to_owned());
    std::thread::spawn(move || opened.send(File::options().write(true).open(pipe)));
    let file =
        waiting.recv_timeout(READER_WAIT).unwrap_or(Err(io::Error::other("nothing is reading from it")));
    file.map(Some).with_context(|| cannot_write(path))
}

/// The folder's true path, and what is in it but hidden files: `..`, folders, patterns, then
/// the other files, which may be patterns under any name. A zip counts as a folder, and the root of a drive lists the other drives.
pub fn list(folder: &Path) -> Result<(PathBuf, Vec<FolderEntry>)> {
    let folder = zip_path::without_parent_steps(folder);
    let read = || match ZipPath::of(&folder) {
        Some(zip) => Ok((zip.canonical()?, zip.list()?)),
        None => list_on_disk(&folder),
    };
    let (folder, names) = read().with_context(|| format!("cannot read the folder {}", shown(&folder)))?;
    let entry = |(name, is_folder): (OsString, bool)| FolderEntry {
        is_likely_pattern: formats::is_pattern_name(Path::new(&name)),
        name,
        is_folder,
    };
    let mut entries: Vec<_> = names.into_iter().map(entry).collect();
    entries.sort_by_cached_key(|entry| {
        (!entry.is_folder, !entry.is_likely_pattern, entry.name.to_string_lossy().to_lowercase())
    });
    if folder.parent().is_some() {
        entries.insert(0, entry(("..".into(), true)));
    } else {
        entries.splice(..0, drives().filter(|root| *root != folder).map(|root| entry((root.into(), true))));
    }
    Ok((folder, entries))
}

fn list_on_disk(folder: &Path) -> Result<(PathBuf, Vec<(OsString, bool)>)> {
    let folder = dunce::canonicalize(folder)?;
    let mut names = Vec::new();
    for entry in fs::read_dir(&folder)?.flatten() {
        let (name, kind) = (entry.file_name(), entry.file_type()?);
        let is_zip = formats::is_zip_name(Path::new(&name)) && entry.path().is_file();
        if !is_hidden(&entry) {
            names.push((name, is_zip || kind.is_dir() || (kind.is_symlink() && entry.path().is_dir())));
        }
    }
    Ok((folder, names))
}

fn is_hidden(entry: &fs::DirEntry) -> bool {
    #[cfg(windows)]
    if entry.metadata().is_ok_and(|file| std::os::windows::fs::MetadataExt::file_attributes(&file) & 2 != 0) {
        return true;
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// On Windows, the roots of the drives.
fn drives() -> impl Iterator<Item = PathBuf> {
    ('C'..='Z')
        .filter(|_| cfg!(windows))
        .map(|letter| PathBuf::from(format!("{letter}:\\")))
        .filter(|root| root.is_dir())
}

/// Replaces a leading `~` with the home folder.
pub fn expand_home(path: PathBuf) -> PathBuf {
    path.strip_prefix("~")
        .ok()
        .zip(std::env::home_dir())
        .map_or_else(|| path.clone(), |(rest, home)| home.join(rest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::zipped;

    #[test]
    fn a_zip_is_walked_as_a_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(scratch.path()).unwrap();
        let zip = root.join("all.ZIP");
        fs::write(&zip, zipped(&[("a.rle", "3o!"), ("old/b.mcl", "#MCell 4\n#L 4A"), ("notes.doc", "")]))
            .unwrap();
        let names = |folder: &Path| {
            let (path, entries) = list(folder).unwrap();
            let name =
                |entry: &FolderEntry| shown(entry.name.as_ref()) + if entry.is_folder { "/" } else { "" };
            (path, entries.iter().map(name).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(names(&zip.join("..")), (root, "../ all.ZIP/".into()));
        assert_eq!(names(&zip.join("old/..")), (zip.clone(), "../ old/ a.rle notes.doc".into()));
        assert_eq!(names(&zip.join("old")), (zip.join("old"), "../ b.mcl".into()));
        assert!(list(&zip.join("new")).is_err());

        let member = zip.join("old/b.mcl");
        let pattern = load(&member, &RuleSearch::default()).unwrap().pattern;
        assert_eq!(pattern.cells.population(), 4);
        assert!(format!("{:#}", save(&zip.join("c.rle"), &pattern).unwrap_err()).contains("into a zip"));
        assert_eq!(origin_of(&member, pattern.credits).path, Some(member));
    }
}
