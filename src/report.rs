//! The fields of a world's report in JSON, which are the same from `run --json` and from a monitor in a web page.

use serde::Serialize;

use crate::geom::{CellRect, Size};
use crate::life::World;

#[derive(Serialize)]
pub struct WorldReport {
    generation: u64,
    population: u128,
    rule: String,
    edges: &'static str,
    size: Option<Size>,
    board: Option<String>,
    seed: Option<u64>,
    bounds: Option<ReportedBounds>,
}

#[derive(Serialize)]
pub struct ReportedBounds {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

impl WorldReport {
    pub fn of(world: &World, seed: Option<u64>) -> Self {
        let topology = world.topology();
        Self {
            generation: world.generation(),
            population: world.live().population(),
            rule: world.rule().to_string(),
            edges: topology.edges().name(),
            size: topology.size(),
            board: topology.suffix(),
            seed,
            bounds: world.live().bounds().map(ReportedBounds::of),
        }
    }
}

impl ReportedBounds {
    pub fn of(bounds: CellRect) -> Self {
        Self { x: bounds.min.x, y: bounds.min.y, width: bounds.width(), height: bounds.height() }
    }
}
