//! Takes spaceships out of the flat world while nothing is near them, so that they cost nothing and cannot run off it.
//!
//! This involves no guess. A ship that has been *removed* goes back into the world as soon as a cell or another ship comes
//! near its course, so the world and the ships together are always exactly what the soup would be.

use rustc_hash::FxHashMap;

use crate::analysis::objects::Object;
use crate::analysis::settle::first_meeting;
use crate::geom::CellRect;
use crate::life::{FlatWorld, Shape, Strip};

/// A cell interacts with a ship from this far away.
const REACH: i64 = 2;
const LONGEST_PERIOD: u64 = 64;
/// A ship that will meet another within this many generations is not worth taking out.
const SHORTEST_REMOVAL: u64 = 32;

/// A ship with plenty of room is not looked at again for this many generations.
const UNWATCHED_GENERATIONS: u64 = 40;

/// The soup has become too large or too old for the fast path.
pub struct GiveUp;

#[derive(Default)]
pub struct Ships {
    /// The small ships that a census has found. A key is the rows of one phase, and its value is the ship starting in
    /// that phase, with its corner at 0,0.
    known: FxHashMap<Vec<u128>, Object>,
    removed: Vec<RemovedShip>,
    /// The last generation at which a ship was taken out.
    pub last_removal: u64,
    /// How often a ship has gone back into the world.
    pub returns: u64,
    shape: Shape,
}

struct RemovedShip {
    /// The ship as it would have been at generation 0.
    ship: Object,
    /// From this generation it may be close to a ship that was removed before it.
    meets_at: Option<u64>,
    /// Before this generation, nothing that is now in the world can reach it.
    safe_until: u64,
}

impl RemovedShip {
    /// The area that has to be empty at the start of a round, for the ship to fly through that round undisturbed.
    fn area_to_keep_clear(&self, generation: u64) -> CellRect {
        self.area_to_keep_clear_for(generation, FlatWorld::ROUND)
    }

    /// The same for a longer time, in each generation of which the world's cells may come one cell nearer.
    fn area_to_keep_clear_for(&self, generation: u64, duration: u64) -> CellRect {
        let Object { orbit, offset } = &self.ship;
        let envelope_at = |generation: u64| {
            // A 32-bit division is quicker, and the flat world is left long before the generation outgrows it.
            let periods = generation as u32 / orbit.period() as u32;
            orbit.envelope.moved(*offset + orbit.shift.times(periods.into()))
        };
        let course = envelope_at(generation).union(envelope_at(generation + duration - 1));
        course.grown(duration as i64 - 1 + REACH)
    }

    /// Whether the ship might be disturbed in the next round.
    fn must_go_back(&mut self, world: &FlatWorld) -> bool {
        let generation = world.generation();
        if self.meets_at.is_some_and(|meeting| meeting < generation + FlatWorld::ROUND) {
            return true;
        }
        if generation < self.safe_until {
            return false;
        }
        for duration in [UNWATCHED_GENERATIONS, 3 * FlatWorld::ROUND, FlatWorld::ROUND] {
            if world.is_clear(self.area_to_keep_clear_for(generation, duration)) {
                self.safe_until = generation + duration;
                return false;
            }
        }
        true
    }

    fn toggle_in(&self, world: &mut FlatWorld) {
        for (cell, _) in self.ship.cells_after(world.generation() as i64) {
            world.toggle(Strip::single(cell));
        }
    }
}

impl Ships {
    /// Forgets the ships of the last soup, and keeps those that it knows by sight.
    pub fn begin_soup(&mut self) {
        self.removed.clear();
        self.last_removal = 0;
    }

    /// Each is as it would have been at generation 0.
    pub fn removed(&self) -> impl ExactSizeIterator<Item = &Object> {
        self.removed.iter().map(|removed| &removed.ship)
    }

    /// Learns to know a ship by sight, if it is small.
    pub fn learn(&mut self, ship: &Object) {
        if ship.period() > LONGEST_PERIOD {
            return;
        }
        for phase in 0..ship.period() as i64 {
            if let Some(Shape { corner, rows }) =
                Shape::of_small(ship.cells_after(phase).map(|(cell, _)| cell))
            {
                self.known.entry(rows).or_insert_with(|| ship.later(phase).moved(-corner));
            }
        }
    }

    /// Takes out the known ships that have nothing near them.
    pub fn remove_isolated(&mut self, world: &mut FlatWorld) {
        let generation = world.generation();
        let mut candidates = Vec::new();
        world.visit_small_moving_clusters(&mut self.shape, |shape| {
            candidates.extend(self.known.get(&shape.rows).map(|ship| (ship, shape.corner)));
        });
        // A ship that lies across two columns is seen from both.
        candidates.sort_unstable_by_key(|&(_, corner)| corner);
        candidates.dedup_by_key(|&mut (_, corner)| corner);

        for (ship, corner) in candidates {
            let ship = ship.moved(corner).later(-(generation as i64));
            let meetings =
                self.removed.iter().filter_map(|other| first_meeting(&ship, &other.ship, generation));
            let removed = RemovedShip { meets_at: meetings.min(), safe_until: generation, ship };
            if removed.meets_at.is_some_and(|meeting| meeting < generation + SHORTEST_REMOVAL) {
                continue;
            }
            removed.toggle_in(world);
            if world.is_clear(removed.area_to_keep_clear(generation)) {
                self.removed.push(removed);
                self.last_removal = generation;
            } else {
                removed.toggle_in(world);
            }
        }
    }

    /// Puts back every ship that might be disturbed in the next round. Call this before each round.
    pub fn put_back_where_needed(&mut self, world: &mut FlatWorld) -> Result<(), GiveUp> {
        let generation = world.generation();
        while let Some(index) = self.removed.iter_mut().position(|removed| removed.must_go_back(world)) {
            if !FlatWorld::ROOM.encloses(self.removed[index].area_to_keep_clear(generation)) {
                return Err(GiveUp);
            }
            self.removed.remove(index).toggle_in(world);
            self.returns += 1;
            // A ship that goes back may be in the way of another, so all are looked at again.
            for removed in &mut self.removed {
                removed.safe_until = generation;
            }
        }
        Ok(())
    }

    /// Whether every ship is clear of the world's cells and of the other ships for ever, provided that those cells never
    /// spread any further than they have.
    pub fn have_all_escaped(&self, world: &FlatWorld) -> bool {
        let Some(extent) = world.extent() else { return true };
        self.removed.iter().all(|removed| {
            let area = removed.area_to_keep_clear(world.generation());
            let shift = removed.ship.orbit.shift;
            let is_leaving = (shift.x >= 0 && area.min.x > extent.max.x)
                || (shift.x <= 0 && area.max.x < extent.min.x)
                || (shift.y >= 0 && area.min.y > extent.max.y)
                || (shift.y <= 0 && area.max.y < extent.min.y);
            is_leaving && removed.meets_at.is_none()
        })
    }
}
