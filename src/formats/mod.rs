//! Pattern files. The format is told from the content, never from the name.
//!
//! Reading is a pipeline: [`text`] gets plain text out of the bytes, [`rule_files`] takes out any rule files, [`find`]
//! finds the pattern and tells its format, and one of the [`readers`] takes its cells. [`writers`] go the other way.

mod archive;
mod file_names;
mod find;
mod library;
mod limits;
mod readers;
mod rule_field;
mod rule_files;
#[cfg(test)]
mod tests;
mod text;
mod writers;

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

pub use archive::{Archive, is_zip_name};
pub use file_names::{has_gzip_extension, has_pattern_extension, has_zip_extension};
pub use library::{Behaviour, LIBRARY, LibraryPattern};
pub use readers::apgcode::is_apgcode;
pub use rule_field::{RuleField, RuleRequest};
pub use rule_files::{
    FetchedFile, MOST_RULE_BYTES, Place, RuleFilesInMemory, RuleSearch, RuleSource, is_rule_file_name,
    may_name_rule_file,
};
pub use text::lines::printable;
pub use writers::{Format, is_gzip_name, write_file};

use crate::life::Pattern;
use limits::{Limits, MAX_BYTES, ORDINARY_BYTES};
use readers::PatternBuilder;

/// A pattern, and anything the user should know about how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub pattern: Pattern,
    pub warnings: Vec<String>,
}

/// Why some bytes are not a pattern that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    reason: String,
    /// Whether the fault is in the rule that was to replace the pattern's own.
    pub is_of_imposed_rule: bool,
}

impl ReadError {
    fn whole(reason: impl ToString) -> Self {
        Self { line: None, reason: reason.to_string(), is_of_imposed_rule: false }
    }

    fn no_pattern() -> Self {
        Self::whole("there is no pattern in it")
    }

    fn at(line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), reason: reason.to_string(), is_of_imposed_rule: false }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

/// Reads a pattern in any format. `rule` replaces the file's own, even one that cannot be run.
pub fn read(bytes: Vec<u8>, rule: Option<&str>) -> Result<Loaded, ReadError> {
    read_with(bytes, &RuleSearch::new(rule, Vec::new(), Vec::new()))
}

/// As [`read`], with places to look for rule files.
pub fn read_with(bytes: Vec<u8>, rules: &RuleSearch) -> Result<Loaded, ReadError> {
    limits::check_file_size(bytes.len() as u64)?;
    // Documents and spreadsheets are zips too, but are known by their own names.
    if infer::get(&bytes[..bytes.len().min(8192)]).is_some_and(|kind| kind.extension() == "zip") {
        let mut archive = Archive::open(io::Cursor::new(bytes))?;
        return archive.read(&archive.only_pattern()?, rules);
    }
    read_within(Limits::for_file(bytes.len() as u64), bytes, rules)
}

fn read_within(limits: Limits, bytes: Vec<u8>, rules: &RuleSearch) -> Result<Loaded, ReadError> {
    let unpacked = text::unpack(bytes, &limits)?;
    let text = text::plain_text(&unpacked, &limits)?;
    let (text, carried) = rule_files::split(&text)?;
    let lone_rule = carried.first().map(|rule| (rule.name.clone(), rule.line));
    let mut builder = PatternBuilder::new(rules.carrying(carried), limits)?;
    let found = match (find::find_pattern(&text), lone_rule) {
        (Err(_), Some((name, line))) => return builder.finish_as_rule_file(line, &name),
        (found, _) => found?,
    };
    if found.has_rival {
        builder.warn_of_more_patterns();
    }
    found.kind.read(found.lines, &mut builder)?;
    builder.finish()
}

/// Whether a file's name suggests a pattern. Any other file may still hold one.
pub fn is_pattern_name(path: &Path) -> bool {
    let unpacked = if is_gzip_name(path) { path.with_extension("") } else { path.into() };
    let is_only_read = |extension: &std::ffi::OsStr| {
        ["mcl", "l", "csv", "tsv"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    Format::of_path(path).is_some() || unpacked.extension().is_some_and(is_only_read)
}

/// Takes the bytes for [`read`], and gives up early on a video or an endless pipe.
pub fn take_bytes(mut source: impl Read, known_size: Option<u64>) -> io::Result<Vec<u8>> {
    let size = known_size.unwrap_or(0);
    limits::check_file_size(size).map_err(io::Error::other)?;
    let mut bytes = Vec::with_capacity(size.min(ORDINARY_BYTES + 1) as usize);
    source.by_ref().take(ORDINARY_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > ORDINARY_BYTES {
        if !starts_as_pattern_file(&bytes) {
            return Err(io::Error::other(format!(
                "it is over the limit of {} MiB for a file that does not start with a pattern's comments or header",
                ORDINARY_BYTES >> 20
            )));
        }
        bytes.try_reserve_exact((size as usize).saturating_sub(bytes.len()))?;
        source.take(MAX_BYTES - ORDINARY_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn starts_as_pattern_file(start: &[u8]) -> bool {
    matches!(start, [b'#' | b'!' | b'x', ..])
        && text::plain_text(start, &Limits::for_file(start.len() as u64))
            .is_ok_and(|text| find::find_pattern(&text).is_ok())
}
