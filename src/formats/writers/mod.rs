//! Writes patterns as RLE, macrocell, plaintext or Life 1.06, gzipped or not.
//!
//! Writing gives a warning if the file would not continue as the pattern does: see [`warnings`].

mod credits;
mod format;
mod life106;
mod macrocell;
mod plaintext;
mod rle;
mod warnings;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
pub use format::Format;
use warnings::SavedFile;

use super::file_names::has_gzip_extension;
use super::limits::Limits;
use crate::life::{Pattern, PatternCells};

/// Writes a pattern as a file's name asks, or as RLE if the name asks for no format. Returns any warning.
pub fn write_file(file_name: &str, pattern: &Pattern, out: &mut dyn Write) -> io::Result<Option<String>> {
    let format = Format::of_file_name(file_name).unwrap_or(Format::Rle);
    if has_gzip_extension(file_name) {
        format.write_gzipped(pattern, out)
    } else {
        format.write(pattern, out)
    }
}

impl Format {
    /// Returns any warning. Too many cells for a format that lists them are refused before anything is written.
    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<Option<String>> {
        let text_bytes = self.write_text(pattern, out)?;
        Ok(SavedFile { pattern, format: self, text_bytes, is_gzipped: false }.warning())
    }

    fn write_gzipped(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<Option<String>> {
        let mut encoder = GzEncoder::new(CountingWriter { out, length: 0 }, Compression::default());
        let text_bytes = self.write_text(pattern, &mut encoder)?;
        let packed_bytes = encoder.finish()?.length;
        if text_bytes > Limits::for_file(packed_bytes).unpacked_bytes {
            let reason = "it packs too well to be opened again; save it without .gz, or as .mc";
            return Err(io::Error::other(reason));
        }
        Ok(SavedFile { pattern, format: self, text_bytes, is_gzipped: true }.warning())
    }

    /// Gives the pattern as RLE, or as macrocell if it is too large for RLE.
    pub fn lossless_text(pattern: &Pattern) -> String {
        let mut bytes = Vec::new();
        if Self::Rle.write_text(pattern, &mut bytes).is_err() {
            Self::Macrocell.write_text(pattern, &mut bytes).expect("macrocell can hold any pattern");
        }
        String::from_utf8(bytes).expect("the writers write UTF-8")
    }

    /// Gives a list as RLE and a tree as macrocell. A tree's RLE may be vastly longer, and would be read as a list.
    pub fn compact_text(pattern: &Pattern) -> String {
        if Self::lossless_for(pattern) == Self::Rle {
            return Self::lossless_text(pattern);
        }
        let mut bytes = Vec::new();
        Self::Macrocell.write_text(pattern, &mut bytes).expect("macrocell can hold any pattern");
        String::from_utf8(bytes).expect("the writers write UTF-8")
    }

    /// Returns the number of bytes written.
    fn write_text(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<u64> {
        let mut buffered = BufWriter::new(CountingWriter { out, length: 0 });
        let out = &mut buffered;
        let too_large = |error| io::Error::other(format!("{error}; save it as .mc"));
        match self {
            Self::Rle => rle::write(pattern, &*pattern.cells.listed().map_err(too_large)?, out)?,
            Self::Macrocell => macrocell::write(pattern, out)?,
            Self::Plaintext => {
                plaintext::write(&pattern.credits, &*live_cells(pattern).listed().map_err(too_large)?, out)?
            }
            Self::Life106 => life106::write(&*live_cells(pattern).listed().map_err(too_large)?, out)?,
        }
        buffered.flush()?;
        Ok(buffered.get_ref().length)
    }
}

/// The cells without any markings, for the formats that have only two states.
fn live_cells(pattern: &Pattern) -> Cow<'_, PatternCells> {
    if pattern.rule.is_some_and(|rule| rule.has_markings()) {
        return Cow::Owned(pattern.cells.odd_cells());
    }
    Cow::Borrowed(&pattern.cells)
}

struct CountingWriter<'a> {
    out: &'a mut dyn Write,
    length: u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.length += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
