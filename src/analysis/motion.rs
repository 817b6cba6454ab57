//! Finds out whether a whole world is one thing that repeats, in place or on the move.

use crate::geom::{CellPos, CellRect};
use crate::life::World;

const LONGEST_PERIOD: u64 = 2048;
/// The estimated nanoseconds that looking may take. A camera asks between two frames.
const PATIENCE: u64 = 4_000_000;
const MOST_CELLS: u64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    /// The generation at which it was found.
    pub start: u64,
    pub period: u64,
    /// How far it moves in a period.
    pub shift: CellPos,
    /// Holds every phase, each moved back by the distance flown since the start.
    pub envelope: CellRect,
}

impl Flight {
    pub fn of(start: &World) -> Option<Self> {
        let start = Some(start).filter(|world| world.population() <= MOST_CELLS)?.unmarked().ok()?;
        let population = start.population();
        let (mut world, mut phases) = (World::clone(&start), vec![start.bounds()?]);
        world.keep_to_tiles().ok()?;
        let longest = LONGEST_PERIOD.min(PATIENCE / (4 * world.generation_cost()));
        let cells = start.cells();
        for period in 1..=longest {
            world.advance(1).ok()?;
            let bounds = world.bounds()?;
            let shift = bounds.min - phases[0].min;
            if world.population() == population
                && bounds == phases[0].moved(shift)
                && world.cells() == cells.moved(shift)
            {
                let flight = Self { start: start.generation(), period, shift, envelope: phases[0] };
                let held = phases
                    .iter()
                    .zip(flight.start..)
                    .map(|(phase, at)| phase.moved(flight.flown(at, 1).times(-1)));
                return Some(Self { envelope: held.reduce(CellRect::union)?, ..flight });
            }
            phases.push(bounds);
        }
        None
    }

    pub fn is_moving(&self) -> bool {
        self.shift != CellPos::default()
    }

    /// How far it has come by a generation if its speed is steady, rounded down to one `parts`th of a cell
    /// and counted in those.
    pub fn flown(&self, generation: u64, parts: i64) -> CellPos {
        let elapsed = (i128::from(generation) - i128::from(self.start)).clamp(-1 << 53, 1 << 53);
        let along = |shift: i64| (elapsed * i128::from(shift * parts)).div_euclid(self.period.into()) as i64;
        CellPos::new(along(self.shift.x), along(self.shift.y))
    }

    pub fn envelope_at(&self, generation: u64) -> CellRect {
        self.envelope.moved(self.flown(generation, 1))
    }
}
