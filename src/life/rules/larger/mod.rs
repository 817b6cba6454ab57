//! Larger than Life: a cell counts the live cells of a neighbourhood that reaches up to 500 cells.

mod neighbourhood;
mod notation;
mod sums;
#[cfg(test)]
mod tests;
mod thresholds;

use std::num::Wrapping;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use neighbourhood::{Grid, Shape};
use notation::Spec;
use sums::{Count, Method};
use thresholds::Fates;

use super::{Family, LongRangeRule, Patch, Phase, Stepper};
use crate::life::Rule;

pub fn parse(text: &str) -> Option<Result<Rule, String>> {
    notation::is_meant(text).then(|| notation::parse(text).and_then(Larger::new).map(Rule::from_family))
}

struct Larger {
    name: String,
    states: u16,
    shape: Shape,
    /// What a cell in each state counts for, if that is not 1 for state 1 and nothing for the rest.
    state_weights: Option<Vec<u8>>,
    /// From even and from odd generations.
    fates: [Fates; 2],
    /// How far apart the least and the greatest sum are.
    spread: i64,
    /// Worked out at the first step, since most rules that are parsed never run.
    method: OnceLock<Method>,
}

impl Larger {
    fn new(spec: Spec) -> Result<Self, String> {
        let fates = Fates::of(&spec);
        let (below, above) = spec.shape.totals();
        let in_empty_space =
            (above - below) * spec.state_weights.as_ref().map_or(0, |weights| weights[0].into());
        if fates.iter().any(|fates| fates.is_born_at(in_empty_space)) {
            return Err("the weight of state 0 would bring all of empty space to life".into());
        }
        let heaviest = spec.state_weights.iter().flatten().copied().max().unwrap_or(1);
        Ok(Self {
            spread: (above + below) * i64::from(heaviest),
            name: spec.name,
            states: spec.states,
            shape: spec.shape,
            state_weights: spec.state_weights,
            fates,
            method: OnceLock::new(),
        })
    }

    fn method(&self) -> &Method {
        self.method.get_or_init(|| Method::for_shape(&self.shape))
    }

    fn step_in<T: Count>(&self, patch: &Patch, next: &mut [u8]) {
        let fates = &self.fates[usize::from(patch.phase == Phase::Odd)];
        let (reach, width) = (self.shape.reach(), patch.width);
        let stride = width + 2 * reach;
        self.method().each_row::<T>(patch, stride, self.state_weights.as_deref(), |y, sums| {
            let (cells, next) =
                (&patch.cells[(y + reach) * stride + reach..], &mut next[y * width..][..width]);
            dispatch!(patch.level, _simd => fates.decide(cells, sums, next));
            if self.states > 2 {
                dispatch!(patch.level, _simd => thresholds::decay(cells, self.states, next));
            }
        });
    }
}

impl Family for Larger {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        self.states
    }

    fn stepper(&self) -> Stepper<'_> {
        Stepper::LongRange(self)
    }

    fn alternates(&self) -> bool {
        self.fates[0] != self.fates[1]
    }

    fn is_hexagonal(&self) -> bool {
        self.shape.grid == Grid::Hexagonal
    }

    fn is_triangular(&self) -> bool {
        self.shape.grid == Grid::Triangular
    }
}

impl LongRangeRule for Larger {
    fn alternates(&self) -> bool {
        self.fates[0] != self.fates[1]
    }

    fn range(&self) -> usize {
        self.shape.reach()
    }

    fn cost(&self) -> u64 {
        let bytes = match self.spread {
            ..0xff => 1,
            0xff..0xffff => 2,
            _ => 4,
        };
        bytes * (self.method().cost() + 30 * self.fates[0].passes() as u64)
    }

    fn step(&self, patch: &Patch, next: &mut [u8]) {
        // The narrower the sums, the more of them a vector holds.
        match self.spread {
            ..0xff => self.step_in::<Wrapping<u8>>(patch, next),
            0xff..0xffff => self.step_in::<Wrapping<u16>>(patch, next),
            _ => self.step_in::<Wrapping<u32>>(patch, next),
        }
    }
}
