//! What becomes of a world: when it settles, which objects it holds, and which soups are worth a look.

mod census;
mod guns;
mod identify;
mod memory;
mod motion;
mod objects;
mod runner;
mod search;
mod settle;
#[cfg(test)]
mod tests;
mod viability;

pub use census::{Census, CensusError, Entry};
pub use guns::KnownGun;
pub use identify::{Identity, Nature, identify};
pub use memory::{NoRoom, Room};
pub use motion::Flight;
pub use objects::object::{Kind, Object};
pub use objects::separator::Separator;
pub use runner::{Interrupted, Stable};
pub use search::{Findings, Search};
pub use settle::{DEFAULT_CAP, settle};
pub use viability::SoupViability;
