//! Numbered lines, with the marks of quoting and typography taken out.

use std::borrow::Cow;

#[derive(Clone)]
pub struct Line<'a> {
    pub number: usize,
    /// With its indentation, which matters in a picture drawn with spaces.
    pub indented: Cow<'a, str>,
}

impl Line<'_> {
    pub fn text(&self) -> &str {
        self.indented.trim_start()
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, first_number: usize) -> Self {
        Self { rest: text, number: first_number }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).map_or(self.rest.len(), |at| at + 1);
        let (line, rest) = self.rest.split_at(end);
        let mut text = line.trim_end();
        self.rest = rest;
        while let Some(quoted) = text.trim_start().strip_prefix('>') {
            text = quoted;
        }
        let is_plain = text.is_ascii() && memchr::memchr(b'\\', text.as_bytes()).is_none();
        let is_directive = ["#P", "#R", "#r", "#G", "#CXRLE", "#L", "#BOARD", "#WRAP"]
            .iter()
            .any(|tag| text.trim_start().starts_with(tag));
        let is_words = is_comment(text.trim_start()) && !is_directive;
        let indented = if is_plain || is_words { text.into() } else { retype(text).into() };
        self.number += 1;
        Some(Line { number: self.number - 1, indented })
    }
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// Whether a line may say anything, so that markup in it means nothing. MCell writes its cells after `#L`.
pub fn is_free_text(line: &str) -> bool {
    is_comment(line) && !line.strip_prefix("#L").is_some_and(|rest| rest.starts_with([' ', '&']))
}

/// Undoes what editors and chats do to ASCII: smart punctuation, wide forms, invisible marks, and
/// Markdown's backslashes.
fn retype(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' if characters.peek().is_none_or(|next| "$*!#.-_[]".contains(*next)) => {}
            '…' => plain.push_str("..."),
            '‐'..='—' | '−' => plain.push('-'),
            '“' | '”' => plain.push('"'),
            '！'..='～' => plain.push((character as u32 - '！' as u32 + '!' as u32) as u8 as char),
            _ if is_invisible(character) => {}
            _ if character.is_whitespace() && character != '\t' => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain.truncate(plain.trim_end().len());
    plain
}

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Text that is safe on one line of a terminal, a title or a saved file.
pub fn printable(text: &str) -> String {
    let visible = text.chars().filter(|&character| !is_invisible(character));
    visible
        .map(|character| if character.is_control() { ' ' } else { character })
        .collect::<String>()
        .trim()
        .into()
}

/// The start of some text, quoted for a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("\"{}{}\"", printable(&start), if start.len() < text.len() { "..." } else { "" })
}
