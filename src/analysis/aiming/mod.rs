//! Helps to aim one pattern at another.
//!
//! | File | Question |
//! |---|---|
//! | `lanes` | Where will the spaceships fly? |
//! | `prediction`, `words` | What would the world come to, if a piece were put here? |
//! | `nearby` | What else could the piece do, from the places round this one? |
//! | `collide` | In which ways can two objects meet? |

mod collide;
mod lanes;
mod nearby;
mod prediction;
#[cfg(test)]
mod tests;
mod words;

pub use collide::{Collision, collisions};
pub use lanes::{Lane, lanes_in};
pub use nearby::{NearbyOutcome, NearbyOutcomes, try_nearby};
pub use prediction::{Placement, Prediction, predict};

/// Two cells that are further apart than this have no neighbour in common.
const REACH: i64 = 2;
