//! Lists and reads the files in a zip archive. Nothing is ever unpacked to disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{Read, Seek, SeekFrom};

use zip::ZipArchive;

use super::challenge::{Course, MOST_CHALLENGE_BYTES};
use super::error::ReadError;
use super::file_names::{extension, has_challenge_extension, has_pattern_extension};
use super::limits::{Limits, MAX_RULE_BYTES, MIB};
use super::loaded::LoadedPattern;
use super::rule_files::{FetchedFile, RuleSearch, RuleSource};
use super::single_file;
use super::text::display::printable;

/// A file, or bytes in memory. Boxing it spares the build a second copy of the zip reader.
pub trait ZipSource: Read + Seek {}
impl<T: Read + Seek> ZipSource for T {}

/// An open zip. A path within it has `/` between folders.
pub struct Archive {
    zip: ZipArchive<Box<dyn ZipSource>>,
    stored_size: u64,
    index_by_path: BTreeMap<String, usize>,
    /// The path of the first challenge, if the zip is a course.
    first_challenge: Option<String>,
}

impl Archive {
    pub fn open(mut source: Box<dyn ZipSource>) -> Result<Self, ReadError> {
        let stored_size = source.seek(SeekFrom::End(0)).map_err(cannot_unpack)?;
        let zip = ZipArchive::new(source).map_err(cannot_unpack)?;
        let mut index_by_path = BTreeMap::new();
        for (index, name) in zip.file_names().enumerate() {
            if let Ok(name) = name
                && let Some(path) = visible_path(&name)
            {
                index_by_path.insert(path, index);
            }
        }
        let mut archive = Self { zip, stored_size, index_by_path, first_challenge: None };
        let paths = archive.paths().map(String::from).collect();
        archive.first_challenge = Course::first_file(paths, &mut |path| archive.unpack_challenge(path));
        Ok(archive)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.index_by_path.keys().map(String::as_str)
    }

    /// The path of the one pattern among any rules, scripts and notes, or of the first challenge.
    pub fn only_pattern(&self) -> Result<String, ReadError> {
        if let Some(path) = &self.first_challenge {
            return Ok(path.clone());
        }
        only_pattern_among(&self.paths().collect::<Vec<_>>())
    }

    /// The path of the pattern that a path stands for. The empty path is the zip itself.
    pub fn pattern_at(&self, path: &str) -> Result<String, ReadError> {
        if path.is_empty() { self.only_pattern() } else { Ok(path.into()) }
    }

    /// Whether a path is to be listed, and not read. A zip that holds one pattern stands for that pattern.
    pub fn is_folder(&self, path: &str) -> bool {
        let stands_for_a_pattern = path.is_empty() && self.only_pattern().is_ok();
        !stands_for_a_pattern && self.list(path).is_ok_and(|children| !children.is_empty())
    }

    /// The name of each thing in a folder, and whether that is a folder too.
    pub fn list(&self, folder: &str) -> Result<BTreeSet<(String, bool)>, ReadError> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        // A zip lists only its files, so the folders are found from the paths of those.
        let mut children = BTreeSet::new();
        for path in self.paths() {
            let Some(rest) = path.strip_prefix(&prefix) else { continue };
            match rest.split_once('/') {
                Some((child_folder, _)) => children.insert((child_folder.into(), true)),
                None => children.insert((rest.into(), false)),
            };
        }
        if children.is_empty() && !folder.is_empty() {
            return Err(ReadError::new("there is no such folder in the zip"));
        }
        Ok(children)
    }

    /// The size that a file claims to have once unpacked.
    pub fn size_of(&mut self, path: &str) -> Result<u64, ReadError> {
        let index = self.index_of(path)?;
        let file = self.zip.by_index_raw(index).map_err(cannot_unpack)?;
        Ok(file.size())
    }

    /// Reads one file as a pattern. Its rule file is looked for in the zip first. A challenge comes with all the others.
    pub fn read(&mut self, path: &str, rule_search: &RuleSearch) -> Result<LoadedPattern, ReadError> {
        let (bytes, limits) = self.unpack_pattern(path)?;
        let (pattern_folder, _) = split_path(path);
        let rules_in_zip = RulesInZip { archive: RefCell::new(self), pattern_folder };
        let mut loaded = single_file::read(bytes, limits, &rule_search.starting_at(rules_in_zip))?;
        if let Some(course) = &mut loaded.course {
            let paths = self.paths().map(String::from).collect();
            course.add_neighbours(path, paths, &mut |path| self.unpack_challenge(path));
        }
        Ok(loaded)
    }

    /// As with gzip, the limits are those for a file of the packed size.
    fn unpack_pattern(&mut self, path: &str) -> Result<(Vec<u8>, Limits), ReadError> {
        let index = self.index_of(path)?;
        let file = self.zip.by_index(index).map_err(cannot_unpack)?;
        let limits = Limits::for_file(file.compressed_size().min(self.stored_size));
        let stated_size = file.size();
        if stated_size > limits.unpacked_bytes {
            return Err(ReadError::new(format!(
                "the zipped file is over the limit of {} MiB for its packed size; unpack it first",
                limits.unpacked_bytes / MIB
            )));
        }
        // Only reading past the very end verifies the checksum.
        let mut bytes = Vec::new();
        file.take(stated_size + 1).read_to_end(&mut bytes).map_err(cannot_unpack)?;
        if bytes.len() as u64 != stated_size {
            return Err(cannot_unpack("a file is not of its stated size"));
        }
        Ok((bytes, limits))
    }

    fn unpack_challenge(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.unpack_start(path, MOST_CHALLENGE_BYTES as u64).map_err(|error| error.to_string())
    }

    /// Unpacks one byte more than `limit` at most, which shows the caller that the file is too large.
    fn unpack_start(&mut self, path: &str, limit: u64) -> Result<Vec<u8>, ReadError> {
        let index = self.index_of(path)?;
        let file = self.zip.by_index(index).map_err(cannot_unpack)?;
        let mut bytes = Vec::new();
        file.take(limit + 1).read_to_end(&mut bytes).map_err(cannot_unpack)?;
        Ok(bytes)
    }

    fn index_of(&self, path: &str) -> Result<usize, ReadError> {
        self.index_by_path
            .get(path)
            .copied()
            .ok_or_else(|| ReadError::new("there is no such file in the zip"))
    }
}

/// The rule files of a zip. One may be in any folder, but the pattern's own folder comes first.
struct RulesInZip<'a> {
    archive: RefCell<&'a mut Archive>,
    pattern_folder: &'a str,
}

impl RuleSource for RulesInZip<'_> {
    fn name(&self) -> String {
        "the zip".into()
    }

    fn fetch(&self, file_name: &str) -> Option<FetchedFile> {
        let mut archive = self.archive.borrow_mut();
        let has_name = |path: &&str| split_path(path).1.eq_ignore_ascii_case(file_name);
        // The best file is in the pattern's folder, then has the name in the same case, then has the shortest path.
        let rank = |path: &&str| {
            let (folder, name) = split_path(path);
            (folder != self.pattern_folder, name != file_name, folder.len())
        };
        let path = archive.paths().filter(has_name).min_by_key(rank)?.to_string();
        let bytes = archive.unpack_start(&path, MAX_RULE_BYTES).map_err(|error| error.to_string());
        Some(FetchedFile { file_name: split_path(&path).1.into(), bytes })
    }
}

/// A `.txt` file, or one with no extension, counts only if no file is more plainly a pattern.
fn only_pattern_among(paths: &[&str]) -> Result<String, ReadError> {
    let mut patterns = Vec::new();
    let mut texts = Vec::new();
    for &path in paths {
        let is_text = extension(path).is_none_or(|extension| extension == "txt");
        if is_text && !is_note(path) {
            texts.push(path);
        } else if !is_text && has_pattern_extension(path) && !has_challenge_extension(path) {
            patterns.push(path);
        }
    }
    let candidates = if patterns.is_empty() { texts } else { patterns };
    match candidates[..] {
        [] => Err(ReadError::new("no file in the zip is named as a pattern is")),
        [only] => Ok(only.into()),
        [first, ..] => Err(ReadError::new(format!(
            "the zip holds {} patterns; add one to its path, such as \"/{}\"",
            candidates.len(),
            printable(first)
        ))),
    }
}

/// Whether a file is a README or a licence, in either spelling.
fn is_note(path: &str) -> bool {
    let path = path.to_lowercase();
    path.contains("readme") || path.contains("licen")
}

/// Splits a path into its folder and its file name.
fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Gives None for a folder, for a hidden file, and for what macOS adds beside each file.
fn visible_path(name_in_zip: &str) -> Option<String> {
    let parts: Vec<_> = name_in_zip.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_folder = parts.is_empty() || name_in_zip.ends_with(['/', '\\']);
    let is_hidden = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
    if is_folder || is_hidden {
        return None;
    }
    Some(parts.join("/"))
}

fn cannot_unpack(cause: impl Display) -> ReadError {
    ReadError::new(format!("the zip cannot be unpacked ({})", printable(&cause.to_string())))
}
