//! The text of a web page, or of a piece of one.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::lines::is_comment;

/// The elements whose content is not shown.
const HIDDEN: [&[u8]; 3] = [b"script", b"style", b"title"];

/// Drops the tags. Those that hold code become fences, so that the pattern is found among the prose.
pub fn to_plain(html: &str) -> String {
    let html = escape_less_than_signs(html);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    let (mut is_hidden, mut after_break) = (false, false);
    for Ok(token) in Tokenizer::new_with_emitter(html.as_str(), emitter) {
        match token {
            Token::StartTag(tag) => {
                is_hidden = HIDDEN.contains(&tag.name.as_slice());
                after_break = add_tag(&tag.name, &mut text);
            }
            Token::EndTag(tag) => {
                is_hidden = false;
                after_break = add_tag(&tag.name, &mut text);
            }
            Token::String(words) if !is_hidden => {
                let words = String::from_utf8_lossy(&words);
                text.push_str(if std::mem::take(&mut after_break) { after_layout(&words) } else { &words });
            }
            _ => {}
        }
    }
    text
}

/// Adds what a tag stands for, and returns whether that is a line break.
fn add_tag(name: &[u8], text: &mut String) -> bool {
    match name {
        b"br" => text.push('\n'),
        b"p" | b"div" | b"li" | b"tr" | b"h1" | b"h2" | b"h3" => {
            text.truncate(text.trim_end_matches([' ', '\t']).len());
            if !text.ends_with('\n') {
                text.push('\n');
            }
        }
        b"pre" | b"code" | b"textarea" => {
            text.push_str("[code]");
            return false;
        }
        _ => return false,
    }
    true
}

/// Skips the line breaks and indentation that only lay out the page's source.
fn after_layout(words: &str) -> &str {
    let rest = words.trim_ascii_start();
    if words[..words.len() - rest.len()].contains('\n') { rest } else { words }
}

/// People write `n<m` beside a pattern, which a browser would take for a tag that swallows the cells.
fn escape_less_than_signs(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut before = pieces.next().unwrap_or("");
    let (mut escaped, mut in_comment) = (before.to_string(), false);
    for after in pieces {
        in_comment = match before.rsplit_once('\n') {
            Some((_, line)) => starts_comment(line),
            None => in_comment || starts_comment(before),
        };
        let is_tag = after.split_once('>').is_some_and(|(tag, _)| !(in_comment && reaches_on(tag)));
        escaped.extend([if is_tag { "<" } else { "&lt;" }, after]);
        // A closing tag or a break ends the comment, even in a page that is all one line.
        in_comment &= !(is_tag && (after.starts_with('/') || after.starts_with("br")));
        before = if is_tag { after.split_once('>').map_or(after, |(_, words)| words) } else { after };
    }
    escaped
}

fn starts_comment(line: &str) -> bool {
    is_comment(line.trim_start_matches(['>', ' ', '\t']))
}

/// Whether a tag would take in what follows its line.
fn reaches_on(tag: &str) -> bool {
    let name = tag.split(' ').next().unwrap_or(tag).to_ascii_lowercase();
    let is_open_comment = tag.starts_with("!--") && !tag.ends_with("--");
    tag.contains('\n') || is_open_comment || html5gum::naive_next_state(name.as_bytes()).is_some()
}
