//! A pattern that comes back as it was: a still life, an oscillator or a spaceship.

use crate::analysis::objects::apgcode;
use crate::analysis::runner::{Interrupted, Runner};
use crate::analysis::{Census, Kind};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Topology, World, name_of};

/// An apgcode is the best spelling of any phase, and is left out if they have more cells than this in all.
const MOST_CELLS_SPELT: u64 = 4_000_000;

/// Knows a pattern again, wherever it has moved to.
pub struct Likeness<'a> {
    start: &'a World,
    cells: CellSet,
    population: u64,
    bounds: CellRect,
}

impl<'a> Likeness<'a> {
    /// None if nothing lives.
    pub fn of(start: &'a World) -> Option<Self> {
        let cells = listed(start);
        Some(Self { start, population: cells.population(), bounds: cells.bounds()?, cells })
    }

    pub fn shift_to(&self, world: &World, population: u64) -> Option<CellPos> {
        let bounds = (population == self.population && world.is_in_step_with(self.start))
            .then(|| world.live_bounds())??;
        let shift = bounds.min - self.bounds.min;
        let is_same = bounds == self.bounds.moved(shift) && listed(world) == self.cells.moved(shift);
        // Walls stay behind, so what moves among them is not as it was.
        (is_same && (shift == CellPos::default() || !world.has_walls())).then_some(shift)
    }
}

/// The live cells of a world that is on tiles.
fn listed(world: &World) -> CellSet {
    if world.rule().base_rule().is_some() { world.cells().odd_cells() } else { world.cells() }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Cycle {
    pub period: u64,
    pub shift: CellPos,
    pub least_population: u64,
    pub most_population: u64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Holds every phase of one period.
    pub envelope: CellRect,
    pub code: Option<String>,
    #[serde(skip)]
    pub name: Option<&'static str>,
    usual_name: Option<String>,
}

impl Cycle {
    pub(super) fn measure(
        start: &World,
        period: u64,
        shift: CellPos,
        runner: &mut Runner,
    ) -> Result<Self, Interrupted> {
        let (mut world, mut cells, rule) = (start.clone(), listed(start), start.rule());
        let (mut least, mut most, mut changes, mut envelope) = (u64::MAX, 0, 0, cells.bounds());
        let is_spelt = Census::check(rule, Topology::Open).is_ok()
            && rule.base_rule().is_none()
            && period.saturating_mul(cells.population()) <= MOST_CELLS_SPELT;
        let mut phases = Vec::new();
        for _ in 0..period {
            (least, most) = (least.min(cells.population()), most.max(cells.population()));
            envelope = envelope.into_iter().chain(cells.bounds()).reduce(CellRect::union);
            if is_spelt {
                phases.push(cells.iter().collect());
            }
            runner.advance(&mut world, 1)?;
            let earlier = std::mem::replace(&mut cells, listed(&world));
            changes +=
                earlier.differences(&cells).map(|strip| u64::from(strip.bits.count_ones())).sum::<u64>();
        }
        let envelope = envelope.unwrap_or(CellRect::at(CellPos::default()));
        // A code stands for what happens on the open plane, where no edge has a part in it.
        let is_clear = start.topology().board().is_none_or(|board| board.encloses(envelope.grown(1)));
        let code = (is_spelt && is_clear)
            .then(|| apgcode::of(&phases, shift != CellPos::default(), rule.is_hexagonal()));
        Ok(Self {
            period,
            shift,
            least_population: least,
            most_population: most,
            heat: changes as f64 / period as f64,
            envelope,
            name: code.as_ref().and_then(|code| name_of(code, rule)),
            usual_name: code.as_ref().and_then(|code| name_of(code, rule)).map(String::from),
            code,
        })
    }

    pub fn name(&self) -> Option<&str> {
        self.usual_name.as_deref()
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.period, self.shift)
    }
}
