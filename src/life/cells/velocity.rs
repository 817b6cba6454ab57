//! How fast a pattern moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::geom::CellPos;

/// A velocity displays as Life players write it: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
///
/// The three numbers are in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Velocity {
    longer_distance: u64,
    shorter_distance: u64,
    generations: u64,
}

impl Velocity {
    /// A pattern that stays in place has no velocity.
    pub fn of(shift: CellPos, period: u64) -> Option<Self> {
        if shift == CellPos::default() {
            return None;
        }
        let across = shift.x.unsigned_abs();
        let down = shift.y.unsigned_abs();
        let divisor = greatest_common_divisor(greatest_common_divisor(across, down), period);
        Some(Self {
            longer_distance: across.max(down) / divisor,
            shorter_distance: across.min(down) / divisor,
            generations: period / divisor,
        })
    }
}

/// The greatest common divisor, by Euclid's method.
pub fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl fmt::Display for Velocity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { longer_distance, shorter_distance, generations } = *self;
        let numerator = if longer_distance == 1 { String::new() } else { longer_distance.to_string() };
        let denominator = if generations == 1 { String::new() } else { format!("/{generations}") };
        if shorter_distance == 0 {
            write!(f, "{numerator}c{denominator} orthogonal")
        } else if shorter_distance == longer_distance {
            write!(f, "{numerator}c{denominator} diagonal")
        } else {
            write!(f, "({longer_distance},{shorter_distance})c{denominator}")
        }
    }
}
