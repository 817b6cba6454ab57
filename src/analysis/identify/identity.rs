//! The answer that identifying gives.

use serde::{Deserialize, Serialize};

use super::cycle::Cycle;
use super::emitter::Emitter;
use super::growth::GrowthRate;
use super::wickstretcher::Wickstretcher;
use crate::analysis::census::Census;
use crate::analysis::settle::Stable;
use crate::geom::{CellPos, CellRect};
use crate::life::Velocity;

/// What a pattern does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Classification {
    /// The pattern is a still life, an oscillator or a spaceship.
    Repeats(Box<Cycle>),
    /// The pattern is a gun or a puffer.
    Emits(Emitter),
    StretchesWick(Wickstretcher),
    /// No engine was found, but the population was seen to grow like this for so many generations.
    Grows {
        rate: GrowthRate,
        within: u64,
    },
    Settles {
        stable: Stable,
        /// The population of the first stable generation.
        population: u128,
        /// The census of that generation, where one can be taken.
        remains: Option<Census>,
    },
    Dies {
        generation: u64,
    },
    /// Nothing was found in so many generations.
    Unknown {
        within: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    pub classification: Classification,
    /// The population of the pattern as it was given.
    pub population: u128,
    /// The bounds of the pattern as it was given.
    pub bounds: Option<CellRect>,
    /// The symmetry of the pattern as it was given, such as `D4`.
    pub symmetry: Option<String>,
}

impl Identity {
    pub fn cycle(&self) -> Option<&Cycle> {
        match &self.classification {
            Classification::Repeats(cycle) => Some(cycle),
            _ => None,
        }
    }

    /// The period of the pattern, or of its engine.
    pub fn period(&self) -> Option<u64> {
        match &self.classification {
            Classification::Repeats(cycle) => Some(cycle.period),
            Classification::Emits(emitter) => Some(emitter.period),
            Classification::StretchesWick(stretcher) => Some(stretcher.period),
            _ => None,
        }
    }

    /// How far the pattern or its engine moves in a period.
    pub fn shift(&self) -> Option<CellPos> {
        match &self.classification {
            Classification::Repeats(cycle) => Some(cycle.shift),
            Classification::Emits(emitter) => Some(emitter.shift),
            Classification::StretchesWick(stretcher) => Some(stretcher.shift),
            _ => None,
        }
    }

    pub fn velocity(&self) -> Option<Velocity> {
        Velocity::of(self.shift()?, self.period()?)
    }

    /// The point of the compass that the pattern moves towards, or `oblique`. North is up.
    pub fn direction(&self) -> Option<&'static str> {
        let CellPos { x, y } = self.shift()?;
        if x != 0 && y != 0 && x.abs() != y.abs() {
            return Some("oblique");
        }
        let compass = [["NW", "N", "NE"], ["W", "", "E"], ["SW", "S", "SE"]];
        let point = compass[(y.signum() + 1) as usize][(x.signum() + 1) as usize];
        if point.is_empty() { None } else { Some(point) }
    }

    pub fn growth(&self) -> Option<GrowthRate> {
        match self.classification {
            Classification::Emits(_) | Classification::StretchesWick(_) => Some(GrowthRate::Linear),
            Classification::Grows { rate, .. } => Some(rate),
            _ => None,
        }
    }
}
