//! Fitting words into a few columns of the 8x8 font.

use crate::vga::font::GLYPH;

/// From the top of one line of text to the top of the next.
pub const LINE: i32 = GLYPH + 1;

pub fn width_of(text: &str) -> i32 {
    text.chars().count() as i32 * GLYPH
}

pub fn columns_in(width: i32) -> usize {
    (width / GLYPH).max(1) as usize
}

/// The text, with an ellipsis for its end if it is longer than `columns`.
pub fn shortened(text: &str, columns: usize) -> String {
    match text.chars().nth(columns) {
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
        None => text.into(),
    }
}

/// Breaks text into at most `most` lines, between words where it can.
pub fn wrapped(text: &str, columns: usize, most: usize) -> Vec<String> {
    // What cannot be shown is not worth wrapping, and a file's comments may be megabytes.
    let text: String = text.trim_end().chars().take((columns + 2) * (most + 1)).collect();
    let options = textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines: Vec<String> = textwrap::wrap(&text, options).into_iter().map(Into::into).collect();
    if lines.len() > most {
        lines.truncate(most);
        lines.last_mut().into_iter().for_each(|last| *last = shortened(&format!("{last}…"), columns));
    }
    lines
}

/// Error texts start in lower case, to follow a file's name.
pub fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    let starts_with_a_word =
        text.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
    if let Some(first) = text.get_mut(..1).filter(|_| starts_with_a_word) {
        first.make_ascii_uppercase();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_breaks_between_words_and_marks_what_is_cut() {
        assert_eq!(wrapped("one two three\nfour", 7, 9), ["one two", "three", "four"]);
        assert_eq!(wrapped("ééééééééééé and more", 5, 2), ["ééééé", "éééé…"]);
    }
}
