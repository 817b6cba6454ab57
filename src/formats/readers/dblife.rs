//! Reads David Bell's dblife: a row on each line, with counts, as in `12.OO6.3O`.

use super::builder::{self, PatternBuilder};
use super::plaintext;
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, excerpt, is_comment};
use crate::geom::CellPos;

/// Whether a line could be in no other format.
pub fn is_sign(line: &str) -> bool {
    is_command(line) || (is_row(line) && line.contains('O') && line.contains(|c: char| c.is_ascii_digit()))
}

fn is_row(line: &str) -> bool {
    line.split_inclusive(['.', 'O']).all(|run| {
        run.strip_suffix(['.', 'O'])
            .is_some_and(|count| !count.starts_with('0') && count.bytes().all(|byte| byte.is_ascii_digit()))
    })
}

/// A line such as `7k18h@!`, which moves the editor's cursor.
fn is_command(line: &str) -> bool {
    line.strip_suffix("@!").is_some_and(|moves| moves.bytes().all(|byte| b"0123456789hjkl".contains(&byte)))
}

pub fn read(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut y = 0;
    let mut words_after_rows = None;
    for line in lines.skip_while(|line| !line.text().starts_with('!')) {
        if is_comment(line.text()) {
            plaintext::read_plaintext_comment(&line, false, builder)?;
            continue;
        }
        if is_command(line.text()) {
            if !builder.is_empty() {
                builder.warn("a dblife command among the rows was not carried out");
            }
        } else if plaintext::is_prose(line.text()) {
            builder.skip_words();
            words_after_rows = words_after_rows.or(Some(line).filter(|_| !builder.is_empty()));
        } else if !line.text().is_empty() {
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

fn read_row(line: &Line, y: i64, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    if !is_row(line.text()) {
        return Err(not_a_row(line));
    }
    let mut x = 0;
    for run in line.text().split_inclusive(['.', 'O']) {
        let (count, cell) = run.split_at(run.len() - 1);
        let length = if count.is_empty() { 1 } else { builder::coordinate(line.number, count)? };
        if cell == "O" {
            builder.add_run(line.number, CellPos::new(x, y), length, 1)?;
        }
        x += length;
        if x > CellPos::LIMIT {
            return Err(builder::too_far(line.number));
        }
    }
    Ok(())
}

fn not_a_row(line: &Line) -> ReadError {
    ReadError::at(line.number, format!("{} is not a row of cells such as \"3.2O\"", excerpt(line.text())))
}
