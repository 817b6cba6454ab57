//! Takes out what disks and editors leave in a text: padding, end marks, odd line ends and garbled signs.

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252};
use memchr::{memchr, memchr_iter, memmem};

use crate::formats::ReadError;
use crate::formats::limits::Limits;

/// DOS ends a text file with this, and leaves rubbish or padding in the rest of the sector.
const CTRL_Z: char = '\x1A';

pub fn tidy<'a>(mut text: Cow<'a, str>, limits: &Limits) -> Result<Cow<'a, str>, ReadError> {
    if is_spaced_with_nuls(text.trim_end_matches('\0')) {
        text = text.replace(['\0', CTRL_Z], "").into();
    }
    let end = memchr(CTRL_Z as u8, text.as_bytes()).unwrap_or(text.len());
    let length = text[..end].trim_end_matches('\0').len();
    match &mut text {
        Cow::Borrowed(text) => *text = &text[..length],
        Cow::Owned(text) => text.truncate(length),
    }
    if count(b'\0', &text) > 0 {
        return Err(ReadError::whole("this is a binary file, not a pattern"));
    }
    let returns = count(b'\r', &text);
    if count(b'\n', &text).max(returns) as u64 > limits.lines {
        return Err(ReadError::whole(format!(
            "the pattern is over the limit of {} million lines for a file of this size",
            limits.lines / 1_000_000
        )));
    }
    if returns > 0 {
        text = replace_all(text, &[("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")]);
    }
    if !text.is_ascii() {
        let marks = [("ï»¿", ""), ("\u{FEFF}", ""), ("\u{85}", "\n"), ("\u{2028}", "\n"), ("\u{2029}", "\n")];
        text = replace_all(ungarble(&text).into(), &marks);
    }
    Ok(text)
}

fn count(byte: u8, text: &str) -> usize {
    memchr_iter(byte, text.as_bytes()).count()
}

/// A NUL beside each letter is what a wide text shows without its byte-order mark. A stray NUL, or a stretch
/// of them, stands where cells were lost, and must not be closed up.
fn is_spaced_with_nuls(text: &str) -> bool {
    count(b'\0', text) > text.len() / 4 && !text.contains("\0\0\0")
}

fn replace_all<'a>(mut text: Cow<'a, str>, replacements: &[(&str, &str)]) -> Cow<'a, str> {
    for (from, to) in replacements {
        if memmem::find(text.as_bytes(), from.as_bytes()).is_some() {
            text = text.replace(from, to).into();
        }
    }
    text
}

/// Mends the likes of `â€¦` for `…`, a stretch at a time, since each editor that touched the text may have
/// left its own spelling.
fn ungarble(mut text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    while !text.is_empty() {
        let (ascii, rest) = text.split_at(Encoding::ascii_valid_up_to(text.as_bytes()));
        let (signs, rest) =
            rest.split_at(rest.bytes().position(|byte| byte.is_ascii()).unwrap_or(rest.len()));
        let (bytes, _, is_lossy) = WINDOWS_1252.encode(signs);
        mended.extend([ascii, str::from_utf8(&bytes).ok().filter(|_| !is_lossy).unwrap_or(signs)]);
        text = rest;
    }
    mended
}
