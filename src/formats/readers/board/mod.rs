//! Reads a board as people type it: a grid of two symbols, perhaps under a title or a size.
//!
//! [`list`] takes off brackets and [`frame`] ruled lines, [`row`] parts a line into cells, [`grid`] tells the rows
//! from the [`headings`] round them, and [`symbols`] decides which symbol lives.

mod frame;
mod grid;
mod headings;
mod list;
mod row;
mod symbols;

use super::builder::PatternBuilder;
use super::{plaintext, title};
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, is_comment};
use crate::geom::CellPos;
use crate::life::MAX_SIDE;
use grid::Grid;
use row::Row;

/// Enough to tell a board from the other formats.
const SAMPLED_LINES: usize = 5000;
const SAMPLED_BYTES: usize = 1 << 18;
/// Enough for a list of 2000x2000 cells with each on a line of its own.
const MOST_LINES: usize = 1 << 22;

/// How much some text is like a typed board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    None,
    /// It has rows, and a fault that reading will name.
    Faulty,
    Sound,
}

pub fn likeness(lines: Lines) -> Likeness {
    let (mut sample, mut bytes) = (Vec::new(), 0);
    for line in lines.take(SAMPLED_LINES) {
        bytes += line.indented.len();
        sample.push(line);
        if bytes > SAMPLED_BYTES && sample.len() > 3 {
            break;
        }
    }
    match find_grid(&sample) {
        Ok(Some(grid)) if !is_plaintext(&grid, &sample) => Likeness::Sound,
        Ok(_) => Likeness::None,
        Err(_) => Likeness::Faulty,
    }
}

/// Whether a grid is drawn just as plaintext is, and so belongs to that reader.
fn is_plaintext(grid: &Grid, lines: &[Line]) -> bool {
    let is_bare = |row: &Row| {
        let text = lines[row.line - lines[0].number].text();
        !row.is_delimited() && plaintext::is_row(text) && (!is_comment(text) || plaintext::is_hashes(text))
    };
    !grid.has_size && !grid.is_ruled && plaintext::is_drawn_in(&grid.symbols) && grid.rows.iter().all(is_bare)
}

fn find_grid(lines: &[Line]) -> Result<Option<Grid>, ReadError> {
    if let Some(list) = list::List::find(lines)
        && let Some(mut grid) = Grid::find(&list.rows)?
    {
        if let Some(line) = list.unmatched_bracket {
            return Err(ReadError::at(line, "the brackets do not match: the board may be cut short"));
        }
        grid.has_words |= list.has_words;
        return Ok(Some(grid));
    }
    let mut lines = frame::without_frame(lines);
    let is_ruled = frame::drop_rules_among_blanks(&mut lines);
    Ok(Grid::find(&lines)?.map(|grid| Grid { is_ruled, ..grid }))
}

pub fn read(mut lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let taken: Vec<_> = lines.by_ref().take(MOST_LINES).collect();
    if let Some(line) = lines.next() {
        return Err(ReadError::at(line.number, "a typed board is over the limit of 4 million lines"));
    }
    let mut grid = find_grid(&taken)?.ok_or_else(ReadError::no_pattern)?;
    if grid.rows.len().max(grid.width()) > MAX_SIDE as usize {
        return Err(ReadError::whole(format!("a typed board is over the limit of {MAX_SIDE} cells a side")));
    }
    let is_row = |line: &Line| grid.rows.binary_search_by_key(&line.number, |row| row.line).is_ok();
    for line in &taken {
        if is_comment(line.text()) && !is_row(line) {
            plaintext::read_plaintext_comment(line, false, builder)?;
        } else if let Some(rule) = title::rule_in(line.text()) {
            builder.set_rule_from_comment(line.number, rule, line.text())?;
        }
    }
    let live = symbols::live(&grid.symbols, &grid.rows, &mut grid.assumptions)?;
    grid.assumptions.iter().for_each(|assumption| builder.warn(assumption));
    plaintext::warn_if_spaced_out(
        grid.rows.iter().filter(|row| !row.is_delimited()).map(|row| &row.cells),
        builder,
    );
    if grid.is_ruled {
        builder.warn("the lines ruled across were not taken as rows");
    }
    if grid.has_words {
        builder.skip_words();
    }
    if grid.has_sequel {
        builder.warn_of_more_patterns();
    }
    for (y, row) in (0..).zip(&grid.rows) {
        for (x, _) in (0..).zip(row.cells.chars()).filter(|&(_, cell)| Some(cell) == live) {
            builder.add_run(row.line, CellPos::new(x, y), 1, 1)?;
        }
    }
    builder.offset = CellPos::new(-(grid.width() as i64 / 2), -(grid.rows.len() as i64 / 2));
    Ok(())
}
