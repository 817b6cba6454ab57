//! Writes plaintext: a character for each cell of the bounding box.

use std::io::{self, Read, Write};

use super::credits::write_credits;
use crate::formats::limits::ORDINARY_BYTES;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Credits};

pub fn write(credits: &Credits, cells: &CellSet, out: &mut impl Write) -> io::Result<()> {
    let bounds = cells.bounds().unwrap_or(CellRect::at(CellPos::default()));
    if bounds.height().saturating_mul(bounds.width() + 1) > ORDINARY_BYTES as i64 {
        return Err(io::Error::other(format!(
            "{}x{} is too large for plaintext; use .rle",
            bounds.width(),
            bounds.height()
        )));
    }
    // A comment that starts like one of our keys is marked, so that it is read back as a comment.
    let mut credited = credits.clone();
    for comment in &mut credited.comments {
        let key = comment.split(':').next().unwrap_or("").trim();
        if ["name", "author", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known)) {
            comment.insert_str(0, "- ");
        }
    }
    write_credits(&credited, ["!Name:", "!Author:", "!"], out)?;

    let repeat =
        |out: &mut dyn Write, byte: u8, count: i64| io::copy(&mut io::repeat(byte).take(count as u64), out);
    let mut runs = cells.runs().filter(|&(.., state)| state == 1).peekable();
    for y in bounds.min.y..=bounds.max.y {
        let mut x = bounds.min.x;
        while let Some((start, length, _)) = runs.next_if(|(start, ..)| start.y == y) {
            repeat(out, b'.', start.x - x)?;
            repeat(out, b'O', length)?;
            x = start.x + length;
        }
        repeat(out, b'.', bounds.max.x + 1 - x)?;
        writeln!(out)?;
    }
    Ok(())
}
