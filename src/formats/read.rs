//! The way in: takes the bytes of a file or a zip, and gives a pattern.

use std::io::{self, Cursor, Read};

use super::archive::Archive;
use super::error::ReadError;
use super::limits::{self, Limits, MAX_FILE_BYTES, MIB, ORDINARY_FILE_BYTES};
use super::loaded::LoadedPattern;
use super::rule_files::RuleSearch;
use super::{find, single_file, text};

/// Reads a pattern in any format. `imposed_rule` replaces the file's own rule, even one that cannot be run.
pub fn read(bytes: Vec<u8>, imposed_rule: Option<&str>) -> Result<LoadedPattern, ReadError> {
    read_with_rule_search(bytes, &RuleSearch::new(imposed_rule, Vec::new(), Vec::new()))
}

/// Reads a pattern in any format, with places to look for rule files.
pub fn read_with_rule_search(bytes: Vec<u8>, rule_search: &RuleSearch) -> Result<LoadedPattern, ReadError> {
    let size = bytes.len() as u64;
    limits::check_file_size(size)?;
    if text::is_zip(&bytes) {
        let mut archive = Archive::open(Box::new(Cursor::new(bytes)))?;
        let path = archive.only_pattern()?;
        return archive.read(&path, rule_search);
    }
    single_file::read(bytes, Limits::for_file(size), rule_search)
}

/// Collects the bytes for [`read`], but gives up early on a video or an endless pipe.
pub fn collect_bytes(mut source: impl Read, known_size: Option<u64>) -> io::Result<Vec<u8>> {
    let size = known_size.unwrap_or(0);
    limits::check_file_size(size).map_err(io::Error::other)?;

    // One byte more than an ordinary file has shows whether this file is larger.
    let first_part = ORDINARY_FILE_BYTES + 1;
    let mut bytes = Vec::new();
    reserve_total(&mut bytes, size.min(first_part))?;
    source.by_ref().take(first_part).read_to_end(&mut bytes)?;
    if bytes.len() as u64 <= ORDINARY_FILE_BYTES {
        return Ok(bytes);
    }

    if !starts_as_pattern_file(&bytes) {
        return Err(io::Error::other(format!(
            "it is over the limit of {} MiB for a file that does not start with a pattern's comments or header",
            ORDINARY_FILE_BYTES / MIB
        )));
    }
    reserve_total(&mut bytes, size)?;
    source.take(MAX_FILE_BYTES - ORDINARY_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn reserve_total(bytes: &mut Vec<u8>, total: u64) -> io::Result<()> {
    let total = usize::try_from(total).map_err(|_| io::ErrorKind::OutOfMemory)?;
    bytes.try_reserve_exact(total.saturating_sub(bytes.len()))?;
    Ok(())
}

fn starts_as_pattern_file(start: &[u8]) -> bool {
    if !matches!(start, [b'#' | b'!' | b'x', ..]) {
        return false;
    }
    let limits = Limits::for_file(start.len() as u64);
    text::decode(start, &limits).is_ok_and(|text| find::find_pattern(&text.content).is_ok())
}
