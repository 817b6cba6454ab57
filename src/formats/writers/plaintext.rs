//! Writes plaintext: a character for each cell of the bounding box.

use std::io::{self, Read, Write};

use super::credits::{CreditTags, write_credits};
use crate::formats::limits::ORDINARY_FILE_BYTES;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Credits};

pub fn write(credits: &Credits, cells: &CellSet, out: &mut impl Write) -> io::Result<()> {
    // An empty pattern is written as one dead cell, since a file with no rows is no pattern.
    let bounds = cells.bounds().unwrap_or(CellRect::at(CellPos::default()));
    let line_bytes = bounds.width() + 1;
    if bounds.height().saturating_mul(line_bytes) > ORDINARY_FILE_BYTES as i64 {
        let size = format!("{}x{}", bounds.width(), bounds.height());
        return Err(io::Error::other(format!("{size} is too large for plaintext; use .rle")));
    }
    write_credits(&with_keys_escaped(credits), CreditTags::PLAINTEXT, out)?;

    let mut live_runs = cells.runs().filter(|&(.., state)| state == 1).peekable();
    for y in bounds.min.y..=bounds.max.y {
        let mut x = bounds.min.x;
        while let Some((start, length, _)) = live_runs.next_if(|(start, ..)| start.y == y) {
            write_repeated(b'.', start.x - x, out)?;
            write_repeated(b'O', length, out)?;
            x = start.x + length;
        }
        write_repeated(b'.', bounds.max.x + 1 - x, out)?;
        writeln!(out)?;
    }
    Ok(())
}

/// Puts a dash before each comment that starts like `Rule:`, so that it is read back as a comment.
fn with_keys_escaped(credits: &Credits) -> Credits {
    let mut escaped = credits.clone();
    for comment in &mut escaped.comments {
        let Some((key, _)) = comment.split_once(':') else { continue };
        if ["name", "author", "rule"].iter().any(|known| key.trim().eq_ignore_ascii_case(known)) {
            comment.insert_str(0, "- ");
        }
    }
    escaped
}

fn write_repeated(byte: u8, count: i64, out: &mut dyn Write) -> io::Result<()> {
    io::copy(&mut io::repeat(byte).take(count as u64), out)?;
    Ok(())
}
