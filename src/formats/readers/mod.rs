//! One reader for each format.
//!
//! A [`Reader`] says how well a text fits its format, and puts the cells into a [`PatternBuilder`], which enforces
//! the limits. A new format is a file here and a line in [`READERS`].

pub mod apgcode;
mod board;
mod brackets;
mod builder;
mod comments;
mod coordinates;
mod dblife;
mod double_width;
mod json;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod numbers;
mod picture;
mod plaintext;
mod reader;
mod rle;
mod rule_choice;
pub mod soup_id;
mod title;
mod tuples;

pub use builder::{ParsedPattern, PatternBuilder};
pub use reader::{Fit, Reader, Sample};
pub use rule_choice::RuleChoice;

/// Of readers that fit a text equally well, the earlier one is chosen.
pub const READERS: &[&dyn Reader] = &[
    &macrocell::MacrocellReader,
    &mcell::MCellReader,
    &json::JsonReader,
    &rle::RleReader,
    &double_width::DoubleWidthReader,
    &dblife::DblifeReader,
    &life106::Life106Reader,
    &life105::Life105Reader,
    &plaintext::PlaintextReader,
    &apgcode::ApgcodeReader,
    &soup_id::SoupIdReader,
    &tuples::TuplesReader,
    &board::BoardReader,
];
