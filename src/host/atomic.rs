//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::TempPath;

use super::interrupt::unfinished_files;

/// Whether it is a pipe, a terminal or the like.
pub fn is_device(path: &Path) -> bool {
    is_windows_device(path) || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Windows goes by the name: in any folder, `NUL` is `\\.\NUL`. But `\\.\C:` only leads to ordinary files.
fn is_windows_device(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(start)) = whole.components().next() else { return false };
    matches!(start.kind(), Prefix::DeviceNS(name) if !name.to_string_lossy().ends_with(':'))
}

/// Writes beside the target, and renames on [`Self::commit`]. Dropping it leaves the target as it was.
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// None when the target is a device or a pipe, which must be written in place.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// The file that writing to `path` changes or makes. A link is followed, never replaced.
    pub fn target_of(path: &Path) -> io::Result<PathBuf> {
        if is_device(path) {
            return Ok(path.into());
        }
        // Links that go round in a circle are an error here, so those below come to an end.
        if path.try_exists()? {
            return Ok(dunce::canonicalize(path).unwrap_or_else(|_| path.into()));
        }
        match fs::read_link(path) {
            Ok(pointed_to) => Self::target_of(&path.with_file_name("").join(pointed_to)),
            Err(_) => Ok(path.into()),
        }
    }

    pub fn create(path: &Path) -> io::Result<Self> {
        let target = Self::target_of(path)?;
        // A folder is refused here too, in the system's own words.
        if is_device(&target) || target.is_dir() {
            let device = File::options().write(true).open(&target)?;
            return Ok(Self { writer: BufWriter::new(device), temporary: None, target });
        }
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut unfinished = unfinished_files();
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".life13h-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        unfinished.retain(|path| path.exists());
        unfinished.push(temporary.to_path_buf());
        if let Some(existing) = existing {
            // Some file systems have no permissions to copy, and saving matters more.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { writer: BufWriter::new(file), temporary: Some(temporary), target })
    }

    pub fn commit(self) -> io::Result<()> {
        let target = self.target.clone();
        self.into_finished()?.map_or(Ok(()), |temporary| Ok(temporary.persist(target)?))
    }

    /// Gives the file the first of `names` that is free, and never replaces another.
    pub fn commit_as_new(self, names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        let mut temporary = self.into_finished()?.ok_or(io::ErrorKind::AlreadyExists)?;
        for name in names {
            match temporary.persist_noclobber(&name) {
                Ok(()) => return Ok(name),
                Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {
                    temporary = refusal.path
                }
                Err(refusal) => return Err(refusal.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    fn into_finished(self) -> io::Result<Option<TempPath>> {
        let file = self.writer.into_inner()?;
        if self.temporary.is_some() {
            file.sync_all().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })?;
        }
        Ok(self.temporary)
    }
}

/// Some shared folders cannot be asked to sync, though what is written there is kept.
fn cannot_sync(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::ENOTTY, libc::EINVAL];
    #[cfg(not(unix))]
    let codes = [];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
