//! Reads rows in which each cell is drawn as a character, as plaintext and Life 1.05 both have.

use super::builder::PatternBuilder;
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Line;
use crate::geom::CellPos;

/// How a picture draws its dead cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeadCells {
    Dots,
    Spaces,
}

pub fn is_live(character: char) -> bool {
    matches!(character, 'O' | '*' | 'o' | 'X' | 'x' | '#' | '█' | '■' | '●')
}

pub fn is_dead(character: char) -> bool {
    matches!(character, '.' | '·' | '□')
}

pub fn is_row(line: &str) -> bool {
    line.chars().all(|c| is_live(c) || is_dead(c) || c == ' ' || c == '\t')
}

/// Whether a line could be a row that is drawn with `#`. Such a line may also be a comment.
pub fn is_row_of_hashes(line: &str) -> bool {
    line.contains('#') && line.chars().all(|c| c == '#' || c == '.')
}

/// Such a line may be a comment's decoration, so it counts as cells only where nothing else does.
pub fn is_row_of_hashes_and_dots(line: &str) -> bool {
    is_row_of_hashes(line) && line.contains('.')
}

pub fn is_plainly_a_row(line: &str) -> bool {
    is_row(line) && !is_row_of_hashes_and_dots(line)
}

/// Whether a line is plainly words, and not a damaged row or a row with words beside it.
pub fn is_prose(line: &str) -> bool {
    let letters = line.chars().filter(|&c| c.is_alphabetic() && !is_live(c)).count();
    let dead_cells = line.chars().filter(|&c| is_dead(c)).count();
    if letters < 2 || letters <= dead_cells {
        return false;
    }
    let is_cells =
        |word: &str| word.len() > 1 && word.contains(['O', '*']) && word.chars().all(|c| ".O*".contains(c));
    let mut words = line.split(' ');
    let starts_with_row = words.next().is_some_and(is_cells);
    let ends_with_row = words.next_back().is_some_and(is_cells);
    !starts_with_row && !ends_with_row
}

/// Adds a row's live cells from `start` to the right, and returns the width of the row.
pub fn read_row(
    line: &Line,
    start: CellPos,
    dead_cells: DeadCells,
    builder: &mut PatternBuilder,
) -> Result<i64, ReadError> {
    let spaces_are_cells = dead_cells == DeadCells::Spaces;
    let text = if spaces_are_cells { &line.indented } else { line.text() };
    let is_spaced_out = !spaces_are_cells && text.chars().skip(1).step_by(2).all(|c| c == ' ' || c == '\t');
    let characters_per_cell = if is_spaced_out { 2 } else { 1 };
    let mut width = 0;
    for character in text.chars().step_by(characters_per_cell) {
        if is_live(character) {
            builder.add_live_cell(line.number, start + CellPos::new(width, 0))?;
        } else if !(is_dead(character) || (spaces_are_cells && character.is_whitespace())) {
            return Err(not_a_row(line));
        }
        width += 1;
    }
    Ok(width)
}

/// Where spaces are the dead cells, `X X X` may also be three live cells that are spaced out.
pub fn warn_if_spaced_out(rows: impl Iterator<Item = impl AsRef<str>>, builder: &mut PatternBuilder) {
    let mut first_parity = None;
    let mut has_cells_two_apart = false;
    for row in rows {
        let mut previous_column = None;
        for (column, character) in row.as_ref().chars().enumerate() {
            if character == ' ' {
                continue;
            }
            if *first_parity.get_or_insert(column % 2) != column % 2 {
                return;
            }
            has_cells_two_apart |= previous_column.is_some_and(|previous| previous + 2 == column);
            previous_column = Some(column);
        }
    }
    if has_cells_two_apart {
        builder.warn("every other column is blank, and was taken as dead cells; write dead cells as \".\"");
    }
}

pub fn not_a_row(line: &Line) -> ReadError {
    ReadError::at(line.number, format!("{} is not a row of cells such as \".O.\"", excerpt(line.text())))
}
