//! Writes cells as an SVG, with one path for each colour and one outline for each run of cells in a row.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::cell_outlines::Point;
use super::image::Rgb8;
use crate::geom::CellPos;
use crate::life::Lattice;

/// A path's line is broken after this many outlines, since some programs refuse very long lines.
const OUTLINES_PER_LINE: usize = 16;

pub struct CellDrawing<'a> {
    pub title: Option<&'a str>,
    pub lattice: Lattice,
    pub background: Rgb8,
    /// There must be at least one cell. Those of each colour are in reading order.
    pub cells_by_colour: BTreeMap<Rgb8, Vec<CellPos>>,
    /// The size at which the picture opens.
    pub pixels_per_cell: f64,
}

pub fn write_svg(mut out: impl Write, drawing: &CellDrawing) -> io::Result<()> {
    let (top_left, bottom_right) = corners_of_page(drawing);
    let columns = bottom_right.x - top_left.x;
    let rows = bottom_right.y - top_left.y;
    let (unit_width, unit_height) = drawing.lattice.unit_in_cells();
    let width = decimal(columns as f64 * unit_width * drawing.pixels_per_cell);
    let height = decimal(rows as f64 * unit_height * drawing.pixels_per_cell);

    let view_box =
        format!("0 0 {} {}", decimal(columns as f64 * unit_width), decimal(rows as f64 * unit_height));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view_box}">"#
    )?;
    if let Some(title) = drawing.title {
        writeln!(out, "<title>{}</title>", escaped(title))?;
    }
    if drawing.lattice == Lattice::Square {
        // Smoothing would let the background show between cells of two colours.
        writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
    } else {
        writeln!(out, r#"<g transform="scale({unit_width} {unit_height})">"#)?;
    }
    writeln!(out, r#"<rect width="{columns}" height="{rows}" fill="{}"/>"#, in_hex(drawing.background))?;
    for (&colour, cells) in &drawing.cells_by_colour {
        let path = path_round(cells, drawing.lattice, top_left);
        writeln!(out, r#"<path fill="{}" d="{path}"/>"#, in_hex(colour))?;
    }
    writeln!(out, "</g>\n</svg>")
}

/// The top-left and the bottom-right corner of all the cells and their margin.
fn corners_of_page(drawing: &CellDrawing) -> (Point, Point) {
    let mut min = Point::new(i64::MAX, i64::MAX);
    let mut max = Point::new(i64::MIN, i64::MIN);
    for &cell in drawing.cells_by_colour.values().flatten() {
        for corner in drawing.lattice.outline_of_run(cell, 1) {
            min = Point::new(min.x.min(corner.x), min.y.min(corner.y));
            max = Point::new(max.x.max(corner.x), max.y.max(corner.y));
        }
    }
    let margin = drawing.lattice.margin();
    (Point::new(min.x - margin.x, min.y - margin.y), Point::new(max.x + margin.x, max.y + margin.y))
}

/// Every move is written as a step from the last, which keeps the numbers short.
fn path_round(cells: &[CellPos], lattice: Lattice, top_left: Point) -> String {
    let mut path = String::new();
    let mut last_start = top_left;
    let runs = cells.chunk_by(|&cell, &next| next == cell + CellPos::new(1, 0));
    for (index, run) in runs.enumerate() {
        if index > 0 && index % OUTLINES_PER_LINE == 0 {
            path.push('\n');
        }
        let outline = lattice.outline_of_run(run[0], run.len() as i64);
        let start = outline[0];
        path += &format!("m{} {}", start.x - last_start.x, start.y - last_start.y);
        for side in outline.windows(2) {
            match (side[1].x - side[0].x, side[1].y - side[0].y) {
                (0, 0) => {}
                (right, 0) => path += &format!("h{right}"),
                (0, down) => path += &format!("v{down}"),
                (right, down) => path += &format!("l{right} {down}"),
            }
        }
        // Closing an outline takes the pen back to its start.
        path.push('z');
        last_start = start;
    }
    path
}

fn decimal(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').into()
}

fn in_hex([red, green, blue]: Rgb8) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            // XML forbids most of these, even escaped.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}
