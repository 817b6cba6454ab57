//! Reads the header of RLE, `x = 3, y = 3, rule = B3/S23`.
//!
//! Two things make that hard. Mail and narrow forum columns wrap a header onto further lines. And a rule may hold
//! spaces and commas, yet be followed on its line by more fields or by the cells.

use crate::formats::error::ReadError;
use crate::formats::readers::builder::PatternBuilder;
use crate::formats::readers::numbers::coordinate;
use crate::formats::rle_syntax::{
    EMPHASIS_MARKS, FIELD_SEPARATORS, LeadingNumber, after_key, before_end_mark, is_body,
    is_body_with_end_mark, number_field,
};
use crate::formats::rule_field::{RuleRequest, is_known_field};
use crate::formats::text::lines::Lines;
use crate::geom::CellPos;

const MAX_WRAPPED_LINES: usize = 3;
/// These bound the search for the end of a rule, which may share its line with all the cells.
const MAX_RULE_LENGTH: usize = 2100;
const MAX_SEPARATORS_IN_RULE: usize = 40;

pub struct Header {
    /// The stated width and height.
    pub size: CellPos,
    /// Any cells that share the header's last line.
    pub rest_of_line: String,
}

impl Header {
    /// Reads the header that `text` starts with, and takes from `lines` those that it is wrapped onto.
    pub fn read(
        line: usize,
        text: &str,
        lines: &mut Lines,
        builder: &mut PatternBuilder,
    ) -> Result<Self, ReadError> {
        let text = join_wrapped_lines(without_emphasis(text), lines);
        let no_height = || ReadError::at(line, "the header has a width but no height");
        let width = number_field("x", &text).ok_or_else(no_height)?;
        let height = number_field("y", width.rest).ok_or_else(no_height)?;
        let size = CellPos::new(coordinate(line, width.digits)?, coordinate(line, height.digits)?);

        let mut rest = height.rest;
        while let Some((key, value)) = split_field(rest) {
            if key.to_ascii_lowercase().starts_with("rule") {
                let (rule, after_rule) = split_rule(value.trim());
                if !rule.is_empty() {
                    builder.rule.note(line, rule);
                }
                rest = after_rule.trim_start_matches([' ', ',', ';']);
            } else {
                // Other programs add numbers of their own, such as `h = -3`.
                rest = LeadingNumber::of(value.trim_start_matches([' ', '-'])).rest;
            }
        }
        Ok(Self { size, rest_of_line: rest.into() })
    }
}

/// The rule that some words give with `rule =`, as the remains of a damaged header do.
pub fn rule_among_words(words: &str) -> Option<&str> {
    let mut candidates = memchr::memchr2_iter(b'r', b'R', words.as_bytes());
    let value = candidates.find_map(|at| after_key("rule", &words[at..]))?;
    let (rule, _) = split_rule(value);
    Some(rule)
}

/// Drops the stars or underscores that close Markdown's emphasis.
fn without_emphasis(text: &str) -> &str {
    let bare = text.trim_end_matches(EMPHASIS_MARKS);
    // The first star may belong to the rule, since `N*` is a neighbourhood of Larger than Life.
    let ends_with_neighbourhood_key =
        bare.strip_suffix(['N', 'n']).is_some_and(|rest| rest.trim_end().ends_with(','));
    if ends_with_neighbourhood_key && text[bare.len()..].starts_with('*') {
        return &text[..bare.len() + 1];
    }
    bare
}

fn join_wrapped_lines(first_line: &str, lines: &mut Lines) -> String {
    let mut header = first_line.to_string();
    for _ in 0..MAX_WRAPPED_LINES {
        match lines.clone().next() {
            Some(next) if continues_header(&header, next.text()) => {
                header.push(' ');
                header.push_str(next.text());
                lines.next();
            }
            _ => break,
        }
    }
    header
}

fn continues_header(header: &str, next_line: &str) -> bool {
    let ends_in_mid_field =
        header.ends_with(['=', '/', ':']) || header.to_ascii_lowercase().ends_with("rule");
    if ends_in_mid_field || after_key("y", next_line).is_some() || after_key("rule", next_line).is_some() {
        return true;
    }
    // A board such as `:T30,20` may be wrapped after its comma.
    let awaits_board_height = header.ends_with(',') && header.contains(':');
    let next_word = next_line.split_once([' ', ',']).map_or(next_line, |(word, _)| word);
    awaits_board_height && next_word.chars().all(|c| c.is_ascii_digit() || "*+-".contains(c))
}

/// Splits text that starts with `key =` into the key and all that follows.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once('=')?;
    let key = key.trim();
    if key.chars().all(char::is_alphabetic) { Some((key, value)) } else { None }
}

/// Splits text into the rule that it starts with, and any further fields or cells.
///
/// The longest start that is a known rule wins, and failing that, the longest that could name a rule file.
fn split_rule(text: &str) -> (&str, &str) {
    let ends = possible_rule_ends(text);
    let longest = |is_rule: fn(&str) -> bool| ends.iter().rfind(|&&end| is_rule(&text[..end]));
    let may_name_file = |rule: &str| !is_body(rule) && RuleRequest::parse(rule).is_ok();
    if let Some(&end) = longest(is_known_field).or_else(|| longest(may_name_file)) {
        return text.split_at(end);
    }
    // Either the rule was left out, or the text is a rule that will be refused.
    if is_body_with_end_mark(text) { ("", text) } else { (text, "") }
}

/// The offsets at which a rule could end, in order.
fn possible_rule_ends(text: &str) -> Vec<usize> {
    let separators = text.match_indices(FIELD_SEPARATORS).map(|(at, _)| at);
    let separators = separators.filter(|&at| !continues_list(&text[at..])).take(MAX_SEPARATORS_IN_RULE);
    let mut ends = Vec::new();
    for end in separators.chain([text.len()]) {
        if end >= MAX_RULE_LENGTH || text[..end].contains(['$', '!']) {
            break;
        }
        if may_follow_rule(&text[end..]) {
            ends.push(end);
        }
    }
    ends
}

/// A comma before a digit is within a list of counts, or within the size of a board.
fn continues_list(text: &str) -> bool {
    text.strip_prefix(',').is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

fn may_follow_rule(text: &str) -> bool {
    let next = text.trim_start_matches(FIELD_SEPARATORS);
    if next.is_empty() || split_field(next).is_some() {
        return true;
    }
    // After a comma, what looks like cells is more of a Larger than Life rule.
    !text.starts_with(',') && is_body(before_end_mark(next))
}
