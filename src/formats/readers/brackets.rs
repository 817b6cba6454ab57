//! Goes through the innermost lists of a program's text, whichever brackets they are in.

use crate::formats::text::lines::{Line, is_comment};

/// This keeps a text of nothing but opening brackets from filling the memory. Those past it are not noted.
const MAX_DEPTH: usize = 1 << 10;

/// Gives what each innermost pair of brackets holds, numbered by the line that it starts on. An outer closing bracket
/// gives a blank line.
pub struct InnermostLists<'a, L> {
    lines: L,
    line: Option<Line<'a>>,
    bytes_read_of_line: usize,
    lines_of_open_brackets: Vec<usize>,
    line_of_stray_closing_bracket: Option<usize>,
    /// The text since the last bracket.
    text: String,
    is_after_opening_bracket: bool,
    /// Whether there have been letters outside the lists, such as the name of a variable.
    pub has_words: bool,
    /// Whether there have been numbers outside the lists, or the word "false".
    pub has_values_between: bool,
}

impl<'a, L: Iterator<Item = Line<'a>>> InnermostLists<'a, L> {
    pub fn new(lines: L) -> Self {
        Self {
            lines,
            line: None,
            bytes_read_of_line: 0,
            lines_of_open_brackets: Vec::new(),
            line_of_stray_closing_bracket: None,
            text: String::new(),
            is_after_opening_bracket: false,
            has_words: false,
            has_values_between: false,
        }
    }

    /// This is known once every list has been taken.
    pub fn line_of_unmatched_bracket(&self) -> Option<usize> {
        self.line_of_stray_closing_bracket.or(self.lines_of_open_brackets.last().copied())
    }

    /// Reads on to the next bracket, and returns it with its line.
    fn next_bracket(&mut self) -> Option<(char, usize)> {
        loop {
            let Some(line) = &self.line else {
                self.line = Some(self.lines.find(|line| !is_comment(line.text()))?);
                self.bytes_read_of_line = 0;
                continue;
            };
            let rest = &line.indented[self.bytes_read_of_line..];
            let rest = if self.bytes_read_of_line == 0 { rest.trim_start() } else { rest };
            let Some(at) = rest.find(['[', '{', '(', ']', '}', ')']) else {
                self.text += rest;
                self.text.push('\n');
                self.line = None;
                continue;
            };
            self.text += &rest[..at];
            self.bytes_read_of_line = line.indented.len() - rest.len() + at + 1;
            return Some((char::from(rest.as_bytes()[at]), line.number));
        }
    }

    fn pass_over_text(&mut self) {
        self.has_words |= self.text.contains(char::is_alphabetic);
        self.has_values_between |= self.text.contains(|c: char| c.is_ascii_digit())
            || self.text.contains("false")
            || self.text.contains("False");
        self.text.clear();
    }
}

impl<'a, L: Iterator<Item = Line<'a>>> Iterator for InnermostLists<'a, L> {
    type Item = Line<'static>;

    fn next(&mut self) -> Option<Line<'static>> {
        while let Some((bracket, line)) = self.next_bracket() {
            if "[{(".contains(bracket) {
                self.pass_over_text();
                self.is_after_opening_bracket = true;
                if self.lines_of_open_brackets.len() < MAX_DEPTH {
                    self.lines_of_open_brackets.push(line);
                }
                continue;
            }
            let opening_line = self.lines_of_open_brackets.pop();
            if opening_line.is_none() {
                self.line_of_stray_closing_bracket.get_or_insert(line);
            }
            if !std::mem::take(&mut self.is_after_opening_bracket) {
                self.pass_over_text();
            }
            return Some(Line {
                number: opening_line.unwrap_or(line),
                indented: std::mem::take(&mut self.text).into(),
            });
        }
        self.pass_over_text();
        None
    }
}
