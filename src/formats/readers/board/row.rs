//! Cuts one line of a typed board into its cells.

use crate::formats::text::lines::Line;

/// This stands for a cell in which nothing is written.
pub const EMPTY_CELL: char = ' ';
pub const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
pub const QUOTES: [char; 2] = ['"', '\''];
/// This follows a square or a circle to ask for its coloured form.
const EMOJI_MARK: char = '\u{FE0F}';
/// A line may have the board's two symbols and one slip. With more, it is not even a damaged row.
const MAX_SYMBOLS: usize = 3;

/// What stands between the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Nothing,
    Spaces,
    Delimiter(char),
}

pub struct Row {
    pub line: usize,
    /// Each cell is one character.
    pub cells: String,
    pub separator: Separator,
}

impl Row {
    /// Gives None if the line is blank, or has too many symbols.
    pub fn parse(line: &Line) -> Option<Self> {
        let text = line.indented.replace(EMOJI_MARK, "");
        let row = Self::delimited(line.number, &text).or_else(|| Self::undelimited(line.number, &text))?;
        if row.symbols().len() <= MAX_SYMBOLS { Some(row) } else { None }
    }

    /// Takes every character of the line as a cell, its indentation and spaces too.
    pub fn as_drawn(line: &Line) -> Self {
        Self { line: line.number, cells: line.indented.to_string(), separator: Separator::Nothing }
    }

    fn delimited(line: usize, text: &str) -> Option<Self> {
        for delimiter in DELIMITERS {
            if text.contains(delimiter)
                && let Some(cells) = text.split(delimiter).map(cell_in_field).collect()
            {
                return Some(Self { line, cells, separator: Separator::Delimiter(delimiter) });
            }
        }
        None
    }

    fn undelimited(line: usize, text: &str) -> Option<Self> {
        // The row may be a string in a program's list.
        let text = text.trim().trim_end_matches([',', ';']).trim_matches(QUOTES);
        if text.is_empty() {
            return None;
        }
        if text.contains(' ')
            && let Some(cells) = text.split_whitespace().map(cell_in_field).collect()
        {
            return Some(Self { line, cells, separator: Separator::Spaces });
        }
        Some(Self { line, cells: text.into(), separator: Separator::Nothing })
    }

    pub fn is_delimited(&self) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
    }

    pub fn width(&self) -> usize {
        self.cells.chars().count()
    }

    /// The width without any empty cells at the end.
    pub fn filled_width(&self) -> usize {
        self.cells.trim_end_matches(EMPTY_CELL).chars().count()
    }

    /// The different symbols in the row, but no more than it takes to show that there are too many.
    pub fn symbols(&self) -> Vec<char> {
        let mut symbols = Vec::new();
        for cell in self.cells.chars() {
            if cell != EMPTY_CELL && symbols.len() <= MAX_SYMBOLS && !symbols.contains(&cell) {
                symbols.push(cell);
            }
        }
        symbols
    }
}

pub fn greatest_width(rows: &[Row]) -> usize {
    rows.iter().map(Row::width).max().unwrap_or(0)
}

/// The cell that a field stands for. Programs and spreadsheets also write the likes of `1.0` and `TRUE`.
fn cell_in_field(field: &str) -> Option<char> {
    let field = field.trim().trim_matches(QUOTES);
    let mut characters = field.chars();
    let Some(first) = characters.next() else { return Some(EMPTY_CELL) };
    let Some(second) = characters.next() else { return Some(first) };
    // A field such as `01` is two cells, and is no number.
    if ".,eE".contains(second)
        && let Ok(number) = field.replace(',', ".").parse::<f64>()
    {
        return match number {
            0.0 => Some('0'),
            1.0 => Some('1'),
            _ => None,
        };
    }
    match field.to_ascii_lowercase().as_str() {
        "true" | "alive" | "live" => Some('1'),
        "false" | "dead" => Some('0'),
        _ => None,
    }
}
