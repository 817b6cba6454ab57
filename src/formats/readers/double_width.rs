//! Reads a terminal's output in which two characters stand for each cell, so that the cells look square.
//!
//! ```text
//!   ██          ..##..        |  []  |
//!     ██        ....##        |    []|
//! ██████        ######        |[][][]|
//! ```
//!
//! The rows are narrowed, and then read as plaintext. `O` and `*` are never doubled, since real patterns use those.

use super::builder::PatternBuilder;
use super::picture;
use super::plaintext::PlaintextReader;
use super::reader::{Fit, Reader, Sample};
use crate::formats::error::ReadError;
use crate::formats::text::lines::{Lines, is_comment};

const LIVE_PAIRS: [[char; 2]; 6] = [['█', '█'], ['▓', '▓'], ['#', '#'], ['X', 'X'], ['@', '@'], ['[', ']']];
const DEAD: &str = " .·░▒-_";
const BARS: [char; 3] = ['|', '│', '║'];
const CORNERS: [char; 5] = ['+', '┌', '└', '╔', '╚'];

pub struct DoubleWidthReader;

impl Reader for DoubleWidthReader {
    fn fit(&self, sample: &Sample) -> Fit {
        // The cells of a file that names its format are as wide as that format says.
        if sample.has_label() {
            return Fit::None;
        }
        let Some(text) = narrowed(sample.whole_text()) else { return Fit::None };
        let rows: Vec<&[u8]> = text.lines().filter(|line| picture::is_row(line)).map(str::as_bytes).collect();
        let live_rows = rows.iter().filter(|row| row.contains(&b'O')).count();
        if live_rows < 2 || would_be_only_blocks(&rows) { Fit::None } else { Fit::Distinctive }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let text = narrowed(lines.clone()).ok_or_else(ReadError::no_pattern)?;
        builder.warn("every symbol is doubled, so two characters were taken as one cell");
        PlaintextReader.read(Lines::new(&text, lines.next_number()), builder)
    }
}

/// The text with one character for each cell. None unless it has only doubled rows, a frame, comments and words.
fn narrowed(lines: Lines) -> Option<String> {
    let mut text = String::new();
    // A quoted or indented picture may start in an odd column.
    let mut is_shifted = None;
    for line in lines {
        let row = match line.text().strip_prefix(BARS) {
            Some(inside) => inside.trim_end_matches(BARS),
            None => &line.indented,
        };
        let is_drawing = row.chars().all(|c| DEAD.contains(c) || LIVE_PAIRS.as_flattened().contains(&c));
        if is_drawing {
            if let Some(column) = row.chars().position(|c| !DEAD.contains(c)) {
                is_shifted.get_or_insert(column % 2 == 1 && row.starts_with(' '));
            }
            text += &narrowed_row(row, is_shifted.unwrap_or(row.starts_with(' ') && line.indent() % 2 == 1))?;
        } else if line.text().starts_with('!') {
            return None;
        } else if is_comment(line.text()) || picture::is_prose(line.text()) {
            text += line.text();
        } else if !line.text().starts_with(CORNERS) {
            return None;
        }
        text.push('\n');
    }
    Some(text)
}

fn narrowed_row(row: &str, is_shifted: bool) -> Option<String> {
    let row = if is_shifted && !row.is_empty() { row.strip_prefix(' ')? } else { row };
    let characters: Vec<char> = row.chars().collect();
    let mut cells = String::new();
    for pair in characters.chunks(2) {
        if LIVE_PAIRS.iter().any(|live| live == pair) {
            cells.push('O');
        } else if pair.iter().all(|&c| DEAD.contains(c)) {
            cells.push('.');
        } else {
            return None;
        }
    }
    Some(cells)
}

/// Whether each live cell is half of an upright domino. At its full width such a picture is blocks, or a beacon.
fn would_be_only_blocks(rows: &[&[u8]]) -> bool {
    let is_live = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)) == Some(&b'O');
    for (y, row) in rows.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| is_live(x, y)) {
            let is_live_above = y > 0 && is_live(x, y - 1);
            if is_live(x + 1, y) || is_live_above == is_live(x, y + 1) {
                return false;
            }
        }
    }
    true
}
