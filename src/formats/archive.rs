//! The files in a zip archive. Nothing is ever unpacked to disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;

use super::limits::Limits;
use super::text::lines::printable;
use super::{Loaded, MOST_RULE_BYTES, Place, ReadError, RuleSearch, is_pattern_name};

pub fn is_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

pub struct Archive<R> {
    zip: ZipArchive<R>,
    stored_size: u64,
    /// The place of each file in the zip, by its path with `/` between folders.
    members: BTreeMap<String, usize>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(mut source: R) -> Result<Self, ReadError> {
        let stored_size = source.seek(SeekFrom::End(0)).map_err(unreadable)?;
        let zip = ZipArchive::new(source).map_err(unreadable)?;
        let names = zip.file_names().enumerate();
        let members = names.filter_map(|(index, name)| Some((visible_path(&name.ok()?)?, index))).collect();
        Ok(Self { zip, stored_size, members })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.members.keys().map(String::as_str)
    }

    /// The one pattern among any rules, scripts and notes.
    pub fn only_pattern(&self) -> Result<String, ReadError> {
        let is_text =
            |path: &&str| Path::new(path).extension().is_none_or(|end| end.eq_ignore_ascii_case("txt"));
        let is_note = |path: &&str| ["readme", "licen"].iter().any(|word| path.to_lowercase().contains(word));
        let mut patterns: Vec<_> =
            self.paths().filter(|path| is_pattern_name(Path::new(path)) && !is_text(path)).collect();
        if patterns.is_empty() {
            patterns = self.paths().filter(|path| is_text(path) && !is_note(path)).collect();
        }
        match patterns[..] {
            [] => Err(ReadError::whole("no file in the zip is named as a pattern is")),
            [only] => Ok(only.into()),
            [first, ..] => Err(ReadError::whole(format!(
                "the zip holds {} patterns; add one to its path, such as \"/{}\"",
                patterns.len(),
                printable(first)
            ))),
        }
    }

    /// The size that a file claims to have once unpacked.
    pub fn size_of(&mut self, path: &str) -> Result<u64, ReadError> {
        let index = self.index_of(path)?;
        Ok(self.zip.by_index_raw(index).map_err(unreadable)?.size())
    }

    /// As with gzip, the limits are those for a file of the packed size.
    pub fn read(&mut self, path: &str, rules: &RuleSearch) -> Result<Loaded, ReadError> {
        let index = self.index_of(path)?;
        let member = self.zip.by_index(index).map_err(unreadable)?;
        let limits = Limits::for_file(member.compressed_size().min(self.stored_size));
        let (size, mut bytes) = (member.size(), Vec::new());
        if size > limits.unpacked_bytes {
            return Err(ReadError::whole(format!(
                "the zipped file is over the limit of {} MiB for its packed size; unpack it first",
                limits.unpacked_bytes >> 20
            )));
        }
        // Reading to the very end is what verifies the checksum.
        member.take(size + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 != size {
            return Err(unreadable("a file is not of its stated size"));
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        super::read_within(limits, bytes, &rules.starting_at(RulesInZip { archive: self.into(), folder }))
    }

    fn index_of(&self, path: &str) -> Result<usize, ReadError> {
        self.members.get(path).copied().ok_or_else(|| ReadError::whole("there is no such file in the zip"))
    }
}

/// A rule file may be anywhere in a zip, but one in the pattern's own `folder` comes first.
struct RulesInZip<'a, R> {
    archive: RefCell<&'a mut Archive<R>>,
    folder: &'a str,
}

impl<R: Read + Seek> Place for RulesInZip<'_, R> {
    fn name(&self) -> String {
        "the zip".into()
    }

    fn fetch(&self, file_name: &str) -> Option<(String, Result<Vec<u8>, String>)> {
        let Archive { zip, members, .. } = &mut **self.archive.borrow_mut();
        let files = members.iter().map(|(path, &index)| (path.rsplit_once('/').unwrap_or(("", path)), index));
        let ((_, name), index) = files
            .filter(|((_, name), _)| name.eq_ignore_ascii_case(file_name))
            .min_by_key(|&((folder, name), _)| (folder != self.folder, name != file_name, folder.len()))?;
        let mut bytes = Vec::new();
        let member = zip.by_index(index).map_err(unreadable);
        let read = member
            .and_then(|member| member.take(MOST_RULE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable));
        Some((name.into(), read.map(|_| bytes).map_err(|error| error.to_string())))
    }
}

/// None for a folder, a hidden file, or what macOS adds beside each file.
fn visible_path(name: &str) -> Option<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_hidden = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
    (!is_hidden && !parts.is_empty() && !name.ends_with(['/', '\\'])).then(|| parts.join("/"))
}

fn unreadable(cause: impl Display) -> ReadError {
    ReadError::whole(format!("the zip cannot be unpacked ({})", printable(&cause.to_string())))
}
