//! Turns bytes into text whose lines end in `\n` alone.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2, memchr2_iter, memmem};

use super::bad_bytes;
use crate::formats::error::ReadError;
use crate::formats::limits::{Limits, MAX_COMMENT_LINE_BYTES, MIB, MILLION};

/// DOS ends a text file with this, and leaves rubbish or padding in the rest of the sector.
const CTRL_Z: u8 = 0x1A;

/// The longest comes first, so that each line end becomes one `\n`.
const LINE_ENDS_WITH_RETURN: [&str; 3] = ["\r\r\n", "\r\n", "\r"];
const UNICODE_LINE_ENDS: [&str; 3] = ["\u{85}", "\u{2028}", "\u{2029}"];

pub struct Text<'a> {
    pub content: Cow<'a, str>,
    /// Whether some bytes were not UTF-8, and stand in the content as [`bad_bytes::REPLACEMENT`].
    pub has_bad_bytes: bool,
}

/// The bytes are UTF-8 unless a byte-order mark says otherwise. Text that needs no change is not copied.
pub fn decode<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Text<'a>, ReadError> {
    check_comment_lengths(bytes)?;
    let (mut content, _, had_errors) = encoding_rs::UTF_8.decode(bytes);

    drop_padding(&mut content);
    if memchr(0, content.as_bytes()).is_some() {
        return Err(ReadError::new(
            "it has NUL bytes, so it is a binary file, or UTF-16 with no byte-order mark; save it as UTF-8",
        ));
    }
    // The errors may all have been in the padding.
    let has_bad_bytes = had_errors && bad_bytes::are_in(&content);
    if has_bad_bytes {
        bad_bytes::check_count(&content)?;
    }

    let returns = count(b'\r', &content);
    if count(b'\n', &content).max(returns) > limits.lines {
        return Err(ReadError::new(format!(
            "the pattern is over the limit of {} million lines for a file of this size",
            limits.lines / MILLION
        )));
    }
    if returns > 0 {
        replace_line_ends(&mut content, LINE_ENDS_WITH_RETURN);
    }
    if !content.is_ascii() {
        replace_line_ends(&mut content, UNICODE_LINE_ENDS);
    }
    Ok(Text { content, has_bad_bytes })
}

/// This comes before decoding, which may take three bytes of memory for each byte of a comment.
fn check_comment_lengths(bytes: &[u8]) -> Result<(), ReadError> {
    let mut rest = bytes;
    while rest.len() as u64 > MAX_COMMENT_LINE_BYTES {
        let starts_line = |&at: &usize| at == 0 || matches!(rest[at - 1], b'\n' | b'\r');
        let Some(start) = memchr2_iter(b'#', b'!', rest).find(starts_line) else { break };
        let length = memchr2(b'\n', b'\r', &rest[start..]).unwrap_or(rest.len() - start);
        if length as u64 > MAX_COMMENT_LINE_BYTES {
            let limit = MAX_COMMENT_LINE_BYTES / MIB;
            return Err(ReadError::new(format!("a comment is over the limit of {limit} MiB")));
        }
        rest = &rest[start + length..];
    }
    Ok(())
}

/// Drops everything from DOS's end mark on, and any NULs that the text ends with.
fn drop_padding(text: &mut Cow<str>) {
    let end = find_end_mark(text.as_bytes()).unwrap_or(text.len());
    let length = text[..end].trim_end_matches('\0').len();
    match text {
        Cow::Borrowed(text) => *text = &text[..length],
        Cow::Owned(text) => text.truncate(length),
    }
}

/// A Ctrl-Z in the first of several lines is no end mark. That byte is also half of some UTF-16 letters.
fn find_end_mark(text: &[u8]) -> Option<usize> {
    let mark = memchr(CTRL_Z, text)?;
    match memchr2(b'\n', b'\r', text) {
        Some(first_line_end) if mark < first_line_end => None,
        _ => Some(mark),
    }
}

fn count(byte: u8, text: &str) -> u64 {
    memchr_iter(byte, text.as_bytes()).count() as u64
}

fn replace_line_ends(text: &mut Cow<str>, line_ends: [&str; 3]) {
    for line_end in line_ends {
        if memmem::find(text.as_bytes(), line_end.as_bytes()).is_some() {
            *text = text.replace(line_end, "\n").into();
        }
    }
}
