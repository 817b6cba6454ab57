//! Takes the rows of a typed board out of a program's lists, such as `[[0, 1], [1, 1]]` or `[".O", "OO"]`.

use super::row::QUOTES;
use crate::formats::text::lines::{Line, is_comment};

/// This is far more than the largest board has. It keeps a text of nothing but brackets from filling the memory.
const MAX_LISTS: usize = 1 << 18;

#[derive(Default)]
pub struct BracketedList {
    /// Each row is what an innermost pair of brackets holds. An outer closing bracket gives a blank line.
    pub rows: Vec<Line<'static>>,
    /// Whether there are words outside the rows, such as the name of a variable.
    pub has_words: bool,
    pub line_of_unmatched_bracket: Option<usize>,
}

impl BracketedList {
    pub fn find(lines: &[Line]) -> Option<Self> {
        let code_lines = lines.iter().filter(|line| !is_comment(line.text()));
        // A round bracket in the middle of a line may be part of a title.
        let opens_list = |line: &Line| line.text().contains(['[', '{']) || line.text().starts_with('(');
        if !code_lines.clone().any(opens_list) {
            return None;
        }
        let mut scanner = Scanner::default();
        for line in code_lines {
            for character in line.text().chars().chain(['\n']) {
                if scanner.list.rows.len() + scanner.lines_of_open_brackets.len() > MAX_LISTS {
                    return None;
                }
                scanner.add(character, line.number);
            }
        }
        Some(scanner.finish())
    }
}

#[derive(Default)]
struct Scanner {
    list: BracketedList,
    lines_of_open_brackets: Vec<usize>,
    /// The text since the last bracket, if that was an opening one.
    innermost_text: Option<String>,
}

impl Scanner {
    fn add(&mut self, character: char, line: usize) {
        match character {
            '[' | '{' | '(' => {
                self.lines_of_open_brackets.push(line);
                let outer_text = self.innermost_text.replace(String::new());
                self.list.has_words |= outer_text.is_some_and(|text| text.contains(char::is_alphabetic));
            }
            ']' | '}' | ')' => {
                let opening_line = self.lines_of_open_brackets.pop();
                if opening_line.is_none() {
                    self.list.line_of_unmatched_bracket.get_or_insert(line);
                }
                let text = self.innermost_text.take().unwrap_or_default();
                self.list.rows.push(Line { number: opening_line.unwrap_or(line), indented: text.into() });
            }
            _ => match &mut self.innermost_text {
                Some(text) => text.push(character),
                None => self.list.has_words |= character.is_alphabetic(),
            },
        }
    }

    fn finish(mut self) -> BracketedList {
        let mut list = self.list;
        if let Some(line) = self.lines_of_open_brackets.pop() {
            list.line_of_unmatched_bracket.get_or_insert(line);
        }
        let filled_lists: Vec<_> = list.rows.iter().filter(|row| !row.is_blank()).take(2).collect();
        if let [only_list] = filled_lists[..] {
            list.rows = rows_of_flat_list(only_list);
            return list;
        }
        for row in &mut list.rows {
            row.indented = row.indented.replace('\n', " ").trim().to_string().into();
        }
        list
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
