//! Finds and reads the `x = 3, y = 3, rule = B3/S23` of RLE.

use super::body::is_body;
use crate::formats::readers::builder::{self, PatternBuilder};
use crate::formats::text::lines::{Lines, is_comment};
use crate::formats::{ReadError, RuleField, RuleRequest};
use crate::geom::CellPos;

/// Bounds on the search for the end of a rule, which may share its line with all the cells.
const LONGEST_RULE: usize = 2100;
const MOST_BREAKS: usize = 40;

/// Where a header starts in a line that is not a comment.
pub fn find(line: &str) -> Option<usize> {
    if is_comment(line) { None } else { find_anywhere(line) }
}

/// Where a header starts in a comment, to which a chat has joined it.
pub fn find_joined(line: &str) -> Option<usize> {
    line.starts_with('#').then(|| find_anywhere(line)).flatten()
}

/// In the middle of a line, a pair of coordinates is a header only if a rule or cells follow.
fn find_anywhere(line: &str) -> Option<usize> {
    let first = line.len() - line.trim_start_matches(['*', '_']).len();
    memchr::memchr2_iter(b'x', b'X', line.as_bytes()).find(|&at| {
        let Some((_, rest)) = number_of("x", &line[at..]) else { return false };
        match number_of("y", rest) {
            Some((_, rest)) if at > first => {
                let cells = rest.split([' ', '=']).next().unwrap_or(rest);
                value_of("rule", rest).is_some() || (is_body(cells) && cells.contains(['$', '!']))
            }
            Some(_) => true,
            None => at == first && (rest.is_empty() || value_of("y", rest).is_some()),
        }
    })
}

/// What follows `key =` at the start of `text`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then_some(rest.trim_start().strip_prefix('=')?.trim_start())
}

fn number_of<'a>(key: &str, text: &'a str) -> Option<(&'a str, &'a str)> {
    value_of(key, text).map(split_number).filter(|(number, _)| !number.is_empty())
}

/// The digits that `text` starts with, and what follows them and any separator.
fn split_number(text: &str) -> (&str, &str) {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    (number, rest.trim_start_matches([' ', '\t', ',', ';']))
}

/// The rule that some words give with `rule =`, as the remains of a damaged header do.
pub fn stated_rule(words: &str) -> Option<&str> {
    let value =
        memchr::memchr2_iter(b'r', b'R', words.as_bytes()).find_map(|at| value_of("rule", &words[at..]));
    value.map(|value| split_rule(value).0)
}

/// Reads the header that `start` begins, which mail and narrow forum columns wrap onto further `lines`.
/// Returns the stated width and height, and any cells that share its last line.
pub fn read(
    line: usize,
    start: &str,
    lines: &mut Lines,
    builder: &mut PatternBuilder,
) -> Result<(CellPos, String), ReadError> {
    let mut text = start.trim_end_matches(['*', '_']).to_string();
    // That took off Markdown's emphasis, but the first star may be Larger than Life's star neighbourhood.
    if start[text.len()..].starts_with('*')
        && text.ends_with(['N', 'n'])
        && text[..text.len() - 1].trim_end().ends_with(',')
    {
        text.push('*');
    }
    for _ in 0..3 {
        let ends_early = text.ends_with(['=', '/', ':']) || text.to_ascii_lowercase().ends_with("rule");
        let awaits_height = text.ends_with(',') && text.contains(':');
        let is_height = |next: &str| {
            next.split([' ', ','])
                .next()
                .is_some_and(|word| word.chars().all(|c| c.is_ascii_digit() || "*+-".contains(c)))
        };
        let goes_on = |next: &str| {
            ends_early
                || (awaits_height && is_height(next))
                || ["y", "rule"].iter().any(|key| value_of(key, next).is_some())
        };
        if let Some(next) = lines.clone().next().filter(|next| goes_on(next.text())) {
            text = format!("{text} {}", next.text());
            lines.next();
        }
    }
    let sides = number_of("x", &text).and_then(|(width, rest)| Some((width, number_of("y", rest)?)));
    let (width, (height, mut rest)) =
        sides.ok_or_else(|| ReadError::at(line, "the header has a width but no height"))?;
    let size = CellPos::new(builder::coordinate(line, width)?, builder::coordinate(line, height)?);
    while let Some((key, value)) =
        rest.split_once('=').filter(|(key, _)| key.trim().chars().all(char::is_alphabetic))
    {
        if !key.trim().to_ascii_lowercase().starts_with("rule") {
            rest = split_number(value.trim_start_matches([' ', '-'])).1;
            continue;
        }
        let (rule, after) = split_rule(value.trim());
        if !rule.is_empty() {
            builder.set_rule(line, rule)?;
        }
        rest = after.trim_start_matches([' ', ',', ';']);
    }
    Ok((size, rest.into()))
}

/// Separates a rule, which may hold spaces and commas, from any further fields or cells.
fn split_rule(text: &str) -> (&str, &str) {
    let is_in_list = |at: usize| {
        text[at..]
            .strip_prefix(',')
            .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    };
    let breaks = text
        .match_indices([' ', '\t', ',', ';'])
        .map(|(at, _)| at)
        .filter(|&at| !is_in_list(at))
        .take(MOST_BREAKS);
    let may_follow = |rest: &str| {
        let next = rest.trim_start_matches([' ', '\t', ',', ';']);
        let is_field =
            next.split_once('=').is_some_and(|(key, _)| key.trim().chars().all(char::is_alphabetic));
        next.is_empty()
            || is_field
            || (!rest.starts_with(',') && is_body(next.split('!').next().unwrap_or(next)))
    };
    let cuts: Vec<_> =
        breaks.chain([text.len()]).take_while(|&at| at < LONGEST_RULE).map(|at| text.split_at(at)).collect();
    let is_rule = |rule: &str| !rule.contains(['$', '!']) && RuleField::parse(rule).is_ok();
    let last_cut =
        |is_rule: fn(&str) -> bool| cuts.iter().rfind(|(rule, rest)| is_rule(rule) && may_follow(rest));
    let is_name =
        |rule: &str| !is_body(rule) && !rule.contains(['$', '!']) && RuleRequest::parse(rule).is_ok();
    match last_cut(is_rule).or_else(|| last_cut(is_name)).copied() {
        Some(cut) => cut,
        _ if is_body(text) && text.contains(['$', '!']) => ("", text),
        _ => (text, ""),
    }
}
