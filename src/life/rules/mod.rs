//! Rules: what becomes of a cell, given the cells round it.
//!
//! A [`Rule`] is one of two things.
//!
//! - A [`BlockRule`] is a table of 512 bits, one for each 3x3 block of live and dead cells. Life and most of its
//!   relatives are of this kind. `block` has the table and its notations.
//! - Any other rule belongs to a *family*, which implements [`family::Family`]: `marked` (History and Super),
//!   `larger` (Larger than Life), `table` (Golly's rule files) or `strobing` (B0 on the open plane).
//!
//! Nothing outside this module learns which family a rule has. An engine asks for its [`StepFunction`], and
//! everything else asks one of the questions in `rule.rs`.
//!
//! A new family is a module here that implements `Family`, and a few lines in `parse.rs` that recognise its text.

mod block;
mod block3x3;
mod error;
mod family;
mod interned;
mod larger;
mod marked;
mod named;
mod parse;
mod rule;
pub mod rule_as_text;
mod state_mapping;
mod step;
mod strobing;
mod table;
#[cfg(test)]
mod tests;

pub use block::BlockRule;
pub use block3x3::{BLOCK_COUNT, Block3x3, CENTRE, FULL_BLOCK};
pub use error::RuleError;
pub use named::{NAMED_RULES, NamedRule, normalised_name};
pub use parse::ParsedRule;
pub use rule::Rule;
pub use state_mapping::StateMapping;
pub use step::{ByteRule, CellWrite, LongRangeRule, PaddedCells, Phase, Range1Rule, StepFunction};
pub use table::RuleFile;
