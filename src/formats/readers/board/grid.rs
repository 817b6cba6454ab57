//! Tells the rows of a typed board from the titles, sizes and words round them.
//!
//! The lines that could be rows vote for the board's symbols. The rows are then the lines that have only those
//! symbols. What comes before the first row must be headings, and what comes after the last must be words.

use rustc_hash::FxHashSet;

use super::headings::{
    is_column_names, is_heading, is_significant, is_size_above, is_underline_or_blank, is_words, parse_size,
};
use super::layout::{self, ParsedLine};
use super::row::{self, Row};
use super::symbols::{self, Appearance, not_a_row};
use crate::formats::error::ReadError;
use crate::formats::readers::numbers::NumberPair;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Line;
use crate::geom::{CellPos, CellRect};

/// What ends each row in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowEnds {
    Lines,
    Brackets,
}

pub struct Grid {
    pub rows: Vec<Row>,
    /// There are one or two symbols, and the one that looks more dead comes first.
    pub symbols: Vec<char>,
    pub assumptions: Vec<String>,
    pub has_words: bool,
    pub has_size: bool,
    /// Where dead cells are left blank, the board that a size above the rows describes. The first row is at 0,0.
    pub stated_area: Option<CellRect>,
    pub has_second_board: bool,
    /// Whether lines of dashes were left out that might have been rows.
    pub has_ruled_lines: bool,
}

impl Grid {
    /// Gives None if the lines are not a board, and an error if they are a damaged one.
    pub fn find(lines: &[Line], row_ends: RowEnds) -> Result<Option<Self>, ReadError> {
        let mut parsed: Vec<_> =
            lines.iter().map(|line| ParsedLine { line, row: Row::parse(line) }).collect();
        let symbols = vote_for_symbols(&parsed);
        for parsed_line in &mut parsed {
            parsed_line.row.take_if(|row| row.symbols().iter().any(|symbol| !symbols.contains(symbol)));
        }
        if symbols.len() == 2 {
            drop_sizes_taken_for_rows(&mut parsed);
        }
        let has_row = |parsed_line: &ParsedLine| parsed_line.row.is_some();
        let Some(first) = parsed.iter().position(has_row) else { return Ok(None) };
        let last = parsed.iter().rposition(has_row).unwrap_or(first);
        if !is_board(&parsed, &symbols, row_ends) {
            return Ok(None);
        }

        let arranged = layout::arrange(parsed.drain(first..=last).collect(), &symbols)?;
        let mut grid = Self {
            rows: arranged.rows,
            symbols,
            assumptions: arranged.assumptions,
            has_words: false,
            has_size: false,
            stated_area: None,
            has_second_board: arranged.has_second_board,
            has_ruled_lines: false,
        };
        grid.read_lines_above(&lines[..first])?;
        if !grid.has_second_board {
            grid.read_lines_below(&lines[last + 1..])?;
        }
        Ok(Some(grid))
    }

    fn read_lines_above(&mut self, lines: &[Line]) -> Result<(), ReadError> {
        let width = row::greatest_width(&self.rows);
        let height = self.rows.len();
        for line in lines.iter().filter(|line| is_significant(line.text())) {
            let text = line.text();
            if let Some(sides) = parse_size(text) {
                self.has_size = true;
                self.stated_area = self.area_with_blank_margins(&sides, line);
                if self.stated_area.is_none() && sides.iter().any(|&side| side != width && side != height) {
                    let size = excerpt(text);
                    self.assumptions
                        .push(format!("{size} was taken as a size, but the rows make {width}x{height}"));
                }
            } else if is_column_names(text, width) {
                self.assumptions.push(format!("{} was taken as the names of the columns", excerpt(text)));
            } else {
                self.read_words(line)?;
            }
        }
        Ok(())
    }

    /// Blank rows and the blank ends of rows do not show, so such a board may be larger than its rows are.
    fn area_with_blank_margins(&self, sides: &[usize], size_line: &Line) -> Option<CellRect> {
        let ([_], &[first_side, second_side]) = (&self.symbols[..], sides) else { return None };
        let blank_rows_above = self.rows[0].line.checked_sub(size_line.number + 1)?;
        let fits = |&(width, height): &(usize, usize)| {
            row::greatest_width(&self.rows) <= width && blank_rows_above + self.rows.len() <= height
        };
        let (width, height) =
            [(first_side, second_side), (second_side, first_side)].into_iter().find(fits)?;
        let min = CellPos::new(0, -(blank_rows_above as i64));
        Some(CellRect { min, max: min + CellPos::new(width as i64 - 1, height as i64 - 1) })
    }

    fn read_lines_below(&mut self, lines: &[Line]) -> Result<(), ReadError> {
        for line in lines.iter().filter(|line| is_significant(line.text())) {
            self.read_words(line)?;
        }
        Ok(())
    }

    /// A line beside the board that is not plainly words may be a damaged row.
    fn read_words(&mut self, line: &Line) -> Result<(), ReadError> {
        if !is_words(line.text(), &self.symbols) {
            return Err(not_a_row(line, &self.symbols));
        }
        self.has_words = true;
        Ok(())
    }
}

/// Headings have no vote, and nor has the line under a title.
fn vote_for_symbols(parsed: &[ParsedLine]) -> Vec<char> {
    let mut voters = Vec::new();
    let mut is_under_title = false;
    for ParsedLine { line, row } in parsed {
        let text = line.text();
        if is_heading(text) {
            is_under_title = is_words(text, &[]) && is_significant(text);
            continue;
        }
        if let Some(row) = row
            && !(is_under_title && is_underline_or_blank(text))
        {
            voters.push(row);
        }
        is_under_title = false;
    }
    let symbols = symbols::commonest(&voters);
    // A sheet of empty fields has no symbols at all.
    if symbols.is_empty() { vec!['0', '1'] } else { symbols }
}

/// A size such as `10` may be written in the board's own symbols. Its width gives it away.
fn drop_sizes_taken_for_rows(parsed: &mut [ParsedLine]) {
    let Some(last_row) = parsed.iter().rev().find_map(|parsed_line| parsed_line.row.as_ref()) else { return };
    let width = last_row.width();
    for ParsedLine { line, row } in parsed {
        row.take_if(|row| row.width() != width && is_size_above(line.text(), width));
        if row.is_some() {
            break;
        }
    }
}

/// Whether there is enough to go on. A word or a list of coordinates may also have only two symbols.
fn is_board(parsed: &[ParsedLine], symbols: &[char], row_ends: RowEnds) -> bool {
    let rows: Vec<_> = parsed.iter().filter_map(|parsed_line| parsed_line.row.as_ref()).collect();
    let width = rows.iter().map(|row| row.filled_width()).max().unwrap_or(0);
    let is_binary = symbols.iter().all(|&symbol| symbol == '0' || symbol == '1');

    let significant_lines: Vec<_> = parsed
        .iter()
        .map(|parsed_line| parsed_line.line.text())
        .filter(|text| is_significant(text))
        .collect();
    let size_above = significant_lines.first().and_then(|text| parse_size(text));

    let mut lines_of_rows = parsed.iter().filter(|parsed_line| parsed_line.row.is_some());
    let are_pairs = lines_of_rows.all(|parsed_line| NumberPair::of(parsed_line.line.text()).is_some());
    let is_sheet_of_ones = symbols == ['1'] && width > 2 && rows.iter().all(|row| row.is_delimited());
    if are_pairs && !is_sheet_of_ones {
        // A list of coordinates would not name a cell twice.
        let different_rows: FxHashSet<_> = rows.iter().map(|row| &row.cells).collect();
        let is_two_by_two =
            rows.len() == 2 && (row_ends == RowEnds::Brackets || size_above == Some(vec![2, 2]));
        return is_binary && width == 2 && (different_rows.len() < rows.len() || is_two_by_two);
    }
    if rows.len() == 1 {
        let is_under_size = size_above.is_some_and(|sides| sides.len() == 2) && significant_lines.len() == 2;
        if is_under_size && !is_binary {
            return symbols.iter().any(|&symbol| Appearance::of(symbol) == Appearance::Solid);
        }
        return is_binary && width > 2 && significant_lines.len() == 1;
    }
    if width == 1 {
        // One column is a board only if there is nothing else in the text, but for a size.
        let has_only_rows = significant_lines.len() <= rows.len() + usize::from(size_above.is_some());
        return has_only_rows && Appearance::of(symbols[symbols.len() - 1]) == Appearance::Solid;
    }
    if let [symbol] = *symbols {
        let is_plainly_a_cell = is_binary
            || Appearance::of(symbol) == Appearance::Solid
            || rows.iter().any(|row| row.is_delimited());
        return width > 1 && is_plainly_a_cell;
    }
    width > 1
}
