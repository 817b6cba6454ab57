//! Takes the rows of a typed board out of a program's lists.

use super::row::QUOTES;
use crate::formats::text::lines::{Line, is_comment};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// Far more than the largest board has. It keeps a text of nothing but brackets from filling the memory.
const MOST_LISTS: usize = 1 << 18;

pub struct List {
    /// What each innermost pair of brackets holds, with a blank line where a list of them ends.
    pub rows: Vec<Line<'static>>,
    pub has_words: bool,
    pub unmatched_bracket: Option<usize>,
}

impl List {
    pub fn find(lines: &[Line]) -> Option<Self> {
        let code = lines.iter().filter(|line| !is_comment(line.text()));
        let is_listed = |line: &Line| line.text().contains(['[', '{']) || line.text().starts_with('(');
        if !code.clone().any(is_listed) {
            return None;
        }
        let mut list = Self { rows: Vec::new(), has_words: false, unmatched_bracket: None };
        let (mut opened_at, mut inside) = (Vec::new(), None::<String>);
        for line in code {
            for character in line.text().chars().chain(['\n']) {
                if list.rows.len() + opened_at.len() > MOST_LISTS {
                    return None;
                } else if OPENERS.contains(&character) {
                    opened_at.push(line.number);
                    let before = inside.replace(String::new());
                    list.has_words |= before.is_some_and(|text| text.contains(char::is_alphabetic));
                } else if CLOSERS.contains(&character) {
                    let start = opened_at.pop();
                    list.unmatched_bracket =
                        list.unmatched_bracket.or(start.is_none().then_some(line.number));
                    let indented = inside.take().unwrap_or_default().into();
                    list.rows.push(Line { number: start.unwrap_or(line.number), indented });
                } else if let Some(text) = &mut inside {
                    text.push(character);
                } else {
                    list.has_words |= character.is_alphabetic();
                }
            }
        }
        list.unmatched_bracket = list.unmatched_bracket.or(opened_at.pop());
        let mut filled = list.rows.iter().filter(|row| !row.text().is_empty());
        if let (Some(only), None) = (filled.next(), filled.next()) {
            list.rows = flat_rows(only);
        } else {
            for row in &mut list.rows {
                row.indented = row.indented.replace('\n', " ").trim().to_string().into();
            }
        }
        Some(list)
    }
}

/// The rows of a single list: strings, or numbers parted by semicolons or line ends.
fn flat_rows(list: &Line) -> Vec<Line<'static>> {
    let is_strings = list.text().split(QUOTES).nth(1).is_some_and(|string| string.chars().count() > 1);
    let ends: &[char] = if is_strings { &[','] } else { &[';'] };
    let lines = (list.number..).zip(list.indented.lines());
    let rows = lines.flat_map(|(number, line)| line.split(ends).map(move |row| (number, row.trim())));
    rows.filter(|(_, row)| !row.is_empty())
        .take(MOST_LISTS)
        .map(|(number, row)| Line {
            number,
            indented: row.trim_matches(QUOTES).trim_end().to_string().into(),
        })
        .collect()
}
