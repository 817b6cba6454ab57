//! The formats that can be written, and how one is chosen.

use crate::formats::file_names::unpacked_extension;
use crate::life::{Pattern, PatternCells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
}

impl Format {
    /// Lists the extensions that [`Self::of_file_name`] knows, for messages.
    pub const EXTENSIONS: &str = ".rle, .mc, .cells, .txt, .lif or .life, with or without .gz";

    /// Goes by the name's extension, or if that is `.gz`, by the one before.
    pub fn of_file_name(file_name: &str) -> Option<Self> {
        match unpacked_extension(file_name)?.as_str() {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }

    /// Whether the format keeps the rule, the board, the states and the credits.
    pub fn is_lossless(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// The format that keeps all of a pattern and is the quickest to write for it.
    pub fn lossless_for(pattern: &Pattern) -> Self {
        match pattern.cells {
            PatternCells::Listed(_) => Self::Rle,
            PatternCells::Tree(_) => Self::Macrocell,
        }
    }
}
