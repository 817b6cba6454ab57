//! One reader for each format. All of them fill a [`Draft`], which enforces the limits on listed cells.

pub mod apgcode;
pub mod board;
pub mod dblife;
mod draft;
pub mod life106;
pub mod macrocell;
mod mcell;
pub mod picture;
pub mod rle;
mod rle_body;
pub mod rle_header;
mod title;

pub use draft::Draft;

use super::ReadError;
use super::text::lines::Lines;

/// A format that can be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Dblife,
    TypedBoard,
    Apgcode,
}

impl Kind {
    pub fn read(self, lines: Lines, draft: &mut Draft) -> Result<(), ReadError> {
        match self {
            Self::Rle => rle::read(lines, draft),
            Self::Plaintext => picture::read_plaintext(lines, draft),
            Self::Life105 => picture::read_life105(lines, draft),
            Self::Life106 => life106::read(lines, draft),
            Self::Macrocell => macrocell::read(lines, draft),
            Self::MCell => mcell::read(lines, draft),
            Self::Dblife => dblife::read(lines, draft),
            Self::Apgcode => apgcode::read(lines, draft),
            Self::TypedBoard => board::read(lines, draft),
        }
    }
}
