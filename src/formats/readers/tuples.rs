//! Reads coordinates in a program's brackets.
//!
//! ```text
//! cells = {(2, 1), (3, 1)}        [Point(x=2, y=1), Point(x=3, y=1)]        {{2, 1}, {3, 1}}
//! ```

use super::brackets::InnermostLists;
use super::builder::PatternBuilder;
use super::numbers::NumberPair;
use super::reader::{Fit, Reader, Sample};
use super::{comments, coordinates, title};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::{Line, Lines, is_comment};
use crate::geom::CellPos;

/// So many lists are enough to tell coordinates from the rows of a board.
const JUDGED_LISTS: usize = 100;
/// A sentence may have a pair or two in it.
const MIN_PAIRS_AMONG_WORDS: usize = 3;

pub struct TuplesReader;

impl Reader for TuplesReader {
    fn fit(&self, sample: &Sample) -> Fit {
        if sample.has_cells() {
            return Fit::None;
        }
        let mut lists = InnermostLists::new(sample.whole_text());
        let judged: Vec<Line> = lists.by_ref().filter(|list| !list.is_blank()).take(JUDGED_LISTS).collect();
        let pairs: Vec<CellPos> = judged.iter().filter_map(|list| pair_in(list)?.ok()).collect();
        let is_only_pairs = !lists.has_words && pairs.len() == judged.len();
        let fewest_pairs = if is_only_pairs { 1 } else { MIN_PAIRS_AMONG_WORDS };
        if pairs.len() < fewest_pairs
            || 2 * pairs.len() <= judged.len()
            || coordinates::are_rows_of_narrow_board(&pairs)
        {
            return Fit::None;
        }
        Fit::AllLines
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        for line in lines.clone() {
            if is_comment(line.text()) {
                comments::read_plaintext_comment(&line, builder);
            } else if let Some(rule) = title::rule_in(line.text()) {
                comments::read_rule_or_comment(line.number, rule, line.text(), builder);
            }
        }

        let mut lists = InnermostLists::new(lines);
        let mut pairs = Vec::new();
        for list in lists.by_ref().filter(|list| !list.is_blank()) {
            if let Some(pair) = pair_in(&list) {
                pairs.push((list.number, pair?));
            } else if !list.text().contains(|c: char| c.is_ascii_digit())
                || (pairs.is_empty() && is_length(list.text()))
            {
                builder.skip_words();
            } else {
                return Err(ReadError::at(
                    list.number,
                    format!("{} is not a pair of coordinates", excerpt(list.text())),
                ));
            }
        }
        if let Some(line) = lists.line_of_unmatched_bracket() {
            return Err(ReadError::at(line, "the brackets do not match: the list may be cut short"));
        }
        if lists.has_numbers_between {
            builder.warn("the numbers that are not in brackets of their own were skipped");
        }
        coordinates::read_list(pairs.into_iter(), &[], builder)
    }
}

/// Whether a list is one number, as in C's `int cells[5][2]`.
fn is_length(list: &str) -> bool {
    list.trim().parse::<u64>().is_ok()
}

/// None unless a list is two whole numbers. The first is x, unless labels say otherwise.
fn pair_in(list: &Line) -> Option<Result<CellPos, ReadError>> {
    let mut words =
        list.text().split([' ', '\t', '\n', ',', ';', ':', '=', '"', '\'']).filter(|word| !word.is_empty());
    let pair = match std::array::from_fn(|_| words.next()) {
        [Some(x), Some(y), None, None, None]
        | [Some("x" | "X" | "col" | "column"), Some(x), Some("y" | "Y" | "row"), Some(y), None]
        | [Some("y" | "Y" | "row"), Some(y), Some("x" | "X" | "col" | "column"), Some(x), None] => {
            NumberPair::new(x, y)?
        }
        _ => return None,
    };
    Some(pair.position(list.number))
}
