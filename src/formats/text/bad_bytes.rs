//! Decides whether bytes that are not UTF-8 earn a warning or a refusal.
//!
//! Decoding puts [`REPLACEMENT`] in their place. In a comment or a sentence that earns one warning. Among the
//! cells a reader refuses the line, and [`explain`] names the cause. The checks here cover what is left: a line
//! that was meant as cells or a rule, but which its bad bytes made a reader pass over.

use memchr::memmem;

use super::lines::{Line, Lines, is_comment, is_directive};
use crate::formats::error::ReadError;

pub const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;
const REPLACEMENT_TEXT: &str = "\u{FFFD}";

/// No text has so many by accident, and each takes three bytes in every copy of its line.
const MAX_BAD_BYTES: usize = 1_000_000;

pub fn are_in(text: &str) -> bool {
    memmem::find(text.as_bytes(), REPLACEMENT_TEXT.as_bytes()).is_some()
}

pub fn check_count(text: &str) -> Result<(), ReadError> {
    if memmem::find_iter(text.as_bytes(), REPLACEMENT_TEXT).nth(MAX_BAD_BYTES).is_some() {
        return Err(ReadError::new("over a million of its bytes are not UTF-8"));
    }
    Ok(())
}

/// The one warning for a text that was read in spite of its bad bytes.
pub fn warning(text: &str) -> Option<String> {
    let first = damaged_lines(Lines::new(text, 1)).next()?;
    Some(format!("bytes that are not UTF-8 were replaced in its words, first in line {}", first.number))
}

pub fn refusal(line: usize) -> ReadError {
    ReadError::at(line, "there are bytes here that are not UTF-8; save the file as UTF-8")
}

/// Names the bad bytes in an error that they caused, or may have caused.
pub fn explain(error: ReadError, text: &str) -> ReadError {
    let mut first_suspect = None;
    for line in damaged_lines(Lines::new(text, 1)) {
        if error.line() == Some(line.number) {
            return refusal(line.number);
        }
        if first_suspect.is_none() && !is_comment(line.text()) {
            first_suspect = Some(line.number);
        }
    }
    match first_suspect {
        Some(line) => error.with_further_reason(&format!("line {line} has bytes that are not UTF-8")),
        None => error,
    }
}

/// Refuses a damaged directive, such as `#R` or `#P`, which a reader would have kept as a comment.
pub fn check_directives(lines: Lines) -> Result<(), ReadError> {
    match damaged_lines(lines).find(|line| is_directive(line.text())) {
        Some(line) => Err(refusal(line.number)),
        None => Ok(()),
    }
}

/// Refuses a damaged line that a reader may have skipped as words, though it was a header, a rule or cells.
pub fn check_skipped_words(lines: Lines) -> Result<(), ReadError> {
    match damaged_lines(lines).find(|line| !is_comment(line.text()) && !is_plainly_words(line.text())) {
        Some(line) => Err(refusal(line.number)),
        None => Ok(()),
    }
}

fn is_plainly_words(line: &str) -> bool {
    let has_header_or_rle = line.contains(['=', '$']);
    let has_notation = line.contains('/') && line.contains(|c: char| c.is_ascii_digit());
    let has_rule = has_notation || line.to_ascii_lowercase().starts_with("rule");
    let has_letter_that_is_no_cell = line.contains(|c: char| c.is_lowercase() && !"box".contains(c));
    has_letter_that_is_no_cell && !has_header_or_rle && !has_rule
}

fn damaged_lines(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
    lines.filter(|line| line.text().contains(REPLACEMENT))
}
