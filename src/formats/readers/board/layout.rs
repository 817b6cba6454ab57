//! Decides what the spaces and blank lines among the rows of a typed board mean, and checks that the rows agree.
//!
//! On a board of two symbols every cell is written, so spaces and blank lines are only layout. On a board of one
//! symbol the dead cells are left blank, so a space may be a cell and a blank line may be a row.

use super::headings::{is_board_comment, is_words};
use super::row::{self, EMPTY_CELL, Row, Separator};
use super::symbols::{Appearance, not_a_row};
use crate::formats::error::ReadError;
use crate::formats::text::lines::Line;

/// A board must be this high before a repeat of its shape is taken for a second board.
const MIN_HEIGHT_OF_REPEATED_BOARD: usize = 3;

/// A line, and the row that it is, if it is one.
pub struct ParsedLine<'a> {
    pub line: &'a Line<'a>,
    pub row: Option<Row>,
}

#[derive(Default)]
pub struct ArrangedRows {
    pub rows: Vec<Row>,
    pub assumptions: Vec<String>,
    pub has_second_board: bool,
}

/// Gives the rows of the first board. `parsed` runs from the first row to the last.
pub fn arrange(parsed: Vec<ParsedLine>, symbols: &[char]) -> Result<ArrangedRows, ReadError> {
    let layout = Layout::of(&parsed, symbols);
    let lines: Vec<_> = parsed.iter().map(|parsed_line| parsed_line.line).collect();
    let mut arranged = ArrangedRows::default();
    let mut first_ignored_blank = None;
    for (index, ParsedLine { line, row }) in parsed.into_iter().enumerate() {
        if let Some(row) = row {
            arranged.rows.push(if layout.spaces_are_cells { Row::as_drawn(line) } else { row });
        } else if line.is_blank() {
            match layout.meaning_of_blank_line(&lines[..index], &lines[index..]) {
                BlankLine::EmptyRow => arranged.rows.push(Row::as_drawn(line)),
                BlankLine::Spacing => {}
                BlankLine::Doubtful => first_ignored_blank = first_ignored_blank.or(Some(line.number)),
                BlankLine::EndOfBoard => arranged.has_second_board = true,
            }
        } else if is_board_comment(line.text()) && !symbols.contains(&'#') {
            continue;
        } else if arranged.rows.len() > 1 && is_words(line.text(), symbols) {
            arranged.has_second_board = true;
        } else {
            return Err(not_a_row(line, symbols));
        }
        if arranged.has_second_board {
            break;
        }
    }

    if let Some(blank_line) = first_ignored_blank
        && arranged.rows.last().is_some_and(|last_row| last_row.line > blank_line)
    {
        arranged.assumptions.push("blank lines among the rows were not taken as rows".into());
    }
    if layout.writes_every_cell {
        drop_spare_fields(&mut arranged.rows);
        check_rows_agree(&arranged.rows, layout.has_faint_dead_cells)?;
        arranged.assumptions.extend(doubt_about_shape(&arranged.rows, symbols).map(String::from));
    }
    Ok(arranged)
}

struct Layout {
    writes_every_cell: bool,
    spaces_are_cells: bool,
    blank_lines_are_rows: bool,
    is_double_spaced: bool,
    /// Whether the dead cells are dots or the like, which people often leave off the end of a row.
    has_faint_dead_cells: bool,
}

enum BlankLine {
    EmptyRow,
    Spacing,
    /// The line is passed over, but might have been meant as a row.
    Doubtful,
    EndOfBoard,
}

impl Layout {
    fn of(parsed: &[ParsedLine], symbols: &[char]) -> Self {
        // A row of one cell shows no separator.
        let rows = parsed.iter().filter_map(|parsed_line| parsed_line.row.as_ref());
        let separators: Vec<_> = rows.filter(|row| row.width() > 1).map(|row| row.separator).collect();
        let has_one_symbol = symbols.len() == 1;

        // Identical lines of `1 1 1` are a full board, and not one whose dead cells are spaces.
        let is_full_of_spaced_digits = symbols.iter().all(char::is_ascii_digit)
            && separators.iter().all(|&separator| separator == Separator::Spaces)
            && parsed.iter().all(|parsed_line| parsed_line.line.indented == parsed[0].line.indented);
        let is_delimited = separators.iter().all(|separator| matches!(separator, Separator::Delimiter(_)));
        let spaces_are_cells = has_one_symbol && !is_delimited && !is_full_of_spaced_digits;
        // A row of empty fields between tabs looks like a blank line.
        let has_tabs = separators.contains(&Separator::Delimiter('\t'));
        Self {
            writes_every_cell: !has_one_symbol || (is_full_of_spaced_digits && separators.len() > 1),
            spaces_are_cells,
            blank_lines_are_rows: spaces_are_cells || (has_one_symbol && has_tabs),
            is_double_spaced: parsed
                .windows(2)
                .all(|pair| pair[0].line.is_blank() || pair[1].line.is_blank()),
            has_faint_dead_cells: Appearance::of(symbols[0]) == Appearance::Faint,
        }
    }

    /// `from_blank` starts with the blank line, and `before` is the lines from the first row up to it.
    fn meaning_of_blank_line(&self, before: &[&Line], from_blank: &[&Line]) -> BlankLine {
        if self.blank_lines_are_rows {
            BlankLine::EmptyRow
        } else if self.is_double_spaced {
            BlankLine::Spacing
        } else if is_shape_repeated(before, from_blank) {
            BlankLine::EndOfBoard
        } else if self.has_faint_dead_cells {
            // Among dots a blank line is an empty row, as it is in plaintext.
            BlankLine::EmptyRow
        } else {
            BlankLine::Doubtful
        }
    }
}

/// Whether a blank line is followed by a board of the same shape, as when generations are printed in turn.
fn is_shape_repeated(before: &[&Line], from_blank: &[&Line]) -> bool {
    if before.len() < MIN_HEIGHT_OF_REPEATED_BOARD || before.last().is_some_and(|line| line.is_blank()) {
        return false;
    }
    let next_board = from_blank.iter().skip_while(|line| line.is_blank()).take_while(|line| !line.is_blank());
    let length = |line: &&Line| line.text().len();
    next_board.map(length).eq(before.iter().map(length))
}

/// A delimiter may end a row. But where all the rows have as many fields, an empty field under a cell is a cell.
fn drop_spare_fields(rows: &mut [Row]) {
    let width = row::greatest_width(rows);
    let is_table = rows.iter().all(|row| row.is_delimited() && row.width() == width);
    let min_width = if is_table { rows.iter().map(Row::filled_width).max().unwrap_or(0) } else { 0 };
    for row in rows {
        let kept_width = row.filled_width().max(min_width);
        row.cells = row.cells.chars().take(kept_width).collect();
    }
}

fn check_rows_agree(rows: &[Row], has_faint_dead_cells: bool) -> Result<(), ReadError> {
    let filled_rows = rows.iter().filter(|row| !row.cells.is_empty());
    let Some(first) = filled_rows.clone().next() else { return Ok(()) };
    let first_width = first.width();
    let is_spaced = |row: &Row| row.separator == Separator::Spaces;
    for row in filled_rows {
        let width = row.width();
        let has_stray_space = row.separator == Separator::Nothing && row.cells.contains(EMPTY_CELL);
        let is_spaced_otherwise = is_spaced(row) != is_spaced(first) && width > 1 && first_width > 1;
        if has_stray_space || is_spaced_otherwise {
            return Err(ReadError::at(row.line, "the cells of this row are not spaced as the others are"));
        }
        // Dots and tabs are often left off the end of a row, but other symbols are not.
        let may_be_short = has_faint_dead_cells || row.separator == Separator::Delimiter('\t');
        if width != first_width && !may_be_short {
            let reason = format!("this row has {width} cells, but the first has {first_width}");
            return Err(ReadError::at(row.line, reason));
        }
    }
    Ok(())
}

fn doubt_about_shape(rows: &[Row], symbols: &[char]) -> Option<&'static str> {
    let first = rows.iter().find(|row| !row.cells.is_empty())?;
    if rows.len() == 1 {
        return Some("nothing marks where rows end, so it was read as one row");
    }
    let are_pairs_of_numbers = row::greatest_width(rows) == 2
        && first.separator != Separator::Nothing
        && symbols.iter().all(char::is_ascii_digit);
    if are_pairs_of_numbers {
        return Some("the pairs were read as rows of cells, not as coordinates");
    }
    None
}
