//! Recovers plain text from a saved web page, a rich-text document, an e-mail or a quoted string.

use super::decode::from_windows_1252;
use super::lines::is_comment;

pub fn to_plain(text: String) -> String {
    // Only the start is examined, and never a comment, which may say anything.
    let early = || text.lines().filter(|line| !is_comment(line.trim_start())).take(200);
    let has = |signs: &[&str]| early().any(|line| signs.iter().any(|sign| line.contains(sign)));
    let start = text.trim_start();
    let one_line = !text.trim().contains('\n');
    if start.starts_with("{\\rtf") {
        from_rtf(start)
    } else if start.starts_with('<') || has(&["<br", "<BR", "<pre", "<code", "&nbsp;", "&#", "&gt;"]) {
        from_html(&text)
    } else if has(&["=3D"]) {
        text.replace("=\n", "").replace("=20", " ").replace("=3D", "=")
    } else if one_line && text.contains("\\n") {
        text.trim().trim_matches('"').replace("\\r", "").replace("\\n", "\n")
    } else if one_line && start.starts_with('#') {
        unjoin(start)
    } else {
        text
    }
}

/// Parts the comments and the header of RLE whose lines a chat has joined into one.
fn unjoin(line: &str) -> String {
    let header = super::rle::find_header(&line[1..]).map_or(line.len(), |at| at + 1);
    format!("{}\n{}", line[..header].replace(" #", "\n#"), &line[header..])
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
                html = html.strip_prefix('\n').unwrap_or(html);
            }
            "p" | "div" | "li" | "tr" | "h1" | "h2" | "h3" => {
                if !text.ends_with('\n') {
                    text.push('\n');
                }
                html = html.strip_prefix('\n').unwrap_or(html);
            }
            _ => {}
        }
    }
    text.push_str(html);
    html_escape::decode_html_entities(&text).into_owned()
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
