//! Cuts a text into numbered lines, and takes the marks of quoting and typography out of them.

use std::borrow::Cow;

use memchr::memchr;

use super::display::is_invisible;

/// The starts of the lines that look like comments, but give cells, a position, a rule or a board.
const DIRECTIVE_TAGS: [&str; 16] = [
    "#P", "#R", "#r", "#RB", "#rB", "#Rule", "#Rules", "#RULE", "#G", "#GAME", "#GOLLY", "#CXRLE", "#L",
    "#Life", "#BOARD", "#WRAP",
];
/// The characters before which Markdown puts a backslash.
const ESCAPED_BY_MARKDOWN: &str = "$*!#.-_[]";

#[derive(Clone)]
pub struct Line<'a> {
    pub number: usize,
    /// The text with its indentation, which matters in a picture that is drawn with spaces.
    pub indented: Cow<'a, str>,
}

impl Line<'_> {
    pub fn text(&self) -> &str {
        self.indented.trim_start()
    }

    pub fn is_blank(&self) -> bool {
        self.text().is_empty()
    }

    /// The length of the indentation, in bytes.
    pub fn indent(&self) -> usize {
        self.indented.len() - self.text().len()
    }
}

/// The lines of a text. A clone is cheap, and is the way to look ahead.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    next_number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, first_number: usize) -> Self {
        Self { rest: text, next_number: first_number }
    }

    pub fn next_number(&self) -> usize {
        self.next_number
    }

    pub fn remaining_text(&self) -> &'a str {
        self.rest
    }

    /// The lines up to the one that has this number.
    pub fn before(&self, number: usize) -> Self {
        let length = self.rest.split_inclusive('\n').take(number - self.next_number).map(str::len).sum();
        Self::new(&self.rest[..length], self.next_number)
    }

    /// Gives the remaining lines with their typography, for text that will be kept as comments.
    pub fn verbatim(mut self) -> impl Iterator<Item = Line<'a>> {
        std::iter::from_fn(move || self.next_verbatim())
    }

    #[inline]
    fn next_verbatim(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr(b'\n', self.rest.as_bytes()).map_or(self.rest.len(), |at| at + 1);
        let (whole_line, rest) = self.rest.split_at(end);
        self.rest = rest;

        // Mail and forums quote a line by putting `>` before it.
        let mut text = whole_line.trim_end();
        while let Some(quoted) = text.trim_start().strip_prefix('>') {
            text = quoted;
        }
        let number = self.next_number;
        self.next_number += 1;
        Some(Line { number, indented: text.into() })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut line = self.next_verbatim()?;
        let may_have_typography =
            !line.indented.is_ascii() || memchr(b'\\', line.indented.as_bytes()).is_some();
        if may_have_typography && (!is_comment(line.text()) || is_directive(line.text())) {
            line.indented = without_typography(&line.indented).into();
        }
        Some(line)
    }
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// Whether a line that starts as a comment does is one that a reader may act on.
pub fn is_directive(line: &str) -> bool {
    let mut after_tags = DIRECTIVE_TAGS.iter().filter_map(|tag| line.strip_prefix(tag));
    after_tags.any(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Whether a line may say anything, so that markup in it means nothing. MCell writes its cells after `#L`.
pub fn is_free_text(line: &str) -> bool {
    let has_mcell_cells = line.starts_with("#L ") || line.starts_with("#L&nbsp;") || line.starts_with("#L&#");
    is_comment(line) && !has_mcell_cells
}

pub fn starts_with_ignoring_case(line: &str, prefix: &str) -> bool {
    line.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Undoes what editors and chats do to ASCII: smart punctuation, full-width forms, invisible marks, and
/// Markdown's backslashes.
fn without_typography(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let is_escape =
            character == '\\' && characters.peek().is_none_or(|&next| ESCAPED_BY_MARKDOWN.contains(next));
        if is_escape || is_invisible(character) {
            continue;
        }
        match character {
            '…' => plain.push_str("..."),
            '‐'..='—' | '−' => plain.push('-'),
            '“' | '”' => plain.push('"'),
            // The full-width forms are in the same order as ASCII.
            '！'..='～' => plain.push(char::from(b'!' + (character as u32 - '！' as u32) as u8)),
            '\t' => plain.push('\t'),
            other => plain.push(if other.is_whitespace() { ' ' } else { other }),
        }
    }
    plain.truncate(plain.trim_end().len());
    plain
}
