//! Finds the two symbols of a typed board, and decides which of them lives.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::row::Row;
use crate::formats::error::ReadError;
use crate::formats::readers::builder::PatternBuilder;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Line;
use crate::sorting;

/// What a symbol suggests by itself, from the most dead to the most alive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Appearance {
    Faint,
    Hollow,
    Unknown,
    Solid,
}

impl Appearance {
    pub fn of(symbol: char) -> Self {
        if ".·-_".contains(symbol) {
            Self::Faint
        } else if "0b□○░☐".contains(symbol) {
            Self::Hollow
        } else if "1OoXx*#@+█▓■●•".contains(symbol) {
            Self::Solid
        } else {
            Self::Unknown
        }
    }
}

/// The two symbols at most that most of the rows are written in. The one that looks more dead comes first.
pub fn commonest(rows: &[&Row]) -> Vec<char> {
    let mut votes = BTreeMap::<char, usize>::new();
    for row in rows {
        // Votes go by width, so that a short title or a size counts for little beside a whole row.
        let width = row.width();
        for symbol in row.symbols() {
            *votes.entry(symbol).or_default() += width;
        }
    }
    let mut symbols: Vec<_> = votes.keys().copied().collect();
    sorting::sort_by_key(&mut symbols, |&symbol| {
        (Reverse(votes[&symbol]), Appearance::of(symbol) == Appearance::Unknown)
    });
    symbols.truncate(2);
    sorting::sort_by_key(&mut symbols, |&symbol| Appearance::of(symbol));
    symbols
}

/// Gives None for a board of nothing but zeros. Where looks do not decide, the rarer symbol lives, with a warning.
pub fn choose_live(
    symbols: &[char],
    rows: &[Row],
    builder: &mut PatternBuilder,
) -> Result<Option<char>, ReadError> {
    let &[first, second] = symbols else {
        return Ok(symbols.first().copied().filter(|&symbol| symbol != '0'));
    };
    if are_plainly_dead_and_live(first, second) {
        return Ok(Some(second));
    }
    let count = |symbol: char| rows.iter().map(|row| row.cells.matches(symbol).count()).sum::<usize>();
    let mut by_rarity = [second, first];
    sorting::sort_by_key(&mut by_rarity, |&symbol| count(symbol));
    let [live, dead] = by_rarity;
    if count(live) == count(dead) {
        return Err(ReadError::new(format!(
            "nothing shows whether {} or {} is the live cell; write the dead ones as \".\"",
            quoted(live),
            quoted(dead)
        )));
    }
    builder.warn(&format!(
        "{} was taken as live and {} as dead, since it is the rarer",
        quoted(live),
        quoted(dead)
    ));
    Ok(Some(live))
}

fn are_plainly_dead_and_live(first: char, second: char) -> bool {
    // A zero beside an X may be meant as an O.
    if first == '0' && second.eq_ignore_ascii_case(&'x') {
        return false;
    }
    match Appearance::of(first) {
        Appearance::Faint => Appearance::of(second) != Appearance::Faint,
        Appearance::Hollow => Appearance::of(second) == Appearance::Solid,
        Appearance::Unknown | Appearance::Solid => false,
    }
}

pub fn not_a_row(line: &Line, symbols: &[char]) -> ReadError {
    let names: Vec<_> = symbols.iter().map(|&symbol| quoted(symbol)).collect();
    ReadError::at(line.number, format!("{} is not a row of {}", excerpt(line.text()), names.join(" and ")))
}

fn quoted(symbol: char) -> String {
    excerpt(&symbol.to_string())
}
