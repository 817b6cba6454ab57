//! Rules, worlds and soups. Nothing here knows about pixels or files.

mod cells;
mod destiny;
mod grid;
mod kernel;
#[cfg(test)]
pub mod naive;
mod pattern;
mod plane;
mod rule;
mod soup;
#[cfg(test)]
mod tests;
mod topology;
mod turn;
mod world;

pub use cells::{CellSet, CellSetBuilder, Strip, set_bits};
pub use destiny::{Change, Destinies};
pub use pattern::{Credits, Pattern};
pub use rule::{NAMED_RULES, NamedRule, Rule, RuleError, bare_name};
pub use soup::Soup;
#[cfg(test)]
pub use tests::after;
pub use topology::{DEFAULT_SIZE, Edges, MAX_SIDE, Topology, parse_size};
pub use turn::Turn;
pub use world::{DEFAULT_MEMORY_MIB, World, WorldError};
