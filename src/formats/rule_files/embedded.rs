//! Separates the rule files in a text from the pattern that carries them.
//!
//! A rule file starts at `@RULE`, and has no end mark. Its description may say anything. But once its data has
//! begun, the file is ended by a code fence, a pattern or another rule.
//!
//! Every line of a rule file may have the same margin: the `>` of a quotation, or macrocell's [`MACROCELL_TAG`].

use std::borrow::Cow;

use memchr::{memchr_iter, memmem, memrchr};

use super::names::is_rule_file_name;
use crate::formats::error::ReadError;
use crate::formats::limits::{MAX_RULE_BYTES, MIB};
use crate::formats::rle_syntax;
use crate::formats::text::display::{excerpt, is_invisible};
use crate::life::RuleFile;

/// Macrocell has no end mark, so each line of its rule file is a comment that starts with this.
pub const MACROCELL_TAG: &str = "#T";

const RULE_HEADING: &str = "@RULE";
const MAX_EMBEDDED_RULES: usize = 16;
/// The start of a heading's line is looked for no further back, so that a long line is not searched many times.
const MAX_MARGIN_BYTES: usize = 80;
const MAX_COMMENTS_BEFORE_HEADER: usize = 200;

pub struct EmbeddedRule {
    pub name: String,
    pub file: RuleFile,
    pub first_line: usize,
}

/// Where a rule file starts.
#[derive(Clone, Copy)]
struct RuleStart<'a> {
    /// The offset in the text of the margin, or of the heading if there is no margin.
    offset: usize,
    margin: &'a str,
}

/// Gives the text with blank lines in place of its rule files, so that line numbers stay true, and those files.
pub fn split(text: &str) -> Result<(Cow<'_, str>, Vec<EmbeddedRule>), ReadError> {
    let mut rules = Vec::new();
    let mut rest = String::new();
    let mut copied_to = 0;
    while let Some(start) = find_start(text, copied_to) {
        let refuse = |reason| ReadError::at(line_number(text, start.offset), reason);
        let (rule, end) = parse_at(text, start).map_err(refuse)?;
        if !is_rule_file_name(&rule.name) {
            return Err(refuse(format!("{} cannot be the name of a rule", excerpt(&rule.name))));
        }
        if rules.len() == MAX_EMBEDDED_RULES {
            return Err(refuse(format!("the file is over the limit of {MAX_EMBEDDED_RULES} rules")));
        }
        rules.push(rule);
        // A saved pattern ends with its one rule, and may be too large to copy.
        if copied_to == 0 && end == text.len() {
            return Ok((text[..start.offset].into(), rules));
        }
        rest.push_str(&text[copied_to..start.offset]);
        rest.extend(text[start.offset..end].matches('\n'));
        copied_to = end;
    }
    if rules.is_empty() {
        return Ok((text.into(), rules));
    }
    rest.push_str(&text[copied_to..]);
    Ok((rest.into(), rules))
}

/// Parses the first rule in the text of a `.rule` file. As in Golly, the file need not have a `@RULE` line.
pub fn parse_first(text: &str) -> Result<RuleFile, String> {
    let start = find_start(text, 0).unwrap_or(RuleStart { offset: 0, margin: "" });
    let (rule, _) = parse_at(text, start)?;
    Ok(rule.file)
}

pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes as u64 > MAX_RULE_BYTES {
        return Err(format!("the rule is over the limit of {} MiB", MAX_RULE_BYTES / MIB));
    }
    Ok(())
}

/// Finds the next `@RULE` that has only a margin or a code fence before it on its line.
fn find_start(text: &str, from: usize) -> Option<RuleStart<'_>> {
    for found in memmem::find_iter(&text.as_bytes()[from..], RULE_HEADING) {
        let heading = from + found;
        if !text[heading + RULE_HEADING.len()..].starts_with([' ', '\t', '\u{A0}']) {
            continue;
        }
        let Some(line_start) = find_line_start(text, from, heading) else { continue };
        // Joining two files may leave the second one's byte-order mark before the heading.
        let before = text[line_start..heading].trim_end_matches(is_invisible);
        let unquoted = before.trim_matches(|c: char| c == '>' || c.is_whitespace());
        if unquoted.is_empty() || unquoted == MACROCELL_TAG {
            return Some(RuleStart { offset: line_start, margin: before.trim_end() });
        }
        if unquoted.ends_with("[code]") || unquoted.ends_with("```") {
            return Some(RuleStart { offset: heading, margin: "" });
        }
    }
    None
}

/// Gives None if the line starts too far before the heading. No line starts before `from`.
fn find_line_start(text: &str, from: usize, heading: usize) -> Option<usize> {
    let earliest = heading.saturating_sub(MAX_MARGIN_BYTES).max(from);
    if let Some(line_end) = memrchr(b'\n', &text.as_bytes()[earliest..heading]) {
        return Some(earliest + line_end + 1);
    }
    if earliest == from { Some(from) } else { None }
}

/// Gives the rule, and the offset in the text of its end.
fn parse_at(text: &str, start: RuleStart) -> Result<(EmbeddedRule, usize), String> {
    let mut rule_text = String::new();
    let mut has_data = false;
    let mut end = start.offset;
    for whole_line in text[start.offset..].split_inclusive('\n') {
        let Some(after_margin) = strip_margin(whole_line, start.margin) else { break };
        check_size(rule_text.len() + after_margin.len())?;
        let fence = if has_data { find_fence(after_margin) } else { None };
        let line = with_plain_spaces(&after_margin[..fence.unwrap_or(after_margin.len())]);
        if has_data && starts_something_else(&line, &text[end..]) {
            break;
        }
        has_data |= RuleFile::heading_of(&line).is_some_and(|name| RuleFile::DATA_HEADINGS.contains(&name));
        rule_text.push_str(&line);
        rule_text.push('\n');
        if let Some(fence) = fence {
            end += whole_line.len() - after_margin.len() + fence;
            break;
        }
        end += whole_line.len();
    }
    let heading_line = rule_text.lines().next().unwrap_or("");
    let name = heading_line.split_whitespace().nth(1).unwrap_or("").to_string();
    let first_line = line_number(text, start.offset);
    Ok((EmbeddedRule { name, file: RuleFile::parse(&rule_text, first_line), first_line }, end))
}

/// One space after a margin belongs to the margin.
fn strip_margin<'a>(line: &'a str, margin: &str) -> Option<&'a str> {
    if margin.is_empty() {
        return Some(line);
    }
    let rest = line.strip_prefix(margin)?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

/// Whether a line starts another rule or a pattern. `text_from_line` is that line and all that follows.
fn starts_something_else(line: &str, text_from_line: &str) -> bool {
    let content = without_comment(line).trim_start();
    if RuleFile::heading_of(line) == Some(RULE_HEADING)
        || content.starts_with("[M2]")
        || rle_syntax::find_header(content).is_some()
    {
        return true;
    }
    // A table's own comments may start as those of RLE do, so only a header after them settles the matter.
    if !["#CXRLE", "#N ", "#O "].iter().any(|tag| line.starts_with(tag)) {
        return false;
    }
    let mut following = text_from_line.lines().take(MAX_COMMENTS_BEFORE_HEADER);
    following.find(|line| !line.starts_with('#')).and_then(rle_syntax::find_header).is_some()
}

/// A fence in a comment, or among the quoted pixels of an icon, does not count.
fn find_fence(line: &str) -> Option<usize> {
    let after_pixels = if line.starts_with('"') { line.rfind('"')? } else { 0 };
    let content = without_comment(&line[after_pixels..]);
    let fence = ["[code]", "[/code]", "```"].iter().filter_map(|fence| content.find(fence)).min()?;
    Some(after_pixels + fence)
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(content, _)| content)
}

/// Drops invisible characters, and turns control codes and every kind of white space into spaces.
pub(super) fn with_plain_spaces(line: &str) -> String {
    let visible = line.chars().filter(|&character| !is_invisible(character));
    let mut line: String =
        visible.map(|c| if c.is_control() || c.is_whitespace() { ' ' } else { c }).collect();
    line.truncate(line.trim_end().len());
    line
}

fn line_number(text: &str, offset: usize) -> usize {
    1 + memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}
