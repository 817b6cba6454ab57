//! Adds up the neighbourhood of every cell of a patch at once.
//!
//! The loops run along rows, so that they compile to vector code. The instruction set is chosen anew for each row,
//! which costs little and keeps the code that is compiled for every one of them small.

mod lines;
mod square;

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

pub use lines::Lines;
use square::Squares;

use super::neighbourhood::{Grid, Kind, Shape};
use crate::life::rules::family::Patch;

/// A sum that wraps round. Running totals overflow it, but their differences are still right.
pub trait Count: Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn of(number: i64) -> Self;
}

macro_rules! impl_count {
    ($($integer:ty),*) => {$(
        impl Count for Wrapping<$integer> {
            #[inline(always)]
            fn of(number: i64) -> Self {
                Self(number as $integer)
            }
        }
    )*};
}
impl_count!(u8, u16, u32);

pub enum Method {
    Square {
        side: usize,
    },
    /// The Gaussian weights are those of a square of squares.
    SquareTwice {
        side: usize,
    },
    Lines(Lines),
    /// For cells whose coordinates have an even sum, and for the others.
    Alternating([Lines; 2]),
}

impl Method {
    pub fn for_shape(shape: &Shape) -> Self {
        let side = 2 * shape.reach() + 1;
        let upright = || shape.weights().collect::<Vec<_>>();
        match shape.kind {
            Kind::Moore => Self::Square { side },
            Kind::Gaussian => Self::SquareTwice { side: shape.range + 1 },
            _ if shape.grid == Grid::Triangular => {
                let upside_down = upright().rchunks(side).flatten().copied().collect();
                Self::Alternating([upright(), upside_down].map(|weights| Lines::covering(&weights, side)))
            }
            _ => Self::Lines(Lines::covering(&upright(), side)),
        }
    }

    /// Roughly the nanoseconds for a thousand cells, if each sum is one byte.
    pub fn cost(&self) -> u64 {
        let of_lines = |lines: &Lines| 600 + 40 * lines.term_count() as u64;
        match self {
            Self::Square { .. } => 300,
            Self::SquareTwice { .. } => 800,
            Self::Lines(lines) => of_lines(lines),
            Self::Alternating(both) => both.iter().map(of_lines).sum(),
        }
    }

    /// Gives `take` each row of sums for the cells inside the margin. A row may go on past them.
    /// `stride` is the patch's width with its margins.
    pub fn each_row<T: Count>(
        &self,
        patch: &Patch,
        stride: usize,
        state_weights: Option<&[u8]>,
        mut take: impl FnMut(usize, &[T]),
    ) {
        let (rows, level) = (0..patch.height, patch.level);
        let values = || -> Vec<T> {
            let cells = patch.cells.iter();
            match state_weights {
                None => cells.map(|&state| if_alive(state)).collect(),
                Some(weights) => cells.map(|&state| T::of(weights[usize::from(state)].into())).collect(),
            }
        };
        match self {
            Self::Square { side } => {
                let mut squares = Squares::new(stride, *side, level);
                rows.for_each(|y| take(y, squares.row(patch.cells, if_alive, y)));
            }
            Self::SquareTwice { side } => {
                let [mut inner, mut outer] = [(); 2].map(|()| Squares::<T>::new(stride, *side, level));
                let mut once = Vec::with_capacity(patch.cells.len());
                for y in 0..patch.height + side - 1 {
                    once.extend_from_slice(&inner.row(patch.cells, if_alive, y)[..stride]);
                }
                rows.for_each(|y| take(y, outer.row(&once, std::convert::identity, y)));
            }
            Self::Lines(lines) => {
                let values = values();
                let mut sweep = lines.sweep(&values, stride, patch.width, level);
                rows.for_each(|y| take(y, sweep.row(y)));
            }
            Self::Alternating(both) => {
                let (values, mut sums) = (values(), vec![T::default(); patch.width]);
                let [mut even, mut odd] =
                    both.each_ref().map(|lines| lines.sweep(&values, stride, patch.width, level));
                for y in rows {
                    let first_odd = (patch.corner.x + patch.corner.y + y as i64 + 1).rem_euclid(2) as usize;
                    sums.copy_from_slice(even.row(y));
                    sums.iter_mut()
                        .zip(odd.row(y))
                        .skip(first_odd)
                        .step_by(2)
                        .for_each(|(sum, &odd)| *sum = odd);
                    take(y, &sums);
                }
            }
        }
    }
}

#[inline(always)]
fn if_alive<T: Count>(state: u8) -> T {
    T::of((state == 1).into())
}
