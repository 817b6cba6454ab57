//! What a format must provide in order to be recognised and read.

use super::builder::PatternBuilder;
use crate::formats::error::ReadError;
use crate::formats::text::lines::{Line, Lines, is_comment};

/// A header may follow a stray line that looks like cells, but not many of them.
const MAX_LINES_FROM_FIRST_CELLS: usize = 50;

/// Reads one format. The first three methods look at single lines, so that a [`Sample`] can note where the
/// pattern starts. A format leaves out those that do not apply to it.
pub trait Reader {
    /// Whether a line is a header, which proves the format whatever follows.
    fn is_header(&self, _line: &str) -> bool {
        false
    }

    /// Whether a line is a label: a comment that names the format. People put labels over the wrong cells, so
    /// a label proves only that there is a pattern.
    fn is_label(&self, _line: &str) -> bool {
        false
    }

    /// Whether a line, which is neither blank nor a comment, looks like this format's cells.
    fn is_cells(&self, _line: &str) -> bool {
        false
    }

    fn fit(&self, sample: &Sample) -> Fit;

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError>;
}

/// How well a text fits a format, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// The text has the format's label, but no cells.
    Label,
    /// One line could be cells, but could as well be something else.
    Guess,
    /// The text is in the format but has a fault, which reading will name.
    Damaged,
    /// Some lines look like the format's cells.
    SomeLines,
    /// All the lines make sense together in the format.
    AllLines,
    /// The cells are written as they are in no other format.
    Distinctive,
    /// The text has the format's header.
    Header,
}

/// The start of a text, up to its header or a little past its first cells. Readers judge a text by this, so
/// that a large file is not searched to its end.
pub struct Sample<'a> {
    whole_text: Lines<'a>,
    line_count: usize,
    header: Option<Line<'a>>,
    /// The first line that any reader takes for cells.
    first_cells: Option<Line<'a>>,
    has_label: bool,
}

impl<'a> Sample<'a> {
    pub fn new(lines: Lines<'a>, readers: &[&dyn Reader]) -> Self {
        let whole_text = lines.clone();
        let mut sample =
            Self { whole_text, line_count: 0, header: None, first_cells: None, has_label: false };
        let mut lines_from_first_cells = 0;
        for line in lines {
            sample.line_count += 1;
            let text = line.text();
            if text.is_empty() {
                continue;
            }
            if readers.iter().any(|reader| reader.is_header(text)) {
                sample.header = Some(line);
                break;
            }
            if is_comment(text) {
                sample.has_label |= readers.iter().any(|reader| reader.is_label(text));
                continue;
            }
            if sample.first_cells.is_none() && readers.iter().any(|reader| reader.is_cells(text)) {
                sample.first_cells = Some(line);
            }
            if sample.first_cells.is_some() {
                lines_from_first_cells += 1;
            }
            if lines_from_first_cells > MAX_LINES_FROM_FIRST_CELLS {
                break;
            }
        }
        sample
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.whole_text.clone().take(self.line_count)
    }

    /// Gives the lines beyond the sample too, for a reader that needs more and sets its own bound.
    pub fn whole_text(&self) -> Lines<'a> {
        self.whole_text.clone()
    }

    pub fn has_line(&self, matches: fn(&str) -> bool) -> bool {
        self.lines().any(|line| matches(line.text()))
    }

    pub fn has_header_of(&self, reader: &dyn Reader) -> bool {
        self.header.as_ref().is_some_and(|line| reader.is_header(line.text()))
    }

    /// Whether the text has the label of any format.
    pub fn has_label(&self) -> bool {
        self.has_label
    }

    pub fn has_label_of(&self, reader: &dyn Reader) -> bool {
        self.has_label && self.lines().any(|line| reader.is_label(line.text()))
    }

    /// Whether the text has a line of cells in any format.
    pub fn has_cells(&self) -> bool {
        self.first_cells.is_some()
    }

    /// Whether the first line of cells is in this reader's format.
    pub fn starts_with_cells_of(&self, reader: &dyn Reader) -> bool {
        self.first_cells.as_ref().is_some_and(|line| reader.is_cells(line.text()))
    }
}
