//! Finds the pattern in some text, and says which format it is in.

use super::draft::Draft;
use super::lines::{Lines, excerpt, is_comment};
use super::{ReadError, life106, picture, rle};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
}

/// How sure a detection is: a header outranks lines that merely look right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Shape,
    Header,
}

/// Code fences in a page beyond this many are not looked at.
const MOST_SECTIONS: usize = 1000;

pub fn find_pattern<'a>(text: &'a str, draft: &mut Draft) -> Result<(Kind, Lines<'a>), ReadError> {
    let mut found = Vec::new();
    for lines in sections(text) {
        found.extend(classify(lines.clone())?.map(|(evidence, kind)| (evidence, kind, lines)));
    }
    let best = found.iter().map(|(evidence, ..)| *evidence).max();
    let mut best_found = found.into_iter().filter(|(evidence, ..)| Some(*evidence) == best);
    let (_, kind, lines) = best_found.next().ok_or_else(|| nothing_in(text))?;
    if best_found.next().is_some() {
        draft.warn_of_more_patterns();
    }
    Ok((kind, lines))
}

fn nothing_in(text: &str) -> ReadError {
    match Lines::new(text, 1).find(|line| !line.text().is_empty() && !is_comment(line.text())) {
        Some(line) => ReadError::at(
            line.number,
            format!("{} is not RLE, plaintext, Life 1.05, Life 1.06 or macrocell", excerpt(line.text())),
        ),
        None => ReadError::whole("there is no pattern in it"),
    }
}

/// Cuts the text at the code fences of forums and chats.
fn sections(text: &str) -> Vec<Lines<'_>> {
    let mut sections = Vec::new();
    let (mut start, mut number, mut line_start, mut searched) = (0, 1, 0, 0);
    for at in memchr::memchr2_iter(b'[', b'`', text.as_bytes()) {
        line_start = memchr::memrchr(b'\n', &text.as_bytes()[searched..at])
            .map_or(line_start, |end| searched + end + 1);
        searched = at;
        let in_comment =
            line_start >= start && is_comment(text[line_start..at].trim_start()) && at > line_start + 1;
        if at < start || in_comment || sections.len() == MOST_SECTIONS {
            continue;
        }
        if let Some(length) = fence_length(&text[at..]) {
            sections.push(Lines::new(&text[start..at], number));
            number += text[start..at].matches('\n').count();
            start = at + length;
        }
    }
    sections.push(Lines::new(&text[start..], number));
    sections
}

/// The length of the `[code]`, `[/code]` or backticks that `text` starts with.
fn fence_length(text: &str) -> Option<usize> {
    if let Some(after) = text.strip_prefix("```") {
        let language =
            ["rle\n", "text\n", "txt\n", "life\n", "cells\n"].iter().find(|name| after.starts_with(**name));
        return Some(3 + language.map_or(0, |name| name.len() - 1));
    }
    let Some(tag) = text.strip_prefix('[') else { return Some(1) };
    let end = tag.bytes().take(80).take_while(|&byte| byte != b'\n').position(|byte| byte == b']')?;
    let name = tag[..end].trim_start_matches('/').split(['=', ' ']).next()?;
    ["code", "quote", "pre", "rle"].iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(end + 2)
}

fn classify(lines: Lines) -> Result<Option<(Evidence, Kind)>, ReadError> {
    let (mut declared, mut has_blocks, mut shape) = (None, false, None);
    let mut shaped_lines = 0;
    for line in lines {
        let text = line.text();
        let starts =
            |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        if starts("[M2]") {
            return Ok(Some((Evidence::Header, Kind::Macrocell)));
        } else if starts("#MCell") {
            return Err(ReadError::at(line.number, "MCell files are not supported"));
        } else if starts("@RULE") {
            return Err(ReadError::at(line.number, "rule tables are not supported"));
        } else if rle::find_header(text).is_some() {
            return Ok(Some((Evidence::Header, Kind::Rle)));
        } else if starts("#Life 1.") {
            declared = Some(if starts("#Life 1.06") { Kind::Life106 } else { Kind::Life105 });
        } else if starts("!Name") {
            declared = declared.or(Some(Kind::Plaintext));
        } else if starts("#P") {
            has_blocks = true;
        } else if !text.is_empty() && !is_comment(text) {
            shape = shape.or_else(|| shape_of(text));
            // A header may follow a stray line that looks like a pattern, but not many of them.
            shaped_lines += usize::from(shape.is_some());
            if shaped_lines > 50 {
                break;
            }
        }
    }
    let kind = match shape {
        Some(Kind::Plaintext) if has_blocks || declared == Some(Kind::Life105) => Some(Kind::Life105),
        shape => shape.or(declared),
    };
    Ok(kind.map(|kind| (if declared.is_some() { Evidence::Header } else { Evidence::Shape }, kind)))
}

fn shape_of(line: &str) -> Option<Kind> {
    if life106::coordinates(line).is_some() {
        Some(Kind::Life106)
    } else if picture::is_row(line) {
        Some(Kind::Plaintext)
    } else {
        rle::find_bare_body(line).map(|_| Kind::Rle)
    }
}
