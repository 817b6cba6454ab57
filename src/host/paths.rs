//! Paths as text for the user, and as the locations that the app deals in.

use std::path::{Path, PathBuf};

use crate::app::{FileAddress, Location, StoredFile};
use crate::formats::printable;

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The last part of a path, safe to print.
pub fn name_of(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// The folder that holds a file. For a bare name that is the current folder.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Replaces a leading `~` with the home folder.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

pub fn location_of(path: &Path) -> Location {
    Location { key: path.as_os_str().as_encoded_bytes().into(), name: name_of(path), full_name: shown(path) }
}

pub fn stored_file(path: &Path) -> StoredFile {
    StoredFile { location: location_of(path), folder: location_of(folder_of(path)) }
}

pub fn path_of(location: &Location) -> PathBuf {
    path_from_bytes(&location.key)
}

/// The path that a chosen or typed address leads to.
pub fn resolve(address: &FileAddress) -> PathBuf {
    match address {
        FileAddress::Chosen(location) => path_of(location),
        // Joining leaves a whole path as it is, and so one that began with `~`.
        FileAddress::Typed { folder, text } => path_of(folder).join(expand_home(Path::new(text))),
    }
}

/// A name on Unix may be any bytes.
#[cfg(unix)]
fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_leads_into_the_folder_unless_it_is_a_whole_path() {
        let elsewhere = std::env::temp_dir().join("b.rle");
        let folder = location_of(Path::new("patterns"));
        let typed = |text: &str| resolve(&FileAddress::Typed { folder: folder.clone(), text: text.into() });
        assert_eq!(typed("a.rle"), Path::new("patterns").join("a.rle"));
        assert_eq!(typed(elsewhere.to_str().unwrap()), elsewhere);
        assert_eq!(typed("~/c.rle"), std::env::home_dir().unwrap().join("c.rle"));
    }

    #[cfg(unix)]
    #[test]
    fn a_name_that_is_not_text_is_found_again() {
        let path = path_from_bytes(b"old/caf\xE9.rle");
        assert_eq!(path_of(&location_of(&path)), path);
    }
}
