//! The period of each single cell of an oscillator, and the figures that follow from those.
//!
//! The cells that change are the *rotor*, and those that stay alive are the *stator*.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::life::{CellSet, CellSetBuilder};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CellPeriods {
    /// Every cell that is ever alive is under one of these periods. The stator has period 1.
    pub cells_by_period: BTreeMap<u64, CellSet>,
    full_period: u64,
}

impl CellPeriods {
    pub(super) fn of(phases: &[CellSet]) -> Self {
        let full_period = phases.len();
        let mut ever_alive = CellSetBuilder::default();
        for &(strip, _) in phases.iter().flat_map(CellSet::strips) {
            ever_alive.add_strip(strip, 1);
        }
        let mut undecided = ever_alive.finish();
        let mut cells_by_period = BTreeMap::new();
        for period in (1..=full_period).filter(|&period| full_period.is_multiple_of(period)) {
            let not_repeating = cells_not_repeating(phases, period);
            let repeating = undecided.without(&not_repeating);
            undecided = undecided.without(&repeating);
            if !repeating.is_empty() {
                cells_by_period.insert(period as u64, repeating);
            }
        }
        Self { cells_by_period, full_period: full_period as u64 }
    }

    fn count_with_period(&self, period: u64) -> u64 {
        self.cells_by_period.get(&period).map_or(0, CellSet::population)
    }

    fn count(&self) -> u64 {
        self.cells_by_period.values().map(CellSet::population).sum()
    }

    pub fn stator(&self) -> u64 {
        self.count_with_period(1)
    }

    pub fn rotor(&self) -> u64 {
        self.count() - self.stator()
    }

    /// The rotor's share of all the cells.
    pub fn volatility(&self) -> f64 {
        self.rotor() as f64 / self.count() as f64
    }

    /// The share of all the cells that have the oscillator's own period.
    pub fn strict_volatility(&self) -> f64 {
        self.count_with_period(self.full_period) as f64 / self.count() as f64
    }
}

/// The cells that, at some time, differ from what they are `period` generations later.
fn cells_not_repeating(phases: &[CellSet], period: usize) -> CellSet {
    let mut cells = CellSetBuilder::default();
    for (phase, later) in phases.iter().zip(&phases[period..]) {
        for strip in phase.differences(later) {
            cells.add_strip(strip, 1);
        }
    }
    cells.finish()
}
