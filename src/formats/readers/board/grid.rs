//! Tells the rows of a typed board from the titles, sizes and words round them.

use std::collections::BTreeSet;

use super::headings::{
    is_column_names, is_content, is_heading, is_remark, is_size_of_side, is_underline, is_words, size,
};
use super::row::{EMPTY, Row, Separator};
use super::symbols::{self, Appearance, look};
use crate::formats::ReadError;
use crate::formats::readers::life106;
use crate::formats::text::lines::{Line, excerpt};

#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// One or two, the deader-looking first.
    pub symbols: Vec<char>,
    pub assumptions: Vec<String>,
    pub has_words: bool,
    /// Whether another board follows.
    pub has_sequel: bool,
    pub has_size: bool,
    /// Whether lines of dashes were left out that might have been rows.
    pub is_ruled: bool,
}

impl Grid {
    /// None if the lines are not even a faulty board.
    pub fn find(lines: &[Line]) -> Result<Option<Self>, ReadError> {
        let mut rows: Vec<_> = lines.iter().map(Row::of).collect();
        // Words and sizes have no say in the symbols.
        let is_title = |at: usize| {
            is_heading(lines[at].text()) && is_words(lines[at].text(), &[]) && is_content(lines[at].text())
        };
        let underlines_title = |at: usize| at > 0 && is_underline(lines[at].text()) && is_title(at - 1);
        let voters = (0..lines.len()).filter(|&at| !is_heading(lines[at].text()) && !underlines_title(at));
        let mut symbols = symbols::commonest(voters.filter_map(|at| rows[at].as_ref()));
        if symbols.is_empty() {
            symbols = vec!['0', '1'];
        }
        for row in &mut rows {
            row.take_if(|row| !row.symbols().iter().all(|symbol| symbols.contains(symbol)));
        }
        let Some(mut first) = rows.iter().position(Option::is_some) else { return Ok(None) };
        // A size such as "10" is written in the symbols of the board.
        let width = rows.iter().flatten().next_back().map_or(0, Row::width);
        while first + 1 < rows.len()
            && rows[first].as_ref().is_none_or(|row| {
                symbols.len() == 2 && row.width() != width && is_size_of_side(lines[first].text(), width)
            })
        {
            rows[first] = None;
            first += 1;
        }
        if !is_board(lines, &rows, &symbols) {
            return Ok(None);
        }
        let mut grid = Self::default();
        let end = grid.take_rows(&lines[first..], rows.split_off(first), &symbols)? + first;
        let has_size = grid.read_headings(&lines[..first], &symbols)?;
        for line in lines[end..].iter().filter(|line| !grid.has_sequel && is_content(line.text())) {
            if !is_words(line.text(), &symbols) {
                return Err(not_a_row(line, &symbols));
            }
            grid.has_words = true;
        }
        (grid.symbols, grid.has_size) = (symbols, has_size);
        Ok(Some(grid))
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Row::width).max().unwrap_or(0)
    }

    /// Takes the rows of the first board, and returns how many lines they span.
    fn take_rows(
        &mut self,
        lines: &[Line],
        rows: Vec<Option<Row>>,
        symbols: &[char],
    ) -> Result<usize, ReadError> {
        let end = rows.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let separators: Vec<_> =
            rows.iter().flatten().filter(|row| row.width() > 1).map(|row| row.separator).collect();
        let has_one_symbol = symbols.len() == 1;
        let is_spaced_digits = symbols.iter().all(char::is_ascii_digit)
            && separators.iter().all(|&separator| separator == Separator::Spaces)
            && lines[..end].iter().all(|line| line.indented == lines[0].indented);
        let spaces_are_cells = !is_spaced_digits
            && has_one_symbol
            && separators.iter().any(|separator| !matches!(separator, Separator::Delimiter(_)));
        let blanks_are_rows =
            has_one_symbol && (spaces_are_cells || separators.contains(&Separator::Delimiter('\t')));
        let is_double_spaced =
            lines[..end].windows(2).all(|pair| pair.iter().any(|line| line.text().is_empty()));
        let mut first_gap = None;
        for (at, (line, row)) in lines.iter().zip(rows).take(end).enumerate() {
            let as_drawn =
                || Row { line: line.number, cells: line.indented.to_string(), separator: Separator::Nothing };
            let is_blank = line.text().is_empty();
            match row {
                Some(_) if spaces_are_cells => self.rows.push(as_drawn()),
                Some(row) => self.rows.push(row),
                None if is_blank && blanks_are_rows => self.rows.push(as_drawn()),
                None if is_remark(line.text()) && !symbols.contains(&'#') => {}
                None if is_blank && is_double_spaced => {}
                None if is_blank && !is_repeated(&lines[..at], &lines[at..end]) => {
                    // Among dots a blank line is an empty row, as in plaintext.
                    if look(symbols[0]) == Appearance::Blank {
                        self.rows.push(as_drawn());
                    } else {
                        first_gap.get_or_insert(line.number);
                    }
                }
                None if is_blank || (self.rows.len() > 1 && is_words(line.text(), symbols)) => {
                    self.has_sequel = true;
                    break;
                }
                None => return Err(not_a_row(line, symbols)),
            }
        }
        if first_gap.is_some_and(|gap| self.rows.last().is_some_and(|last| last.line > gap)) {
            self.assumptions.push("blank lines among the rows were not taken as rows".into());
        }
        if !has_one_symbol || is_spaced_digits && separators.len() > 1 {
            self.check_rows(symbols)?;
        }
        Ok(end)
    }

    fn check_rows(&mut self, symbols: &[char]) -> Result<(), ReadError> {
        self.drop_spare_fields();
        let filled = || self.rows.iter().filter(|row| !row.cells.is_empty());
        let Some(first) = filled().next() else { return Ok(()) };
        let is_spaced = |row: &Row| row.separator == Separator::Spaces;
        for row in filled() {
            let has_gap = row.separator == Separator::Nothing && row.cells.contains(EMPTY);
            if has_gap || (is_spaced(row) != is_spaced(first) && row.width().min(first.width()) > 1) {
                return Err(ReadError::at(
                    row.line,
                    "the cells of this row are not spaced as the others are",
                ));
            }
            // Blank marks and empty fields are often left off the end of a row. Other symbols are not.
            if row.width() != first.width()
                && look(symbols[0]) != Appearance::Blank
                && row.separator != Separator::Delimiter('\t')
            {
                let reason =
                    format!("this row has {} cells, but the first has {}", row.width(), first.width());
                return Err(ReadError::at(row.line, reason));
            }
        }
        if self.rows.len() == 1 {
            self.assumptions.push("nothing marks where rows end, so it was read as one row".into());
        } else if self.width() == 2
            && first.separator != Separator::Nothing
            && symbols.iter().all(char::is_ascii_digit)
        {
            self.assumptions.push("the pairs were read as rows of cells, not as coordinates".into());
        }
        Ok(())
    }

    /// A delimiter may end a row. But where all rows have as many fields, an empty one under a cell is a cell.
    fn drop_spare_fields(&mut self) {
        let filled_width = |row: &Row| row.cells.trim_end_matches(EMPTY).chars().count();
        let width = self.width();
        let is_even = self.rows.iter().all(|row| row.is_delimited() && row.width() == width);
        let least = self.rows.iter().map(filled_width).max().filter(|_| is_even).unwrap_or(0);
        for row in &mut self.rows {
            row.cells = row.cells.chars().take(filled_width(row).max(least)).collect();
        }
    }

    /// Takes the lines above the rows, and returns whether they give a size.
    fn read_headings(&mut self, lines: &[Line], symbols: &[char]) -> Result<bool, ReadError> {
        let (width, height) = (self.width(), self.rows.len());
        let mut has_size = false;
        for line in lines.iter().filter(|line| is_content(line.text())) {
            let text = line.text();
            if let Some(sides) = size(text) {
                has_size = true;
                if !sides.iter().all(|side| [width, height].contains(side)) {
                    let size = excerpt(text);
                    self.assumptions
                        .push(format!("{size} was taken as a size, but the rows make {width}x{height}"));
                }
            } else if is_column_names(text, width) {
                self.assumptions.push(format!("{} was taken as the names of the columns", excerpt(text)));
            } else if is_words(text, symbols) {
                self.has_words = true;
            } else {
                return Err(not_a_row(line, symbols));
            }
        }
        Ok(has_size)
    }
}

/// Whether there is enough to go on: a word or a list of coordinates may also have just two symbols.
fn is_board(lines: &[Line], rows: &[Option<Row>], symbols: &[char]) -> bool {
    let found: Vec<_> =
        lines.iter().zip(rows).filter_map(|(line, row)| Some((line.text(), row.as_ref()?))).collect();
    let is_binary = symbols.iter().all(|symbol| "01".contains(*symbol));
    let width =
        found.iter().map(|(_, row)| row.cells.trim_end_matches(EMPTY).chars().count()).max().unwrap_or(0);
    let is_sheet_of_ones = symbols == ['1'] && width > 2 && found.iter().all(|(_, row)| row.is_delimited());
    if !is_sheet_of_ones && found.iter().all(|(text, _)| life106::coordinates(text).is_some()) {
        // No cell is listed twice.
        let different: BTreeSet<_> = found.iter().map(|(_, row)| &row.cells).collect();
        return is_binary && width == 2 && different.len() < found.len();
    }
    match symbols {
        _ if found.len() == 1 => {
            is_binary && width > 2 && lines.iter().filter(|line| is_content(line.text())).count() == 1
        }
        &[only] => {
            width > 1
                && (is_binary
                    || look(only) == Appearance::Solid
                    || found.iter().any(|(_, row)| row.is_delimited()))
        }
        _ => width > 1,
    }
}

/// Whether what follows a blank line is a board of the same height, as when generations are printed in turn.
fn is_repeated(before: &[Line], after: &[Line]) -> bool {
    let is_filled = |line: &&Line| !line.text().is_empty();
    if before.len() < 3 || !before.last().is_some_and(|line| is_filled(&line)) {
        return false;
    }
    let next = after.iter().skip_while(|line| !is_filled(line)).take_while(is_filled);
    next.map(|line| line.text().len()).eq(before.iter().map(|line| line.text().len()))
}

fn not_a_row(line: &Line, symbols: &[char]) -> ReadError {
    let names: Vec<_> = symbols.iter().map(|symbol| excerpt(&symbol.to_string())).collect();
    ReadError::at(line.number, format!("{} is not a row of {}", excerpt(line.text()), names.join(" and ")))
}
