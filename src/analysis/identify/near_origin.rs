//! Moves a distant pattern to the origin while it is identified.
//!
//! Near the limit on coordinates only HashLife can run a world, and it is very slow at one generation at a time. A
//! spaceship there might also run out of space before it has shown its period. What a pattern is does not depend on
//! its place, so a copy is identified in the middle of the plane, and the answer is moved back.

use super::identity::Classification;
use crate::analysis::objects::can_shift_for_ever;
use crate::geom::{CellPos, CellRect};
use crate::life::{AlignedOffset, Pattern, World, WorldError};

/// A pattern within this area is left where it is.
const NEAR_ORIGIN: CellRect = CellRect::ALLOWED.grown(-CellPos::LIMIT / 2);

/// The move that centres a distant pattern, along each axis on which its world has no end.
pub fn offset_to_origin(world: &World) -> Option<AlignedOffset> {
    let bounds = world.bounds()?;
    if NEAR_ORIGIN.encloses(bounds) {
        return None;
    }
    let centring = bounds.centre().times(-1);
    let candidates = [centring, CellPos::new(centring.x, 0), CellPos::new(0, centring.y)];
    let offset = candidates.into_iter().find(|&offset| can_shift_for_ever(world.topology(), offset))?;
    Some(world.rule().align(offset))
}

pub fn moved_world(world: &World, offset: AlignedOffset) -> Result<World, WorldError> {
    let cells = world.pattern_cells_in(CellRect::EVERYWHERE).moved_by(offset);
    Pattern { cells, ..Pattern::blank_like(world) }.to_world(world.memory_limit())
}

/// Undoes `offset` in all the places that an answer gives.
pub fn move_back(classification: &mut Classification, offset: AlignedOffset) {
    let way_back = offset.get().times(-1);
    match classification {
        Classification::Repeats(cycle) => {
            cycle.envelope = cycle.envelope.moved(way_back);
            for cells in
                cycle.cell_periods.iter_mut().flat_map(|periods| periods.cells_by_period.values_mut())
            {
                *cells = cells.moved(way_back);
            }
        }
        Classification::Settles { remains: Some(census), .. } => {
            for object in census.entries.iter_mut().flat_map(|entry| &mut entry.objects) {
                object.offset = object.offset + way_back;
            }
        }
        _ => {}
    }
}
