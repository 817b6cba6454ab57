//! Recognises and measures a pattern that comes back as it was: a still life, an oscillator or a spaceship.

use serde::{Deserialize, Serialize};

use super::cell_periods::CellPeriods;
use super::rule_range::RuleRange;
use super::symmetry::mod_of;
use crate::analysis::objects::{ObjectKind, apgcode, can_shift_for_ever};
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Lattice, LiveSnapshot, Pattern, Topology, World, name_of};

/// The apgcode and some figures need all the phases at once, so they are left out if those have more cells than this.
const MOST_CELLS_IN_ALL_PHASES: u64 = 4_000_000;

/// Watches for a pattern to come back, in place or as a spaceship.
///
/// On a board, coming back shifted is not enough. A glider does, but so do some patterns that meet themselves round a
/// small torus, or that lean on a dead edge. Only those that also fly on the open plane are spaceships.
pub struct ReturnDetector<'a> {
    start: &'a World,
    snapshot: LiveSnapshot,
    is_known_to_need_edges: bool,
}

impl<'a> ReturnDetector<'a> {
    pub fn new(start: &'a World) -> Self {
        Self { start, snapshot: LiveSnapshot::of(start), is_known_to_need_edges: false }
    }

    /// If the pattern has come back in `world`, returns how far it has moved.
    pub fn check(&mut self, world: &World, runner: &mut Runner) -> Result<Option<CellPos>, AnalysisError> {
        let Some(shift) = self.snapshot.shift_to(world) else { return Ok(None) };
        if can_shift_for_ever(world.topology(), shift) {
            return Ok(Some(shift));
        }
        if self.is_known_to_need_edges {
            return Ok(None);
        }
        let period = world.generation() - self.start.generation();
        if self.shift_on_open_plane(period, runner)? == Some(shift) {
            return Ok(Some(shift));
        }
        self.is_known_to_need_edges = true;
        Ok(None)
    }

    fn shift_on_open_plane(
        &self,
        period: u64,
        runner: &mut Runner,
    ) -> Result<Option<CellPos>, AnalysisError> {
        let mut cells = self.start.live().list();
        // A triangular lattice is laid out from a board's first cell, and from the plane's origin.
        if let Some(size) = self.start.topology().size() {
            cells = cells.moved(CellRect::centred(size).min.times(-1));
        }
        let pattern =
            Pattern { cells: cells.into(), topology: Topology::Open, ..Pattern::blank_like(self.start) };
        // Some rules run only on a board.
        let Ok(mut world) = pattern.to_world(self.start.memory_limit()) else { return Ok(None) };
        let snapshot = LiveSnapshot::of(&world);
        match runner.advance(&mut world, period) {
            Ok(()) => Ok(snapshot.shift_to(&world)),
            Err(AnalysisError::World(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// The figures of a pattern that repeats as a whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cycle {
    pub period: u64,
    /// How far the pattern moves in a period.
    pub shift: CellPos,
    pub least_population: u64,
    pub most_population: u64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The smallest box that holds every phase of one period.
    pub envelope: CellRect,
    pub code: Option<String>,
    name: Option<String>,
    /// The generations until the pattern is itself again, perhaps turned or flipped.
    pub modulus: Option<u64>,
    /// Only an oscillator has these.
    pub cell_periods: Option<CellPeriods>,
    pub rule_range: Option<RuleRange>,
}

impl Cycle {
    /// Runs through one period. Returns None if nothing lives in any phase.
    pub(super) fn measure(
        start: &World,
        period: u64,
        shift: CellPos,
        runner: &mut Runner,
    ) -> Result<Option<Self>, AnalysisError> {
        let mut world = start.clone();
        let mut cells = world.live().list();
        let keeps_phases = period.saturating_mul(cells.population()) <= MOST_CELLS_IN_ALL_PHASES;
        let mut least_population = cells.population();
        let mut most_population = cells.population();
        let mut changed_cells = 0;
        let mut envelope: Option<CellRect> = None;
        let mut phases = Vec::new();
        for _ in 0..period {
            least_population = least_population.min(cells.population());
            most_population = most_population.max(cells.population());
            if let Some(bounds) = cells.bounds() {
                envelope = Some(envelope.unwrap_or(bounds).union(bounds));
            }
            if keeps_phases {
                phases.push(cells.clone());
            }
            runner.advance(&mut world, 1)?;
            let next_cells = world.live().list();
            changed_cells += count_differences(&cells, &next_cells);
            cells = next_cells;
        }
        let Some(envelope) = envelope else { return Ok(None) };

        let heat = changed_cells as f64 / period as f64;
        let mut cycle = Self {
            period,
            shift,
            least_population,
            most_population,
            heat,
            envelope,
            code: None,
            name: None,
            modulus: None,
            cell_periods: None,
            rule_range: None,
        };
        if keeps_phases {
            cycle.measure_phases(&phases, start);
        }
        Ok(Some(cycle))
    }

    fn measure_phases(&mut self, phases: &[CellSet], start: &World) {
        if start.lattice() == Lattice::Square {
            self.modulus = Some(mod_of(phases));
        }
        if self.kind() == ObjectKind::Oscillator {
            self.cell_periods = Some(CellPeriods::of(phases));
        }

        // An apgcode and a range of rules stand for what happens on the open plane, with no edge or wall near.
        let is_clear_of_edges =
            start.topology().board().is_none_or(|board| board.encloses(self.envelope.grown(1)));
        let Some(rule) = start.rule().live_cell_rule() else { return };
        if !is_clear_of_edges || start.has_walls() || rule.fills_empty_space() || !rule.is_isotropic() {
            return;
        }
        let cell_lists: Vec<_> = phases.iter().map(|phase| phase.iter().collect()).collect();
        let code = apgcode::encode(&cell_lists, self.kind(), rule);
        self.name = name_of(&code, start.rule()).map(String::from);
        self.code = Some(code);
        self.rule_range = RuleRange::of(phases, rule);
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn kind(&self) -> ObjectKind {
        ObjectKind::of(self.period, self.shift)
    }
}

fn count_differences(cells: &CellSet, other_cells: &CellSet) -> u64 {
    cells.differences(other_cells).map(|strip| u64::from(strip.bits.count_ones())).sum()
}
