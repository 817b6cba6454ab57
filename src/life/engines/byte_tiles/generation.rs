//! Computes a generation in one part or in several, while the present cells stay as they are.
//!
//! Every part reads the present cells, so none of them may be overwritten until the last part is computed. Most
//! generations are a single part, which is written in place. Otherwise the parts are written to a copy of the cells,
//! which shares the tiles that do not change, and the copy takes over at the end.

use super::long_range::{LongRangePart, LongRangeWork};
use super::map::TileMap;
use super::range1::{Range1Part, Range1Work};
use crate::life::rules::Phase;

/// What remains to be computed of a generation.
#[derive(Clone)]
pub enum RemainingWork {
    Range1(Range1Work),
    LongRange(LongRangeWork),
}

impl RemainingWork {
    fn compute_part(&mut self, map: &TileMap, phase: Phase, allowance: u64) -> ComputedPart {
        match self {
            Self::Range1(work) => ComputedPart::Range1(work.compute_part(map, phase, allowance)),
            Self::LongRange(work) => ComputedPart::LongRange(work.compute_part(map, phase, allowance)),
        }
    }

    fn is_done(&self) -> bool {
        match self {
            Self::Range1(work) => work.is_done(),
            Self::LongRange(work) => work.is_done(),
        }
    }
}

/// New states that are still to be written.
enum ComputedPart {
    Range1(Range1Part),
    LongRange(LongRangePart),
}

impl ComputedPart {
    fn cost(&self) -> u64 {
        match self {
            Self::Range1(part) => part.cost,
            Self::LongRange(part) => part.cost,
        }
    }

    fn write_to(&self, map: &mut TileMap) {
        match self {
            Self::Range1(part) => part.write_to(map),
            Self::LongRange(part) => part.write_to(map),
        }
    }
}

/// A generation that is planned, and perhaps partly computed.
#[derive(Clone)]
pub struct PendingGeneration {
    work: RemainingWork,
    phase: Phase,
    /// The copy of the cells that holds the parts so far, if there have been any.
    next_map: Option<TileMap>,
    cost_so_far: u64,
}

impl PendingGeneration {
    pub fn new(work: RemainingWork, phase: Phase) -> Self {
        Self { work, phase, next_map: None, cost_so_far: 0 }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn cost_so_far(&self) -> u64 {
        self.cost_so_far
    }

    /// Whether the last part is computed, and so the map holds the new generation.
    pub fn is_complete(&self) -> bool {
        self.work.is_done()
    }

    /// Works for about `allowance` nanoseconds, and returns the cost. Only the last part changes `map`.
    pub fn compute_part(&mut self, map: &mut TileMap, allowance: u64) -> u64 {
        let part = self.work.compute_part(map, self.phase, allowance);
        if self.work.is_done() {
            match self.next_map.take() {
                Some(next_map) => *map = next_map,
                None => map.clear_changed(),
            }
            part.write_to(map);
        } else {
            part.write_to(self.next_map.get_or_insert_with(|| map.clone_cells()));
        }
        self.cost_so_far += part.cost();
        part.cost()
    }
}
