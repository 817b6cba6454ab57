//! Finds the words of a script among a pattern's comments.

use std::ops::Range;

const OPENING: &str = "[[";
const CLOSING: &str = "]]";

/// A command, an argument, or a whole quoted text with its quotes.
pub struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
}

/// Where something stands in the comments.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The index of the comment.
    pub line: usize,
    pub bytes: Range<usize>,
}

/// A pattern's comments, parted into the script and the rest.
#[derive(Default)]
pub struct Words<'a> {
    pub of_script: Vec<Word<'a>>,
    /// The comments that hold no part of a script.
    pub prose_lines: Vec<&'a str>,
    pub first_script_line: Option<usize>,
}

/// The brackets may be lines apart. They count only as words of their own, so a wiki's `[[link]]` is no script.
pub fn split(comments: &[String]) -> Words<'_> {
    let mut words = Words::default();
    let mut is_in_script = false;
    for (line, comment) in comments.iter().enumerate() {
        let mut has_script = is_in_script;
        let mut position = 0;
        while let Some(bytes) = next_word(comment, position, is_in_script) {
            position = bytes.end;
            match &comment[bytes.clone()] {
                OPENING => is_in_script = true,
                CLOSING => is_in_script = false,
                text if is_in_script => words.of_script.push(Word { text, place: Place { line, bytes } }),
                _ => {}
            }
            has_script |= is_in_script;
        }
        if has_script {
            words.first_script_line.get_or_insert(line);
        } else {
            words.prose_lines.push(comment);
        }
    }
    words
}

fn next_word(line: &str, from: usize, joins_quotes: bool) -> Option<Range<usize>> {
    let rest = line[from..].trim_start();
    if rest.is_empty() {
        return None;
    }
    let start = line.len() - rest.len();
    let length = match rest.strip_prefix('"') {
        Some(quoted) if joins_quotes => quoted.find('"').map_or(rest.len(), |inside| inside + 2),
        _ => rest.find(char::is_whitespace).unwrap_or(rest.len()),
    };
    Some(start..start + length)
}
