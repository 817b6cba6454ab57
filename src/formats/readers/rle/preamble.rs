//! Reads what comes before the header of RLE: comments, a position, and perhaps somebody's message.

use super::header;
use super::start::Start;
use crate::formats::error::ReadError;
use crate::formats::readers::builder::PatternBuilder;
use crate::formats::readers::comments;
use crate::formats::readers::numbers::{self, NumberPair};
use crate::formats::text::lines::Lines;
use crate::geom::CellPos;

pub struct Preamble {
    /// The position of the top-left corner, if a comment gives one.
    pub corner: Option<CellPos>,
    /// The start of the pattern, to the end of that line.
    pub rest_of_line: String,
}

impl Preamble {
    /// Takes the lines up to and including the one where the pattern starts.
    pub fn read(lines: &mut Lines, start: &Start, builder: &mut PatternBuilder) -> Result<Self, ReadError> {
        let mut corner = None;
        let mut read_piece = |line: usize, text: &str| -> Result<(), ReadError> {
            if text.starts_with('#') {
                corner = read_comment(line, text, builder)?.or(corner);
            } else if !text.is_empty() {
                read_words(line, text, start.has_header, builder);
            }
            Ok(())
        };
        for line in lines {
            if line.number < start.line {
                read_piece(line.number, line.text())?;
                continue;
            }
            // A chat may have joined the whole preamble to this line, so it is cut again before each tag.
            let (before, rest_of_line) = line.text().split_at(start.offset);
            for piece in before.replace(" #", "\n#").lines() {
                read_piece(line.number, piece.trim_end())?;
            }
            return Ok(Self { corner, rest_of_line: rest_of_line.into() });
        }
        Err(ReadError::no_pattern())
    }
}

/// Reads a line that is somebody's message, or what is left of a damaged header.
fn read_words(line: usize, text: &str, has_header: bool, builder: &mut PatternBuilder) {
    if !has_header {
        builder.skip_words();
    }
    let Some(rule) = header::rule_among_words(text) else { return };
    // Above a whole header, "rule =" in the middle of a line may be only talk.
    if has_header && !text.starts_with(['r', 'R']) {
        builder.rule.suggest(line, rule);
    } else {
        builder.rule.note(line, rule);
    }
}

/// Reads a line that starts with `#`, and returns the position that it gives, if any.
pub fn read_comment(
    line: usize,
    text: &str,
    builder: &mut PatternBuilder,
) -> Result<Option<CellPos>, ReadError> {
    if let Some(fields) = text.strip_prefix("#CXRLE") {
        return read_cxrle(line, fields, builder);
    }
    let after_position_tag = text.strip_prefix("#P").or(text.strip_prefix("#R"));
    if let Some(pair) = after_position_tag.and_then(NumberPair::of) {
        return pair.position(line).map(Some);
    }
    match comments::marked_rule(text) {
        Some(rule) => comments::read_rule_or_comment(line, rule, rule, builder),
        None => comments::read_hash_comment(text, builder),
    }
    Ok(None)
}

/// Reads the fields of Golly's `#CXRLE Pos=-1,-1 Gen=4`, and returns the position.
fn read_cxrle(line: usize, fields: &str, builder: &mut PatternBuilder) -> Result<Option<CellPos>, ReadError> {
    let fields = fields.split_whitespace().collect::<String>().to_ascii_lowercase();
    if let Some(generation) = cxrle_value(&fields, "gen=") {
        builder.generation = numbers::generation(line, generation)?;
    }
    let Some(position) = cxrle_value(&fields, "pos=") else { return Ok(None) };
    let (x, y) = position.split_once(',').unwrap_or((position, ""));
    Ok(Some(CellPos::new(numbers::coordinate(line, x)?, numbers::coordinate(line, y)?)))
}

/// The fields have no spaces, so a value runs up to the next key, whether or not that key is known.
fn cxrle_value<'a>(fields: &'a str, key: &str) -> Option<&'a str> {
    let (_, after_key) = fields.split_once(key)?;
    let value_and_next_key = after_key.split('=').next()?;
    Some(value_and_next_key.trim_end_matches(|c: char| c.is_alphabetic() || ",;_".contains(c)))
}
