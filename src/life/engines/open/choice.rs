//! Decides between the tiles and the tree, by counting work.
//!
//! The tiles cost a known amount for each generation. The tree may cost a few times as much, on chaos, or next to
//! nothing, and the only way to find out is to try. So the tree is given *trials*, which are paid for out of an
//! *allowance*: a small share of all that the tiles have cost and are about to cost.
//!
//! ```text
//! on tiles:    if the allowance covers a trial, move to the tree
//! in a trial:  deficit += what the tree spent - what the tiles would have spent on the same generations
//!              if the deficit passes the allowance, move back, and charge the loss to the allowance
//! ```
//!
//! When the tree is worse, the loss is only that small share, unless an explosion stops sooner than was forecast. When
//! the tree is better, the trial never ends.
//!
//! All amounts are estimated nanoseconds.

use super::tile_load::{TileHistory, TileLoad};

/// The tree's base case does 16 generations as cheaply as it does one, so a shorter run is not worth a trial.
const SHORTEST_TRIAL_GENERATIONS: u64 = 16;
/// One part in this many of the tiles' cost may go in trials.
const ALLOWANCE_DIVISOR: u64 = 7;
/// Work to come counts for this many times less than work done, since most chaos dies down. An explosion
/// does not, so what it adds counts in full.
const FORECAST_DIVISOR: u64 = 8;
/// A run that could never be finished on tiles must not buy a trial without end.
const LARGEST_FORECAST: u64 = 1_000_000_000;
const SMALLEST_TRIAL_COST: u64 = 2_000_000;

/// The account of what the tiles have cost and what trials have lost.
#[derive(Clone, Default)]
pub struct TrialAccount {
    /// What the tiles have cost, less [`ALLOWANCE_DIVISOR`] times what trials have lost.
    credit: i64,
    /// The next trial waits until it can have twice as much as the last one lost.
    last_loss: u64,
    /// How far the tree is behind the tiles in the present trial.
    deficit: u64,
    history: TileHistory,
}

impl TrialAccount {
    fn allowance(&self, load: TileLoad, remaining_generations: u64) -> u64 {
        let steady = load.steady_cost(remaining_generations) / FORECAST_DIVISOR;
        let explosion = self.history.explosion_cost(load, remaining_generations);
        let cost_to_come = steady.saturating_add(explosion).min(LARGEST_FORECAST);
        cost_to_come.saturating_add_signed(self.credit) / ALLOWANCE_DIVISOR
    }

    /// Cells that were just put in have not grown there, and must not be taken for an explosion.
    pub fn record_edit(&mut self) {
        self.history = TileHistory::default();
    }

    pub fn record_tile_work(&mut self, cost: u64, generations: u64) {
        self.history.record(generations, cost);
        self.credit = self.credit.saturating_add_unsigned(cost);
    }

    pub fn can_afford_trial(&self, load: TileLoad, remaining_generations: u64) -> bool {
        if remaining_generations < SHORTEST_TRIAL_GENERATIONS {
            return false;
        }
        // Moving the cells should be a minor part of a trial.
        let worthwhile_trial = SMALLEST_TRIAL_COST + 3 * load.move_cost();
        let needed = worthwhile_trial.max(self.last_loss.saturating_mul(2));
        self.allowance(load, remaining_generations) >= needed
    }

    /// The tree has spent `cost`, and has got `generations` further.
    pub fn record_tree_work(&mut self, cost: u64, load: TileLoad, generations: u64) {
        let tile_cost = self.history.forecast(load, generations);
        self.history.record(generations, tile_cost);
        self.deficit = (self.deficit + cost).saturating_sub(tile_cost);
    }

    /// Whether the tree would be too far behind even if its unfinished jump were to end at once.
    pub fn is_trial_lost(
        &self,
        load: TileLoad,
        unfinished_generations: u64,
        remaining_generations: u64,
    ) -> bool {
        let shortest_trial = SMALLEST_TRIAL_COST.saturating_add(load.move_cost());
        let tolerated_deficit = self.allowance(load, remaining_generations).max(shortest_trial);
        self.deficit.saturating_sub(self.history.forecast(load, unfinished_generations)) > tolerated_deficit
    }

    /// The cells could not go back to the tiles, so the trial starts afresh.
    pub fn restart_trial(&mut self) {
        self.deficit = 0;
    }

    pub fn end_trial(&mut self, load: TileLoad) {
        self.last_loss = self.deficit.saturating_add(load.move_cost());
        self.deficit = 0;
        self.credit = self.credit.saturating_sub_unsigned(self.last_loss.saturating_mul(ALLOWANCE_DIVISOR));
    }
}
