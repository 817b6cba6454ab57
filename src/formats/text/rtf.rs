//! The text of a rich-text document.

use encoding_rs::WINDOWS_1252;

/// Keeps the document's own text, and skips the groups that hold fonts, colours and the like.
pub fn to_plain(rtf: &str) -> String {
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
                        literal = u8::from_str_radix(&hex, 16)
                            .ok()
                            .and_then(|byte| WINDOWS_1252.decode(&[byte]).0.chars().next());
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
