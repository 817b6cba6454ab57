//! Writes Life 1.06: a pair of coordinates for each live cell.

use std::io::{self, Write};

use crate::formats::limits::MAX_BYTES;
use crate::life::CellSet;

pub fn write(cells: &CellSet, out: &mut impl Write) -> io::Result<()> {
    let population = cells.population();
    if population.saturating_mul(longest_line(cells)) >= MAX_BYTES {
        return Err(io::Error::other(format!("{population} cells are too many for Life 1.06; use .rle")));
    }
    writeln!(out, "#Life 1.06")?;
    cells
        .iter()
        .filter(|&(_, state)| state == 1)
        .try_for_each(|(cell, _)| writeln!(out, "{} {}", cell.x, cell.y))
}

fn longest_line(cells: &CellSet) -> u64 {
    let digits = |low: i64, high: i64| low.to_string().len().max(high.to_string().len()) as u64;
    let bounds = cells.bounds();
    bounds.map_or(0, |bounds| digits(bounds.min.x, bounds.max.x) + digits(bounds.min.y, bounds.max.y) + 2)
}
