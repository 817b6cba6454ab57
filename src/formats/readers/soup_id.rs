//! Reads the id of one of Catagolue's soups.
//!
//! | Form | Example |
//! |---|---|
//! | Alone, for a soup with no symmetry | `k_abc123` |
//! | After its symmetry, and perhaps before its rule | `D8_1/k_abc123/b36s23` |
//! | In its address | `https://catagolue.hatsya.com/hashsoup/D8_1/k_abc123/b36s23` |

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::builder::PatternBuilder;
use super::comments;
use super::reader::{Fit, Reader, Sample};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Lines;
use crate::life::HashSymmetry;

/// Any text can be an id, so these characters are escaped as in an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');
/// With fewer characters after its underscore, a word such as `x_1` is more likely something else than an id.
const SHORTEST_USUAL_ENDING: usize = 4;

pub struct SoupIdReader;

impl Reader for SoupIdReader {
    fn fit(&self, sample: &Sample) -> Fit {
        // Beside other cells, an id only says where they came from.
        if !sample.has_cells() && sample.has_line(is_soup_id) { Fit::SomeLines } else { Fit::None }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        for line in lines {
            match SoupReference::parse(line.text()) {
                Some(_) if builder.has_cells() => builder.warn_of_more_patterns(),
                Some(reference) => reference.read(line.number, builder)?,
                None => comments::read_line_beside_code(&line, builder),
            }
        }
        Ok(())
    }
}

pub fn is_soup_id(text: &str) -> bool {
    SoupReference::parse(text).is_some()
}

/// The shortest text that opens a soup.
pub fn soup_id_text(symmetry: HashSymmetry, id: &str) -> String {
    if symmetry == HashSymmetry::default() && is_usual_id(id) {
        return id.into();
    }
    format!("{symmetry}/{}", utf8_percent_encode(id, ESCAPED))
}

/// Without a symmetry before it, only the usual form is taken for an id, so that other words are not.
fn is_usual_id(text: &str) -> bool {
    let [b'a'..=b'z', b'_', rest @ ..] = text.as_bytes() else { return false };
    rest.len() >= SHORTEST_USUAL_ENDING
        && rest.iter().all(u8::is_ascii_alphanumeric)
        && rest.last().is_some_and(u8::is_ascii_digit)
}

struct SoupReference<'a> {
    symmetry: &'a str,
    id: &'a str,
    rule: Option<&'a str>,
}

impl<'a> SoupReference<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        if is_usual_id(text) {
            return Some(Self { symmetry: "C1", id: text, rule: None });
        }
        if text.contains(char::is_whitespace) {
            return None;
        }
        if let Some((_, rest)) = text.split_once("/hashsoup/") {
            return Self::from_path(rest.split(['?', '#']).next()?);
        }
        // These tests set an id apart from the path of a file.
        let reference = Self::from_path(text)?;
        let is_id = reference.id.ends_with(|last: char| last.is_ascii_digit())
            && reference.symmetry.parse::<HashSymmetry>().is_ok()
            && !reference.symmetry.starts_with(char::is_lowercase)
            && !reference.rule.is_some_and(|rule| rule.contains('.'));
        is_id.then_some(reference)
    }

    fn from_path(path: &'a str) -> Option<Self> {
        let mut parts = path.trim_end_matches('/').splitn(3, '/');
        Some(Self { symmetry: parts.next()?, id: parts.next()?, rule: parts.next() })
    }

    fn read(&self, line: usize, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let symmetry: HashSymmetry =
            percent_decode_str(self.symmetry).decode_utf8_lossy().parse().map_err(|known| {
                ReadError::at(line, format!("the symmetry {} is not known; {known}", excerpt(self.symmetry)))
            })?;
        if self.id.is_empty() {
            return Err(ReadError::at(line, "the address has no soup's id"));
        }
        let id = percent_decode_str(self.id).decode_utf8_lossy();
        for &(strip, state) in symmetry.soup(&id).strips() {
            builder.add_strip(line, strip, state)?;
        }
        if let Some(rule) = self.rule {
            builder.rule.note(line, rule);
        }
        if builder.credits().name.is_none() {
            builder.set_name(&soup_id_text(symmetry, &id));
        }
        Ok(())
    }
}
