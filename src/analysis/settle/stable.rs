//! The answer that settling gives.

use serde::{Deserialize, Serialize};

use crate::life::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stable {
    /// The first generation from which nothing new happens.
    pub generation: u64,
    /// The period of all that stays in place. That is the whole world, unless it has spaceships.
    pub period: u64,
    /// Whether something flies off for ever. On a board nothing can.
    pub has_spaceships: bool,
}

/// A world at its first stable generation.
pub struct SettledWorld {
    pub world: World,
    pub stable: Stable,
}

impl SettledWorld {
    pub fn new(world: World, period: u64, has_spaceships: bool) -> Self {
        Self { stable: Stable { generation: world.generation(), period, has_spaceships }, world }
    }
}
