//! Writes RLE, macrocell, plaintext and Life 1.06.

mod credits;
mod life106;
mod macrocell;
mod plaintext;
mod rle;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::limits::{Limits, MAX_BYTES};
use crate::life::{Pattern, PatternCells, Rule, Topology};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
}

impl Format {
    pub const EXTENSIONS: &str = ".rle, .mc, .cells, .txt, .lif or .life, with or without .gz";

    /// Going by its extension, or if that is `.gz`, the one before.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_file_name(&path.file_name()?.to_string_lossy())
    }

    pub fn of_file_name(file_name: &str) -> Option<Self> {
        match super::file_names::unpacked_extension(file_name)?.as_str() {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }

    /// The one that keeps all of a pattern, and is quick to write.
    pub fn fitting(pattern: &Pattern) -> Self {
        if let PatternCells::Tree(_) = pattern.cells { Self::Macrocell } else { Self::Rle }
    }

    /// Why a saved file of `length` bytes would not continue as `pattern` does, here or in Golly.
    fn warning(self, pattern: &Pattern, length: u64) -> Option<String> {
        let rule = pattern.rule.unwrap_or_default();
        let higher_states = match rule.family() {
            _ if rule.base_rule().is_some() => "the markings",
            Some(family) if family.looks().is_some() => "states above 1",
            _ => "dying cells",
        };
        let lost = [
            (rule != Rule::LIFE, "the rule"),
            (pattern.topology != Topology::Open, "the edges"),
            (pattern.cells.highest_state() > 1, higher_states),
        ];
        let lost: Vec<_> = lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        let strips = match &pattern.cells {
            PatternCells::Listed(cells) => cells.strips().len() as u64,
            PatternCells::Tree(tree) => tree.strip_count() / 2,
        };
        let cells = pattern.cells.population().try_into().unwrap_or(u64::MAX);
        if matches!(self, Self::Plaintext | Self::Life106) && !lost.is_empty() {
            Some(format!("this format does not keep {}; .rle does", lost.join(" or ")))
        } else if length > MAX_BYTES
            || (self != Self::Macrocell && Limits::for_file(length).check_cells(0, cells, strips).is_err())
        {
            Some("the pattern is too large for life13h to open again".into())
        } else if self == Self::Macrocell
            && (rule.is_long_range() || rule.family().is_some_and(|family| family.alternates()))
        {
            Some("Golly cannot open macrocell under this rule; it can open .rle".into())
        } else {
            (rule.fills_empty_space() && pattern.topology.size().is_some())
                .then(|| "Golly only emulates B0 rules, and will continue this differently".into())
        }
    }

    /// Returns a warning if the file would not continue as `pattern` does. Too many cells for a format
    /// that lists them are refused before anything is written.
    pub fn write(self, pattern: &Pattern, out: &mut impl Write) -> io::Result<Option<String>> {
        let out = &mut Counted { out, length: 0 };
        let cells = match (self, pattern.rule.and_then(|rule| rule.base_rule())) {
            (Self::Plaintext | Self::Life106, Some(_)) => &pattern.cells.odd_cells(),
            _ => &pattern.cells,
        };
        let listed = || cells.listed().map_err(|error| io::Error::other(format!("{error}; save it as .mc")));
        match self {
            Self::Rle => rle::write(pattern, &*listed()?, out),
            Self::Macrocell => macrocell::write(pattern, out),
            Self::Plaintext => plaintext::write(&pattern.credits, &*listed()?, out),
            Self::Life106 => life106::write(&*listed()?, out),
        }?;
        out.flush().map(|()| self.warning(pattern, out.length))
    }

    pub fn write_gzipped(self, pattern: &Pattern, out: &mut impl Write) -> io::Result<Option<String>> {
        let packer = GzEncoder::new(Counted { out, length: 0 }, Compression::default());
        let mut text = BufWriter::new(Counted { out: packer, length: 0 });
        let warning = self.write(pattern, &mut text)?;
        let Counted { out: packer, length: unpacked } =
            text.into_inner().map_err(io::IntoInnerError::into_error)?;
        let packed = packer.finish()?.length;
        if unpacked > Limits::for_file(packed).unpacked_bytes {
            return Err(io::Error::other(
                "it packs too well to be opened again; save it without .gz, or as .mc",
            ));
        }
        Ok(warning)
    }

    /// As RLE, or as macrocell if it is too large for that.
    pub fn text_of(pattern: &Pattern) -> String {
        let mut bytes = Vec::new();
        let written =
            Self::Rle.write(pattern, &mut bytes).or_else(|_| Self::Macrocell.write(pattern, &mut bytes));
        written.expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

pub fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

struct Counted<W> {
    out: W,
    length: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|written| self.length += *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes a pattern in the format that a file's name asks for, or as RLE if the name asks for none.
pub fn write_file(file_name: &str, pattern: &Pattern, out: &mut impl Write) -> io::Result<Option<String>> {
    let format = Format::of_file_name(file_name).unwrap_or(Format::Rle);
    if super::has_gzip_extension(file_name) {
        format.write_gzipped(pattern, out)
    } else {
        format.write(pattern, out)
    }
}
