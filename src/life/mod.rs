//! Rules, worlds and soups. Nothing here draws, or does any I/O.
//!
//! Each folder imports only from those before it in this list.
//!
//! | Folder | Job |
//! |---|---|
//! | `cells` | Sets of cells and the shapes of boards |
//! | `rules` | What becomes of a cell, given those round it |
//! | `engines` | The ways to hold cells and to compute their next generations |
//! | `patterns` | What a world is made from |
//! | `world` | Cells, a rule and a generation count, behind one interface |

mod cells;
pub mod engines;
mod error;
mod limits;
#[cfg(test)]
pub mod naive;
mod patterns;
mod rules;
#[cfg(test)]
mod tests;
mod world;

pub use cells::bits::set_bits;
pub use cells::lattice::Lattice;
pub use cells::set::{CellSet, CellSetBuilder};
pub use cells::strip::Strip;
pub use cells::topology::{DEFAULT_SIZE, Edges, Side, Topology, check_board_size, parse_size};
pub use cells::turn::Turn;
pub use cells::velocity::{Velocity, greatest_common_divisor};
pub use engines::budget::{Budget, StepRequest};
pub use engines::flat::{FlatWorld, Shape};
pub use engines::hashlife::{LeafCells, Tree, TreeBuilder, TreeNode};
pub use engines::open::Engine;
pub use error::WorldError;
pub use limits::MAX_SIDE;
pub use patterns::aligned_offset::AlignedOffset;
pub use patterns::hash_soup::HashSymmetry;
pub use patterns::names::{NAMED_OBJECTS, NamedObject, name_of};
pub use patterns::pattern::{Credits, Pattern};
pub use patterns::pattern_cells::PatternCells;
pub use patterns::soup::Soup;
pub use patterns::symmetry::Symmetry;
pub use rules::*;
#[cfg(test)]
pub use tests::after;
pub use world::generations::parse_generations;
pub use world::paste::PasteMode;
pub use world::repetition::LiveSnapshot;
pub use world::transition::{CellChange, CellTransitions};
pub use world::{DEFAULT_MEMORY_MIB, World};
