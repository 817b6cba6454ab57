//! Recovers plain text from a saved web page, a rich-text document, an e-mail or a quoted string.

use super::decode::from_windows_1252;
use super::lines::is_comment;

pub fn to_plain(text: String) -> String {
    let text = if shows(&text, &["=3D", "=0D=0A"]) { from_quoted_printable(&text) } else { text };
    let start = text.trim_start();
    if start.starts_with("{\\rtf") {
        from_rtf(start)
    } else if start.starts_with('<') || shows(&text, &["<br", "<BR", "<pre", "<code", "&nbsp;", "&#", "&gt;"])
    {
        from_html(&text)
    } else if !text.trim().contains('\n') && text.contains("\\n") {
        text.trim().trim_matches('"').replace("\\r", "").replace("\\n", "\n")
    } else {
        text
    }
}

/// Only the start is examined, and never a comment, which may say anything.
fn shows(text: &str, signs: &[&str]) -> bool {
    let mut early = text.lines().filter(|line| !is_comment(line.trim_start())).take(200);
    early.any(|line| signs.iter().any(|sign| line.contains(sign)))
}

fn from_quoted_printable(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut pieces = line.strip_suffix("=\n").unwrap_or(line).split('=');
        let line_start = bytes.len();
        bytes.extend(pieces.next().unwrap_or("").bytes());
        let decoded = pieces.try_for_each(|piece| {
            let (digits, rest) = piece.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            bytes.extend(rest.bytes());
            Some(())
        });
        // A line with a bare `=` was never encoded.
        if decoded.is_none() {
            bytes.truncate(line_start);
            bytes.extend(line.bytes());
        }
    }
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
}

/// Drops the tags. Those that hold code become fences, so that the pattern is found among the prose.
fn from_html(mut html: &str) -> String {
    let mut text = String::new();
    while let Some((before, rest)) = html.split_once('<') {
        text.push_str(before);
        let is_tag = rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
        let Some((tag, after)) = rest.split_once('>').filter(|_| is_tag) else {
            text.push('<');
            html = rest;
            if is_tag {
                break;
            }
            continue;
        };
        html = after;
        let name =
            tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or("").to_ascii_lowercase();
        match name.as_str() {
            "script" | "style" | "title" if !tag.starts_with('/') => {
                html = html.find(&format!("</{}", &tag[..name.len()])).map_or(html, |end| &html[end..]);
            }
            "pre" | "code" | "textarea" => text.push_str("[code]"),
            "br" => {
                text.push('\n');
                html = after_layout(html);
            }
            "p" | "div" | "li" | "tr" | "h1" | "h2" | "h3" => {
                text.truncate(text.trim_end_matches([' ', '\t']).len());
                if !text.ends_with('\n') {
                    text.push('\n');
                }
                html = after_layout(html);
            }
            _ => {}
        }
    }
    text.push_str(html);
    html_escape::decode_html_entities(&text).into_owned()
}

/// Skips the line breaks and indentation that only lay out the page's source.
fn after_layout(html: &str) -> &str {
    let rest = html.trim_ascii_start();
    if html[..html.len() - rest.len()].contains('\n') { rest } else { html }
}

/// Keeps the document's own text, and skips the groups that hold fonts, colours and the like.
fn from_rtf(rtf: &str) -> String {
    let mut text = String::new();
    let (mut depth, mut skipping_from) = (0usize, None);
    let mut characters = rtf.chars().peekable();
    while let Some(character) = characters.next() {
        let mut literal = None;
        match character {
            '{' => depth += 1,
            '}' => {
                skipping_from = skipping_from.filter(|&from| from < depth);
                depth = depth.saturating_sub(1);
            }
            '\n' => {}
            '\\' => {
                let word: String =
                    std::iter::from_fn(|| characters.next_if(char::is_ascii_alphabetic)).collect();
                if word.is_empty() {
                    literal = characters.next();
                } else {
                    while characters.next_if(|c| c.is_ascii_digit() || *c == '-').is_some() {}
                    characters.next_if_eq(&' ');
                }
                match (word.as_str(), literal) {
                    ("par" | "line", _) => literal = Some('\n'),
                    ("fonttbl" | "colortbl" | "stylesheet" | "info", _) | (_, Some('*')) => {
                        skipping_from.get_or_insert(depth);
                    }
                    (_, Some('\'')) => {
                        let hex: String = characters.by_ref().take(2).collect();
                        literal = u8::from_str_radix(&hex, 16).ok().map(from_windows_1252);
                    }
                    _ => {}
                }
            }
            other => literal = Some(other),
        }
        text.extend(literal.filter(|_| skipping_from.is_none()));
    }
    text
}
