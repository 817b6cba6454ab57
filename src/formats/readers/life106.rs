//! Reads a pair of coordinates on each line: Life 1.06, or a list that someone has typed.
//!
//! A file with the label of Life 1.06 is taken at its word. In any other, [`coordinates`] decides which pairs are cells.

use super::builder::PatternBuilder;
use super::numbers::{NumberPair, whole_numbers};
use super::reader::{Fit, Reader, Sample};
use super::{comments, coordinates, title};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::{Line, Lines, is_comment};
use crate::geom::CellPos;

/// A size, a count and a number of steps come to fewer than this.
const MAX_NUMBERS_ABOVE: usize = 8;

pub struct Life106Reader;

impl Reader for Life106Reader {
    fn is_label(&self, line: &str) -> bool {
        comments::is_life106_label(line)
    }

    fn is_cells(&self, line: &str) -> bool {
        NumberPair::of(line).is_some()
    }

    fn fit(&self, sample: &Sample) -> Fit {
        if !sample.starts_with_cells_of(self) {
            return if sample.has_label_of(self) { Fit::Label } else { Fit::None };
        }
        // One pair may be the size above a board, and a pair among empty fields may be a spreadsheet's row.
        let pairs = sample.lines().filter(|line| self.is_cells(line.text()) && !has_empty_field(line.text()));
        if pairs.count() > 1 { Fit::SomeLines } else { Fit::Guess }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let is_label_or_position =
            |line: &Line| line.text().starts_with("#Life") || position_in(line.text()).is_some();
        if lines.clone().any(|line| is_label_or_position(&line)) {
            read_as_it_says(lines, builder)
        } else {
            read_typed_list(lines, builder)
        }
    }
}

fn position_in(line: &str) -> Option<NumberPair<'_>> {
    comments::block_position(line).and_then(NumberPair::of)
}

fn read_as_it_says(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let label_line = lines.clone().find(|line| line.text().starts_with("#Life")).map(|line| line.number);
    let mut origin = CellPos::default();
    let mut numbers_above = Vec::new();
    let mut cell_count = 0;
    for line in lines {
        let text = line.text();
        let is_message_before_label =
            label_line.is_some_and(|label| line.number < label) && !is_comment(text);
        if text.is_empty() || is_message_before_label {
            continue;
        }
        if let Some(pair) = NumberPair::of(text) {
            builder.add_live_cell(line.number, origin + pair.position(line.number)?)?;
            cell_count += 1;
        } else if let Some(pair) = position_in(text) {
            origin = pair.position(line.number)?;
        } else if cell_count == 0
            && let Ok(number) = text.parse::<i64>()
            && number >= 0
        {
            numbers_above.push(number);
        } else {
            read_comment_or_words(&line, builder)?;
        }
    }
    coordinates::warn_of_numbers_above(&numbers_above, cell_count, builder);
    Ok(())
}

fn read_typed_list(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut numbers_above = Vec::new();
    let mut pair_count = 0;
    let mut first_pair = CellPos::default();
    // A pair that has a count or the like under it is one of the numbers above the cells.
    let mut pairs_above = 0;
    let mut has_ended = false;
    for line in lines.clone().filter(|line| !line.is_blank()) {
        let text = line.text();
        let is_near_start = pair_count <= 1 && numbers_above.len() < MAX_NUMBERS_ABOVE;
        if let Some(pair) = NumberPair::of(text).filter(|_| !has_ended) {
            let cell = pair.position(line.number)?;
            if pair_count == 0 {
                first_pair = cell;
            }
            pair_count += 1;
        } else if text == "-1" && pair_count > 0 {
            has_ended = true;
            builder.warn("the last number, -1, was taken as the end of the list");
        } else if is_near_start && let Some(numbers) = whole_numbers(text) {
            if pair_count > pairs_above {
                numbers_above.extend([first_pair.x, first_pair.y]);
                pairs_above = 1;
            }
            numbers_above.extend(numbers);
        } else if pair_count == 0
            && let Some(rule) = title::rule_in(text)
        {
            comments::read_rule_or_comment(line.number, rule, text, builder);
        } else if pair_count == 0 && names_rows_first(text) {
            builder.warn("the first number of each pair was taken as x, though the heading calls it the row");
        } else if pair_count == 0 && is_labelled_number(text) {
            builder.skip_words();
        } else {
            read_comment_or_words(&line, builder)?;
        }
    }

    let pairs = lines
        .filter_map(|line| Some((line.number, NumberPair::of(line.text())?.position(line.number).ok()?)));
    if pair_count == 2
        && coordinates::are_rows_of_narrow_board(&Vec::from_iter(pairs.clone().map(|(_, cell)| cell)))
    {
        builder.warn("the two pairs were taken as coordinates, not as a board of 2x2");
    }
    coordinates::read_list(pairs.skip(pairs_above), &numbers_above, builder)
}

fn read_comment_or_words(line: &Line, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let text = line.text();
    if is_comment(text) {
        comments::read_life_comment(line, builder);
    } else if is_words(text) {
        builder.skip_words();
    } else {
        return Err(ReadError::at(line.number, format!("{} is not a pair of coordinates", excerpt(text))));
    }
    Ok(())
}

fn has_empty_field(line: &str) -> bool {
    [",,", ";;", "\t\t"].iter().any(|gap| line.contains(gap))
}

/// A line that ends in a digit may be a damaged pair.
fn is_words(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && !line.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether a line starts with a word, as `width: 30` does.
fn is_labelled_number(line: &str) -> bool {
    line.chars().take_while(|c| c.is_alphabetic()).count() >= 3
}

/// Whether a line is a heading such as `row,col` or `y x`.
fn names_rows_first(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let words: Vec<&str> = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).collect();
    matches!(words[..], ["row" | "y", "col" | "column" | "x"])
}
