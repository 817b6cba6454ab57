//! One reader for each format. All of them fill a [`PatternBuilder`], which enforces the limits on listed cells.

pub mod apgcode;
pub mod board;
mod builder;
pub mod dblife;
pub mod life106;
pub mod macrocell;
mod mcell;
pub mod plaintext;
pub mod rle;

mod title;

pub use builder::PatternBuilder;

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
    pub fn read(self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        match self {
            Self::Rle => rle::read(lines, builder),
            Self::Plaintext => plaintext::read_plaintext(lines, builder),
            Self::Life105 => plaintext::read_life105(lines, builder),
            Self::Life106 => life106::read(lines, builder),
            Self::Macrocell => macrocell::read(lines, builder),
            Self::MCell => mcell::read(lines, builder),
            Self::Dblife => dblife::read(lines, builder),
            Self::Apgcode => apgcode::read(lines, builder),
            Self::TypedBoard => board::read(lines, builder),
        }
    }
}
