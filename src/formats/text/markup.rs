//! Recovers plain text from a saved web page, a rich-text document, an e-mail or a program's quoted string.

use quoted_printable::{Options, ParseMode, QuotedPrintableError};

use super::decode::Text;
use super::lines::is_free_text;
use super::{bad_bytes, html, rtf};

const RTF_START: &str = "{\\rtf";
const HTML_SIGNS: [&str; 7] = ["<br", "<BR", "<pre", "<code", "&nbsp;", "&#", "&gt;"];
/// These are how quoted-printable writes `=` and a line end.
const QUOTED_PRINTABLE_SIGNS: [&str; 2] = ["=3D", "=0D=0A"];
const LINES_SEARCHED_FOR_SIGNS: usize = 200;

/// Whether a text opens with a tag, as no pattern does.
pub fn is_document(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(RTF_START) || text.starts_with('<')
}

/// Gives the text without its markup, or None if it shows no sign of any.
pub fn remove(text: &str) -> Option<Text<'static>> {
    let content = if has_signs(text, &QUOTED_PRINTABLE_SIGNS) {
        // Mail may carry a web page.
        let message = decode_quoted_printable(text);
        remove_tags_or_escapes(&message).unwrap_or(message)
    } else {
        remove_tags_or_escapes(text)?
    };
    Some(Text { has_bad_bytes: bad_bytes::are_in(&content), content: content.into() })
}

fn remove_tags_or_escapes(text: &str) -> Option<String> {
    let trimmed = text.trim();
    if trimmed.starts_with(RTF_START) {
        return Some(rtf::to_plain(trimmed));
    }
    if trimmed.starts_with('<') || has_signs(text, &HTML_SIGNS) {
        return Some(html::to_plain(text));
    }
    let is_quoted_string = !trimmed.contains('\n') && trimmed.contains("\\n");
    if is_quoted_string {
        return Some(trimmed.trim_matches('"').replace("\\r", "").replace("\\n", "\n"));
    }
    None
}

/// Comments and a rule's description are not searched, because they may say anything.
fn has_signs(text: &str, signs: &[&str]) -> bool {
    text.lines()
        .take_while(|line| !line.starts_with("@RULE "))
        .filter(|line| !is_free_text(line.trim_start()))
        .take(LINES_SEARCHED_FOR_SIGNS)
        .any(|line| signs.iter().any(|sign| line.contains(sign)))
}

fn decode_quoted_printable(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    for line in text.lines() {
        let Some(decoded) = decode_quoted_printable_line(line) else {
            bytes.extend(line.as_bytes());
            bytes.push(b'\n');
            continue;
        };
        bytes.extend(decoded);
        // An `=` at the end of a line joins it to the next.
        if !line.ends_with('=') {
            bytes.push(b'\n');
        }
    }
    let (decoded, ..) = encoding_rs::UTF_8.decode(&bytes);
    decoded.replace("\r\n", "\n")
}

/// Gives None for a line with a bare `=`, such as an RLE header, which cannot have been encoded.
fn decode_quoted_printable_line(line: &str) -> Option<Vec<u8>> {
    // The decoder drops what is not ASCII, so that is encoded first.
    let mut ascii = Vec::with_capacity(line.len());
    for byte in line.bytes() {
        if byte.is_ascii() {
            ascii.push(byte);
        } else {
            ascii.extend(format!("={byte:X}").bytes());
        }
    }
    let strict = Options::default().parse_mode(ParseMode::Strict).line_length_limit(usize::MAX);
    match quoted_printable::decode_with_options(&ascii, strict) {
        Ok(decoded) => Some(decoded),
        Err(QuotedPrintableError::LowercaseHexOctet) => {
            quoted_printable::decode(&ascii, ParseMode::Robust).ok()
        }
        Err(_) => None,
    }
}
