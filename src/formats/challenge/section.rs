//! One table of a challenge file. Each of its values is read as one type, and each fault names its line.

use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike};

use crate::formats::error::ReadError;
use crate::formats::script::move_script;
use crate::formats::text::display::{excerpt, printable};
use crate::formats::text_file::read_inner;
use crate::geom::{CellPos, CellRect};
use crate::life::Pattern;

const LONGEST_SIDE: i64 = 10_000;

#[derive(Clone, Copy)]
pub struct Section<'a> {
    source: &'a str,
    table: &'a dyn TableLike,
    /// Where the table starts.
    line: usize,
}

pub fn parse_document(source: &str) -> Result<Document<&str>, ReadError> {
    Document::parse(source).map_err(|error| {
        let line = line_at(source, error.span());
        let has_curly_quotes = source.lines().nth(line - 1).is_some_and(|text| text.contains(['“', '”']));
        let cause =
            if has_curly_quotes { "the quotes must be straight ones, not curly" } else { error.message() };
        ReadError::at(line, printable(cause))
    })
}

fn line_at(source: &str, span: Option<Range<usize>>) -> usize {
    let offset = span.map_or(0, |span| span.start);
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

impl<'a> Section<'a> {
    pub fn top_of(document: &'a Document<&'a str>) -> Self {
        Self { source: document.raw(), table: document.as_table(), line: 1 }
    }

    pub fn keys(&self) -> Vec<&'a str> {
        self.table.iter().map(|(key, _)| key).collect()
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// A key that was mistyped would otherwise change the task without a word.
    pub fn refuse_keys_other_than(&self, known: &[&str]) -> Result<(), ReadError> {
        for key in self.keys() {
            if !known.contains(&key) {
                let cause = format!("{} means nothing here; expected {}", excerpt(key), known.join(", "));
                return Err(ReadError::at(self.line_of(key), cause));
            }
        }
        Ok(())
    }

    /// The line of a key, or of the table if it has no such key.
    fn line_of(&self, key: &str) -> usize {
        match self.table.get_key_value(key) {
            Some((key, _)) => line_at(self.source, key.span()),
            None => self.line,
        }
    }

    /// `complaint` goes on from the name of the key, as in "is missing".
    pub fn fault(&self, key: &str, complaint: &str) -> ReadError {
        let name: String = printable(key).chars().take(40).collect();
        ReadError::at(self.line_of(key), format!("{name} {complaint}"))
    }

    pub fn missing(&self, key: &str) -> ReadError {
        self.fault(key, "is missing")
    }

    /// Reads a value with `convert`, which gives None if it is not what is `expected`.
    fn value<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let Some(item) = self.table.get(key) else { return Ok(None) };
        match convert(item) {
            Some(value) => Ok(Some(value)),
            None => Err(self.fault(key, &format!("must be {expected}"))),
        }
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, ReadError> {
        self.value(key, "true or false", Item::as_bool)
    }

    pub fn number(&self, key: &str, allowed: RangeInclusive<u64>) -> Result<Option<u64>, ReadError> {
        let expected = format!("a whole number from {} to {}", allowed.start(), allowed.end());
        self.value(key, &expected, |item| {
            u64::try_from(item.as_integer()?).ok().filter(|number| allowed.contains(number))
        })
    }

    pub fn text(&self, key: &str, longest: usize) -> Result<Option<String>, ReadError> {
        let expected = format!("1 to {longest} characters in quotes");
        self.value(key, &expected, |item| one_paragraph(item.as_str()?, longest))
    }

    pub fn texts(&self, key: &str, longest: usize) -> Result<Vec<String>, ReadError> {
        let expected = format!("a list such as [\"One\", \"Two\"], of up to {longest} characters each");
        let texts = self.value(key, &expected, |item| {
            item.as_array()?.iter().map(|value| one_paragraph(value.as_str()?, longest)).collect()
        })?;
        Ok(texts.unwrap_or_default())
    }

    pub fn area(&self, key: &str) -> Result<Option<CellRect>, ReadError> {
        let expected = format!("[x, y, width, height], with sides from 1 to {LONGEST_SIDE}");
        self.value(key, &expected, |item| {
            let numbers: Vec<i64> =
                item.as_array()?.iter().map(|value| value.as_integer()).collect::<Option<_>>()?;
            let [x, y, width @ 1..=LONGEST_SIDE, height @ 1..=LONGEST_SIDE] = numbers[..] else {
                return None;
            };
            let min = CellPos::new(x, y);
            if !CellRect::ALLOWED.grown(-LONGEST_SIDE).contains(min) {
                return None;
            }
            Some(CellRect { min, max: min + CellPos::new(width - 1, height - 1) })
        })
    }

    pub fn section(&self, key: &str) -> Result<Option<Self>, ReadError> {
        let line = self.line_of(key);
        self.value(key, "a table, such as { block = 1 }", |item| {
            Some(Self { source: self.source, table: item.as_table_like()?, line })
        })
    }

    /// The tables that are each headed `[[key]]`.
    pub fn sections(&self, key: &str) -> Result<Vec<Self>, ReadError> {
        let mut sections = Vec::new();
        let tables = self.value(key, &format!("headed [[{key}]]"), Item::as_array_of_tables)?;
        for table in tables.into_iter().flatten() {
            sections.push(Self { source: self.source, table, line: line_at(self.source, table.span()) });
        }
        Ok(sections)
    }

    /// Reads a text as a pattern file. A doubt about it is a fault, because nobody would see a warning.
    pub fn pattern(&self, key: &str) -> Result<Option<Pattern>, ReadError> {
        let Some(text) = self.value(key, "the text of a pattern, between \"\"\" and \"\"\"", Item::as_str)?
        else {
            return Ok(None);
        };
        if text.trim().is_empty() {
            return Ok(None);
        }
        if super::looks_like_challenge(text) {
            return Err(self.fault(key, "must be a pattern, and not another challenge"));
        }
        let mut loaded = read_inner(text).map_err(|error| self.fault_in_pattern(key, error))?;
        if let Some(warning) = loaded.warnings.first()
            && !loaded.pattern.cells.is_empty()
        {
            return Err(self.fault(key, &format!("is doubtful: {warning}")));
        }
        move_script(&mut loaded.pattern.credits.comments, loaded.script_origin);
        Ok(Some(loaded.pattern))
    }

    fn fault_in_pattern(&self, key: &str, error: ReadError) -> ReadError {
        let key_line = self.line_of(key);
        let opening = self.source.lines().nth(key_line - 1).unwrap_or_default().trim_end();
        let starts_on_next_line = opening.ends_with("\"\"\"") || opening.ends_with("'''");
        match error.line() {
            Some(line) if starts_on_next_line => error.at_line(key_line + line),
            _ => error.at_line(key_line),
        }
    }
}

/// Lines are broken to suit the screen, so those of the file are joined. None if it is empty or too long.
fn one_paragraph(text: &str, longest: usize) -> Option<String> {
    let paragraph = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    if (1..=longest).contains(&paragraph.chars().count()) { Some(paragraph) } else { None }
}
