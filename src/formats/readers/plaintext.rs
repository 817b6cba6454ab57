//! Reads the formats that draw each cell as a character: plaintext and Life 1.05.

use std::collections::BTreeSet;

use super::builder::PatternBuilder;
use super::{life106, title};
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, excerpt, is_comment, printable};
use crate::geom::CellPos;

fn is_live(character: char) -> bool {
    matches!(character, 'O' | '*' | 'o' | 'X' | 'x' | '#' | '█' | '■' | '●')
}

fn is_dead(character: char) -> bool {
    matches!(character, '.' | '·' | '□')
}

pub fn is_row(line: &str) -> bool {
    line.chars().all(|c| is_live(c) || is_dead(c) || c == ' ' || c == '\t')
}

/// Whether plaintext is drawn in these one or two symbols, the dead one first.
pub fn is_drawn_in(symbols: &[char]) -> bool {
    match *symbols {
        // With no dots beside them, hashes start comments.
        [live] => is_live(live) && live != '#',
        [dead, live] => is_dead(dead) && is_live(live),
        _ => false,
    }
}

/// Whether a line is a row drawn with `#`, unless the pattern's other rows show it to be a comment.
pub fn is_hashes(line: &str) -> bool {
    line.contains('#') && line.chars().all(|c| c == '#' || c == '.')
}

/// What follows the `#P` that starts a block of Life 1.05.
pub fn block_position(line: &str) -> Option<&str> {
    line.strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Whether a line is plainly words, and not a damaged row or one with words beside it.
pub fn is_prose(line: &str) -> bool {
    let letters = line.chars().filter(|&c| c.is_alphabetic() && !is_live(c)).count();
    let is_cells =
        |word: &str| word.len() > 1 && word.contains(['O', '*']) && word.chars().all(|c| ".O*".contains(c));
    let has_row = [line.split(' ').next(), line.rsplit(' ').next()].into_iter().flatten().any(is_cells);
    letters >= 2 && letters > line.chars().filter(|&c| is_dead(c)).count() && !has_row
}

pub fn read_plaintext(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let rows = lines
        .clone()
        .filter(|line| is_row(line.text()) && (!is_comment(line.text()) || is_hashes(line.text())));
    let hashes_are_cells = !rows.clone().any(|line| line.text().contains(|c| is_live(c) && c != '#'));
    let spaces_are_cells = !rows.clone().any(|line| line.text().contains(is_dead));
    if spaces_are_cells {
        let drawn = rows.clone().filter(|line| hashes_are_cells || !is_comment(line.text()));
        warn_if_spaced_out(drawn.clone().map(|line| line.indented), builder);
        let symbols: BTreeSet<_> = drawn
            .flat_map(|line| line.text().chars().filter(|&c| is_live(c)).collect::<BTreeSet<_>>())
            .collect();
        if symbols.len() > 1 {
            let symbols = excerpt(&String::from_iter(symbols));
            builder
                .warn(format!("all of the symbols {symbols} were taken as live; write dead cells as \".\""));
        }
    }
    let mut indents = rows
        .filter(|line| !line.text().is_empty() && !is_comment(line.text()))
        .map(|line| line.indented.len() - line.text().len());
    if !spaces_are_cells && indents.next().is_some_and(|first| indents.any(|indent| indent != first)) {
        builder.warn("the rows are indented unevenly, and were lined up on the left");
    }
    // Blank lines count only between rows.
    let (mut width, mut height, mut blank_rows) = (0, 0, 0);
    let mut words_after_rows: Option<Line> = None;
    for line in lines {
        let text = line.text();
        if text.is_empty() {
            blank_rows += i64::from(height > 0);
        } else if is_comment(text) && !(hashes_are_cells && is_hashes(text)) {
            read_plaintext_comment(&line, height > 0, builder)?;
        } else if let Some(rule) = title::rule_in(text).filter(|_| height == 0) {
            builder.set_rule_from_comment(line.number, rule, text)?;
        } else if is_prose(text) {
            builder.skip_words();
            words_after_rows = words_after_rows.or(Some(line).filter(|_| height > 0));
        } else if let Some(words) = words_after_rows {
            return Err(not_a_row(&words));
        } else {
            height += std::mem::take(&mut blank_rows);
            width = read_row(&line, CellPos::new(0, height), spaces_are_cells, builder)?.max(width);
            height += 1;
        }
    }
    if height == 0 {
        return Err(ReadError::no_pattern());
    }
    builder.offset = CellPos::new(-(width / 2), -(height / 2));
    Ok(())
}

/// Where spaces are the dead cells, `X X X` may also be three live ones that are spaced out.
pub fn warn_if_spaced_out(rows: impl Iterator<Item = impl AsRef<str>>, builder: &mut PatternBuilder) {
    let (mut parity, mut has_pair) = (None, false);
    for row in rows {
        let mut last = None;
        for (column, _) in row.as_ref().chars().enumerate().filter(|&(_, cell)| cell != ' ') {
            if *parity.get_or_insert(column % 2) != column % 2 {
                return;
            }
            has_pair |= last.replace(column).is_some_and(|last| last + 2 == column);
        }
    }
    if has_pair {
        builder.warn("every other column is blank, and was taken as dead cells; write dead cells as \".\"");
    }
}

pub fn read_plaintext_comment(
    line: &Line,
    after_rows: bool,
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    let Some(text) = line.text().strip_prefix('!') else {
        return builder.add_life_comment(line);
    };
    let credits = &mut builder.pattern.credits;
    let (key, value) = text.split_once(':').unwrap_or(("", text));
    match key.trim().to_ascii_lowercase().as_str() {
        "name" if after_rows => return Err(ReadError::at(line.number, "a second pattern starts here")),
        "name" | "author" if value.trim().is_empty() => {}
        "name" if credits.name.is_none() => credits.name = Some(printable(value)),
        "author" if credits.author.is_none() => credits.author = Some(printable(value)),
        "rule" => builder.set_rule_from_comment(line.number, value.trim(), text)?,
        _ => builder.add_comment(text),
    }
    Ok(())
}

pub fn read_life105(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut at = CellPos::default();
    for line in lines.filter(|line| !line.text().is_empty()) {
        if let Some(position) = block_position(line.text()) {
            at = match life106::coordinates(position) {
                Some(pair) => life106::position(line.number, pair)?,
                None if position.is_empty() => CellPos::default(),
                None => return Err(ReadError::at(line.number, "#P must be followed by two coordinates")),
            };
        } else if is_comment(line.text()) {
            builder.add_life_comment(&line)?;
        } else if is_prose(line.text()) {
            builder.skip_words();
        } else {
            read_row(&line, at, false, builder)?;
            at.y += 1;
        }
    }
    Ok(())
}

/// Returns the number of cells in the row.
fn read_row(
    line: &Line,
    start: CellPos,
    spaces_are_cells: bool,
    builder: &mut PatternBuilder,
) -> Result<i64, ReadError> {
    let text = if spaces_are_cells { &line.indented } else { line.text() };
    let is_spaced_out = !spaces_are_cells && text.chars().skip(1).step_by(2).all(|c| c == ' ' || c == '\t');
    let mut width = 0;
    for character in text.chars().step_by(if is_spaced_out { 2 } else { 1 }) {
        if is_live(character) {
            builder.add_run(line.number, start + CellPos::new(width, 0), 1, 1)?;
        } else if !(is_dead(character) || spaces_are_cells && character.is_whitespace()) {
            return Err(not_a_row(line));
        }
        width += 1;
    }
    Ok(width)
}

fn not_a_row(line: &Line) -> ReadError {
    ReadError::at(line.number, format!("{} is not a row of cells such as \".O.\"", excerpt(line.text())))
}
