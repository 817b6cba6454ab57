//! Paths that lead into a zip as if it were a folder, such as `all.zip/guns/gosper.rle`.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use super::paths::folder_of;
use super::rule_folders::RuleFolder;
use crate::formats::{Archive, LoadedPattern, RuleSearch, has_zip_extension};

/// Takes each `..` that is inside a zip out of a path, because the system cannot follow those.
pub fn without_parent_steps(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && ZipPath::of(&direct).is_some() {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    if direct.as_os_str().is_empty() { ".".into() } else { direct }
}

pub struct ZipPath {
    zip: PathBuf,
    /// The rest of the path, with `/` between folders. It is empty for the zip itself.
    inside: String,
}

impl ZipPath {
    /// None unless the path is that of a zip, or leads through one.
    pub fn of(path: &Path) -> Option<Self> {
        let is_zip = |path: &&Path| {
            path.file_name().is_some_and(|name| has_zip_extension(&name.to_string_lossy())) && path.is_file()
        };
        let zip = path.ancestors().find(is_zip)?;
        let parts: Vec<_> = path.strip_prefix(zip).ok()?.iter().map(|part| part.to_string_lossy()).collect();
        Some(Self { zip: zip.into(), inside: parts.join("/") })
    }

    /// The real folder that holds the zip.
    pub fn folder_on_disk(&self) -> &Path {
        folder_of(&self.zip)
    }

    /// The whole path, with any links among the real folders followed.
    pub fn canonical(&self) -> Result<PathBuf> {
        let mut path = dunce::canonicalize(self.folder_on_disk())?;
        // A zip that is itself a link keeps its own name, since the name is what marks it as a zip.
        path.extend(self.zip.file_name());
        path.extend(self.inside.split_terminator('/'));
        Ok(path)
    }

    /// Whether the path is to be listed, and not loaded.
    pub fn is_folder(&self) -> bool {
        self.open().is_ok_and(|archive| archive.is_folder(&self.inside))
    }

    /// The name of each thing in this folder, and whether that is a folder too.
    pub fn list(&self) -> Result<Vec<(OsString, bool)>> {
        let children = self.open()?.list(&self.inside)?;
        Ok(children.into_iter().map(|(name, is_folder)| (name.into(), is_folder)).collect())
    }

    pub fn load(&self, rules: &RuleSearch) -> Result<LoadedPattern> {
        let mut archive = self.open()?;
        let member = archive.pattern_at(&self.inside)?;
        Ok(archive.read(&member, &rules.starting_at(RuleFolder::holding(&self.zip)))?)
    }

    pub fn unpacked_size(&self) -> Result<u64> {
        let mut archive = self.open()?;
        let member = archive.pattern_at(&self.inside)?;
        Ok(archive.size_of(&member)?)
    }

    fn open(&self) -> Result<Archive> {
        Ok(Archive::open(Box::new(BufReader::new(File::open(&self.zip)?)))?)
    }
}
