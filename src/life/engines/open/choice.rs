//! Decides between the tiles and the tree, by counting work.
//!
//! The tiles cost a known amount for each generation. The tree may cost a few times that, on chaos, or next to
//! nothing, and the only way to find out is to try. So trials get an *allowance*: a small share of all that the tiles
//! have cost and are about to. A trial ends once the tree has fallen that far behind the tiles. When the tree is
//! worse the loss is thus that small share, and when it is better the gain has no limit.
//!
//! All amounts are estimated nanoseconds.

/// Which engine runs the open plane. The cells never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    #[default]
    Auto,
    Tiles,
    HashLife,
}

/// The tree's base case does 16 generations as cheaply as it does one.
const SHORTEST_STEP: u64 = 16;
/// One part in this many of the tiles' cost may go in trials.
const SHARE: u64 = 7;
/// Work to come counts for this much less than work done, since most chaos cools.
const FORECAST_DOUBT: u64 = 8;
const SMALLEST_TRIAL: u64 = 2_000_000;
/// A count that could never be finished on tiles must not buy a trial without end.
const MOST_FORECAST: u64 = 1_000_000_000;
/// To move a tile into the tree and back.
const MOVE_COST: u64 = 3000;

/// What the tiles take, or would.
#[derive(Clone, Copy, Default)]
pub struct TileLoad {
    pub tiles: u64,
    pub generation_cost: u64,
}

#[derive(Clone, Default)]
pub struct Ledger {
    /// What the tiles have cost, less [`SHARE`] times what trials have lost.
    credit: i64,
    /// The last trial's loss. The next waits until it can have twice as much.
    last_loss: u64,
    /// During a trial: how far the tree is behind the tiles.
    deficit: u64,
}

impl Ledger {
    fn allowance(&self, load: TileLoad, generations: u64) -> u64 {
        let forecast = generations.saturating_mul(load.generation_cost) / FORECAST_DOUBT;
        forecast.min(MOST_FORECAST).saturating_add_signed(self.credit) / SHARE
    }

    pub fn note_tile_work(&mut self, cost: u64) {
        self.credit = self.credit.saturating_add_unsigned(cost);
    }

    /// Whether to try the tree for so many generations.
    pub fn affords_trial(&self, load: TileLoad, generations: u64) -> bool {
        let needed = (SMALLEST_TRIAL + 3 * load.tiles * MOVE_COST).max(self.last_loss.saturating_mul(2));
        generations >= SHORTEST_STEP && self.allowance(load, generations) >= needed
    }

    /// The tree has spent `cost`, and got `generations` further.
    pub fn note_tree_work(&mut self, cost: u64, load: TileLoad, generations: u64) {
        self.deficit = (self.deficit + cost).saturating_sub(generations.saturating_mul(load.generation_cost));
    }

    /// Whether to give the tree up, even if it were to finish its present `jump` at once.
    pub fn is_trial_lost(&self, load: TileLoad, jump: u64, remaining: u64) -> bool {
        let patience = self
            .allowance(load, remaining)
            .max(SMALLEST_TRIAL.saturating_add(load.tiles.saturating_mul(MOVE_COST)));
        self.deficit.saturating_sub(jump.saturating_mul(load.generation_cost)) > patience
    }

    /// There is no going back to the tiles, so the tree starts with a clean slate.
    pub fn forgive(&mut self) {
        self.deficit = 0;
    }

    pub fn end_trial(&mut self, load: TileLoad) {
        self.last_loss =
            std::mem::take(&mut self.deficit).saturating_add(load.tiles.saturating_mul(MOVE_COST));
        self.credit = self.credit.saturating_sub_unsigned(self.last_loss.saturating_mul(SHARE));
    }
}
