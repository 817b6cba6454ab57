//! Takes the rows of a typed board out of a drawn frame or table.

use std::collections::BTreeSet;

use super::headings::{is_heading, size};
use crate::formats::text::lines::Line;

const STROKES: [char; 3] = ['-', '=', '_'];

/// Where rows stand between bars, drops those and the lines ruled across.
pub fn without_frame<'a>(lines: &'a [Line]) -> Vec<Line<'a>> {
    let barred = || lines.iter().map(Line::text).filter(|text| text.contains('|') && !is_heading(text));
    let is_framed = barred().any(|text| text.len() > 1 && text.ends_with('|'))
        && barred().all(|text| text.starts_with('|'));
    let between_bars = |line: &'a Line| {
        let rest = line.text().strip_prefix('|').filter(|_| is_framed)?;
        Some(rest.strip_suffix('|').unwrap_or(rest))
    };
    // Markdown's `|-|-|` is also a row of dead cells, unless the other rows write those another way.
    let fields = barred().filter(|text| !is_line_art(text)).flat_map(|text| text[1..].split_terminator('|'));
    let cells: BTreeSet<_> =
        if is_framed { fields.map(str::trim).take(10_000).collect() } else { BTreeSet::new() };
    let dashes_are_cells = cells.contains("-") || cells.len() < 2;
    let is_separator = |inside: &str| {
        inside.contains('|')
            && (inside.contains("--") || inside.contains(":-") || inside.contains('-') && !dashes_are_cells)
    };
    let is_ruled =
        |line: &'a Line| is_framed && is_line_art(line.text()) && between_bars(line).is_none_or(is_separator);
    let unframed = |line: &'a Line| Line {
        number: line.number,
        indented: between_bars(line).unwrap_or(&line.indented).into(),
    };
    lines.iter().filter(|&line| !is_ruled(line)).map(unframed).collect()
}

/// Where dead cells are left blank, a line of dashes is not a row of them. Returns whether any was dropped.
pub fn drop_rules_among_blanks(lines: &mut Vec<Line>) -> bool {
    let is_ruled =
        |text: &str| text.len() > 2 && is_line_art(text) && text.contains(STROKES) && !text.contains(' ');
    let is_row =
        |text: &str| !text.is_empty() && !is_ruled(text) && !is_heading(text) && size(text).is_none();
    if !lines.iter().any(|line| is_ruled(line.text())) {
        return false;
    }
    let rows = || lines.iter().filter(|line| is_row(line.text()));
    let symbols: BTreeSet<_> =
        rows().flat_map(|row| row.text().chars()).filter(|c| !" |".contains(*c)).collect();
    let indents: BTreeSet<_> = rows().map(|row| row.indented.len() - row.text().len()).collect();
    let has_blanks = indents.len() > 1 || rows().any(|row| row.text().contains(' '));
    let drops = symbols.len() == 1 && has_blanks && !STROKES.iter().any(|stroke| symbols.contains(stroke));
    lines.retain(|line| !(drops && is_ruled(line.text())));
    drops
}

fn is_line_art(text: &str) -> bool {
    text.chars().all(|c| STROKES.contains(&c) || "+|: ".contains(c))
}
