//! Estimates what the tiles cost for some generations to come. All amounts are nanoseconds.
//!
//! Most patterns cost about the same from one generation to the next. An *explosion* does not: it fills an ever larger
//! area with activity, so that nearly all of its cost is still ahead of it.

use crate::life::engines::tiles::Tiles;

/// The cost of moving one tile into the tree and back.
const TILE_MOVE_COST: u64 = 3000;
/// With fewer than this share of its tiles awake, a pattern is taken to grow only at its outside.
const LEAST_BUSY_PERCENT: u64 = 85;
/// The whole cost so far goes as this power of the time for a pattern that grows along a line, as a gun's stream does.
const POWER_OF_LINE: f64 = 2.0;
/// It goes as this power for a pattern that fills an area, and nothing grows faster for long.
const POWER_OF_AREA: f64 = 3.0;
/// An explosion is trusted to go on for this many times as long as it has lasted.
const MOST_LIFETIMES_AHEAD: f64 = 4.0;

/// What the cells take on tiles, or would take.
#[derive(Clone, Copy)]
pub struct TileLoad {
    pub tile_count: u64,
    pub generation_cost: u64,
    /// Whether few of the tiles are asleep.
    pub is_busy_throughout: bool,
}

impl TileLoad {
    pub fn of(tiles: &dyn Tiles) -> Self {
        let tile_count = tiles.tile_count();
        let generation_cost = tiles.generation_cost();
        let busy_tile_count = generation_cost / tiles.tile_cost();
        let is_busy_throughout = busy_tile_count >= tile_count * LEAST_BUSY_PERCENT / 100;
        Self { tile_count, generation_cost, is_busy_throughout }
    }

    /// The load once the population is `growth` times as large.
    pub fn grown(self, growth: f64) -> Self {
        // If only its outside is busy, the work goes as the square root of the area.
        let busy_growth = if self.is_busy_throughout { growth } else { growth.sqrt() };
        Self {
            tile_count: (self.tile_count as f64 * growth) as u64,
            generation_cost: (self.generation_cost as f64 * busy_growth) as u64,
            ..self
        }
    }

    /// The cost of some generations if the load stays as it is.
    pub fn steady_cost(self, generations: u64) -> u64 {
        generations.saturating_mul(self.generation_cost)
    }

    pub fn move_cost(self) -> u64 {
        self.tile_count.saturating_mul(TILE_MOVE_COST)
    }
}

/// The generations since the last edit, and what the tiles cost for them or would have cost.
#[derive(Clone, Copy, Default)]
pub struct TileHistory {
    generations: u64,
    cost: u64,
}

impl TileHistory {
    pub fn record(&mut self, generations: u64, cost: u64) {
        self.generations = self.generations.saturating_add(generations);
        self.cost = self.cost.saturating_add(cost);
    }

    /// What an explosion adds to the steady cost of the next generations. For any other pattern this is zero.
    pub fn explosion_cost(self, load: TileLoad, generations: u64) -> u64 {
        if self.generations == 0 || !load.is_busy_throughout {
            return 0;
        }
        // If the whole cost goes as a power of the time, the latest generation costs that many times the average one.
        let past_at_present_cost = load.steady_cost(self.generations) as f64;
        let power = (past_at_present_cost / self.cost.max(1) as f64).min(POWER_OF_AREA);
        if power <= POWER_OF_LINE {
            return 0;
        }
        // With the time so far as the unit, the whole cost at time t is `past_at_present_cost * t^power / power`.
        // At a steady cost it would grow by `past_at_present_cost` in each unit.
        let ahead = (generations as f64 / self.generations as f64).min(MOST_LIFETIMES_AHEAD);
        let growth = ((1.0 + ahead).powf(power) - 1.0) / power;
        (past_at_present_cost * (growth - ahead)) as u64
    }

    /// The cost of the next generations.
    pub fn forecast(self, load: TileLoad, generations: u64) -> u64 {
        load.steady_cost(generations).saturating_add(self.explosion_cost(load, generations))
    }
}
