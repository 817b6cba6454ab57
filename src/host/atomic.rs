//! Writes files that appear whole or not at all.
//!
//! The bytes go to a hidden temporary file beside the target, which is renamed over the target once it is complete.
//! An error or an interrupt deletes the temporary file. Nothing can delete it after `kill -9` or a power cut, so
//! [`remove_abandoned_files`] does that at a later start.

use std::ffi::OsStr;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;

use tempfile::TempPath;

use super::interrupt::lock_unfinished_files;
use super::paths::folder_of;

/// A temporary file's name is this prefix and then some random letters and digits.
const TEMPORARY_PREFIX: &str = ".life13h-";
const RANDOM_SUFFIX_LENGTH: usize = 6;
/// A temporary file that was written more recently than this may belong to another running copy of the program.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A file that replaces its target on [`Self::commit`]. Dropping it instead leaves the target as it was.
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// This is `None` when the target is a device or a pipe, which must be written in place.
    temporary_path: Option<TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// Returns the file that writing to `path` changes or makes. A symbolic link is followed, never replaced.
    pub fn target_of(path: &Path) -> io::Result<PathBuf> {
        if is_device(path) {
            return Ok(path.into());
        }
        // A circle of links is an error here, so the recursion below always ends.
        if path.try_exists()? {
            return Ok(dunce::canonicalize(path).unwrap_or_else(|_| path.into()));
        }
        // The path is either a new file, or a link to a file that does not exist yet.
        let Ok(link_target) = fs::read_link(path) else { return Ok(path.into()) };
        let link_folder = path.with_file_name("");
        Self::target_of(&link_folder.join(link_target))
    }

    pub fn create(path: &Path) -> io::Result<Self> {
        let target = Self::target_of(path)?;
        // Opening a folder fails, which refuses it in the system's own words.
        if is_device(&target) || target.is_dir() {
            let device = File::options().write(true).open(&target)?;
            return Ok(Self { writer: BufWriter::new(device), temporary_path: None, target });
        }

        let old_permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
        // A rename would replace even a read-only file.
        if old_permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        let (file, temporary_path) = create_temporary_file(folder_of(&target))?;
        if let Some(permissions) = old_permissions {
            // Some file systems cannot set permissions, and saving matters more.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { writer: BufWriter::new(file), temporary_path: Some(temporary_path), target })
    }

    /// Replaces the target with what has been written.
    pub fn commit(self) -> io::Result<()> {
        let file = self.writer.into_inner()?;
        if let Some(temporary_path) = self.temporary_path {
            sync_and_close(file)?;
            // On Windows, tempfile's own way fails for a long path, or while an indexer has the target open.
            // Dropping the temporary path then tries to delete a name that has gone, which is harmless.
            fs::rename(&temporary_path, self.target)?;
        }
        Ok(())
    }

    /// Gives the file the first of `paths` that is free, and returns that path. No other file is ever replaced.
    pub fn commit_as_new(self, paths: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        let file = self.writer.into_inner()?;
        let Some(mut temporary_path) = self.temporary_path else {
            return Err(io::ErrorKind::AlreadyExists.into());
        };
        sync_and_close(file)?;
        for path in paths {
            let Err(failure) = temporary_path.persist_noclobber(&path) else { return Ok(path) };
            if failure.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(failure.error);
            }
            temporary_path = failure.path;
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Whether the path names a pipe, a terminal or the like.
pub fn is_device(path: &Path) -> bool {
    is_windows_device(path) || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Windows knows a device by its name: in any folder, `NUL` means `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    let Ok(absolute_path) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = absolute_path.components().next() else { return false };
    let Prefix::DeviceNS(device_name) = prefix.kind() else { return false };
    // A drive, as in `\\.\C:`, leads to ordinary files.
    !device_name.to_string_lossy().ends_with(':')
}

fn create_temporary_file(folder: &Path) -> io::Result<(File, TempPath)> {
    // The lock comes first, so that no interrupt can fall between making the file and listing it.
    let mut unfinished_files = lock_unfinished_files();
    // `File::create_new` gives the usual permissions, where tempfile's own would let only the owner read.
    let (file, temporary_path) = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .rand_bytes(RANDOM_SUFFIX_LENGTH)
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    unfinished_files.retain(|path| path.exists());
    unfinished_files.push(temporary_path.to_path_buf());
    Ok((file, temporary_path))
}

/// The bytes must reach the disk before the rename does, or a power cut could leave an empty target.
fn sync_and_close(file: File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_sync_unsupported(&error) => Ok(()),
        result => result,
    }
}

/// Some shared folders cannot be asked to sync, though they keep what is written there.
#[cfg(unix)]
fn is_sync_unsupported(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY | libc::EINVAL))
}

#[cfg(not(unix))]
fn is_sync_unsupported(_error: &io::Error) -> bool {
    false
}

/// Deletes the old temporary files that a killed run left in `folder`, which must be one of the program's own folders.
/// Errors are ignored, since a file that stays does no harm.
pub fn remove_abandoned_files(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if is_temporary_name(&entry.file_name()) && is_old_file(&entry) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_temporary_name(name: &OsStr) -> bool {
    let Some(suffix) = name.as_encoded_bytes().strip_prefix(TEMPORARY_PREFIX.as_bytes()) else {
        return false;
    };
    suffix.len() == RANDOM_SUFFIX_LENGTH && suffix.iter().all(u8::is_ascii_alphanumeric)
}

fn is_old_file(entry: &DirEntry) -> bool {
    let Ok(metadata) = entry.metadata() else { return false };
    let Ok(modified) = metadata.modified() else { return false };
    metadata.is_file() && modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn file_count(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    fn start_file(path: &Path, text: &str) -> AtomicFile {
        let mut file = AtomicFile::create(path).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file
    }

    /// Leaves a temporary file behind as `kill -9` does, and returns its path.
    fn abandon_file(folder: &Path) -> PathBuf {
        let file = AtomicFile::create(&folder.join("drawing.rle")).unwrap();
        file.temporary_path.unwrap().keep().unwrap()
    }

    fn set_modified(path: &Path, time: SystemTime) {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(time).unwrap();
    }

    #[test]
    fn only_a_commit_changes_the_target() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.rle");
        fs::write(&target, "old").unwrap();

        drop(start_file(&target, "dropped"));
        assert_eq!(fs::read_to_string(&target).unwrap(), "old");

        start_file(&target, "new").commit().unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(file_count(folder.path()), 1);
    }

    #[test]
    fn a_new_file_takes_the_first_free_name() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["1", "2", "3"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "taken").unwrap();

        let chosen = start_file(&paths[0], "new").commit_as_new(paths.iter().cloned()).unwrap();
        assert_eq!(chosen, paths[1]);
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "taken");
        assert_eq!(fs::read_to_string(&paths[1]).unwrap(), "new");
    }

    #[test]
    fn only_old_temporary_files_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        let old_file = abandon_file(folder.path());
        set_modified(&old_file, long_ago);

        let recent_file = abandon_file(folder.path());
        let future_file = abandon_file(folder.path());
        set_modified(&future_file, SystemTime::now() + 2 * ABANDONED_AFTER);
        let mut kept_files = vec![recent_file, future_file];
        for name in ["drawing-1.rle", "life13h-abc123", ".life13h-notes", ".life13h-my.rle"] {
            let path = folder.path().join(name);
            fs::write(&path, "o!").unwrap();
            set_modified(&path, long_ago);
            kept_files.push(path);
        }

        remove_abandoned_files(folder.path());
        assert!(!old_file.exists());
        for path in kept_files {
            assert!(path.exists(), "{}", path.display());
        }
    }
}
