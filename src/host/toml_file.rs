//! A small TOML file that is changed in place, keeping whatever else is in it.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::{files, paths};
use crate::services::parse_toml;

const MOST_BYTES: u64 = 1 << 20;

/// A file that is not there reads as an empty one.
pub fn read(path: &Path) -> Result<DocumentMut> {
    if !path.exists() {
        return Ok(DocumentMut::new());
    }
    read_bytes(path).and_then(|bytes| parse(&bytes)).with_context(|| paths::shown(path))
}

/// Reads just enough to tell whether the file is over the limit.
fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "it is not an ordinary file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse(bytes: &[u8]) -> Result<DocumentMut> {
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is over the limit of 1 MiB");
    parse_toml(bytes)
}

/// Reads the file, lets `edit` change it, and writes it again.
pub fn change(path: &Path, edit: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let mut document = read_for_change(path).with_context(|| paths::cannot_write(path))?;
    edit(&mut document);
    files::write_atomically(path, |out| Ok(out.write_all(document.to_string().as_bytes())?))
}

fn read_for_change(path: &Path) -> Result<DocumentMut> {
    fs::create_dir_all(paths::folder_of(path))?;
    if !path.exists() {
        return Ok(DocumentMut::new());
    }
    // A file that cannot be read just now may be sound, so it stays where it is.
    let bytes = read_bytes(path)?;
    if let Ok(document) = parse(&bytes) {
        return Ok(document);
    }
    // Somebody may have typed the damaged file, so it is put aside and not overwritten.
    fs::rename(path, path.with_added_extension("damaged"))?;
    Ok(DocumentMut::new())
}
