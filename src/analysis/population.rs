//! The size of a world, as analysis needs it to ration its work.

use crate::life::World;

/// The number of cells that are not dead. A count that does not fit is far beyond every limit of analysis anyway.
pub fn cell_count(world: &World) -> u64 {
    world.occupied_count().try_into().unwrap_or(u64::MAX)
}

/// Whether a population has grown far beyond what the phases of an oscillator or a spaceship would explain.
///
/// Each generation of such a world costs more than the last, so running it any further than needed is dear.
pub fn has_exploded(earlier_population: u64, population: u64) -> bool {
    population > earlier_population.saturating_mul(4).saturating_add(10_000)
}
