//! A still life, an oscillator or a spaceship, at some place in a world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geom::{CellPos, CellRect};
use crate::life::greatest_common_divisor;

/// Cells with their states, one element for each, in reading order.
///
/// Separation is most of the cost of a search, and it labels and claims cells by their index, which a `CellSet`
/// cannot give. A list is also moved by adding an offset, where a `CellSet` has to be rebuilt.
pub type CellList = Vec<(CellPos, u8)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    StillLife,
    Oscillator,
    Spaceship,
}

impl ObjectKind {
    pub fn of(period: u64, shift: CellPos) -> Self {
        if shift != CellPos::default() {
            Self::Spaceship
        } else if period == 1 {
            Self::StillLife
        } else {
            Self::Oscillator
        }
    }
}

/// One full period of an object.
#[derive(Debug, Serialize, Deserialize)]
pub struct Orbit {
    /// The first phase is that of the generation at which the object was found.
    pub phases: Vec<CellList>,
    /// How far the object moves in a period.
    pub shift: CellPos,
    /// The smallest box that holds every phase.
    pub envelope: CellRect,
    /// The apgcode, if the object has one.
    pub code: Option<Arc<str>>,
}

impl Orbit {
    /// Makes an orbit without an apgcode. Returns None if there are no cells.
    pub fn new(phases: Vec<CellList>, shift: CellPos) -> Option<Self> {
        let envelope = CellRect::around(phases.iter().flatten().map(|&(cell, _)| cell))?;
        Some(Self { phases, shift, envelope, code: None })
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn kind(&self) -> ObjectKind {
        ObjectKind::of(self.period(), self.shift)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    /// Objects that were found in the same phase and orientation share this.
    pub orbit: Arc<Orbit>,
    /// Adding this to the orbit's cells gives their place in the world.
    pub offset: CellPos,
}

impl Object {
    pub fn period(&self) -> u64 {
        self.orbit.period()
    }

    pub fn kind(&self) -> ObjectKind {
        self.orbit.kind()
    }

    /// The box round all the phases of its first period, where the object is.
    pub fn envelope(&self) -> CellRect {
        self.orbit.envelope.moved(self.offset)
    }

    pub fn is_spaceship(&self) -> bool {
        self.kind() == ObjectKind::Spaceship
    }

    /// The same object, as if it had been found `elapsed` generations later.
    pub fn later(&self, elapsed: i64) -> Self {
        let phases: Vec<CellList> = (elapsed..elapsed + self.period() as i64)
            .map(|elapsed| self.cells_after(elapsed).collect())
            .collect();
        let orbit = Orbit::new(phases, self.orbit.shift).expect("an object has cells");
        Self { orbit: Orbit { code: self.orbit.code.clone(), ..orbit }.into(), offset: CellPos::default() }
    }

    pub fn moved(&self, offset: CellPos) -> Self {
        Self { orbit: self.orbit.clone(), offset: self.offset + offset }
    }

    /// The cells that the object has `elapsed` generations after it was found, if it is left alone. A negative number
    /// looks back in time. On a torus the cells may lie beyond the edge.
    #[inline]
    pub fn cells_after(&self, elapsed: i64) -> impl ExactSizeIterator<Item = (CellPos, u8)> + Clone {
        let period = self.period() as i64;
        let whole_periods = elapsed.div_euclid(period);
        let phase = &self.orbit.phases[elapsed.rem_euclid(period) as usize];
        let offset = self.offset + self.orbit.shift.times(whole_periods);
        phase.iter().map(move |&(cell, state)| (cell + offset, state))
    }
}

/// The least common multiple of some periods, or `u64::MAX` if that is less.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    let mut common = 1;
    for period in periods {
        let Some(multiple) = (common / greatest_common_divisor(common, period)).checked_mul(period) else {
            return u64::MAX;
        };
        common = multiple;
    }
    common
}
