//! Joins the edges that the engines cannot join: twisted or shifted ones, those of an endless band, and under most
//! rules whose cells are bytes, those of a plain torus.
//!
//! The engine is given one more cell all round the board, which is the *rim*. Before each generation the rim is filled
//! with copies of the cells that lie across the edge, and afterwards it is wiped. On a torus of 3 by 2 cells:
//!
//! ```text
//!                f | d e f | d
//!               ---+-------+---
//!    a b c       c | a b c | a
//!    d e f  =>   f | d e f | d
//!               ---+-------+---
//!                c | a b c | a
//! ```

use super::World;
use crate::geom::CellRect;
use crate::life::cells::strip::Strip;
use crate::life::cells::topology::Topology;
use crate::life::engines::budget::{Budget, StepRequest};
use crate::life::engines::open::{Engine, StepSettings};
use crate::life::engines::space::Space;
use crate::life::engines::tiles::MemoryFull;
use crate::life::error::WorldError;

/// Roughly the nanoseconds that filling and wiping one cell of the rim take.
const RIM_CELL_COST: u64 = 30;

impl World {
    /// Roughly the nanoseconds that the rim adds to a generation.
    pub(super) fn rim_cost(&self) -> u64 {
        match self.topology.size() {
            Some(size) if self.has_rim => 2 * u64::from(size.width + size.height) * RIM_CELL_COST,
            _ => 0,
        }
    }

    /// Computes one generation, and leaves the count of generations to the caller.
    pub(super) fn step_with_rim(&mut self) -> Result<(), WorldError> {
        let memory_limit = self.memory_limit;
        if let Space::Open(open_plane) = &mut self.space {
            open_plane.move_to_tiles(memory_limit.bytes()).map_err(|MemoryFull| memory_limit.error())?;
        }
        let mut copies = Vec::new();
        for side in self.topology.rim_sides(1) {
            self.find_copies_for(side, &mut copies);
        }
        self.space.write(&mut copies.into_iter());

        let result = self.step_space_once();

        self.wipe_rim(1);
        if matches!(self.space, Space::Open(_)) {
            // The open plane goes on beyond the rim, whose cells cause births there.
            self.wipe_rim(2);
        }
        result
    }

    /// Adds to `copies` the cells that belong in one side of the rim.
    fn find_copies_for(&self, side: CellRect, copies: &mut Vec<(Strip, u8)>) {
        if matches!(self.topology, Topology::Band { .. }) {
            // An endless side cannot be walked, but it is simply the opposite edge, moved.
            let Some(opposite) = self.topology.resolve(side.min) else { return };
            let offset = side.min - opposite;
            self.scan(side.moved(-offset), |strip, state| copies.push((strip.moved(offset), state)));
            return;
        }
        let reader = self.space.reader();
        for place in side.cells() {
            let Some(original) = self.topology.resolve(place) else { continue };
            let state = reader.state(original);
            if state != 0 {
                copies.push((Strip::single(place), state));
            }
        }
    }

    fn step_space_once(&mut self) -> Result<(), WorldError> {
        // HashLife gains nothing on single generations.
        let settings = StepSettings { engine: Engine::Tiles, ..self.step_settings() };
        let mut budget = Budget::UNLIMITED;
        while self.space.advance_within(StepRequest::over(1), &mut budget, settings)? == 0 {}
        Ok(())
    }

    fn wipe_rim(&mut self, distance: i64) {
        for side in self.topology.rim_sides(distance) {
            self.space.clear(side);
        }
    }
}
