//! Reads Life 1.06: a pair of coordinates for each live cell. A list that people type may have a count above it.

use super::builder::PatternBuilder;
use super::comments;
use super::numbers::NumberPair;
use super::reader::{Fit, Reader, Sample};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::{Lines, is_comment};
use crate::geom::{CellPos, CellRect};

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
        let label_line = lines.clone().find(|line| line.text().starts_with("#Life")).map(|line| line.number);
        let mut origin = CellPos::default();
        let mut stated_count = None;
        let mut pairs = PairsSeen::default();
        for line in lines {
            let text = line.text();
            let is_message_before_label =
                label_line.is_some_and(|label| line.number < label) && !is_comment(text);
            if text.is_empty() || is_message_before_label {
                continue;
            }
            if let Some(pair) = NumberPair::of(text) {
                let cell = origin + pair.position(line.number)?;
                builder.add_live_cell(line.number, cell)?;
                pairs.add(cell);
            } else if pairs.count == 0
                && stated_count.is_none()
                && let Ok(count) = text.parse::<u64>()
            {
                stated_count = Some(count);
            } else if let Some(pair) = comments::block_position(text).and_then(NumberPair::of) {
                origin = pair.position(line.number)?;
            } else if is_comment(text) {
                comments::read_life_comment(&line, builder);
            } else if is_words(text) {
                builder.skip_words();
            } else {
                let reason = format!("{} is not a pair of coordinates", excerpt(text));
                return Err(ReadError::at(line.number, reason));
            }
        }

        let count = pairs.count;
        if let Some(stated_count) = stated_count {
            if stated_count != count {
                builder.warn(&format!(
                    "the {stated_count} above the coordinates was taken as their count, but there are {count}"
                ));
            }
        } else if label_line.is_none() && pairs.first_may_be_size() {
            builder.warn("the first pair was taken as a cell, though it may be the size of the board");
        }
        Ok(())
    }
}

fn has_empty_field(line: &str) -> bool {
    [",,", ";;", "\t\t"].iter().any(|gap| line.contains(gap))
}

/// A line that ends in a digit may be a damaged pair.
fn is_words(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && !line.ends_with(|c: char| c.is_ascii_digit())
}

#[derive(Default)]
struct PairsSeen {
    count: u64,
    first: Option<CellPos>,
    bounds_of_others: Option<CellRect>,
}

impl PairsSeen {
    fn add(&mut self, cell: CellPos) {
        self.count += 1;
        if *self.first.get_or_insert(cell) != cell {
            let bounds = self.bounds_of_others.get_or_insert(CellRect::at(cell));
            *bounds = bounds.union(CellRect::at(cell));
        }
    }

    /// Whether the other pairs would all be on a board whose size was the first pair.
    fn first_may_be_size(&self) -> bool {
        let Some(size) = self.first else { return false };
        let Some(others) = self.bounds_of_others else { return false };
        others.min.x >= 0 && others.min.y >= 0 && others.max.x < size.x && others.max.y < size.y
    }
}
