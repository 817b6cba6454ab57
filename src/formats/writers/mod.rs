//! Writes RLE, plaintext and Life 1.06.

mod credits;
mod life106;
mod plaintext;
mod rle;

use std::io::{self, Write};
use std::path::Path;

use super::limits::{Limits, MAX_BYTES};
use crate::geom::CellRect;
use crate::life::{Pattern, Rule, Topology};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Life106,
}

impl Format {
    pub const EXTENSIONS: &str = ".rle, .cells, .txt, .lif or .life";

    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }

    /// Why a saved file of `length` bytes would not continue as `pattern` does, here or in Golly.
    fn warning(self, pattern: &Pattern, length: u64) -> Option<String> {
        let rule = pattern.rule.unwrap_or_default();
        let lost = [
            (rule != Rule::LIFE, "the rule"),
            (pattern.topology != Topology::Open, "the edges"),
            (pattern.cells.highest_state() > 1, "dying cells"),
        ];
        let lost: Vec<_> = lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        let strips = pattern.cells.strips().len() as u64;
        if self != Self::Rle && !lost.is_empty() {
            Some(format!("this format does not keep {}; .rle does", lost.join(" or ")))
        } else if length > MAX_BYTES
            || Limits::for_file(length).check_cells(0, pattern.cells.population(), strips).is_err()
        {
            Some("the pattern is too large for life13h to open again".into())
        } else if pattern.cells.bounds().is_some_and(|bounds| !CellRect::ALLOWED.encloses(bounds)) {
            Some("the pattern is too far from the origin for life13h to open again".into())
        } else {
            rule.fills_empty_space()
                .then(|| "Golly only emulates B0 rules, and will continue this differently".into())
        }
    }

    /// Returns a warning if the file would not continue as `pattern` does.
    pub fn write(self, pattern: &Pattern, out: &mut impl Write) -> io::Result<Option<String>> {
        let out = &mut Counted { out, length: 0 };
        match self {
            Self::Rle => rle::write(pattern, out),
            Self::Plaintext => plaintext::write(pattern, out),
            Self::Life106 => life106::write(pattern, out),
        }?;
        out.flush().map(|()| self.warning(pattern, out.length))
    }

    pub fn rle_text(pattern: &Pattern) -> String {
        let mut bytes = Vec::new();
        rle::write(pattern, &mut bytes).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }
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
