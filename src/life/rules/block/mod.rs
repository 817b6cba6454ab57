//! Rules that a table of 512 bits can hold, and their notations.

mod birth_survival;
pub mod hensel;
pub mod hexagonal;
pub mod map;
mod rule;

pub use rule::BlockRule;

use super::{BLOCK_COUNT, Block3x3, CENTRE, Neighbourhood};
