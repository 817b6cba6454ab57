//! Recovers plain text from a saved web page, a rich-text document, an e-mail or a quoted string.

use std::borrow::Cow;

use quoted_printable::{Options, ParseMode, QuotedPrintableError};

use super::lines::is_free_text;
use super::{html, rtf};

pub fn to_plain(text: Cow<'_, str>) -> Cow<'_, str> {
    let text = if shows(&text, &["=3D", "=0D=0A"]) { from_quoted_printable(&text).into() } else { text };
    let start = text.trim_start();
    if start.starts_with("{\\rtf") {
        rtf::to_plain(start).into()
    } else if start.starts_with('<') || shows(&text, &["<br", "<BR", "<pre", "<code", "&nbsp;", "&#", "&gt;"])
    {
        html::to_plain(&text).into()
    } else if !text.trim().contains('\n') && text.contains("\\n") {
        text.trim().trim_matches('"').replace("\\r", "").replace("\\n", "\n").into()
    } else {
        text
    }
}

/// Only the start is examined, and never a comment or a rule's description, which may say anything.
fn shows(text: &str, signs: &[&str]) -> bool {
    let pattern = text.lines().take_while(|line| !line.starts_with("@RULE "));
    let mut early = pattern.filter(|line| !is_free_text(line.trim_start())).take(200);
    early.any(|line| signs.iter().any(|sign| line.contains(sign)))
}

fn from_quoted_printable(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    for line in text.lines() {
        match unquote(line) {
            Some(unquoted) if line.ends_with('=') => bytes.extend(unquoted),
            Some(unquoted) => bytes.extend(unquoted.into_iter().chain([b'\n'])),
            None => bytes.extend(line.bytes().chain([b'\n'])),
        }
    }
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
}

/// None for a line with a bare `=`, such as a header, which was never encoded.
fn unquote(line: &str) -> Option<Vec<u8>> {
    // The decoder drops what is not ASCII.
    let mut ascii = Vec::with_capacity(line.len());
    for byte in line.bytes() {
        if byte.is_ascii() { ascii.push(byte) } else { ascii.extend(format!("={byte:X}").bytes()) }
    }
    let strict = Options::default().parse_mode(ParseMode::Strict).line_length_limit(usize::MAX);
    match quoted_printable::decode_with_options(&ascii, strict) {
        Err(QuotedPrintableError::LowercaseHexOctet) => {
            quoted_printable::decode(&ascii, ParseMode::Robust).ok()
        }
        outcome => outcome.ok(),
    }
}
