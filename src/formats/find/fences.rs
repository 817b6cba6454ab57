//! Cuts a text at the code fences of forums and chats.

use crate::formats::text::lines::{Lines, is_free_text};

/// Fences beyond this many are not looked at.
const MOST_SECTIONS: usize = 1000;

pub fn sections(text: &str) -> Vec<Lines<'_>> {
    let mut sections = Vec::new();
    let (mut start, mut number, mut searched) = (0, 1, 0);
    let mut comment_start = None;
    for at in memchr::memchr3_iter(b'[', b'`', b'~', text.as_bytes()) {
        if at < searched || sections.len() == MOST_SECTIONS {
            continue;
        }
        let line_start = memchr::memrchr(b'\n', &text.as_bytes()[searched..at]).map(|end| searched + end + 1);
        if let Some(line_start) = line_start.or((searched == 0).then_some(0)) {
            let before = text[line_start..at].trim_start_matches(|c: char| c == '>' || c.is_whitespace());
            comment_start = is_free_text(before).then(|| at - before.len());
        }
        searched = at + 1;
        // A fence may follow the `!` that ends RLE, on a line of its own.
        if comment_start.is_some_and(|start| at > start + 1) {
            continue;
        }
        if let Some(length) = inline_words_length(&text[at..]) {
            searched = at + length;
        } else if let Some(length) = fence_length(&text[..at], &text[at..]) {
            sections.push(Lines::new(&text[start..at], number));
            number += text[start..at].matches('\n').count();
            (start, searched, comment_start) = (at + length, at + length, None);
        }
    }
    sections.push(Lines::new(&text[start..], number));
    sections
}

/// The length of a pair of backticks and what they hold, if that is not RLE.
fn inline_words_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('`')?;
    let end = inside.find(['`', '\n', '$'])?;
    (end > 0 && inside[end..].starts_with('`')).then_some(end + 2)
}

/// The length of the `[code]`, `[/code]`, backticks or tildes that `text` starts with.
fn fence_length(before: &str, text: &str) -> Option<usize> {
    if let Some(after) = text.strip_prefix("```").or(text.strip_prefix("~~~")) {
        let word = after.bytes().take_while(u8::is_ascii_lowercase).count();
        let is_language = after[word..].starts_with('\n') && after[..word].contains(|c| !"box".contains(c));
        return Some(3 + if is_language { word } else { 0 });
    }
    if let Some(after) = text.strip_prefix('`') {
        let is_apostrophe = before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
        return (!is_apostrophe).then_some(1);
    }
    let tag = text.strip_prefix('[')?;
    let end = tag.bytes().take(80).take_while(|&byte| byte != b'\n').position(|byte| byte == b']')?;
    let name = tag[..end].trim_start_matches('/').split(['=', ' ']).next()?;
    ["code", "quote", "pre", "rle"].iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(end + 2)
}
