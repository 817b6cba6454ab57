//! Finds the pattern in a text, and the reader for its format.
//!
//! The text is cut into sections at its code [`fences`]. In each section every reader says how well the text
//! fits it, and the best fit wins. Of the sections, the first of those that are most surely patterns is read.

mod fences;

use super::error::ReadError;
use super::readers::{Fit, READERS, Reader, Sample};
use super::text::display::excerpt;
use super::text::lines::{Lines, is_comment};
use crate::link_address;

/// A section of the text that seems to be a pattern.
pub struct PatternSection<'a> {
    pub reader: &'static dyn Reader,
    pub lines: Lines<'a>,
    /// Whether a later section is as likely to be the pattern that was meant.
    pub has_rival: bool,
    certainty: Certainty,
}

/// How surely a section is a pattern, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    LabelAlone,
    CellsAlone,
    CellsUnderLabelOrHeader,
}

pub fn find_pattern(text: &str) -> Result<PatternSection<'_>, ReadError> {
    let mut best: Option<PatternSection> = None;
    for section in fences::sections(text).into_iter().filter_map(choose_reader) {
        match &mut best {
            Some(best) if section.certainty < best.certainty => {}
            Some(best) if section.certainty == best.certainty => best.has_rival = true,
            _ => best = Some(section),
        }
    }
    best.ok_or_else(|| no_pattern_in(text))
}

/// Of readers that fit equally well, the one that is listed first is chosen.
fn choose_reader(lines: Lines<'_>) -> Option<PatternSection<'_>> {
    let sample = Sample::new(lines.clone(), READERS);
    let mut best_reader = None;
    let mut best_fit = Fit::None;
    for &reader in READERS {
        let fit = reader.fit(&sample);
        if fit > best_fit {
            best_reader = Some(reader);
            best_fit = fit;
        }
        // No fit is better, and some readers are slow to answer.
        if fit == Fit::Header {
            break;
        }
    }
    let certainty = if best_fit == Fit::Label {
        Certainty::LabelAlone
    } else if best_fit == Fit::Header || sample.has_label() {
        Certainty::CellsUnderLabelOrHeader
    } else {
        Certainty::CellsAlone
    };
    Some(PatternSection { reader: best_reader?, lines, has_rival: false, certainty })
}

fn no_pattern_in(text: &str) -> ReadError {
    if link_address::is_web_address(text) {
        return ReadError::new(
            "this address does not hold a pattern, and nothing is fetched; download the file, and open that",
        );
    }
    let Some(line) = Lines::new(text, 1).find(|line| !line.is_blank() && !is_comment(line.text())) else {
        return ReadError::no_pattern();
    };
    let start = excerpt(line.text());
    ReadError::at(
        line.number,
        format!("{start} is not RLE, a grid of two symbols or any other format of pattern"),
    )
}
