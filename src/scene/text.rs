//! Fits words into so many pixels of the narrow font.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::vga::font::NARROW;

/// The pixels from the top of one line of text to the top of the next.
pub const LINE_HEIGHT: i32 = 9;
const ELLIPSIS: &str = "…";

pub fn width_of(text: &str) -> i32 {
    NARROW.width_of(text)
}

/// As many of some characters as fit in `width`.
pub fn fitting(characters: impl Iterator<Item = char>, width: i32) -> impl Iterator<Item = char> {
    let mut room = width;
    characters.take_while(move |&character| {
        room -= NARROW.glyph(character).advance;
        room >= 0
    })
}

/// The text, with an ellipsis for its end if it is wider than `width`.
pub fn shortened(text: &str, width: i32) -> String {
    // The text may be megabytes long, so no more of it is measured than could fit.
    let fits_whole = fitting(text.chars(), width).eq(text.chars());
    if fits_whole {
        return text.to_string();
    }
    let start: String = fitting(text.chars(), width - width_of(ELLIPSIS)).collect();
    start + ELLIPSIS
}

/// As much of an apgcode as a message has room for.
pub fn shortened_apgcode(code: &str) -> String {
    const WIDTH_IN_PIXELS: i32 = 150;
    shortened(code, WIDTH_IN_PIXELS)
}

/// Puts the ellipsis at the start instead, for a text such as a path whose end matters most.
pub fn shortened_at_start(text: &str, width: i32) -> String {
    let reversed: String = text.chars().rev().collect();
    shortened(&reversed, width).chars().rev().collect()
}

/// Breaks text into at most `most_lines`, between words where it can. An ellipsis shows if any is left out.
pub fn wrapped(text: &str, width: i32, most_lines: usize) -> Vec<String> {
    // A file's comments may be megabytes long. Every character is at least a pixel wide, so this many are enough.
    let most_characters = width.max(1) as usize * (most_lines + 1);
    let text: String = text.trim_end().chars().take(most_characters).collect();

    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let words = split_into_words(paragraph, width);
        for words_of_line in wrap_first_fit(&words, &[width.into()]) {
            let line: String = words_of_line.iter().map(|word| word.0).collect();
            lines.push(line.trim_end().to_string());
        }
    }

    if lines.len() > most_lines {
        lines.truncate(most_lines);
        if let Some(last_line) = lines.last_mut() {
            *last_line = shortened(&format!("{last_line}{ELLIPSIS}"), width);
        }
    }
    lines
}

/// A word that is wider than a whole line is split into its characters, so that it can break anywhere.
fn split_into_words(paragraph: &str, width: i32) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for word in paragraph.split_inclusive(' ') {
        if width_of(word.trim_end()) > width {
            words.extend(word.split_inclusive(|_: char| true).map(Word));
        } else {
            words.push(Word(word));
        }
    }
    words
}

/// A word and the space after it, measured in pixels for `textwrap`.
#[derive(Debug)]
struct Word<'a>(&'a str);

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        width_of(self.0.trim_end()).into()
    }

    fn whitespace_width(&self) -> f64 {
        f64::from(width_of(self.0)) - self.width()
    }

    /// No hyphen is added where a word is broken.
    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Gives the text of an error a capital, for when it is shown alone. Errors start in lower case, so that they can
/// follow a file's name. A first word such as `glider.rle` or `b3/s23` is left as it is.
pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    let first_word = text.split(' ').next().unwrap_or_default().trim_end_matches([',', ':']);
    let is_plain_word = !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_plain_word {
        text[..1].make_ascii_uppercase();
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
    }

    #[test]
    fn a_path_keeps_its_end() {
        assert_eq!(shortened_at_start("/home/ann/life", width_of("…n/life")), "…n/life");
    }

    #[test]
    fn only_a_plain_word_gets_a_capital() {
        assert_eq!(capitalised("sorry: no room"), "Sorry: no room");
        for text in ["glider.rle is empty", "été", " x", ""] {
            assert_eq!(capitalised(text), text);
        }
    }
}
