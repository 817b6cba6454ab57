//! Cuts a text at the code fences of forums and chats: `[code]`, `[/quote]`, backticks, `~~~` and the like.
//!
//! Opening and closing fences are not told apart, because a pasted text may start or end between them.

use memchr::{memchr3_iter, memrchr};

use crate::formats::text::lines::{Lines, is_free_text};

/// Fences beyond this many are not looked at.
const MAX_FENCES: usize = 1000;
const FORUM_TAGS: [&str; 4] = ["code", "quote", "pre", "rle"];
const MAX_FORUM_TAG_BYTES: usize = 80;

/// The sections between the fences, in order.
pub fn sections(text: &str) -> Vec<Lines<'_>> {
    let mut sections = Vec::new();
    let mut section_start = 0;
    let mut section_line = 1;
    // No part of the text is searched twice, however many brackets a line has.
    let mut searched_to = 0;
    let mut is_in_comment = false;
    for at in memchr3_iter(b'[', b'`', b'~', text.as_bytes()) {
        if sections.len() == MAX_FENCES {
            break;
        }
        if at < searched_to {
            continue;
        }
        // A fence may follow the `!` that ends RLE, so a comment begins only after its first character.
        let mut follows_comment_mark = false;
        if let Some(line_start) = find_new_line_start(text, searched_to, at) {
            let before = text[line_start..at].trim_start_matches(|c: char| c == '>' || c.is_whitespace());
            is_in_comment = is_free_text(before);
            follows_comment_mark = before.len() == 1;
        }
        searched_to = at + 1;
        if is_in_comment && !follows_comment_mark {
            continue;
        }
        if let Some(length) = inline_code_length(&text[at..]) {
            searched_to = at + length;
        } else if let Some(length) = fence_length(&text[..at], &text[at..]) {
            let section = &text[section_start..at];
            sections.push(Lines::new(section, section_line));
            section_line += section.matches('\n').count();
            section_start = at + length;
            searched_to = section_start;
            is_in_comment = false;
        }
    }
    sections.push(Lines::new(&text[section_start..], section_line));
    sections
}

/// The start of the line that `at` is in, unless the search had reached that line already.
fn find_new_line_start(text: &str, searched_to: usize, at: usize) -> Option<usize> {
    if let Some(line_end) = memrchr(b'\n', &text.as_bytes()[searched_to..at]) {
        return Some(searched_to + line_end + 1);
    }
    if searched_to == 0 { Some(0) } else { None }
}

/// The length of a pair of backticks and the words that they hold. A `$` shows that they hold RLE instead.
fn inline_code_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('`')?;
    let end = inside.find(['`', '\n', '$'])?;
    let is_closed = end > 0 && inside[end..].starts_with('`');
    if is_closed { Some(end + "``".len()) } else { None }
}

/// The length of the fence that `text` starts with.
fn fence_length(before: &str, text: &str) -> Option<usize> {
    if let Some(after) = text.strip_prefix("```").or(text.strip_prefix("~~~")) {
        return Some("```".len() + language_name_length(after));
    }
    if let Some(after) = text.strip_prefix('`') {
        let is_apostrophe = before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
        return if is_apostrophe { None } else { Some(1) };
    }
    forum_tag_length(text)
}

/// Markdown names a language straight after the fence. A word of only `b`, `o` and `x` is cells.
fn language_name_length(after_fence: &str) -> usize {
    let length = after_fence.bytes().take_while(u8::is_ascii_lowercase).count();
    let (word, rest) = after_fence.split_at(length);
    let is_language = rest.starts_with('\n') && word.contains(|letter| !"box".contains(letter));
    if is_language { length } else { 0 }
}

fn forum_tag_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let mut rest_of_line = inside.bytes().take(MAX_FORUM_TAG_BYTES).take_while(|&byte| byte != b'\n');
    let end = rest_of_line.position(|byte| byte == b']')?;
    let name = inside[..end].trim_start_matches('/').split(['=', ' ']).next()?;
    let is_known = FORUM_TAGS.iter().any(|tag| name.eq_ignore_ascii_case(tag));
    if is_known { Some(end + "[]".len()) } else { None }
}
