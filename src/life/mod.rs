//! Rules, worlds and soups. Nothing here draws, or does any I/O.

mod budget;
mod cells;
mod content;
mod count;
mod density;
mod destiny;
mod error;
mod grid;
mod kernel;
#[cfg(test)]
pub mod naive;
mod names;
mod open;
mod pattern;
mod plane;
mod quilt;
mod random;
mod rule;
mod soup;
mod stepping;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiles;
mod topology;
mod tree;
mod turn;
mod velocity;
mod world;

pub use budget::{Budget, Stride};
pub use cells::{CellSet, CellSetBuilder, Strip, set_bits};
pub use content::Content;
pub use count::parse_generations;
pub use density::{Density, Foremost, Ranks};
pub use destiny::{Change, Destinies};
pub use error::WorldError;
pub use names::{NAMED_OBJECTS, NamedObject, name_of};
pub use open::Engine;
pub use pattern::{Credits, Pattern};
pub use rule::{NAMED_RULES, NamedRule, Rule, RuleError, RuleFile, bare_name};
pub use soup::Soup;
pub use symmetry::Symmetry;
#[cfg(test)]
pub use tests::after;
pub use topology::{DEFAULT_SIZE, Edges, MAX_SIDE, Side, Topology, parse_size};
pub use tree::{Builder, LeafCells, Piece, Tree};
pub use turn::Turn;
pub use velocity::{Velocity, common_divisor};
pub use world::{DEFAULT_MEMORY_MIB, World};
