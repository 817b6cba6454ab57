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
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut rest: Vec<char> = paragraph.chars().take(columns * (most + 1)).collect();
        while rest.len() > columns {
            let end = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&end| end > columns / 4);
            lines.push(
                rest.drain(..end.map_or(columns, |end| end + 1)).collect::<String>().trim_end().to_string(),
            );
        }
        lines.push(rest.into_iter().collect());
    }
    if lines.len() > most {
        lines.truncate(most);
        lines.last_mut().into_iter().for_each(|last| *last = shortened(&format!("{last}…"), columns));
    }
    lines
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
