//! The answer that identifying gives.

use serde::{Deserialize, Serialize};

use super::cycle::Cycle;
use super::emitter::Emitter;
use crate::analysis::census::Census;
use crate::analysis::settle::Stable;
use crate::geom::{CellPos, CellRect};
use crate::life::Velocity;

/// What a pattern does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Classification {
    /// The pattern is a still life, an oscillator or a spaceship.
    Repeats(Cycle),
    /// The pattern is a gun or a puffer.
    Emits(Emitter),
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
            _ => None,
        }
    }

    /// How far the pattern or its engine moves in a period.
    pub fn shift(&self) -> Option<CellPos> {
        match &self.classification {
            Classification::Repeats(cycle) => Some(cycle.shift),
            Classification::Emits(emitter) => Some(emitter.shift),
            _ => None,
        }
    }

    pub fn velocity(&self) -> Option<Velocity> {
        Velocity::of(self.shift()?, self.period()?)
    }
}
