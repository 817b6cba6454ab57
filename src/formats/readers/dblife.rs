//! Reads David Bell's dblife: comments that start with `!`, then a row on each line, with counts, as in `12.OO6.3O`.

use super::builder::PatternBuilder;
use super::reader::{Fit, Reader, Sample};
use super::{comments, numbers, picture};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::{Line, Lines, is_comment};
use crate::geom::CellPos;

const CELL_SYMBOLS: [char; 2] = ['.', 'O'];

pub struct DblifeReader;

impl Reader for DblifeReader {
    fn fit(&self, sample: &Sample) -> Fit {
        let after_comment = sample.lines().skip_while(|line| !line.text().starts_with('!'));
        let mut fit = Fit::None;
        for line in after_comment.filter(|line| !is_comment(line.text())) {
            let text = line.text();
            if is_command(text) || is_row_with_count(text) {
                fit = fit.max(Fit::SomeLines);
            }
            // Counts of only ones and zeros could be the cells of a typed board.
            if fit > Fit::None && text.contains(|c| ('2'..='9').contains(&c)) {
                fit = Fit::Distinctive;
            }
        }
        if fit > Fit::None && sample.has_line(comments::is_life_label_or_position) {
            return Fit::None;
        }
        fit
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let mut y = 0;
        let mut words_after_rows = None;
        for line in lines.skip_while(|line| !line.text().starts_with('!')) {
            if is_comment(line.text()) {
                comments::read_plaintext_comment(&line, builder);
                continue;
            }
            if is_command(line.text()) {
                if builder.has_cells() {
                    builder.warn("a dblife command among the rows was not carried out");
                }
            } else if picture::is_prose(line.text()) {
                builder.skip_words();
                if builder.has_cells() {
                    words_after_rows.get_or_insert(line);
                }
            } else if !line.is_blank() {
                // Words between two rows may be a damaged row.
                if let Some(words) = &words_after_rows {
                    return Err(not_a_row(words));
                }
                read_row(&line, y, builder)?;
            }
            // As in Golly, every line but a comment takes a row.
            y += 1;
        }
        Ok(())
    }
}

/// A command is a line such as `7k18h@!`, which moves the editor's cursor.
fn is_command(line: &str) -> bool {
    let Some(moves) = line.strip_suffix("@!") else { return false };
    moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c))
}

fn is_row(line: &str) -> bool {
    line.split_inclusive(CELL_SYMBOLS).all(|run| {
        let Some(count) = run.strip_suffix(CELL_SYMBOLS) else { return false };
        !count.starts_with('0') && count.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// A row with no count is plaintext too.
fn is_row_with_count(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit()) && line.contains('O') && is_row(line)
}

fn read_row(line: &Line, y: i64, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    if !is_row(line.text()) {
        return Err(not_a_row(line));
    }
    let mut x = 0;
    for run in line.text().split_inclusive(CELL_SYMBOLS) {
        let (count, symbol) = run.split_at(run.len() - 1);
        let length = if count.is_empty() { 1 } else { numbers::coordinate(line.number, count)? };
        if symbol == "O" {
            builder.add_run(line.number, CellPos::new(x, y), length, 1)?;
        }
        x += length;
        if x > CellPos::LIMIT {
            return Err(numbers::too_far(line.number));
        }
    }
    Ok(())
}

fn not_a_row(line: &Line) -> ReadError {
    ReadError::at(line.number, format!("{} is not a row of cells such as \"3.2O\"", excerpt(line.text())))
}
