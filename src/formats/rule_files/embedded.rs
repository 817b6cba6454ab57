//! Parts the rule files in a text from the pattern that carries them.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memmem, memrchr};

use super::{MOST_RULE_BYTES, MOST_RULES, is_rule_file_name};
use crate::formats::ReadError;
use crate::formats::readers::rle::header;
use crate::formats::text::lines::{excerpt, is_invisible};
use crate::life::RuleFile;

/// Macrocell has no end mark, so each line of its rule file is a comment that starts with this.
pub const MACROCELL_TAG: &str = "#T";

#[derive(Clone)]
pub struct NamedRuleFile {
    pub name: String,
    pub file: RuleFile,
    /// Where it starts.
    pub line: usize,
    /// What goes before a line's number in a message, if it is not in the pattern's own file.
    pub source: String,
}

impl NamedRuleFile {
    pub fn empty(name: &str) -> Self {
        Self { name: name.into(), file: RuleFile::default(), line: 1, source: String::new() }
    }
}

/// The text with blank lines in place of its rule files, and those.
pub fn split(text: &str) -> Result<(Cow<'_, str>, Vec<NamedRuleFile>), ReadError> {
    let (mut rest, mut rules, mut done) = (String::new(), Vec::new(), 0);
    while let Some(start) = find_start(text, done) {
        let refuse = |reason| ReadError::at(line_number(text, start.start), reason);
        let (rule, end) = take(text, start.clone()).map_err(refuse)?;
        if !is_rule_file_name(&rule.name) {
            return Err(refuse(format!("{} cannot be the name of a rule", excerpt(&rule.name))));
        } else if rules.len() == MOST_RULES {
            return Err(refuse(format!("the file is over the limit of {MOST_RULES} rules")));
        }
        rules.push(rule);
        if (done, end) == (0, text.len()) {
            return Ok((text[..start.start].into(), rules));
        }
        rest.push_str(&text[done..start.start]);
        rest.extend(text[start.start..end].matches('\n'));
        done = end;
    }
    Ok((if rules.is_empty() { text.into() } else { (rest + &text[done..]).into() }, rules))
}

/// What stands before the next `@RULE` on its line: nothing, a tag, the marks of quoting or a forum's fence.
pub fn find_start(text: &str, from: usize) -> Option<Range<usize>> {
    memmem::find_iter(&text.as_bytes()[from..], "@RULE").find_map(|found| {
        let (at, near) = (from + found, (from + found).saturating_sub(80).max(from));
        let line_start = memrchr(b'\n', &text.as_bytes()[near..at]).map(|end| near + end + 1);
        let line_start = line_start.or((near == from).then_some(from))?;
        let before = text[line_start..at].trim_matches(|c: char| c == '>' || c.is_whitespace());
        let is_heading = text[at + "@RULE".len()..].starts_with([' ', '\t', '\u{A0}']);
        match before {
            _ if !is_heading => None,
            "" | MACROCELL_TAG => Some(line_start..at),
            _ => ["[code]", "```"].iter().any(|fence| before.ends_with(fence)).then_some(at..at),
        }
    })
}

/// The rule file whose first line has this `margin`, and where it ends. Its description may say anything, but
/// after that it is ended by a fence, a pattern or another rule.
pub fn take(text: &str, margin: Range<usize>) -> Result<(NamedRuleFile, usize), String> {
    let (mut end, mut clean, mut has_data) = (margin.start, String::new(), false);
    let first_line = line_number(text, margin.start);
    let margin = text[margin].trim_end();
    for whole in text[end..].split_inclusive('\n') {
        let Some(rest) = whole.strip_prefix(margin) else { break };
        let rest = rest.strip_prefix(' ').filter(|_| !margin.is_empty()).unwrap_or(rest);
        check_size(clean.len() + rest.len())?;
        let fence = find_fence(rest).filter(|_| has_data);
        let line = without_controls(&rest[..fence.unwrap_or(rest.len())]);
        let (said, heading) = (without_comment(&line).trim_start(), RuleFile::heading_of(&line));
        let starts_another =
            heading == Some("@RULE") || said.starts_with("[M2]") || header::find(said).is_some();
        let starts_comments = ["#CXRLE", "#N ", "#O "].iter().any(|tag| line.starts_with(tag));
        if has_data && (starts_another || starts_comments && heads_a_pattern(&text[end..])) {
            break;
        }
        has_data |= heading.is_some_and(|heading| RuleFile::DATA_HEADINGS.contains(&heading));
        clean.extend([&line, "\n"]);
        if let Some(fence) = fence {
            end += whole.len() - rest.len() + fence;
            break;
        }
        end += whole.len();
    }
    let name = clean.lines().next().and_then(|line| line.split_whitespace().nth(1)).unwrap_or("");
    Ok((
        NamedRuleFile {
            file: RuleFile::parse(&clean, first_line),
            line: first_line,
            ..NamedRuleFile::empty(name)
        },
        end,
    ))
}

/// One in a comment, or among the quoted pixels of an icon, does not count.
fn find_fence(line: &str) -> Option<usize> {
    let start = line.rfind('"').filter(|_| line.starts_with('"')).unwrap_or(0);
    let said = without_comment(&line[start..]);
    ["[code]", "[/code]", "```"].iter().filter_map(|fence| Some(start + said.find(fence)?)).min()
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(said, _)| said)
}

/// Whether the comments that `text` starts with are those of some RLE, and not those of a table.
fn heads_a_pattern(text: &str) -> bool {
    let first = text.lines().take(200).find(|line| !line.starts_with('#'));
    first.is_some_and(|line| header::find(line).is_some())
}

fn without_controls(line: &str) -> String {
    let visible = line.chars().filter(|&character| !is_invisible(character));
    let mut line: String =
        visible.map(|c| if c.is_control() || c.is_whitespace() { ' ' } else { c }).collect();
    line.truncate(line.trim_end().len());
    line
}

fn line_number(text: &str, at: usize) -> usize {
    1 + memchr_iter(b'\n', &text.as_bytes()[..at]).count()
}

pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes as u64 > MOST_RULE_BYTES {
        return Err(format!("the rule is over the limit of {} MiB", MOST_RULE_BYTES >> 20));
    }
    Ok(())
}
