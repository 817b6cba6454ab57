//! What becomes of a world: when it settles, which objects it holds, and which soups are worth a look.

mod apgcode;
mod census;
mod clusters;
mod courses;
mod escape;
mod flight;
mod guns;
mod identify;
mod object;
#[cfg(test)]
mod properties;
mod recurrence;
mod room;
mod runner;
mod search;
mod separate;
mod settle;
#[cfg(test)]
mod tests;
mod untangle;
mod viability;

pub use census::{Census, CensusError, Entry};
pub use flight::Flight;
pub use guns::KnownGun;
pub use identify::{Identity, Nature, identify};
pub use object::{Kind, Object};
pub use room::{NoRoom, Room};
pub use runner::{Interrupted, Stable};
pub use search::{Findings, Search};
pub use separate::Separator;
pub use settle::{DEFAULT_CAP, settle};
pub use viability::SoupViability;
