//! Knows the lines that stand round a typed board: titles, sizes, names of columns and comments.

use std::collections::BTreeSet;

use super::row::DELIMITERS;
use crate::formats::text::lines::is_comment;

/// Neither blank, a comment, nor a line ruled under a title.
pub fn is_content(text: &str) -> bool {
    !is_remark(text) && !is_underline(text)
}

/// Whether a line is a title or a size, whatever symbols the board turns out to have.
pub fn is_heading(text: &str) -> bool {
    let has_word =
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().collect::<BTreeSet<_>>().len() >= 3);
    let is_truth =
        ["true", "false", "live", "dead"].iter().any(|word| text.to_ascii_lowercase().contains(word));
    text.starts_with('!')
        || text == "#"
        || (has_word && !is_truth)
        || (size(text).is_some() && text.contains(|c| ('2'..='9').contains(&c)))
}

/// Whether a line is plainly words, and not a row with a slip in it or with words beside it.
pub fn is_words(text: &str, symbols: &[char]) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic() && !symbols.contains(c)).count();
    let is_cells = |word: &str| word.chars().count() > 2 && word.chars().all(|c| symbols.contains(&c));
    let is_cell = |field: &str| field.trim().parse().is_ok_and(|cell| symbols.contains(&cell));
    let has_fields =
        text.starts_with(DELIMITERS) || text.split(DELIMITERS).filter(|field| is_cell(field)).count() > 1;
    !has_fields
        && letters >= 2
        && letters > text.matches(symbols).count()
        && !text.split_whitespace().any(is_cells)
}

/// The one or two numbers of a line such as `14 36` or `36x14`.
pub fn size(text: &str) -> Option<Vec<usize>> {
    let words = text.split([' ', '\t', ',', ';', 'x', 'X', '×', '"']).filter(|word| !word.is_empty());
    let sides =
        words.take(3).map(|word| word.parse().ok().filter(|_| !word.starts_with('0') && word.len() < 6));
    sides.collect::<Option<Vec<_>>>().filter(|sides| matches!(sides.len(), 1 | 2))
}

pub fn is_size_of_side(text: &str, width: usize) -> bool {
    size(text).is_some_and(|sides| sides.contains(&width) || matches!(text, "10" | "11") && width > 3)
}

pub fn is_column_names(text: &str, width: usize) -> bool {
    let names: Vec<_> = text.split([' ', '\t', ',', ';', '|']).filter(|name| !name.is_empty()).collect();
    let counts_from =
        |first: usize| names.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number));
    let are_names =
        counts_from(0) || counts_from(1) || names.iter().all(|name| name.contains(char::is_alphabetic));
    are_names && width > 2 && names.len() == width && names.iter().collect::<BTreeSet<_>>().len() == width
}

pub fn is_underline(text: &str) -> bool {
    text.chars().all(|c| "=-_".contains(c))
}

/// A comment, and not a row that starts with a spreadsheet's error such as `#N/A`.
pub fn is_remark(text: &str) -> bool {
    is_comment(text)
        && !(text.starts_with('#') && !text.contains(' ') && text.matches(DELIMITERS).count() > 1)
}
