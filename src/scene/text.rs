//! Fitting words into so many pixels of the narrow font.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::vga::font::NARROW;

/// From the top of one line of text to the top of the next.
pub const LINE: i32 = 9;

pub fn width_of(text: &str) -> i32 {
    NARROW.width_of(text)
}

/// As many of some characters as fit in `width`.
pub fn fitting(characters: impl Iterator<Item = char>, mut width: i32) -> impl Iterator<Item = char> {
    characters.take_while(move |&character| {
        width -= NARROW.glyph(character).advance;
        width >= 0
    })
}

/// The text, with an ellipsis for its end if it is wider than `width`.
pub fn shortened(text: &str, width: i32) -> String {
    match fitting(text.chars(), width).eq(text.chars()) {
        true => text.into(),
        false => fitting(text.chars(), width - width_of("…")).chain(['…']).collect(),
    }
}

/// The same, for a text such as a path whose end matters most.
pub fn shortened_at_start(text: &str, width: i32) -> String {
    shortened(&text.chars().rev().collect::<String>(), width).chars().rev().collect()
}

/// A word and the space after it.
#[derive(Debug)]
struct Word<'a>(&'a str);

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        width_of(self.0.trim_end()).into()
    }

    fn whitespace_width(&self) -> f64 {
        f64::from(width_of(self.0)) - self.width()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Breaks text into at most `most` lines, between words where it can.
pub fn wrapped(text: &str, width: i32, most: usize) -> Vec<String> {
    // What cannot be shown is not worth wrapping, and a file's comments may be megabytes.
    let text: String = text.trim_end().chars().take(width.max(1) as usize * (most + 1)).collect();
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let pieces = paragraph.split_inclusive(' ').flat_map(|word| {
            let is_too_wide = width_of(word.trim_end()) > width;
            word.split_inclusive(move |_| is_too_wide)
        });
        let words: Vec<_> = pieces.map(Word).collect();
        let joined =
            |line: &[Word]| line.iter().map(|word| word.0).collect::<String>().trim_end().to_string();
        lines.extend(wrap_first_fit(&words, &[width.into()]).into_iter().map(joined));
    }
    if lines.len() > most {
        lines.truncate(most);
        lines.last_mut().into_iter().for_each(|last| *last = shortened(&format!("{last}…"), width));
    }
    lines
}

/// Error texts start in lower case, to follow a file's name.
pub fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    let starts_with_a_word = text
        .split(' ')
        .next()
        .is_some_and(|word| word.trim_end_matches([',', ':']).bytes().all(|byte| byte.is_ascii_lowercase()));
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
        assert_eq!(wrapped("one two three\nfour", width_of("one two"), 9), ["one two", "three", "four"]);
        assert_eq!(wrapped("ééééééééééé and more", width_of("ééééé"), 2), ["ééééé", "ééé…"]);
        assert_eq!(shortened_at_start("/home/ann/life", width_of("…n/life")), "…n/life");
    }
}
