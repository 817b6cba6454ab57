//! Parts one line of a typed board into its cells.

use crate::formats::text::lines::Line;

/// A cell in which nothing is written.
pub const EMPTY: char = ' ';
pub const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
pub const QUOTES: [char; 2] = ['"', '\''];
/// Follows a square or a circle to ask for its coloured form.
const EMOJI_MARK: char = '\u{FE0F}';

/// What stands between the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Nothing,
    Spaces,
    Delimiter(char),
}

pub struct Row {
    pub line: usize,
    /// One character for each.
    pub cells: String,
    pub separator: Separator,
}

impl Row {
    /// None if the line is blank, or has more symbols than a row with one slip in it.
    pub fn of(line: &Line) -> Option<Self> {
        let text = line.indented.replace(EMOJI_MARK, "");
        let row = |cells, separator| Self { line: line.number, cells, separator };
        let delimited = DELIMITERS.into_iter().filter(|&mark| text.contains(mark)).find_map(|mark| {
            Some(row(text.split(mark).map(symbol).collect::<Option<_>>()?, Separator::Delimiter(mark)))
        });
        let bare = text.trim().trim_end_matches([',', ';']).trim_matches(QUOTES);
        let unspaced = || Some(row(bare.into(), Separator::Nothing));
        let spaced = || {
            let words = bare.contains(' ').then(|| bare.split_whitespace())?;
            Some(row(words.map(symbol).collect::<Option<_>>()?, Separator::Spaces))
        };
        delimited
            .or_else(spaced)
            .or_else(unspaced)
            .filter(|row| !bare.is_empty() || row.is_delimited())
            .filter(|row| row.symbols().len() <= 3)
    }

    pub fn is_delimited(&self) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
    }

    pub fn width(&self) -> usize {
        self.cells.chars().count()
    }

    /// The first four different symbols.
    pub fn symbols(&self) -> Vec<char> {
        let mut symbols = Vec::new();
        for cell in self.cells.chars() {
            if cell != EMPTY && symbols.len() < 4 && !symbols.contains(&cell) {
                symbols.push(cell);
            }
        }
        symbols
    }
}

/// The cell that a field stands for. Programs and spreadsheets also write `1.0` and `TRUE`.
fn symbol(field: &str) -> Option<char> {
    let field = field.trim().trim_matches(QUOTES);
    if field.chars().nth(1).is_none() {
        return field.chars().next().or(Some(EMPTY));
    }
    let number = field
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|_| field.chars().nth(1).is_some_and(|c| ".,eE".contains(c)));
    match field.to_ascii_lowercase().as_str() {
        "true" | "alive" | "live" => Some('1'),
        "false" | "dead" => Some('0'),
        _ if number == Some(1.0) => Some('1'),
        _ => (number == Some(0.0)).then_some('0'),
    }
}
