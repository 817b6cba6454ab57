//! Lists a folder for the file dialogs. A zip counts as a folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::paths::{location_of, shown};
use super::zip_path::{self, ZipPath};
use crate::app::{FolderEntry, FolderListing, Location};
use crate::formats::{has_zip_extension, may_be_opened};
use crate::services::reading::sort_entries;

/// Lists all but hidden files, under the folder's true path. First comes the way out: `..`, or at the root of a
/// Windows drive the other drives. Then come folders, patterns, and the other files, which may be patterns too.
pub fn list(folder: &Path) -> Result<FolderListing> {
    let folder = zip_path::without_parent_steps(folder);
    let (folder, names) =
        read(&folder).with_context(|| format!("cannot read the folder {}", shown(&folder)))?;

    let mut contents = Vec::new();
    for (name, is_folder) in names {
        contents.push(entry(&folder, Path::new(&name), is_folder));
    }
    sort_entries(&mut contents);
    let mut entries = ways_out(&folder);
    entries.append(&mut contents);
    Ok(FolderListing { folder: location_of(&folder), entries })
}

/// The folder's true path, and the name of each thing in it with whether that is a folder too.
fn read(folder: &Path) -> Result<(PathBuf, Vec<(OsString, bool)>)> {
    if let Some(zip) = ZipPath::of(folder) {
        return Ok((zip.canonical()?, zip.list()?));
    }
    let folder = dunce::canonicalize(folder)?;
    let mut names = Vec::new();
    for entry in fs::read_dir(&folder)?.flatten() {
        if is_hidden(&entry) {
            continue;
        }
        let file_type = entry.file_type()?;
        let is_linked_folder = file_type.is_symlink() && entry.path().is_dir();
        let is_zip = has_zip_extension(&entry.file_name().to_string_lossy()) && entry.path().is_file();
        names.push((entry.file_name(), file_type.is_dir() || is_linked_folder || is_zip));
    }
    Ok((folder, names))
}

fn entry(folder: &Path, name: &Path, is_folder: bool) -> FolderEntry {
    let location = Location { name: shown(name), ..location_of(&folder.join(name)) };
    FolderEntry { is_likely_pattern: may_be_opened(&location.name), location, is_folder }
}

fn ways_out(folder: &Path) -> Vec<FolderEntry> {
    if folder.parent().is_some() {
        return vec![entry(folder, Path::new(".."), true)];
    }
    let mut other_drives = Vec::new();
    if cfg!(windows) {
        for letter in 'C'..='Z' {
            let root = PathBuf::from(format!("{letter}:\\"));
            if root != folder && root.is_dir() {
                other_drives.push(entry(folder, &root, true));
            }
        }
    }
    other_drives
}

fn is_hidden(entry: &fs::DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|file| file.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0) {
            return true;
        }
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::RuleSearch;
    use crate::host::{files, paths};
    use crate::testing::zipped;

    /// The folder's true path, and its rows as the dialog shows them.
    fn listed(folder: &Path) -> (PathBuf, String) {
        let listing = list(folder).unwrap();
        let mut rows = Vec::new();
        for entry in listing.entries {
            rows.push(entry.location.name + if entry.is_folder { "/" } else { "" });
        }
        (paths::path_of(&listing.folder), rows.join(" "))
    }

    #[test]
    fn a_zip_is_walked_as_a_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(scratch.path()).unwrap();
        let zip = root.join("all.ZIP");
        let members = [("a.rle", "3o!"), ("old/b.mcl", "#MCell 4\n#L 4A"), ("notes.doc", "")];
        fs::write(&zip, zipped(&members)).unwrap();
        assert_eq!(listed(&zip.join("..")), (root, "../ all.ZIP/".into()));
        assert_eq!(listed(&zip.join("old/..")), (zip.clone(), "../ old/ a.rle notes.doc".into()));
        assert_eq!(listed(&zip.join("old")), (zip.join("old"), "../ b.mcl".into()));
        assert!(list(&zip.join("new")).is_err());

        let member = zip.join("old/b.mcl");
        let pattern = files::load(&member, &RuleSearch::default()).unwrap().pattern;
        assert_eq!(pattern.cells.population(), 4);
        let refusal = files::save(&zip.join("c.rle"), &pattern).unwrap_err();
        assert!(format!("{refusal:#}").contains("into a zip"));
        assert_eq!(files::origin_of(&member, pattern.credits).file, Some(paths::stored_file(&member)));
    }
}
