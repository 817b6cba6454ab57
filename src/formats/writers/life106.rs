//! Writes Life 1.06: a pair of coordinates for each live cell.

use std::io::{self, Write};

use crate::formats::limits::MAX_FILE_BYTES;
use crate::life::CellSet;

pub fn write(cells: &CellSet, out: &mut impl Write) -> io::Result<()> {
    let population = cells.population();
    if population.saturating_mul(longest_line_bytes(cells)) >= MAX_FILE_BYTES {
        return Err(io::Error::other(format!("{population} cells are too many for Life 1.06; use .rle")));
    }
    writeln!(out, "#Life 1.06")?;
    for (cell, state) in cells.iter() {
        if state == 1 {
            writeln!(out, "{} {}", cell.x, cell.y)?;
        }
    }
    Ok(())
}

fn longest_line_bytes(cells: &CellSet) -> u64 {
    let Some(bounds) = cells.bounds() else { return 0 };
    let longer = |low: i64, high: i64| low.to_string().len().max(high.to_string().len());
    let numbers = longer(bounds.min.x, bounds.max.x) + longer(bounds.min.y, bounds.max.y);
    (numbers + " \n".len()) as u64
}
