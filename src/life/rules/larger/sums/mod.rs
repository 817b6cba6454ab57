//! Adds up the neighbourhood of every cell of a rectangle.
//!
//! The neighbourhoods of two cells side by side overlap almost wholly, and each method here gains by that:
//!
//! | Shape | Method | Work for each cell |
//! |---|---|---|
//! | A square | `square` slides a window down and then across | Fixed |
//! | Gaussian | `square` twice | Fixed |
//! | Any other | `lines` cuts the shape into straight lines | Fixed if its edges are straight, and otherwise it grows with the range |
//!
//! The loops run along rows, so that they compile to vector code. The instruction set is chosen anew for each row.
//! That costs little, and it keeps small the code that must be compiled once for every instruction set.

mod lines;
mod number;
mod square;

pub use lines::LinePlan;
pub use number::Sum;
use square::SquareSums;

use super::neighbourhood::{NeighbourhoodShape, WideNeighbourhood};
use crate::life::cells::lattice::Lattice;
use crate::life::rules::step::PaddedCells;

// Roughly the nanoseconds that a thousand cells take, if each sum is one byte.
const SQUARE_COST: u64 = 300;
const SQUARE_TWICE_COST: u64 = 800;
const LINE_PLAN_BASE_COST: u64 = 600;
const LINE_TERM_COST: u64 = 40;

pub enum SumMethod {
    Square {
        side: usize,
    },
    /// Summing squares of sums of squares counts each cell once for every way of reaching it. Along each axis that
    /// gives the weights 1, 2, 3, 2, 1, which are those of the Gaussian shape.
    SquareTwice {
        side: usize,
    },
    Lines(LinePlan),
    /// On the triangular lattice, a cell whose coordinates have an odd sum has its neighbourhood upside down.
    Triangular {
        upright: LinePlan,
        upside_down: LinePlan,
    },
}

impl SumMethod {
    pub fn new(neighbourhood: &WideNeighbourhood) -> Self {
        let side = neighbourhood.side();
        if neighbourhood.shape == NeighbourhoodShape::Moore {
            return Self::Square { side };
        }
        if neighbourhood.shape == NeighbourhoodShape::Gaussian {
            return Self::SquareTwice { side: neighbourhood.range + 1 };
        }
        let weights = neighbourhood.weights();
        let upright = LinePlan::new(&weights, side);
        if neighbourhood.lattice != Lattice::Triangular {
            return Self::Lines(upright);
        }
        let flipped_weights: Vec<i32> = weights.rchunks(side).flatten().copied().collect();
        Self::Triangular { upright, upside_down: LinePlan::new(&flipped_weights, side) }
    }

    /// Roughly the nanoseconds that a thousand cells take, if each sum is one byte.
    pub fn cost(&self) -> u64 {
        let cost_of_plan = |plan: &LinePlan| LINE_PLAN_BASE_COST + LINE_TERM_COST * plan.term_count() as u64;
        match self {
            Self::Square { .. } => SQUARE_COST,
            Self::SquareTwice { .. } => SQUARE_TWICE_COST,
            Self::Lines(plan) => cost_of_plan(plan),
            Self::Triangular { upright, upside_down } => cost_of_plan(upright) + cost_of_plan(upside_down),
        }
    }

    /// Calls `on_row` with the number and the sums of each row inside the margin, from the top. The slice of sums
    /// may be longer than the row. `padded_width` is the width with both margins.
    pub fn for_each_row<T: Sum>(
        &self,
        padded: &PaddedCells,
        padded_width: usize,
        state_weights: Option<&[u8]>,
        mut on_row: impl FnMut(usize, &[T]),
    ) {
        let PaddedCells { cells, width, height, corner, level, .. } = *padded;
        match self {
            Self::Square { side } => {
                let mut squares = SquareSums::new(padded_width, *side, level);
                for y in 0..height {
                    on_row(y, squares.row(cells, one_if_alive, y));
                }
            }
            Self::SquareTwice { side } => {
                let mut first_pass = SquareSums::<T>::new(padded_width, *side, level);
                let mut first_sums = Vec::with_capacity(cells.len());
                for y in 0..height + side - 1 {
                    first_sums.extend_from_slice(&first_pass.row(cells, one_if_alive, y)[..padded_width]);
                }
                let mut second_pass = SquareSums::new(padded_width, *side, level);
                for y in 0..height {
                    on_row(y, second_pass.row(&first_sums, std::convert::identity, y));
                }
            }
            Self::Lines(plan) => {
                let values = cell_values(cells, state_weights);
                let mut line_sums = plan.start(&values, padded_width, width, level);
                for y in 0..height {
                    on_row(y, line_sums.row(y));
                }
            }
            Self::Triangular { upright, upside_down } => {
                // Both sums are worked out for every cell, since that keeps the loops in vector code.
                let values = cell_values(cells, state_weights);
                let mut upright_sums = upright.start(&values, padded_width, width, level);
                let mut upside_down_sums = upside_down.start(&values, padded_width, width, level);
                let mut sums = vec![T::default(); width];
                for y in 0..height {
                    sums.copy_from_slice(upright_sums.row(y));
                    let upside_down_row = upside_down_sums.row(y);
                    let first_upside_down = (corner.x + corner.y + y as i64 + 1).rem_euclid(2) as usize;
                    for x in (first_upside_down..width).step_by(2) {
                        sums[x] = upside_down_row[x];
                    }
                    on_row(y, &sums);
                }
            }
        }
    }
}

/// What each cell counts for, before the weight of its place in a neighbourhood.
fn cell_values<T: Sum>(cells: &[u8], state_weights: Option<&[u8]>) -> Vec<T> {
    match state_weights {
        None => cells.iter().map(|&state| one_if_alive(state)).collect(),
        Some(weights) => {
            cells.iter().map(|&state| T::wrapping_from(weights[usize::from(state)].into())).collect()
        }
    }
}

#[inline(always)]
fn one_if_alive<T: Sum>(state: u8) -> T {
    T::wrapping_from((state == 1).into())
}
