//! Reads Life 1.06: a pair of coordinates for each live cell.

use super::draft::{self, Draft};
use crate::formats::ReadError;
use crate::formats::text::lines::{Lines, excerpt, is_comment};
use crate::geom::CellPos;

/// The two whole numbers that a line consists of.
pub fn coordinates(line: &str) -> Option<[&str; 2]> {
    let is_number = |word: &&str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let pair = [words.next().filter(is_number)?, words.next().filter(is_number)?];
    words.next().is_none().then_some(pair)
}

pub fn position(line: usize, [x, y]: [&str; 2]) -> Result<CellPos, ReadError> {
    Ok(CellPos::new(draft::coordinate(line, x)?, draft::coordinate(line, y)?))
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<(), ReadError> {
    let mut origin = CellPos::default();
    let mut lines = lines.filter(|line| !line.text().is_empty());
    // Before the first line of the format proper there may be a message.
    let mut from_header = lines.clone().skip_while(|line| !line.text().starts_with("#Life"));
    let preamble = from_header.next().map_or(0, |header| header.number);
    for line in lines.by_ref().filter(|line| line.number > preamble || is_comment(line.text())) {
        if let Some(pair) = coordinates(line.text()) {
            draft.add_run(line.number, origin + position(line.number, pair)?, 1, 1)?;
        } else if let Some(pair) = line.text().strip_prefix("#P").and_then(coordinates) {
            origin = position(line.number, pair)?;
        } else if is_comment(line.text()) {
            draft.add_life_comment(&line)?;
        } else if line.text().starts_with(char::is_alphabetic)
            && !line.text().ends_with(|c: char| c.is_ascii_digit())
        {
            draft.skip_words();
        } else {
            return Err(ReadError::at(
                line.number,
                format!("{} is not a pair of coordinates", excerpt(line.text())),
            ));
        }
    }
    Ok(())
}
