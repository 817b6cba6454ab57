//! Reads RLE, the run-length encoded format that most patterns are passed round in.
//!
//! ```text
//! #N Glider                       the preamble
//! x = 3, y = 3, rule = B3/S23     the header
//! bo$2bo$3o!                      the body
//! Found in 1970.                  the postscript
//! ```
//!
//! Pasted text is seldom so tidy. The header may be missing, any of the parts may share a line, and the preamble
//! may be somebody's message. So [`start`] first finds where the pattern starts, and each part is read from there.

mod body;
mod header;
mod preamble;
mod start;

use body::Body;
use header::Header;
use preamble::Preamble;
use start::Start;

use super::builder::PatternBuilder;
use super::comments;
use super::numbers::centring_offset;
use super::reader::{Fit, Reader, Sample};
use super::rule_choice::ChosenRule;
use crate::formats::error::ReadError;
use crate::formats::rle_syntax::{find_header, find_header_in_comment, find_headless_body};
use crate::formats::text::lines::{Line, Lines};
use crate::geom::CellPos;

const MAX_POSTSCRIPT_LINES: usize = 1000;

pub struct RleReader;

impl Reader for RleReader {
    fn is_header(&self, line: &str) -> bool {
        find_header(line).is_some()
    }

    fn is_cells(&self, line: &str) -> bool {
        find_headless_body(line).is_some()
    }

    fn fit(&self, sample: &Sample) -> Fit {
        if sample.has_header_of(self) {
            return Fit::Header;
        }
        let starts_with_body = sample.starts_with_cells_of(self);
        // A comment in another format may quote a header.
        let may_be_other_format = sample.has_label() || (sample.has_cells() && !starts_with_body);
        if !may_be_other_format && sample.has_line(|line| find_header_in_comment(line).is_some()) {
            return Fit::Header;
        }
        if starts_with_body { Fit::Distinctive } else { Fit::None }
    }

    fn read(&self, mut lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let is_multistate = builder.rule.build()?.is_multistate;
        let start = Start::find(&lines, is_multistate).ok_or_else(ReadError::no_pattern)?;
        let preamble = Preamble::read(&mut lines, &start, builder)?;
        let mut size = None;
        let mut first_cells = preamble.rest_of_line;
        if start.has_header {
            let header = Header::read(start.line, &first_cells, &mut lines, builder)?;
            size = Some(header.size);
            first_cells = header.rest_of_line;
        }

        let chosen_rule = builder.rule.build()?;
        let corner = preamble.corner.or(size.map(|size| default_corner(size, &chosen_rule)));
        if preamble.corner.is_none() {
            builder.chosen_corner = corner.unwrap_or_default();
        }
        let mut body = Body::new(corner.unwrap_or_default(), chosen_rule);
        let first_line = Line { number: start.line, indented: first_cells.into() };
        read_body(first_line, lines, size, &mut body, builder)?;

        // With neither a header nor a position, the pattern is centred by its own extent.
        if corner.is_none() {
            if !builder.has_cells() {
                return Err(ReadError::no_pattern());
            }
            builder.offset = centring_offset(body.width(), body.height());
        }
        Ok(())
    }
}

/// A pattern is centred by its stated size. If that is nothing, or more than its board, the pattern starts in
/// the board's corner, which is at 0 along a side with no end.
fn default_corner(size: CellPos, chosen_rule: &ChosenRule) -> CellPos {
    let centred = centring_offset(size.x, size.y);
    let Some(board) = chosen_rule.topology.board() else {
        // Golly starts the pattern at the origin, and triangles must point as they would there.
        return chosen_rule.rule().align(centred).get();
    };
    if (1..=board.width()).contains(&size.x) && (1..=board.height()).contains(&size.y) {
        return centred;
    }
    let start_of_side = |edge: i64| if edge == -CellPos::LIMIT { 0 } else { edge };
    CellPos::new(start_of_side(board.min.x), start_of_side(board.min.y))
}

/// Reads the cells, and the postscript if they end with `!`. `size` is what any header stated.
fn read_body<'a>(
    first_line: Line<'a>,
    mut lines: Lines<'a>,
    size: Option<CellPos>,
    body: &mut Body,
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    let mut line = first_line;
    loop {
        if line.text().starts_with('#') {
            // A position here comes too late to count.
            preamble::read_comment(line.number, line.text(), builder)?;
        } else if let Some(rest_of_line) = body.read_line(&line, builder)? {
            read_postscript(rest_of_line, lines, builder);
            return Ok(());
        }
        let Some(next_line) = lines.next() else { break };
        line = next_line;
    }

    let is_stated_to_be_empty = size == Some(CellPos::default());
    if !builder.has_cells() && !is_stated_to_be_empty {
        return Err(ReadError::at(line.number, "the pattern ends before its first live cell"));
    }
    if body.has_unclear_end() {
        return Err(ReadError::at(line.number, "the pattern has no closing \"!\" and its end is unclear"));
    }
    if size.is_some_and(|size| body.height() < size.y) {
        builder.warn(
            "the pattern has no closing \"!\" and fewer rows than its header says: it may be cut short",
        );
    }
    Ok(())
}

/// Keeps what follows the `!` as comments, unless it is another pattern.
fn read_postscript(rest_of_line: &str, lines: Lines, builder: &mut PatternBuilder) {
    // A pattern that was pasted from a program ends with the quote that closed its string.
    let rest_of_line = rest_of_line.trim_start_matches(['"', '\'']).trim_start();
    let mut later_lines = lines.clone().filter(|line| !line.is_blank()).take(MAX_POSTSCRIPT_LINES);
    if find_header(rest_of_line).is_some() || later_lines.any(|line| find_header(line.text()).is_some()) {
        builder.warn_of_more_patterns();
        return;
    }
    if !rest_of_line.is_empty() {
        read_postscript_line(rest_of_line, builder);
    }
    for line in lines.verbatim().filter(|line| !line.is_blank()).take(MAX_POSTSCRIPT_LINES) {
        read_postscript_line(&line.indented, builder);
    }
}

fn read_postscript_line(indented: &str, builder: &mut PatternBuilder) {
    if indented.trim_start().starts_with('#') {
        comments::read_hash_comment(indented.trim_start(), builder);
    } else {
        builder.add_comment(indented);
    }
}
