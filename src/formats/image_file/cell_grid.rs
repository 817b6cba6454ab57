//! Finds the cells in a picture that has a square of pixels for each, perhaps with lines or gaps between them.
//!
//! A *boundary* is a column or a row of pixels that differs from the one before it. With no lines, the boundaries are
//! all one pitch apart, or a multiple of it. With lines there are two in each pitch:
//!
//! ```text
//! ####.####......####.        cells of 4 pixels and lines of 1, so a pitch of 5
//! ^   ^^   ^     ^   ^
//! ```

use super::pixels::{Colour, Pixels};
use crate::formats::readers::PatternBuilder;
use crate::life::greatest_common_divisor;

const LONGEST_PITCH_WITH_LINES: usize = 256;
/// Cells of two pixels with lines of one look just like blocks side by side, so it takes this many boundaries to tell.
const BOUNDARIES_FOR_SMALLEST_CELLS: usize = 12;

/// No pattern that people use has a solid square of live cells this large.
const SOLID_PATCH_SIDE: usize = 5;

/// Where the cells lie along one axis.
#[derive(Clone, Copy)]
struct Spacing {
    pitch: usize,
    cell_length: usize,
    /// The first pixel of some cell, modulo the pitch.
    start: usize,
}

pub fn one_pixel_for_each_cell(pixels: Pixels, builder: &mut PatternBuilder) -> Pixels {
    let boundaries = boundaries_of(&pixels);
    if boundaries.iter().all(Vec::is_empty) {
        return pixels;
    }
    if let Some(spacing) = spacing_with_lines(&pixels, &boundaries) {
        let cells = sampled(&pixels, spacing);
        // An empty grid is more likely to be a pattern that has the shape of one.
        if cells.colours.iter().any(|&colour| colour != cells.colours[0]) {
            return cells;
        }
    }
    let pitch = common_pitch(&pixels, &boundaries);
    if pitch == 1 {
        if has_mostly_repeated_rows(&pixels) || has_solid_patches(&pixels) {
            builder.warn("no grid was found in the picture, so each pixel was taken as a cell");
        }
        return pixels;
    }
    let cells = sampled(&pixels, spacing_without_lines(&boundaries, pitch));
    if pixels.colour_of_edge().is_some_and(|background| would_all_die(&cells, background)) {
        if pitch.is_multiple_of(2) {
            builder.warn("each square in the picture was taken as a block of four cells, not as one");
            return sampled(&pixels, spacing_without_lines(&boundaries, pitch / 2));
        }
        builder.warn(&format!("each square of {pitch}x{pitch} pixels was taken as one cell"));
    }
    // With fewer boundaries than these, an axis may have a longer pitch of its own by chance.
    if boundaries.iter().any(|boundaries| boundaries.len() > 3 && pitch_of(boundaries) != pitch) {
        builder.warn(&format!("the cells were taken to be squares of {pitch}x{pitch} pixels"));
    }
    cells
}

fn sampled(pixels: &Pixels, [across, down]: [Spacing; 2]) -> Pixels {
    pixels.sampled(&across.middles(pixels.width), &down.middles(pixels.height))
}

/// The boundaries among the columns, and those among the rows.
fn boundaries_of(pixels: &Pixels) -> [Vec<usize>; 2] {
    let mut is_boundary = vec![false; pixels.width];
    for row in pixels.rows() {
        for x in 1..pixels.width {
            is_boundary[x] |= row[x] != row[x - 1];
        }
    }
    let columns = (1..pixels.width).filter(|&x| is_boundary[x]).collect();
    let pairs_of_rows = pixels.rows().zip(pixels.rows().skip(1));
    let rows = (1..).zip(pairs_of_rows).filter(|(_, (above, row))| above != row).map(|(y, _)| y).collect();
    [columns, rows]
}

/// The longest pitch that suits both axes.
fn common_pitch(pixels: &Pixels, [columns, rows]: &[Vec<usize>; 2]) -> usize {
    // A margin may have any width, so the edges of the picture count only where there is nothing else to go by.
    let pitch_along = |boundaries: &[usize], length| {
        if boundaries.len() < 2 {
            pitch_of(&[&[0, length], boundaries].concat())
        } else {
            pitch_of(boundaries)
        }
    };
    greatest_common_divisor(
        pitch_along(columns, pixels.width) as u64,
        pitch_along(rows, pixels.height) as u64,
    ) as usize
}

fn pitch_of(boundaries: &[usize]) -> usize {
    let distances = boundaries.iter().map(|boundary| boundary.abs_diff(boundaries[0]) as u64);
    distances.fold(0, greatest_common_divisor) as usize
}

fn spacing_without_lines(boundaries: &[Vec<usize>; 2], pitch: usize) -> [Spacing; 2] {
    boundaries.each_ref().map(|boundaries| Spacing {
        pitch,
        cell_length: pitch,
        start: boundaries.first().map_or(0, |first| first % pitch),
    })
}

fn spacing_with_lines(pixels: &Pixels, [columns, rows]: &[Vec<usize>; 2]) -> Option<[Spacing; 2]> {
    // One rectangle shows no line.
    if columns.len().max(rows.len()) <= 2 {
        return None;
    }
    for pitch in 3..=LONGEST_PITCH_WITH_LINES {
        let (Some(across), Some(down)) =
            (Spacing::with_lines(columns, pitch), Spacing::with_lines(rows, pitch))
        else {
            continue;
        };
        let could_be_blocks = across.cell_length == 2 * (pitch - across.cell_length)
            && columns.len() + rows.len() < BOUNDARIES_FOR_SMALLEST_CELLS;
        if across.cell_length == down.cell_length
            && !could_be_blocks
            && has_lines_of_one_colour(pixels, [columns, rows], [across, down])
        {
            return Some([across, down]);
        }
    }
    None
}

/// Looks only between the outermost boundaries, since the lines may stop short of a margin.
fn has_lines_of_one_colour(
    pixels: &Pixels,
    [columns, rows]: [&Vec<usize>; 2],
    [across, down]: [Spacing; 2],
) -> bool {
    let mut line_colour = None;
    for y in rows[0]..rows[rows.len() - 1] {
        for x in columns[0]..columns[columns.len() - 1] {
            let is_on_line = !across.is_in_cell(x) || !down.is_in_cell(y);
            if is_on_line && *line_colour.get_or_insert(pixels.at(x, y)) != pixels.at(x, y) {
                return false;
            }
        }
    }
    line_colour.is_some()
}

impl Spacing {
    /// None unless the boundaries cut each pitch into a cell, and a line that is at most half as wide.
    fn with_lines(boundaries: &[usize], pitch: usize) -> Option<Self> {
        let first = boundaries.first()? % pitch;
        let mut others = boundaries.iter().map(|boundary| boundary % pitch).filter(|&place| place != first);
        let second = others.next()?;
        if others.any(|place| place != second) {
            return None;
        }
        let length = (second + pitch - first) % pitch;
        let (start, cell_length) =
            if 2 * length > pitch { (first, length) } else { (second, pitch - length) };
        (2 * (pitch - cell_length) <= cell_length).then_some(Self { pitch, cell_length, start })
    }

    fn is_in_cell(self, pixel: usize) -> bool {
        (pixel + self.pitch - self.start) % self.pitch < self.cell_length
    }

    /// The middle pixel of each cell.
    fn middles(self, length: usize) -> Vec<usize> {
        let first = (self.start + self.cell_length / 2) % self.pitch;
        (first.min(length - 1)..length).step_by(self.pitch).collect()
    }
}

/// Whether no live cell has the two neighbours that it needs to survive.
fn would_all_die(cells: &Pixels, background: Colour) -> bool {
    let is_live = |x: usize, y: usize| x < cells.width && y < cells.height && cells.at(x, y) != background;
    let round = |middle: usize| middle.saturating_sub(1)..=middle + 1;
    for y in 0..cells.height {
        for x in (0..cells.width).filter(|&x| is_live(x, y)) {
            let live_in_3x3: usize = round(y).map(|y| round(x).filter(|&x| is_live(x, y)).count()).sum();
            if live_in_3x3 > 2 {
                return false;
            }
        }
    }
    true
}

/// Whether over two thirds of the rows that have something in them repeat the row above, as in a picture that has been
/// scaled unevenly. One more may, so that an upright blinker does not count.
fn has_mostly_repeated_rows(pixels: &Pixels) -> bool {
    let repeated_rows = pixels
        .rows()
        .zip(pixels.rows().skip(1))
        .filter(|(above, row)| above == row && row.iter().any(|&colour| colour != row[0]))
        .count();
    let drawn_rows = pixels.rows().filter(|row| row.iter().any(|&colour| colour != row[0])).count();
    3 * repeated_rows > 2 * drawn_rows + 3
}

/// Whether two colours each fill a square that is larger than any in a real pattern, as cells that are drawn as discs do.
fn has_solid_patches(pixels: &Pixels) -> bool {
    let mut first_colour = None;
    for y in 0..pixels.height.saturating_sub(SOLID_PATCH_SIDE - 1) {
        for x in 0..pixels.width.saturating_sub(SOLID_PATCH_SIDE - 1) {
            let colour = pixels.at(x, y);
            let is_solid = || {
                (y..y + SOLID_PATCH_SIDE)
                    .all(|y| (x..x + SOLID_PATCH_SIDE).all(|x| pixels.at(x, y) == colour))
            };
            if first_colour != Some(colour) && is_solid() && first_colour.replace(colour).is_some() {
                return true;
            }
        }
    }
    false
}
