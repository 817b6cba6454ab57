//! Steps the boards whose edges the engines do not know: twisted, shifted, or with an infinite side. Under
//! most rules of a family, that goes for a plain torus too.
//!
//! The engine is given one more cell all round. Before each generation that rim is filled with the cells that lie
//! across the edge, and afterwards it is wiped.

use std::time::Duration;

use super::{Space, World};
use crate::geom::CellRect;
use crate::life::engines::tiles::Tiles;
use crate::life::{Budget, Engine, StepRequest, Strip, Topology, WorldError};

/// Roughly the nanoseconds that filling and wiping one cell of the rim take.
const RIM_CELL_COST: u64 = 30;

impl World {
    pub(super) fn seam_cost(&self) -> u64 {
        match self.topology.size() {
            Some(size) if self.has_rim => 2 * u64::from(size.width + size.height) * RIM_CELL_COST,
            _ => 0,
        }
    }

    pub(super) fn step_across_seams(&mut self) -> Result<(), WorldError> {
        let limit = self.memory_mib;
        if let Space::Open(open) = &mut self.space {
            open.engine = Engine::Tiles;
            open.move_to_tiles(limit << 20).then_some(()).ok_or(WorldError::OutOfMemory(limit))?;
        }
        let rim = self.topology.rim(1);
        let images: Vec<_> = rim.iter().flat_map(|&edge| self.images_in(edge)).collect();
        self.write(images.into_iter());
        let stepped = self.step_engine();
        rim.into_iter().for_each(|edge| self.clear(edge));
        if matches!(self.space, Space::Open(_)) {
            // The plane goes on beyond the rim, whose cells cause births there.
            self.topology.rim(2).into_iter().for_each(|edge| self.clear(edge));
        }
        stepped
    }

    /// The cells that are seen in one side of the rim.
    fn images_in(&self, edge: CellRect) -> Vec<(Strip, u8)> {
        let mut images = Vec::new();
        match (self.topology, self.topology.resolve(edge.min)) {
            (Topology::Sewn(..) | Topology::Wrap(_), _) => images.extend(edge.cells().filter_map(|start| {
                let state = self.state(self.topology.resolve(start)?);
                (state > 0).then_some((Strip { start, bits: 1 }, state))
            })),
            // An endless edge is a moved copy of the opposite one.
            (_, Some(opposite)) => self.scan(edge.moved(opposite - edge.min), |strip, state| {
                images.push((Strip { start: strip.start + edge.min - opposite, ..strip }, state))
            }),
            (_, None) => {}
        }
        images
    }

    fn step_engine(&mut self) -> Result<(), WorldError> {
        let phase = self.phase();
        match &mut self.space {
            Space::Board(grid) => grid.advance(1),
            Space::ByteBoard(quilt) => _ = quilt.advance(1, phase, u64::MAX),
            Space::Open(open) => {
                open.phase = phase;
                while open.stride(
                    StepRequest::over(1),
                    &mut Budget::of(Duration::from_secs(1)),
                    self.memory_mib,
                )? == 0
                {}
            }
        }
        Ok(())
    }
}
