//! How autosaves are named, and which of them are kept.
//!
//! An autosave is a plain RLE file or, if the drawing is huge, a macrocell file. Its name is
//! `drawing-RUN-N[-edit][.vM|.runM].rle`, or the same with `.mc`:
//!
//! | Part | Meaning |
//! |---|---|
//! | `RUN` | Sets each run of the program apart, so that none can overwrite another's work |
//! | `N` | Numbers the drawings of that run |
//! | `-edit` | The drawing began as a soup or an opened pattern |
//! | `.vM` | A later version, made by clearing cells |
//! | `.runM` | A later version, made by editing after the drawing had run |

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::app::{Origin, Version};
use crate::formats::{Format, printable};
use crate::life::{Credits, Pattern};
use crate::sorting;

/// How many drawings are kept, and beside them how many edited soups and patterns.
const DRAWINGS_KEPT: usize = 50;
/// How many later versions of a drawing are kept of each sort: those made by clearing, and those made by running.
const VERSIONS_KEPT: usize = 10;

/// A name is written before any comment or cell, so it is within this many bytes of the start.
pub const BYTES_WITH_NAME: usize = 512;

const PREFIX: &str = "drawing-";
const BORROWED_MARK: &str = "-edit";
const CLEARED_MARK: &str = "v";
const EVOLVED_MARK: &str = "run";

/// Names the autosaves of one run of the program.
pub struct AutosaveNamer {
    run: String,
}

/// The name to write an autosave under.
pub struct NameToWrite {
    pub file_name: String,
    /// The name that the same version has in the other format. A file of this name is out of date.
    pub outdated: String,
}

impl AutosaveNamer {
    /// `random` sets apart two runs that start in the same second.
    pub fn new(unix_seconds: u64, random: u32) -> Self {
        Self { run: format!("{unix_seconds}-{random:08x}") }
    }

    pub fn name_for(&self, version: Version, pattern: &Pattern) -> NameToWrite {
        let mut stem = format!("{PREFIX}{}-{}", self.run, version.drawing);
        if version.is_borrowed {
            stem += BORROWED_MARK;
        }
        if version.number > 0 {
            let mark = if version.is_evolved { EVOLVED_MARK } else { CLEARED_MARK };
            stem += &format!(".{mark}{}", version.number);
        }
        let as_rle = format!("{stem}.rle");
        let as_macrocell = format!("{stem}.mc");
        if Format::lossless_for(pattern) == Format::Rle {
            NameToWrite { file_name: as_rle, outdated: as_macrocell }
        } else {
            NameToWrite { file_name: as_macrocell, outdated: as_rle }
        }
    }
}

/// An autosave that is in storage. `Time` is however the front end tells when a file was written.
pub struct StoredAutosave<Time> {
    pub file_name: String,
    pub modified: Time,
    /// `RUN-N[-edit]`, which all versions of one drawing share.
    drawing: String,
    /// `vM` or `runM`. The first version has none.
    later_version: Option<String>,
}

impl<Time> StoredAutosave<Time> {
    /// None if the name is not that of an autosave.
    pub fn new(file_name: &str, modified: Time) -> Option<Self> {
        let name = file_name.strip_prefix(PREFIX)?;
        let stem = name.strip_suffix(".rle").or(name.strip_suffix(".mc"))?;
        let (drawing, later_version) = match stem.split_once('.') {
            Some((drawing, version)) => (drawing, Some(version.into())),
            None => (stem, None),
        };
        Some(Self { file_name: file_name.into(), modified, drawing: drawing.into(), later_version })
    }

    /// The origin that the world has when this autosave is opened: it is a drawing again, and not a file.
    pub fn origin(&self, mut credits: Credits) -> Origin {
        // A stand-in must not become the name in the files that the user goes on to save.
        let source = credits.name.as_deref().and_then(Origin::source_in).map(printable);
        if source.is_some() {
            credits.name = None;
        }
        Origin {
            file_name: source,
            credits: credits.into(),
            is_drawn: true,
            was_borrowed: self.is_borrowed(),
            ..Origin::default()
        }
    }

    /// What the Recent dialog calls it. `start_of_file` may hold the name of what it came from.
    pub fn title(&self, start_of_file: &[u8]) -> String {
        match name_in(start_of_file) {
            Some(name) if self.is_borrowed() => format!("{name}, edited"),
            None if self.is_borrowed() => "Edited soup or file".into(),
            Some(name) if self.is_evolved() => format!("{name}, after a run"),
            None if self.is_evolved() => "Drawing, after a run".into(),
            Some(name) => name,
            None => "Drawing".into(),
        }
    }

    fn is_borrowed(&self) -> bool {
        self.drawing.ends_with(BORROWED_MARK)
    }

    fn is_evolved(&self) -> bool {
        self.later_version.as_ref().is_some_and(|version| version.starts_with(EVOLVED_MARK))
    }

    /// The last number in the name. Drawings and versions are numbered in the order in which they are made.
    fn serial_number(&self) -> u64 {
        let numbered = self.later_version.as_ref().unwrap_or(&self.drawing);
        let mut runs_of_digits = numbered.rsplit(|character: char| !character.is_ascii_digit());
        runs_of_digits.find_map(|digits| digits.parse().ok()).unwrap_or(0)
    }
}

/// Both formats give a name on a line that starts with `#N`. Reading the whole of every autosave would be slow.
fn name_in(start_of_file: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(&start_of_file[..start_of_file.len().min(BYTES_WITH_NAME)]);
    let name = text.lines().find_map(|line| line.strip_prefix("#N "))?;
    Some(printable(Origin::source_in(name).unwrap_or(name)))
}

/// Sorts by time. Two files may be written within one tick of the clock, and then the higher number is the newer.
pub fn sort_newest_first<Time: Ord + Copy>(autosaves: &mut [StoredAutosave<Time>]) {
    sorting::sort_by_key(autosaves, |autosave| Reverse((autosave.modified, autosave.serial_number())));
}

/// The file names of the autosaves that are to be removed. Each sort has its own allowance, so that a hundred touched
/// soups cannot push out one drawing.
pub fn surplus<Time>(newest_first: &[StoredAutosave<Time>]) -> Vec<&str> {
    let mut own_drawings_kept = Vec::new();
    let mut borrowed_drawings_kept = Vec::new();
    let mut versions_seen = FxHashMap::<(&str, bool), usize>::default();
    let mut surplus = Vec::new();
    for autosave in newest_first {
        let drawing = autosave.drawing.as_str();
        let kept = if autosave.is_borrowed() { &mut borrowed_drawings_kept } else { &mut own_drawings_kept };
        if kept.len() < DRAWINGS_KEPT && !kept.contains(&drawing) {
            kept.push(drawing);
        }
        let seen = versions_seen.entry((drawing, autosave.is_evolved())).or_default();
        *seen += 1;
        // The first version is the user's design, so it stays for as long as its drawing does.
        let is_old_version = *seen > VERSIONS_KEPT && autosave.later_version.is_some();
        if is_old_version || !kept.contains(&drawing) {
            surplus.push(autosave.file_name.as_str());
        }
    }
    surplus
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stand_in_for_a_name_goes_when_the_autosave_is_opened_and_comes_back_when_it_is_written() {
        let written = Origin::named("a.rle".into(), Credits::default()).credits_naming_source();
        let autosave = StoredAutosave::new("drawing-1-0-edit.rle", ()).unwrap();
        let reopened = autosave.origin(Credits::clone(&written));
        assert_eq!(reopened.credits.name, None);
        assert_eq!(reopened.credits_naming_source().name.as_deref(), Some("(from a.rle)"));
    }
}
