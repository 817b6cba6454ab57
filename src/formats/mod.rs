//! Pattern files. The format is told from the content, never from the name.
//!
//! Reading is a pipeline: [`decode`] turns bytes into text, [`markup`] undoes web pages and word
//! processors, [`lines`] undoes quoting and typography, [`fences`] cuts out code blocks, [`detect`]
//! finds the pattern among them, and one reader for each format fills a [`draft::Draft`].

mod decode;
mod detect;
mod draft;
mod fences;
mod library;
mod life106;
mod lines;
mod macrocell;
mod markup;
mod picture;
mod rle;
mod rle_body;
mod rle_header;
mod rule_field;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;

pub use decode::MAX_BYTES;
#[cfg(test)]
pub use library::Behaviour;
pub use library::{Classic, LIBRARY};
pub use lines::printable;
pub use rule_field::RuleField;
pub use write::Format;

use crate::life::{Pattern, Rule};
use detect::Kind;
use draft::Draft;

/// A pattern, and anything the user should know about how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub pattern: Pattern,
    pub warnings: Vec<String>,
}

/// Why some bytes are not a pattern that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    reason: String,
}

impl ReadError {
    fn whole(reason: impl ToString) -> Self {
        Self { line: None, reason: reason.to_string() }
    }

    fn no_pattern() -> Self {
        Self::whole("there is no pattern in it")
    }

    fn at(line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), reason: reason.to_string() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

/// Reads a pattern in any format. `rule` replaces the file's own, even one that cannot be run.
pub fn read(bytes: Vec<u8>, rule: Option<Rule>) -> Result<Loaded, ReadError> {
    let text = markup::to_plain(decode::to_text(bytes)?);
    let mut draft = Draft::new(rule);
    let (kind, lines) = detect::find_pattern(&text, &mut draft)?;
    match kind {
        Kind::Rle => rle::read(lines, &mut draft),
        Kind::Plaintext => picture::read_plaintext(lines, &mut draft),
        Kind::Life105 => picture::read_life105(lines, &mut draft),
        Kind::Life106 => life106::read(lines, &mut draft),
        Kind::Macrocell => macrocell::read(lines, &mut draft),
    }?;
    draft.finish()
}
