//! Sums over any shape, by cutting it into straight lines.
//!
//! There are two ideas.
//!
//! *Running totals.* Let each cell hold the total of itself and all the cells before it along one direction. Then
//! the sum of a line in that direction, however long, is the total at its last cell less the total just before its
//! first. So a shape costs two terms for each line, and not one for each cell. The directions are down, right and
//! the two diagonals.
//!
//! *Differences.* A solid shape has many lines. But it differs from the same shape a row higher only at its edges,
//! so its sum is the sum for the cell above, plus the lower edge, less the upper edge. The edges of a diamond are
//! four lines at any range:
//!
//! ```text
//! the shape     less the shape a row higher
//! . . . . .     . . - . .
//! . . o . .     . - . - .
//! . o o o .     - . . . -
//! o o o o o     + . . . +
//! . o o o .     . + . + .
//! . . o . .     . . + . .
//! ```
//!
//! A [`LinePlan`] is made once for a rule. Making it tries several sets of directions, with and without differences, and
//! keeps the way that has the fewest terms. [`LineSums`] then adds each term to a whole row of sums at a time.

use fearless_simd::{Level, dispatch};

use super::number::Sum;

#[derive(Clone, Copy)]
enum LineDirection {
    Down,
    DownRight,
    DownLeft,
    Right,
}

impl LineDirection {
    const ALL: [Self; 4] = [Self::Down, Self::DownRight, Self::DownLeft, Self::Right];

    /// How x and y change from one cell of a line to the next.
    fn step(self) -> (isize, isize) {
        match self {
            Self::Down => (0, 1),
            Self::DownRight => (1, 1),
            Self::DownLeft => (-1, 1),
            Self::Right => (1, 0),
        }
    }
}

/// The sets of directions that a plan tries. Cutting is greedy, so more directions do not always give fewer lines.
const DIRECTION_SETS: [&[LineDirection]; 4] =
    [&[LineDirection::Down], &[LineDirection::DownRight], &[LineDirection::Right], &LineDirection::ALL];

/// One number that goes into a sum.
struct SumTerm {
    /// The direction of the running total that is read. With `None`, the cell's own value is read.
    total_along: Option<LineDirection>,
    /// `x` and `y` say where it is read, from the top left corner of the shape.
    x: isize,
    y: isize,
    weight: i32,
}

/// The terms that add up to the sum over one shape.
pub struct LinePlan {
    terms: Vec<SumTerm>,
    /// Whether the terms give only the difference from the sum for the cell above.
    is_difference: bool,
    side: usize,
}

impl LinePlan {
    /// `weights` are those of a square with this side, in reading order.
    pub fn new(weights: &[i32], side: usize) -> Self {
        // Both of these have one more row at the top, where the shape for the cell above begins.
        let blank_row = vec![0; side];
        let shape = [&blank_row, weights].concat();
        let shape_above = [weights, &blank_row].concat();
        let difference: Vec<i32> =
            shape.iter().zip(shape_above).map(|(weight, above)| weight - above).collect();

        let plans = DIRECTION_SETS.into_iter().flat_map(|directions| {
            [
                Self { terms: cut_into_terms(&shape, side, directions), is_difference: false, side },
                Self { terms: cut_into_terms(&difference, side, directions), is_difference: true, side },
            ]
        });
        plans.min_by_key(Self::term_count).expect("there is a set of directions")
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// Starts down a rectangle of `values` that is `padded_width` wide with its margins, and `width` without.
    pub fn start<'a, T: Sum>(
        &'a self,
        values: &'a [T],
        padded_width: usize,
        width: usize,
        level: Level,
    ) -> LineSums<'a, T> {
        let mut totals = [const { Vec::new() }; LineDirection::ALL.len()];
        for direction in self.terms.iter().filter_map(|term| term.total_along) {
            if totals[direction as usize].is_empty() {
                let (right, down) = direction.step();
                let distance = (down * padded_width as isize + right) as usize;
                totals[direction as usize] = running_totals(values, distance);
            }
        }
        let sums = vec![T::default(); width];
        let mut line_sums = LineSums { plan: self, values, totals, padded_width, sums, level };
        if self.is_difference {
            // Differences need a sum to start from. That of a shape wholly above the rectangle is zero.
            for y in 1 - self.side as isize..0 {
                line_sums.add_terms(y);
            }
        }
        line_sums
    }
}

/// Covers the weights with lines, by taking the longest line of equal weights from each cell that is left, in
/// reading order. The first row of `weights` is the one above the shape.
fn cut_into_terms(weights: &[i32], side: usize, directions: &[LineDirection]) -> Vec<SumTerm> {
    let mut uncovered = UncoveredWeights { weights: weights.to_vec(), width: side as isize };
    let mut terms = Vec::new();
    for y in 0..=side as isize {
        for x in 0..side as isize {
            let weight = uncovered.at(x, y);
            if weight == 0 {
                continue;
            }
            let lines =
                directions.iter().map(|&direction| (direction, uncovered.line_length(x, y, direction)));
            let (direction, length) = lines.max_by_key(|&(_, length)| length).expect("there is a direction");
            let (right, down) = direction.step();
            for step in 0..length {
                uncovered.clear(x + step * right, y + step * down);
            }

            // This makes the term for the cell that is `step` cells along the line. Its y counts from the shape's
            // first row, which is the second of `weights`.
            let term = |total_along, step: isize, weight| SumTerm {
                total_along,
                x: x + step * right,
                y: y - 1 + step * down,
                weight,
            };
            if length > 2 {
                terms.push(term(Some(direction), length - 1, weight));
                terms.push(term(Some(direction), -1, -weight));
            } else {
                // So short a line has no more cells than it would have terms, and its cells need no running totals.
                terms.extend((0..length).map(|step| term(None, step, weight)));
            }
        }
    }
    terms
}

/// A rectangle of weights, from which those that a line has covered are cleared.
struct UncoveredWeights {
    weights: Vec<i32>,
    width: isize,
}

impl UncoveredWeights {
    /// The weight is zero beside and below the rectangle.
    fn at(&self, x: isize, y: isize) -> i32 {
        if !(0..self.width).contains(&x) {
            return 0;
        }
        self.weights.get((y * self.width + x) as usize).copied().unwrap_or(0)
    }

    fn clear(&mut self, x: isize, y: isize) {
        self.weights[(y * self.width + x) as usize] = 0;
    }

    /// How many cells in a line have the same weight as its first, which must not be zero.
    fn line_length(&self, x: isize, y: isize, direction: LineDirection) -> isize {
        let (right, down) = direction.step();
        let weight = self.at(x, y);
        let mut length = 1;
        while self.at(x + length * right, y + length * down) == weight {
            length += 1;
        }
        length
    }
}

/// Goes down a rectangle, and gives the sum of the shape that has each cell as the top left corner of its square.
pub struct LineSums<'a, T> {
    plan: &'a LinePlan,
    values: &'a [T],
    /// The running totals along each [`LineDirection`]. They are left empty if the plan does not use it.
    totals: [Vec<T>; LineDirection::ALL.len()],
    padded_width: usize,
    sums: Vec<T>,
    level: Level,
}

impl<T: Sum> LineSums<'_, T> {
    /// The sums for row `y`. The rows must be asked for in order, from 0.
    pub fn row(&mut self, y: usize) -> &[T] {
        if !self.plan.is_difference {
            self.sums.fill(T::default());
        }
        self.add_terms(y as isize);
        &self.sums
    }

    fn add_terms(&mut self, y: isize) {
        dispatch!(self.level, _simd => for term in &self.plan.terms {
            let source = match term.total_along {
                Some(direction) => &self.totals[direction as usize],
                None => self.values,
            };
            // Whatever would be read before the first cell of the rectangle is zero, and is skipped.
            let start = (y + term.y) * self.padded_width as isize + term.x;
            let skipped = start.min(0).unsigned_abs().min(self.sums.len());
            add_weighted(&mut self.sums[skipped..], &source[start.max(0) as usize..], term.weight);
        })
    }
}

/// Each value plus the total that is `distance` places before it. A line thus runs on round the end of a row, which
/// does no harm, since only the difference between two totals is ever used.
fn running_totals<T: Sum>(values: &[T], distance: usize) -> Vec<T> {
    let mut totals = values.to_vec();
    if distance == 1 {
        let mut so_far = T::default();
        for total in &mut totals {
            so_far = so_far + *total;
            *total = so_far;
        }
    } else {
        // The totals within one `distance` do not depend on each other, so they are added in vectors.
        for start in (distance..totals.len()).step_by(distance) {
            let (previous, rest) = totals[start - distance..].split_at_mut(distance);
            add_weighted(rest, previous, 1);
        }
    }
    totals
}

/// The two usual weights have loops of their own, since vector multiplication is slow or missing for bytes.
#[inline(always)]
fn add_weighted<T: Sum>(sums: &mut [T], values: &[T], weight: i32) {
    let pairs = sums.iter_mut().zip(values);
    let factor = T::wrapping_from(weight.into());
    match weight {
        1 => pairs.for_each(|(sum, &value)| *sum = *sum + value),
        -1 => pairs.for_each(|(sum, &value)| *sum = *sum - value),
        _ => pairs.for_each(|(sum, &value)| *sum = *sum + value * factor),
    }
}
