//! Reads coordinates in a program's brackets.
//!
//! ```text
//! cells = {(2, 1), (3, 1)}        [Point(x=2, y=1), Point(x=3, y=1)]        {{2, 1}, {3, 1}}
//! ```

use super::brackets::InnermostLists;
use super::builder::PatternBuilder;
use super::numbers::NumberPair;
use super::reader::{Fit, Reader, Sample};
use super::{comments, coordinates, json, title};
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
        // JSON that has no cells for its own reader may still have a size or a rule that looks like a pair.
        if sample.has_cells() || json::parse(&sample.whole_text()).is_some() {
            return Fit::None;
        }
        let mut lists = InnermostLists::new(sample.whole_text().map(without_remark));
        let judged: Vec<Line> = lists.by_ref().filter(|list| !list.is_blank()).take(JUDGED_LISTS).collect();
        let pairs: Vec<CellPos> = judged.iter().filter_map(|list| pair_in(list)?.ok()).collect();
        let is_only_pairs = !lists.has_words && !lists.has_values_between && pairs.len() == judged.len();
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

        let mut lists = InnermostLists::new(lines.map(without_remark));
        let mut pairs = Vec::new();
        let mut pairs_in_outer_list = 0;
        let mut has_first_pattern_ended = false;
        for list in lists.by_ref() {
            if list.is_blank() {
                // An outer bracket has closed. Brackets round one pair, as in `add(Cell(1, 2))`, do not end a pattern.
                has_first_pattern_ended |= pairs_in_outer_list > 1;
                pairs_in_outer_list = 0;
            } else if has_first_pattern_ended {
                if pair_in(&list).is_some() {
                    builder.warn_of_more_patterns();
                }
            } else if let Some(pair) = pair_in(&list) {
                pairs.push((list.number, pair?));
                pairs_in_outer_list += 1;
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
        if lists.has_values_between {
            builder
                .warn("the values between the pairs were skipped, and every pair was taken as a live cell");
        }
        coordinates::read_list(pairs.into_iter(), &[], builder)
    }
}

/// Takes off a program's comment, which starts with `# ` or `//` where a word might.
fn without_remark(line: Line) -> Line {
    let text = &line.indented;
    let starts = text.match_indices("# ").chain(text.match_indices("//")).map(|(start, _)| start);
    let Some(start) =
        starts.filter(|&start| start == 0 || text[..start].ends_with([' ', '\t', ',', ';'])).min()
    else {
        return line;
    };
    Line { number: line.number, indented: text[..start].to_string().into() }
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
