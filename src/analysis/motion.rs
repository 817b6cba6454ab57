//! Finds out quickly whether a whole world repeats, in place or on the move, so that a camera can stay with it.

use super::objects::{Object, Orbit};
use super::population::cell_count;
use crate::geom::{CellPos, CellRect};
use crate::life::{LiveSnapshot, World};

const LONGEST_PERIOD: u64 = 2048;
const MOST_CELLS: u64 = 50_000;
/// The estimated time that stepping may take. A camera asks between two frames, and the comparisons cost about
/// three times as much again.
const STEPPING_NANOSECONDS: u64 = 1_000_000;
/// Spans of generations are cut to this, so that a distance cannot overflow.
const LONGEST_SPAN: i128 = 1 << 53;

/// The motion of a world that repeats as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeriodicMotion {
    /// The generation at which the motion was found.
    pub start: u64,
    pub period: u64,
    /// How far the pattern moves in a period.
    pub shift: CellPos,
    /// A box that, moved along at a steady speed, holds every phase. This is its place at `start`.
    pub envelope: CellRect,
}

impl PeriodicMotion {
    /// Returns None if the world is empty, or does not repeat soon enough for a quick look to see.
    pub fn of(world: &World) -> Option<Self> {
        if cell_count(world) > MOST_CELLS {
            return None;
        }
        let start = world.generation();
        let mut world = world.live().to_world().ok()?.into_owned();
        world.keep_to_tiles().ok()?;
        let snapshot = LiveSnapshot::of(&world);
        let first_bounds = snapshot.bounds()?;

        let longest_period = LONGEST_PERIOD.min(STEPPING_NANOSECONDS / world.generation_cost());
        let mut later_bounds = Vec::new();
        for period in 1..=longest_period {
            world.advance(1).ok()?;
            if let Some(shift) = snapshot.shift_to(&world) {
                let mut motion = Self { start, period, shift, envelope: first_bounds };
                for (generation, bounds) in (start + 1..).zip(later_bounds) {
                    motion.include_phase(generation, bounds);
                }
                return Some(motion);
            }
            later_bounds.push(world.bounds()?);
        }
        None
    }

    /// The world as one object, with all of its phases. None if [`Self::of`] finds no motion.
    pub(super) fn whole_object(world: &World) -> Option<Object> {
        let motion = Self::of(world)?;
        let mut world = world.live().to_world().ok()?.into_owned();
        let mut phases = Vec::new();
        for _ in 0..motion.period {
            phases.push(world.cells().iter().collect());
            world.advance(1).ok()?;
        }
        Some(Object { orbit: Orbit::new(phases, motion.shift)?.into(), offset: CellPos::default() })
    }

    fn include_phase(&mut self, generation: u64, bounds: CellRect) {
        let way_back = self.distance_by(generation).times(-1);
        self.envelope = self.envelope.union(bounds.moved(way_back));
    }

    pub fn is_moving(&self) -> bool {
        self.shift != CellPos::default()
    }

    /// How far the pattern has come by `generation` at a steady speed, rounded down.
    fn distance_by(&self, generation: u64) -> CellPos {
        let elapsed = i128::from(generation) - i128::from(self.start);
        let elapsed = elapsed.clamp(-LONGEST_SPAN, LONGEST_SPAN);
        let distance = |shift: i64| (elapsed * i128::from(shift)).div_euclid(self.period.into()) as i64;
        CellPos::new(distance(self.shift.x), distance(self.shift.y))
    }

    pub fn envelope_at(&self, generation: u64) -> CellRect {
        self.envelope.moved(self.distance_by(generation))
    }
}
