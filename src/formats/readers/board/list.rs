//! Takes the rows of a typed board out of a program's lists, such as `[[0, 1], [1, 1]]` or `[".O", "OO"]`.

use super::row::QUOTES;
use crate::formats::readers::brackets::InnermostLists;
use crate::formats::text::lines::{Line, is_comment};

/// This is far more than the largest board has. It keeps a text of nothing but brackets from filling the memory.
const MAX_LISTS: usize = 1 << 18;

pub struct BracketedList {
    /// Each row is what an innermost pair of brackets holds. An outer closing bracket gives a blank line.
    pub rows: Vec<Line<'static>>,
    /// Whether there are words outside the rows, such as the name of a variable.
    pub has_words: bool,
    pub line_of_unmatched_bracket: Option<usize>,
}

impl BracketedList {
    pub fn find(lines: &[Line]) -> Option<Self> {
        let mut code_lines = lines.iter().filter(|line| !is_comment(line.text()));
        // A round bracket in the middle of a line may be part of a title.
        let opens_list = |line: &Line| line.text().contains(['[', '{']) || line.text().starts_with('(');
        if !code_lines.any(opens_list) {
            return None;
        }
        let mut lists = InnermostLists::new(lines.iter().cloned());
        let mut rows: Vec<Line> = lists.by_ref().take(MAX_LISTS + 1).collect();
        if rows.len() > MAX_LISTS {
            return None;
        }
        let filled_lists: Vec<_> = rows.iter().filter(|row| !row.is_blank()).take(2).collect();
        if let [only_list] = filled_lists[..] {
            rows = rows_of_flat_list(only_list);
        } else {
            for row in &mut rows {
                row.indented = row.indented.replace('\n', " ").trim().to_string().into();
            }
        }
        Some(Self {
            rows,
            has_words: lists.has_words,
            line_of_unmatched_bracket: lists.line_of_unmatched_bracket(),
        })
    }
}

/// The rows of a single list are strings, or are numbers with semicolons or line ends between the rows.
fn rows_of_flat_list(list: &Line) -> Vec<Line<'static>> {
    let first_string = list.text().split(QUOTES).nth(1);
    let rows_are_strings = first_string.is_some_and(|string| string.chars().count() > 1);
    let row_end = if rows_are_strings { ',' } else { ';' };
    let mut rows = Vec::new();
    for (number, line) in (list.number..).zip(list.indented.lines()) {
        let pieces = line.split(row_end).map(str::trim).filter(|piece| !piece.is_empty());
        for piece in pieces.take(MAX_LISTS - rows.len()) {
            rows.push(Line { number, indented: piece.trim_matches(QUOTES).trim_end().to_string().into() });
        }
    }
    rows
}
