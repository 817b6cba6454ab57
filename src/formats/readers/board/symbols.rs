//! Finds the two symbols of a typed board, and decides which of them lives.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::row::Row;
use crate::formats::ReadError;
use crate::formats::text::lines::excerpt;

/// What a symbol suggests by itself, from the most dead to the most alive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Appearance {
    Blank,
    Hollow,
    Unknown,
    Solid,
}

pub fn look(symbol: char) -> Appearance {
    match symbol {
        '.' | '·' | '-' | '_' => Appearance::Blank,
        '0' | 'b' | '□' | '○' | '░' | '☐' => Appearance::Hollow,
        '1' | 'O' | 'o' | 'X' | 'x' | '*' | '#' | '@' | '+' | '█' | '▓' | '■' | '●' | '•' => {
            Appearance::Solid
        }
        _ => Appearance::Unknown,
    }
}

/// The one or two symbols that most of the rows are written in, the deader-looking first.
pub fn commonest<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<char> {
    let mut votes = BTreeMap::<char, usize>::new();
    for row in rows {
        // A short title or a size counts for little beside a whole row.
        let width = row.width();
        row.symbols().into_iter().for_each(|symbol| *votes.entry(symbol).or_default() += width);
    }
    let mut symbols: Vec<_> = votes.keys().copied().collect();
    symbols.sort_by_key(|symbol| (Reverse(votes[symbol]), look(*symbol) == Appearance::Unknown));
    symbols.truncate(2);
    symbols.sort_by_key(|&symbol| look(symbol));
    symbols
}

/// The live symbol. Where the symbols do not show it, it is the rarer one, and that is noted.
pub fn live(
    symbols: &[char],
    rows: &[Row],
    assumptions: &mut Vec<String>,
) -> Result<Option<char>, ReadError> {
    let &[first, second] = symbols else {
        return Ok(symbols.first().copied().filter(|&symbol| symbol != '0'));
    };
    match (look(first), look(second)) {
        // A zero beside an X may be meant as an O.
        _ if first == '0' && second.eq_ignore_ascii_case(&'x') => {}
        (Appearance::Blank, Appearance::Hollow | Appearance::Unknown | Appearance::Solid)
        | (Appearance::Hollow, Appearance::Solid) => {
            return Ok(Some(second));
        }
        _ => {}
    }
    let count = |symbol: char| rows.iter().map(|row| row.cells.matches(symbol).count()).sum::<usize>();
    let (live, dead) = if count(first) < count(second) { (first, second) } else { (second, first) };
    let [live_name, dead_name] = [live, dead].map(|symbol| excerpt(&symbol.to_string()));
    if count(live) == count(dead) {
        return Err(ReadError::whole(format!(
            "nothing shows whether {live_name} or {dead_name} is the live cell; write the dead ones as \".\""
        )));
    }
    assumptions.push(format!("{live_name} was taken as live and {dead_name} as dead, since it is the rarer"));
    Ok(Some(live))
}
