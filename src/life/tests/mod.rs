//! Tests of whole worlds, and the helpers that they share.

mod engines;
mod live;
mod soups;

use crate::geom::CellPos;
use crate::life::{CellSet, Rule, Topology, World};

/// A copy of `world`, advanced.
pub fn after(world: &World, generations: u64) -> World {
    let mut later = world.clone();
    later.advance(generations).unwrap();
    later
}

/// Cells in state 1.
fn cells_at(places: &[(i64, i64)]) -> CellSet {
    places.iter().map(|&(x, y)| (CellPos::new(x, y), 1)).collect()
}

/// This glider flies down and to the right.
fn glider() -> CellSet {
    cells_at(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn world_with(topology: Topology, rule: &str, cells: CellSet) -> World {
    let mut world = World::new(topology, Rule::parse(rule).unwrap()).unwrap();
    world.stamp(&cells.into()).unwrap();
    world
}
