//! How fast a pattern moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::geom::CellPos;

/// Displays as Life players write it: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Velocity {
    /// The longer and the shorter side of the move, and its generations, in lowest terms.
    along: u64,
    across: u64,
    generations: u64,
}

impl Velocity {
    /// None if it stays in place.
    pub fn of(shift: CellPos, period: u64) -> Option<Self> {
        let (x, y) = (shift.x.unsigned_abs(), shift.y.unsigned_abs());
        let common = common_divisor(common_divisor(x, y), period);
        (x + y > 0).then(|| Self {
            along: x.max(y) / common,
            across: x.min(y) / common,
            generations: period / common,
        })
    }
}

pub fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl fmt::Display for Velocity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { along, across, generations } = *self;
        let cells = if along == 1 { String::new() } else { along.to_string() };
        let time = if generations == 1 { String::new() } else { format!("/{generations}") };
        match across {
            0 => write!(f, "{cells}c{time} orthogonal"),
            _ if across == along => write!(f, "{cells}c{time} diagonal"),
            _ => write!(f, "({along},{across})c{time}"),
        }
    }
}
