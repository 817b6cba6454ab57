//! Takes the rows of a typed board out of a drawn frame or a table.

use rustc_hash::FxHashSet;

use super::headings::{is_heading, parse_size};
use crate::formats::text::lines::Line;

/// Lines are ruled across with these.
const STROKES: [char; 3] = ['-', '=', '_'];
const MAX_FIELDS_EXAMINED: usize = 10_000;

/// If the rows stand between bars, drops those bars and the lines that are ruled across.
pub fn without_frame<'a>(lines: &'a [Line]) -> Vec<Line<'a>> {
    let barred_lines: Vec<_> =
        lines.iter().map(Line::text).filter(|text| text.contains('|') && !is_heading(text)).collect();
    let is_framed = barred_lines.iter().all(|text| text.starts_with('|'))
        && barred_lines.iter().any(|text| text.len() > 1 && text.ends_with('|'));
    if !is_framed {
        return lines.iter().map(|line| with_text(line, &line.indented)).collect();
    }

    let dashes_may_be_cells = dashes_may_be_cells(&barred_lines);
    let mut unframed = Vec::new();
    for line in lines {
        let inside = between_bars(line.text());
        let is_part_of_frame = is_line_art(line.text())
            && inside.is_none_or(|inside| is_markdown_separator(inside, dashes_may_be_cells));
        if !is_part_of_frame {
            unframed.push(with_text(line, inside.unwrap_or(&line.indented)));
        }
    }
    unframed
}

fn with_text<'a>(line: &Line, text: &'a str) -> Line<'a> {
    Line { number: line.number, indented: text.into() }
}

fn between_bars(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('|')?;
    Some(rest.strip_suffix('|').unwrap_or(rest))
}

/// Markdown's `|-|-|` may be a row of dead cells, unless the other rows have two symbols of their own.
fn dashes_may_be_cells(barred_lines: &[&str]) -> bool {
    let rows = barred_lines.iter().filter(|line| !is_line_art(line));
    let fields = rows.flat_map(|row| row[1..].split_terminator('|'));
    let cells: FxHashSet<_> = fields.map(str::trim).take(MAX_FIELDS_EXAMINED).collect();
    cells.contains("-") || cells.len() < 2
}

/// Whether line art between two bars is what Markdown puts under the head of a table.
fn is_markdown_separator(inside: &str, dashes_may_be_cells: bool) -> bool {
    let has_wide_field = inside.contains("--") || inside.contains(":-");
    inside.contains('|') && (has_wide_field || (inside.contains('-') && !dashes_may_be_cells))
}

/// Whether a board leaves its dead cells blank, and has lines of dashes. Those cannot be rows of dead cells.
pub fn has_ruled_lines_among_blank_cells(lines: &[Line]) -> bool {
    if !lines.iter().any(|line| is_ruled_line(line.text())) {
        return false;
    }
    let mut symbols = FxHashSet::default();
    let mut indents = FxHashSet::default();
    let mut has_spaces_in_rows = false;
    for line in lines {
        let text = line.text();
        if text.is_empty() || is_ruled_line(text) || is_heading(text) || parse_size(text).is_some() {
            continue;
        }
        symbols.extend(text.chars().filter(|&c| c != ' ' && c != '|'));
        indents.insert(line.indent());
        has_spaces_in_rows |= text.contains(' ');
    }
    let has_blank_cells = has_spaces_in_rows || indents.len() > 1;
    has_blank_cells && symbols.len() == 1 && !STROKES.iter().any(|stroke| symbols.contains(stroke))
}

pub fn is_ruled_line(line: &str) -> bool {
    line.len() > 2 && is_line_art(line) && line.contains(STROKES) && !line.contains(' ')
}

fn is_line_art(line: &str) -> bool {
    line.chars().all(|c| STROKES.contains(&c) || "+|: ".contains(c))
}
