//! Reads Life 1.06: a pair of coordinates for each live cell.

use super::builder::{self, PatternBuilder};
use crate::formats::ReadError;
use crate::formats::text::lines::{Lines, excerpt, is_comment};
use crate::geom::{CellPos, CellRect};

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
    Ok(CellPos::new(builder::coordinate(line, x)?, builder::coordinate(line, y)?))
}

pub fn read(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut origin = CellPos::default();
    let mut lines = lines.filter(|line| !line.text().is_empty());
    // Before the first line of the format proper there may be a message.
    let mut from_header = lines.clone().skip_while(|line| !line.text().starts_with("#Life"));
    let preamble = from_header.next().map_or(0, |header| header.number);
    let (mut stated_count, mut count) = (None, 0);
    let (mut first, mut rest) = (None, None::<CellRect>);
    for line in lines.by_ref().filter(|line| line.number > preamble || is_comment(line.text())) {
        if let Some(pair) = coordinates(line.text()) {
            let cell = origin + position(line.number, pair)?;
            builder.add_run(line.number, cell, 1, 1)?;
            if first.get_or_insert(cell) != &cell {
                rest = Some(rest.map_or(CellRect::at(cell), |rest| rest.union(CellRect::at(cell))));
            }
            count += 1;
        } else if let (Ok(number), 0, None) = (line.text().parse::<u64>(), count, stated_count) {
            stated_count = Some(number);
        } else if let Some(pair) = line.text().strip_prefix("#P").and_then(coordinates) {
            origin = position(line.number, pair)?;
        } else if is_comment(line.text()) {
            builder.add_life_comment(&line)?;
        } else if line.text().starts_with(char::is_alphabetic)
            && !line.text().ends_with(|c: char| c.is_ascii_digit())
        {
            builder.skip_words();
        } else {
            return Err(ReadError::at(
                line.number,
                format!("{} is not a pair of coordinates", excerpt(line.text())),
            ));
        }
    }
    if let Some(stated) = stated_count.filter(|&stated| stated != count) {
        builder.warn(format!(
            "the {stated} above the coordinates was taken as their count, but there are {count}"
        ));
    }
    if let (Some(first), Some(rest), 0, None) = (first, rest, preamble, stated_count)
        && rest.min.x.min(rest.min.y) >= 0
        && first.x > rest.max.x
        && first.y > rest.max.y
    {
        builder.warn("the first pair was taken as a cell, though it may be the size of the board");
    }
    Ok(())
}
