//! Works out what becomes of a world, and what it holds.
//!
//! | Module | Question |
//! |---|---|
//! | [`objects`] | Which still lifes, oscillators and spaceships is this generation made of? |
//! | [`census`], [`guns`] | How many are there of each? |
//! | [`mod@settle`] | From which generation does nothing new happen? |
//! | [`mod@identify`] | What is this pattern as a whole? |
//! | [`search`] | What do many soups come to? |
//! | [`aiming`] | What would a piece do if it were put here, or somewhere near? |
//! | [`motion`] | How must a camera move to stay with this pattern? |
//! | [`viability`] | Is a soup of this density worth watching? |

mod aiming;
mod census;
mod guns;
mod identify;
mod memory;
mod motion;
mod objects;
mod population;
mod runner;
mod search;
mod settle;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod viability;

pub use aiming::{
    Collision, Lane, NearbyOutcome, NearbyOutcomes, Placement, Prediction, collisions, lanes_in, predict,
    try_nearby,
};
pub use census::{Census, CensusEntry};
pub use guns::KnownGun;
pub use identify::{CellPeriods, Classification, GrowthRate, Identity, identify};
pub use memory::{AnalysisMemoryLimit, NotEnoughMemory};
pub use motion::PeriodicMotion;
pub use objects::{Object, ObjectKind, ObjectSeparator};
pub use runner::{AnalysisError, CensusError, Runner};
pub use search::{
    Birthplace, Findings, Growth, ObjectFacts, ObjectTotal, Search, Searcher, SoupSeries, SoupSource,
    UnsettledSoup, code_of_growth, known_name_of_growth, name_of_growth,
};
pub use settle::{DEFAULT_CAP, Stable, settle};
pub use viability::SoupViability;
