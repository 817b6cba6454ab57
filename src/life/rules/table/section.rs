//! One section of a rule file, and the way in which every section writes its numbers.

use super::error::RuleFileError;

/// A heading such as `@TABLE`, and the lines under it.
#[derive(Clone)]
pub struct RuleSection {
    pub heading: String,
    /// The number of the heading's line.
    pub heading_line: usize,
    pub body: String,
}

/// Some text, and the number of the line that it is on.
#[derive(Clone, Copy)]
pub struct NumberedText<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl RuleSection {
    /// The lines without their comments and the spaces round them. Those that leave nothing are skipped.
    pub fn data_lines(&self) -> impl Iterator<Item = NumberedText<'_>> {
        (self.heading_line + 1..).zip(self.body.lines()).filter_map(|(line, text)| {
            let before_comment = text.split_once('#').map_or(text, |(before, _)| before);
            let text = before_comment.trim();
            if text.is_empty() { None } else { Some(NumberedText { line, text }) }
        })
    }
}

impl NumberedText<'_> {
    pub fn error(self, reason: impl Into<String>) -> RuleFileError {
        RuleFileError::new(self.line, reason)
    }

    pub fn parse_state_count(self) -> Result<usize, RuleFileError> {
        match leading_number(self.text) {
            Some(states @ 2..=256) => Ok(states),
            _ => Err(self.error(format!("a rule has 2 to 256 states, not \"{:.24}\"", self.text))),
        }
    }
}

/// The number that a word starts with. Golly ignores the rest, and tables that were tested in it rely on that.
pub fn leading_number(word: &str) -> Option<usize> {
    let digit_count = word.bytes().take_while(u8::is_ascii_digit).count();
    word[..digit_count].parse().ok()
}
