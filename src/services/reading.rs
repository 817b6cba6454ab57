//! What reading a file is like in every front end: the limits on previews, and turning to the next file.

use anyhow::{Result, bail, ensure};

use crate::app::{FolderEntry, Found, Location, Opening};
use crate::formats::counting_order;
use crate::life::{Pattern, PatternCells};
use crate::sorting;

/// How many unreadable neighbours are named when a page is turned past them.
const MOST_SKIPS_NAMED: usize = 2;
/// The bytes of the largest file that is read just because it is selected in a list.
pub const LARGEST_PREVIEW: u64 = 2 << 20;
/// A small file can unpack to a long list of cells, which would be slow to draw.
const MOST_STRIPS_PREVIEWED: usize = 1 << 18;
const TOO_LARGE: &str = "too large to preview";

/// Refuses to preview a file of `size` bytes if it is too large.
pub fn check_preview_size(size: u64) -> Result<()> {
    ensure!(size <= LARGEST_PREVIEW, TOO_LARGE);
    Ok(())
}

pub(super) fn refuse_if_too_long_to_preview(pattern: Pattern) -> Result<Pattern> {
    if let PatternCells::Listed(cells) = &pattern.cells {
        ensure!(cells.strips().len() <= MOST_STRIPS_PREVIEWED, TOO_LARGE);
    }
    Ok(pattern)
}

/// Opens the pattern that is `steps` places after the current one among a folder's entries, or before it.
pub fn open_neighbour(
    mut entries: Vec<FolderEntry>,
    is_current: impl Fn(&Location) -> bool,
    steps: i64,
    load: impl Fn(&Location) -> Result<Box<Opening>>,
) -> Result<Found> {
    entries.retain(|entry| (!entry.is_folder && entry.is_likely_pattern) || is_current(&entry.location));
    if steps < 0 {
        entries.reverse();
    }
    let current = entries.iter().position(|entry| is_current(&entry.location)).unwrap_or(0);

    // A file that cannot be read is passed over, or it would bar the way to the rest.
    let mut skips = Vec::new();
    for entry in entries.iter().skip(current + steps.unsigned_abs() as usize) {
        if let Ok(mut opening) = load(&entry.location) {
            opening.loaded.warnings.extend(skips.into_iter().take(MOST_SKIPS_NAMED));
            return Ok(Found::File(opening));
        }
        skips.push(format!("passed over {}, which cannot be opened", entry.location.name));
    }
    bail!("this is the {} pattern in the folder", if steps < 0 { "first" } else { "last" })
}

/// Puts folders first, then patterns, and then the other files, which may be patterns too. Numbers in names go as
/// people count, with 2 before 10.
pub fn sort_entries(entries: &mut [FolderEntry]) {
    sorting::sort_by_key(entries, |entry| {
        (
            !entry.is_folder,
            !entry.is_likely_pattern,
            counting_order(&entry.location.name),
            entry.location.name.clone(),
        )
    });
}
