//! Paths that lead into a zip as if it were a folder, such as `all.zip/guns/gosper.rle`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::rules::Folder;
use crate::formats::{Archive, Loaded, RuleSearch, is_zip_name};

/// The system cannot follow `..` out of a zip, or within one.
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
    /// With `/` between folders, and empty for the zip itself.
    inside: String,
}

impl ZipPath {
    /// None unless the path is that of a zip, or leads through one.
    pub fn of(path: &Path) -> Option<Self> {
        let zip = path.ancestors().find(|ancestor| is_zip_name(ancestor) && ancestor.is_file())?;
        let parts: Vec<_> = path.strip_prefix(zip).ok()?.iter().map(|part| part.to_string_lossy()).collect();
        Some(Self { zip: zip.into(), inside: parts.join("/") })
    }

    pub fn canonical(&self) -> Result<PathBuf> {
        let mut path =
            dunce::canonicalize(self.zip.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref()))?;
        // A link keeps its own name, which is what marks it as a zip.
        path.extend(self.zip.file_name());
        path.extend(self.inside.split_terminator('/'));
        Ok(path)
    }

    /// Whether to list it and not to load it. A zip that holds one pattern stands for that pattern.
    pub fn is_folder(&self) -> bool {
        self.open().is_ok_and(|archive| {
            !self.children(&archive).is_empty()
                && (!self.inside.is_empty() || archive.only_pattern().is_err())
        })
    }

    /// The name of each thing in this folder, and whether that is a folder too.
    pub fn list(&self) -> Result<Vec<(OsString, bool)>> {
        let children = self.children(&self.open()?);
        ensure!(self.inside.is_empty() || !children.is_empty(), "there is no such folder in the zip");
        Ok(children.into_iter().collect())
    }

    pub fn load(&self, rules: &RuleSearch) -> Result<Loaded> {
        let (mut archive, member) = self.open_member()?;
        Ok(archive.read(&member, &rules.starting_at(Folder::holding(&self.zip)))?)
    }

    pub fn unpacked_size(&self) -> Result<u64> {
        let (mut archive, member) = self.open_member()?;
        Ok(archive.size_of(&member)?)
    }

    fn open(&self) -> Result<Archive<BufReader<File>>> {
        Ok(Archive::open(BufReader::new(File::open(&self.zip)?))?)
    }

    fn open_member(&self) -> Result<(Archive<BufReader<File>>, String)> {
        let archive = self.open()?;
        let member = if self.inside.is_empty() { archive.only_pattern()? } else { self.inside.clone() };
        Ok((archive, member))
    }

    fn children(&self, archive: &Archive<BufReader<File>>) -> BTreeSet<(OsString, bool)> {
        let folder = if self.inside.is_empty() { String::new() } else { format!("{}/", self.inside) };
        let within = archive.paths().filter_map(|path| path.strip_prefix(&folder));
        within
            .map(|path| path.split_once('/').map_or((path.into(), false), |(name, _)| (name.into(), true)))
            .collect()
    }
}
