//! Reads a board as people type it: a grid of two symbols, perhaps under a title or a size.
//!
//! ```text
//! My glider       b = [[0, 1, 0],      +---+
//! 3x3                  [0, 0, 1],      | * |
//! -X-                  [1, 1, 1]]      |  *|
//! --X                                  |***|
//! XXX                                  +---+
//! ```
//!
//! 1. [`list`] takes off a program's brackets, or [`frame`] takes off ruled lines.
//! 2. [`row`] cuts each line into cells.
//! 3. [`grid`] finds the board's [`symbols`], and so tells the rows from the [`headings`] round them.
//! 4. [`layout`] decides what blank lines and spaces among the rows mean, and checks that the rows agree.
//! 5. [`symbols`] decides which symbol lives.
//!
//! No standard says what such a text means, so each assumption becomes a warning.

mod frame;
mod grid;
mod headings;
mod layout;
mod list;
mod row;
mod symbols;

use grid::{Grid, RowEnds};
use list::BracketedList;
use row::Row;

use super::builder::PatternBuilder;
use super::reader::{Fit, Reader, Sample};
use super::{comments, picture, title};
use crate::formats::error::ReadError;
use crate::formats::text::bad_bytes;
use crate::formats::text::lines::{Line, Lines, is_comment};
use crate::geom::CellPos;
use crate::life::MAX_SIDE;

/// So much of a text is enough to tell a board from the other formats.
const MAX_JUDGED_LINES: usize = 5000;
const MAX_JUDGED_BYTES: usize = 1 << 18;
const MIN_JUDGED_LINES: usize = 4;
/// This is enough for a list of 2000x2000 cells with each on a line of its own.
const MAX_LINES: usize = 1 << 22;

pub struct BoardReader;

impl Reader for BoardReader {
    fn fit(&self, sample: &Sample) -> Fit {
        if sample.has_line(comments::is_life_label_or_position) {
            return Fit::None;
        }
        let lines = lines_to_judge(sample.whole_text());
        match find_grid(&lines) {
            Ok(Some(grid)) if !is_plaintext(&grid, &lines) => Fit::AllLines,
            Ok(_) => Fit::None,
            Err(_) => Fit::Damaged,
        }
    }

    fn read(&self, mut all_lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let lines: Vec<_> = all_lines.by_ref().take(MAX_LINES).collect();
        if let Some(line) = all_lines.next() {
            return Err(ReadError::at(line.number, "a typed board is over the limit of 4 million lines"));
        }
        let grid = find_grid(&lines)?.ok_or_else(ReadError::no_pattern)?;
        let width = row::greatest_width(&grid.rows);
        let height = grid.rows.len();
        if width.max(height) > MAX_SIDE as usize {
            return Err(ReadError::new(format!(
                "a typed board is over the limit of {MAX_SIDE} cells a side"
            )));
        }
        // Any bad byte becomes the same character, so two symbols may have become one.
        if let Some(row) = grid.rows.iter().find(|row| bad_bytes::are_in(&row.cells)) {
            return Err(bad_bytes::refusal(row.line));
        }

        read_comments_and_rule(&lines, &grid.rows, builder);
        warn_of_assumptions(&grid, builder);
        if let Some(live_symbol) = symbols::choose_live(&grid.symbols, &grid.rows, builder)? {
            add_cells(&grid.rows, live_symbol, builder)?;
        }
        builder.centre_grid(width as i64, height as i64);
        builder.drawn_area = grid.stated_area.or(builder.drawn_area);
        Ok(())
    }
}

fn lines_to_judge(all_lines: Lines<'_>) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut bytes = 0;
    for line in all_lines.take(MAX_JUDGED_LINES) {
        bytes += line.indented.len();
        lines.push(line);
        if bytes > MAX_JUDGED_BYTES && lines.len() >= MIN_JUDGED_LINES {
            break;
        }
    }
    lines
}

/// Gives None if the lines are not a board, and an error if they are a damaged one.
fn find_grid(lines: &[Line]) -> Result<Option<Grid>, ReadError> {
    if let Some(list) = BracketedList::find(lines)
        && let Some(mut grid) = Grid::find(&list.rows, RowEnds::Brackets)?
    {
        if let Some(line) = list.line_of_unmatched_bracket {
            return Err(ReadError::at(line, "the brackets do not match: the board may be cut short"));
        }
        grid.has_words |= list.has_words;
        return Ok(Some(grid));
    }
    let mut lines = frame::without_frame(lines);
    let has_ruled_lines = frame::has_ruled_lines_among_blank_cells(&lines);
    if has_ruled_lines {
        lines.retain(|line| !frame::is_ruled_line(line.text()));
    }
    Ok(Grid::find(&lines, RowEnds::Lines)?.map(|grid| Grid { has_ruled_lines, ..grid }))
}

/// Whether a grid is drawn just as plaintext is, and so is better left to that reader.
fn is_plaintext(grid: &Grid, lines: &[Line]) -> bool {
    let has_plaintext_symbols = match grid.symbols[..] {
        // With no dots beside them, hashes start comments in plaintext.
        [live] => picture::is_live(live) && live != '#',
        [dead, live] => picture::is_dead(dead) && picture::is_live(live),
        _ => false,
    };
    let is_plaintext_row = |row: &Row| {
        let text = lines[row.line - lines[0].number].text();
        !row.is_delimited() && picture::is_row(text) && (!is_comment(text) || picture::is_row_of_hashes(text))
    };
    has_plaintext_symbols && !grid.has_size && !grid.has_ruled_lines && grid.rows.iter().all(is_plaintext_row)
}

fn read_comments_and_rule(lines: &[Line], rows: &[Row], builder: &mut PatternBuilder) {
    let is_row = |line: &Line| rows.binary_search_by_key(&line.number, |row| row.line).is_ok();
    for line in lines {
        if is_comment(line.text()) && !is_row(line) {
            comments::read_plaintext_comment(line, builder);
        } else if let Some(rule) = title::rule_in(line.text()) {
            comments::read_rule_or_comment(line.number, rule, line.text(), builder);
        }
    }
}

fn warn_of_assumptions(grid: &Grid, builder: &mut PatternBuilder) {
    for assumption in &grid.assumptions {
        builder.warn(assumption);
    }
    let drawn_rows = grid.rows.iter().filter(|row| !row.is_delimited());
    picture::warn_if_spaced_out(drawn_rows.map(|row| &row.cells), builder);
    if grid.has_ruled_lines {
        builder.warn("the lines ruled across were not taken as rows");
    }
    if grid.has_words {
        builder.skip_words();
    }
    if grid.has_second_board {
        builder.warn_of_more_patterns();
    }
}

fn add_cells(rows: &[Row], live_symbol: char, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.cells.chars()) {
            if symbol == live_symbol {
                builder.add_live_cell(row.line, CellPos::new(x, y))?;
            }
        }
    }
    Ok(())
}
