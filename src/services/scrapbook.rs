//! The scrapbook: a folder of the user's own pieces, which the library lists.

use anyhow::Result;

use super::FrontEnd;
use crate::app::Location;
use crate::formats::{self, Format, counting_order, has_pattern_extension};
use crate::life::Pattern;
use crate::sorting;

/// A file's name may have 255 bytes, and a character takes up to four.
const LONGEST_STEM: usize = 48;

/// The pattern files, in the order of their names.
pub(super) fn list(front_end: &dyn FrontEnd) -> Result<Vec<Location>> {
    let mut files = front_end.list_scrapbook()?;
    files.retain(|file| has_pattern_extension(&file.name));
    sorting::sort_by_key(&mut files, |file| counting_order(&file.name));
    Ok(files)
}

/// Stores a pattern in a file of its name, and never in place of another.
pub(super) fn add(pattern: &Pattern, front_end: &dyn FrontEnd) -> Result<Location> {
    let stem = stem_for(pattern.credits.name.as_deref().unwrap_or_default());
    let extension = if Format::lossless_for(pattern) == Format::Macrocell { "mc" } else { "rle" };
    let taken = front_end.list_scrapbook()?;
    let mut file_name = format!("{stem}.{extension}");
    let mut number = 1;
    // Some file systems ignore case.
    while taken.iter().any(|file| file.name.to_lowercase() == file_name.to_lowercase()) {
        number += 1;
        file_name = format!("{stem} {number}.{extension}");
    }
    let mut bytes = Vec::new();
    formats::write_file(&file_name, pattern, &mut bytes)?;
    front_end.write_to_scrapbook(&file_name, bytes)
}

/// Returns the files that are left.
pub(super) fn remove(file: &Location, front_end: &dyn FrontEnd) -> Result<Vec<Location>> {
    let mut files = list(front_end)?;
    front_end.remove_from_scrapbook(file)?;
    files.retain(|other| other != file);
    Ok(files)
}

/// The letters and digits of a name, since other characters may mean something in a path.
fn stem_for(name: &str) -> String {
    let start: String = name.chars().take(LONGEST_STEM).collect();
    let words: Vec<_> =
        start.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "Piece".into() } else { words.join(" ") }
}
