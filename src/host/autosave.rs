//! Drawings kept as plain RLE, or if they are huge as macrocell, in the user's state folder.
//!
//! A file is named `drawing-RUN-N[-edit][.vM|.runM].rle` or `.mc`. RUN sets each run of the program apart, so that none
//! can overwrite another's work, and N each drawing. `-edit` marks an edited soup or pattern. M numbers the
//! later versions: `.v` after clearing, and `.run` after running.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::files;
use crate::app::{Origin, Version};
use crate::formats::Format;
use crate::life::Pattern;

/// How many drawings are kept, and beside them how many edited soups and patterns.
const DRAWINGS_KEPT: usize = 50;
/// How many versions of each are kept besides its first: of those made by clearing, and of those made by running.
const VERSIONS_KEPT: usize = 10;
const PREFIX: &str = "drawing-";
const BORROWED: &str = "-edit";
const EVOLVED: &str = "run";

pub struct Autosaves {
    folder: Option<PathBuf>,
    run: String,
}

/// One file in the folder.
pub struct Autosave {
    pub path: PathBuf,
    pub modified: SystemTime,
    /// Its name up to the version, which its other versions share.
    drawing: String,
    /// Empty for the first.
    version: String,
}

impl Autosave {
    fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_prefix(PREFIX)?;
        let name = name.strip_suffix(".rle").or(name.strip_suffix(".mc"))?;
        let (drawing, version) = name.split_once('.').unwrap_or((name, ""));
        let modified = path.metadata().ok()?.modified().ok()?;
        Some(Self { path: path.into(), modified, drawing: drawing.into(), version: version.into() })
    }

    /// The origin that it has as a drawing, given the one that it has as a file.
    pub fn resumed(&self, as_file: Origin) -> Origin {
        Origin {
            credits: as_file.credits,
            is_drawn: true,
            was_borrowed: self.is_borrowed(),
            ..Origin::default()
        }
    }

    pub fn kind(&self) -> &'static str {
        match (self.is_borrowed(), self.version.starts_with(EVOLVED)) {
            (true, _) => "Edited soup or file",
            (false, true) => "Drawing, after a run",
            (false, false) => "Drawing",
        }
    }

    fn is_borrowed(&self) -> bool {
        self.drawing.ends_with(BORROWED)
    }

    /// Within one tick of the file system's clock, the higher number is the later.
    fn age_rank(&self) -> (SystemTime, u64) {
        let numbered = if self.version.is_empty() { &self.drawing } else { &self.version };
        let number = numbered.rsplit(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
        (self.modified, number.unwrap_or(0))
    }
}

impl Autosaves {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { folder, run: format!("{seconds}-{:08x}", rand::random::<u32>()) }
    }

    fn folder(&self) -> Result<&PathBuf> {
        self.folder.as_ref().context("there is no home folder to keep drawings in")
    }

    pub fn save(&self, version: Version, pattern: &Pattern) -> Result<PathBuf> {
        let folder = self.folder()?;
        fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
        let kind = if version.is_borrowed { BORROWED } else { "" };
        let later = match version.number {
            0 => String::new(),
            number => format!(".{}{number}", if version.is_evolved { EVOLVED } else { "v" }),
        };
        let path = folder.join(format!("{PREFIX}{}-{}{kind}{later}.rle", self.run, version.drawing));
        let as_tree = path.with_extension("mc");
        let (path, outdated) =
            if Format::fitting(pattern) == Format::Rle { (path, as_tree) } else { (as_tree, path) };
        files::save(&path, pattern)?;
        let _ = fs::remove_file(outdated);
        // Another window may be removing the same files.
        self.surplus().into_iter().filter(|old| *old != path).for_each(|old| drop(fs::remove_file(old)));
        Ok(path)
    }

    /// The autosave at a path, if it is one.
    pub fn at(&self, path: &Path) -> Option<Autosave> {
        Autosave::at(path).filter(|_| {
            same_file::is_same_file(path.with_file_name(""), self.folder.clone().unwrap_or_default())
                .unwrap_or(false)
        })
    }

    pub fn newest(&self) -> Result<Autosave> {
        let folder = files::shown(self.folder()?);
        let newest = self.newest_first().into_iter().next();
        newest.with_context(|| format!("there is no drawing to resume in {folder}"))
    }

    pub fn newest_first(&self) -> Vec<Autosave> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut ours: Vec<_> = entries.filter_map(|entry| Autosave::at(&entry.path())).collect();
        ours.sort_by_key(|file| std::cmp::Reverse(file.age_rank()));
        ours
    }

    /// The files that are past their allowance. No kind can crowd out another.
    fn surplus(&self) -> Vec<PathBuf> {
        let (mut own, mut borrowed) = (Vec::new(), Vec::new());
        let mut versions = FxHashMap::<(String, bool), usize>::default();
        let mut is_surplus = |file: &Autosave| {
            let kept: &mut Vec<String> = if file.is_borrowed() { &mut borrowed } else { &mut own };
            if kept.len() < DRAWINGS_KEPT && !kept.contains(&file.drawing) {
                kept.push(file.drawing.clone());
            }
            let newer =
                versions.entry((file.drawing.clone(), file.version.starts_with(EVOLVED))).or_default();
            *newer += 1;
            !kept.contains(&file.drawing) || (*newer > VERSIONS_KEPT && !file.version.is_empty())
        };
        self.newest_first().into_iter().filter(|file| is_surplus(file)).map(|file| file.path).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_of_each_kind_make_way() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine.rle"), "o!").unwrap();
        let autosaves = Autosaves::in_folder(Some(folder.path().into()));
        for generation in 0..160 {
            let version = match generation {
                0..60 => Version { drawing: generation, ..Version::default() },
                60..100 => Version {
                    drawing: 59,
                    number: generation,
                    is_evolved: generation >= 80,
                    is_borrowed: false,
                },
                _ => Version { drawing: generation, is_borrowed: true, ..Version::default() },
            };
            autosaves.save(version, &Pattern { generation, ..Pattern::default() }).unwrap();
        }
        let kept = autosaves.newest_first().into_iter().rev();
        let kept = kept.map(|file| files::load(&file.path, &Default::default()).unwrap().pattern.generation);
        assert!(kept.eq((10..60).chain(70..80).chain(90..100).chain(110..160)));
        assert!(folder.path().join("mine.rle").exists());
    }
}
