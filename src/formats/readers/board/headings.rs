//! Recognises the lines that stand round a typed board: titles, sizes, names of columns and comments.

use rustc_hash::FxHashSet;

use super::row::DELIMITERS;
use crate::formats::text::lines::is_comment;

/// These words may be cells, so they do not make a line a title.
const WORDS_FOR_CELLS: [&str; 4] = ["true", "false", "live", "dead"];
const MAX_DIGITS_IN_SIDE: usize = 5;

/// Whether a line is something other than a blank, a comment or an underline.
pub fn is_significant(line: &str) -> bool {
    !is_board_comment(line) && !is_underline_or_blank(line)
}

pub fn is_underline_or_blank(line: &str) -> bool {
    line.chars().all(|c| "=-_".contains(c))
}

/// Whether a line is a comment, and not a row that starts with a spreadsheet's error such as `#N/A`.
pub fn is_board_comment(line: &str) -> bool {
    let is_spreadsheet_row =
        line.starts_with('#') && !line.contains(' ') && line.matches(DELIMITERS).count() > 1;
    is_comment(line) && !is_spreadsheet_row
}

/// Whether a line is a comment, a title or a size, whatever symbols the board turns out to have.
pub fn is_heading(line: &str) -> bool {
    if line.starts_with('!') || line == "#" {
        return true;
    }
    if line.split(|c: char| !c.is_alphabetic()).any(has_three_different_letters) {
        let lower_case = line.to_ascii_lowercase();
        return !WORDS_FOR_CELLS.iter().any(|word| lower_case.contains(word));
    }
    // A size such as `10` or `11` may be a row.
    line.contains(|c| ('2'..='9').contains(&c)) && parse_size(line).is_some()
}

/// A row has no more than two different letters.
fn has_three_different_letters(word: &str) -> bool {
    word.chars().collect::<FxHashSet<_>>().len() >= 3
}

/// Whether a line is plainly words, and not a row of these symbols with a slip in it or with words beside it.
pub fn is_words(line: &str, symbols: &[char]) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic() && !symbols.contains(c)).count();
    if letters < 2 || letters <= line.matches(symbols).count() {
        return false;
    }
    let is_cell = |field: &&str| field.trim().parse().is_ok_and(|cell| symbols.contains(&cell));
    let has_delimited_cells =
        line.starts_with(DELIMITERS) || line.split(DELIMITERS).filter(is_cell).count() > 1;
    let is_run_of_cells = |word: &str| word.chars().count() > 2 && word.chars().all(|c| symbols.contains(&c));
    !has_delimited_cells && !line.split_whitespace().any(is_run_of_cells)
}

/// The one or two sides in a line such as `14 36` or `36x14`.
pub fn parse_size(line: &str) -> Option<Vec<usize>> {
    let mut sides = Vec::new();
    for word in line.split([' ', '\t', ',', ';', 'x', 'X', '×', '"']).filter(|word| !word.is_empty()) {
        if sides.len() == 2 || word.starts_with('0') || word.len() > MAX_DIGITS_IN_SIDE {
            return None;
        }
        sides.push(word.parse().ok()?);
    }
    if sides.is_empty() { None } else { Some(sides) }
}

/// Whether a line of ones and zeros is likely to be the size of a board of this width.
pub fn is_size_above(line: &str, width: usize) -> bool {
    // Such a height is too short to be a row that has lost a cell.
    let is_height_alone = matches!(line, "10" | "11") && width > 3;
    is_height_alone || parse_size(line).is_some_and(|sides| sides.contains(&width))
}

/// Whether a line gives each column a different name, or numbers them from 0 or 1.
pub fn is_column_names(line: &str, width: usize) -> bool {
    let names: Vec<_> = line.split([' ', '\t', ',', ';', '|']).filter(|name| !name.is_empty()).collect();
    let are_different = names.iter().collect::<FxHashSet<_>>().len() == names.len();
    if width <= 2 || names.len() != width || !are_different {
        return false;
    }
    let count_from =
        |first: usize| names.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number));
    count_from(0) || count_from(1) || names.iter().all(|name| name.contains(char::is_alphabetic))
}
