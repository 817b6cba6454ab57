//! A still life, an oscillator or a spaceship, at some place in a world.

use std::sync::Arc;

use crate::geom::{CellPos, CellRect};
use crate::life::{Topology, common_divisor};

/// Cells with their states, in reading order.
pub type Cells = Vec<(CellPos, u8)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
}

impl Kind {
    pub fn of(period: u64, shift: CellPos) -> Self {
        match period {
            _ if shift != CellPos::default() => Self::Spaceship,
            1 => Self::StillLife,
            _ => Self::Oscillator,
        }
    }
}

/// One full period of an object.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Orbit {
    /// The first is the generation at which the object was found.
    pub phases: Vec<Cells>,
    /// How far it moves in a period.
    pub shift: CellPos,
    /// Holds every phase.
    pub envelope: CellRect,
    pub code: Arc<str>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Object {
    /// Shared by all the objects that were found in the same phase and orientation.
    pub orbit: Arc<Orbit>,
    /// Added to the orbit's cells to give their place in the world.
    pub offset: CellPos,
}

impl Object {
    pub fn period(&self) -> u64 {
        self.orbit.phases.len() as u64
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.period(), self.orbit.shift)
    }

    /// Its cells `elapsed` generations after it was found, or before if negative, were it left alone.
    /// On a torus they may lie beyond the edge.
    pub fn cells_after(&self, elapsed: i64) -> impl ExactSizeIterator<Item = (CellPos, u8)> {
        let period = self.period() as i64;
        let offset = self.offset + self.orbit.shift.times(elapsed.div_euclid(period));
        self.orbit.phases[elapsed.rem_euclid(period) as usize]
            .iter()
            .map(move |&(cell, state)| (cell + offset, state))
    }
}

/// Cells measured from the corner of their bounding box, and that corner. On a torus the box is the
/// smallest one, even if that crosses an edge.
pub fn normalise(cells: &[(CellPos, u8)], topology: Topology) -> (Cells, CellPos) {
    let side = |along: fn(CellPos) -> i64| match topology {
        Topology::Wrap(size) => Some(along(CellPos::new(size.width.into(), size.height.into()))),
        _ => None,
    };
    let start = |along: fn(CellPos) -> i64| {
        let mut values: Vec<i64> = cells.iter().map(|&(cell, _)| along(cell)).collect();
        values.sort_unstable();
        let (Some(&first), Some(&last)) = (values.first(), values.last()) else { return 0 };
        let Some(side) = side(along) else { return first };
        let gaps = values.windows(2).map(|pair| (pair[1] - pair[0], pair[1]));
        gaps.chain([(first + side - last, first)])
            .max_by_key(|&(gap, _)| gap)
            .map_or(first, |(_, after)| after)
    };
    let corner = CellPos::new(start(|cell| cell.x), start(|cell| cell.y));
    let from_corner = |cell: CellPos, along: fn(CellPos) -> i64| {
        side(along).map_or(along(cell - corner), |side| along(cell - corner).rem_euclid(side))
    };
    let mut shape: Cells = cells
        .iter()
        .map(|&(cell, state)| {
            (CellPos::new(from_corner(cell, |cell| cell.x), from_corner(cell, |cell| cell.y)), state)
        })
        .collect();
    shape.sort_unstable();
    (shape, corner)
}

/// The least common multiple, or `u64::MAX` if that is less.
pub fn common_period(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods.into_iter().fold(1, |common, period| {
        if common == u64::MAX {
            common
        } else {
            (common / common_divisor(common, period)).saturating_mul(period)
        }
    })
}
