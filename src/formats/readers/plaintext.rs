//! Reads plaintext: comments that start with `!`, and then a picture with a row on each line.
//!
//! ```text
//! !Name: Glider
//! .O.
//! ..O
//! OOO
//! ```

use std::collections::BTreeSet;

use super::builder::PatternBuilder;
use super::picture::{self, DeadCells};
use super::reader::{Fit, Reader, Sample};
use super::{comments, title};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::{Line, Lines, is_comment, starts_with_ignoring_case};
use crate::geom::CellPos;

/// Two rows with a blank line between them show no habit.
const MIN_DOUBLE_SPACED_ROWS: usize = 3;

pub struct PlaintextReader;

impl Reader for PlaintextReader {
    fn is_label(&self, line: &str) -> bool {
        starts_with_ignoring_case(line, "!Name")
    }

    fn is_cells(&self, line: &str) -> bool {
        picture::is_plainly_a_row(line)
    }

    fn fit(&self, sample: &Sample) -> Fit {
        if sample.starts_with_cells_of(self) {
            Fit::SomeLines
        } else if sample.has_cells() {
            Fit::None
        } else if sample.has_line(picture::is_row_of_hashes_and_dots) {
            Fit::SomeLines
        } else if sample.has_label_of(self) {
            Fit::Label
        } else {
            Fit::None
        }
    }

    fn read(&self, mut lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        if let Some(end) = end_of_first_diagram(lines.clone()) {
            builder.warn_of_more_patterns();
            lines = lines.before(end);
        }
        let style = Style::of(lines.clone());
        warn_of_doubtful_style(lines.clone(), style, builder);
        read_picture(lines, style, builder)
    }
}

/// The number of the line at which words part a diagram from the next, as in a lexicon or a log of generations.
fn end_of_first_diagram(lines: Lines) -> Option<usize> {
    let mut row_count = 0;
    let mut first_words = None;
    for line in lines.filter(|line| !line.is_blank()) {
        let text = line.text();
        if picture::is_row(text) {
            if first_words.is_some() {
                return first_words;
            }
            row_count += 1;
        } else if row_count > 1
            && if is_comment(text) { is_heading_of_generation(text) } else { picture::is_prose(text) }
        {
            first_words.get_or_insert(line.number);
        }
    }
    None
}

/// Whether a comment is like `# Generation 2`.
fn is_heading_of_generation(comment: &str) -> bool {
    let word = comment.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("");
    let is_heading = ["gen", "generation", "step", "tick", "iteration"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known));
    is_heading && comment.contains(|c: char| c.is_ascii_digit())
}

/// How a picture is drawn, which takes all of its rows to tell.
#[derive(Clone, Copy)]
struct Style {
    dead_cells: DeadCells,
    /// A line of hashes is a row if no other symbol is used for live cells, and otherwise a comment.
    hashes_are_cells: bool,
    blank_lines: BlankLines,
}

/// What the blank lines among the rows stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BlankLines {
    EmptyRows,
    /// One follows every row, but they are taken as rows, since the file is true plaintext or leaves dead cells out.
    DoubtfulRows,
    /// One follows every row, and every dead cell is spelt out.
    Spacing,
}

impl BlankLines {
    fn among_dots(lines: Lines) -> Self {
        let mut rows = possible_rows(lines.clone()).filter(|row| !row.is_blank());
        let Some(first) = rows.next() else { return Self::EmptyRows };
        let first_length = first.text().chars().count();
        let mut count = 1;
        let mut are_equally_long = true;
        for row in rows {
            if row.number != first.number + 2 * count {
                return Self::EmptyRows;
            }
            are_equally_long &= row.text().chars().count() == first_length;
            count += 1;
        }
        if count < MIN_DOUBLE_SPACED_ROWS {
            return Self::EmptyRows;
        }
        let is_true_plaintext = lines.before(first.number).any(|line| line.text().starts_with('!'));
        if are_equally_long && !is_true_plaintext { Self::Spacing } else { Self::DoubtfulRows }
    }
}

impl Style {
    fn of(lines: Lines) -> Self {
        let is_other_live_symbol = |c| picture::is_live(c) && c != '#';
        let hashes_are_cells =
            !possible_rows(lines.clone()).any(|row| row.text().contains(is_other_live_symbol));
        if possible_rows(lines.clone()).any(|row| row.text().contains(picture::is_dead)) {
            Self { dead_cells: DeadCells::Dots, hashes_are_cells, blank_lines: BlankLines::among_dots(lines) }
        } else {
            Self { dead_cells: DeadCells::Spaces, hashes_are_cells, blank_lines: BlankLines::EmptyRows }
        }
    }

    fn is_comment(self, line: &str) -> bool {
        is_comment(line) && !(self.hashes_are_cells && picture::is_row_of_hashes(line))
    }
}

fn possible_rows(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
    lines.filter(|line| {
        let text = line.text();
        picture::is_row(text) && (!is_comment(text) || picture::is_row_of_hashes(text))
    })
}

fn warn_of_doubtful_style(lines: Lines, style: Style, builder: &mut PatternBuilder) {
    match style.blank_lines {
        BlankLines::EmptyRows => {}
        BlankLines::DoubtfulRows => {
            builder.warn("a blank line follows every row, and each was taken as an empty row")
        }
        BlankLines::Spacing => {
            builder.warn("a blank line follows every row, and those were not taken as rows")
        }
    }
    if style.dead_cells == DeadCells::Dots {
        let rows = possible_rows(lines).filter(|row| !row.is_blank() && !is_comment(row.text()));
        let mut indents = rows.map(|row| row.indent());
        if let Some(first_indent) = indents.next()
            && indents.any(|indent| indent != first_indent)
        {
            builder.warn("the rows are indented unevenly, and were lined up on the left");
        }
        return;
    }

    let rows = || possible_rows(lines.clone()).filter(|row| !style.is_comment(row.text()));
    picture::warn_if_spaced_out(rows().map(|row| row.indented), builder);
    let mut live_symbols = BTreeSet::new();
    for row in rows() {
        live_symbols.extend(row.text().chars().filter(|&c| picture::is_live(c)));
    }
    if live_symbols.len() > 1 {
        let symbols = excerpt(&String::from_iter(live_symbols));
        builder.warn(&format!("all of the symbols {symbols} were taken as live; write dead cells as \".\""));
    }
}

fn read_picture(lines: Lines, style: Style, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut width = 0;
    let mut height = 0;
    // Blank lines are empty rows only if a row comes before them and another after.
    let mut pending_blank_rows = 0;
    let mut words_after_rows: Option<Line> = None;
    for line in lines {
        let text = line.text();
        let is_after_rows = height > 0;
        if text.is_empty() {
            if is_after_rows && style.blank_lines != BlankLines::Spacing {
                pending_blank_rows += 1;
            }
        } else if style.is_comment(text) {
            if is_after_rows && comments::is_plaintext_name(text) {
                return Err(ReadError::at(line.number, "a second pattern starts here"));
            }
            comments::read_plaintext_comment(&line, builder);
        } else if !is_after_rows && let Some(rule) = title::rule_in(text) {
            comments::read_rule_or_comment(line.number, rule, text, builder);
        } else if picture::is_prose(text) {
            builder.skip_words();
            if is_after_rows {
                words_after_rows.get_or_insert(line);
            }
        } else if let Some(words) = words_after_rows {
            // Words under a single row may be a damaged row.
            return Err(picture::not_a_row(&words));
        } else {
            let y = height + pending_blank_rows;
            width = width.max(picture::read_row(&line, CellPos::new(0, y), style.dead_cells, builder)?);
            height = y + 1;
            pending_blank_rows = 0;
        }
    }
    if height == 0 {
        return Err(ReadError::no_pattern());
    }
    builder.centre_grid(width, height);
    Ok(())
}
