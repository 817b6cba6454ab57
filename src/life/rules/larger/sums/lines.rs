//! Sums over any shape, by cutting it into straight lines.
//!
//! Given running totals along a direction, a line of any length is the difference of two of them. A solid shape
//! is also the same shape a row higher, with a rim more and a rim less, and a diamond's rims are just four lines.

use fearless_simd::{Level, dispatch};

use super::Count;

/// A step to the right and a step down.
type Direction = (isize, isize);

const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 1), (-1, 1), (1, 0)];

/// One number that goes into a sum.
struct Term {
    /// Which of the [`DIRECTIONS`] it is a running total along. None for a cell's own value.
    along: Option<usize>,
    /// From the top left corner of the shape.
    x: isize,
    y: isize,
    weight: i32,
}

pub struct Lines {
    terms: Vec<Term>,
    /// Whether the terms give only the change from the sum of the cell above.
    are_rims: bool,
    side: usize,
}

impl Lines {
    /// The shortest of several ways to cut up a square of weights.
    pub fn covering(weights: &[i32], side: usize) -> Self {
        let blank_row = vec![0; side];
        let (here, above) = ([&blank_row, weights].concat(), [weights, &blank_row].concat());
        let rims: Vec<_> = here.iter().zip(above).map(|(here, above)| here - above).collect();
        let ways = [0..1, 1..2, 3..4, 0..4].into_iter().flat_map(|directions| {
            [(&here, false), (&rims, true)].map(|(weights, are_rims)| Self {
                terms: cut(weights.clone(), side, directions.clone()),
                are_rims,
                side,
            })
        });
        ways.min_by_key(Self::term_count).expect("there are several ways")
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// Starts down a patch that is `width` cells wide inside its margin.
    pub fn sweep<'a, T: Count>(
        &'a self,
        cells: &'a [T],
        stride: usize,
        width: usize,
        level: Level,
    ) -> Sweep<'a, T> {
        let mut totals = [const { Vec::new() }; DIRECTIONS.len()];
        for along in self.terms.iter().filter_map(|term| term.along) {
            if totals[along].is_empty() {
                let (right, down) = DIRECTIONS[along];
                totals[along] = running_totals(cells, (down * stride as isize + right) as usize);
            }
        }
        let mut sweep = Sweep { lines: self, cells, totals, stride, sums: vec![T::default(); width], level };
        if self.are_rims {
            // They start from a shape that is wholly above the patch, where there is nothing.
            for y in 1 - self.side as isize..0 {
                sweep.add_terms(y);
            }
        }
        sweep
    }
}

pub struct Sweep<'a, T> {
    lines: &'a Lines,
    cells: &'a [T],
    /// Along each direction that is needed.
    totals: [Vec<T>; DIRECTIONS.len()],
    stride: usize,
    sums: Vec<T>,
    level: Level,
}

impl<T: Count> Sweep<'_, T> {
    /// The sums for row `y`, which is 0 or the one after the last.
    pub fn row(&mut self, y: usize) -> &[T] {
        if !self.lines.are_rims {
            self.sums.fill(T::default());
        }
        self.add_terms(y as isize);
        &self.sums
    }

    fn add_terms(&mut self, y: isize) {
        dispatch!(self.level, _simd => for term in &self.lines.terms {
            let source = term.along.map_or(self.cells, |along| &self.totals[along]);
            let start = (y + term.y) * self.stride as isize + term.x;
            let before_the_patch = start.min(0).unsigned_abs().min(self.sums.len());
            add(&mut self.sums[before_the_patch..], &source[start.max(0) as usize..], term.weight);
        })
    }
}

/// Takes the longest line of equal weights from each cell that is left, in reading order.
/// The first row of `weights` is the one above the shape.
fn cut(mut weights: Vec<i32>, side: usize, directions: std::ops::Range<usize>) -> Vec<Term> {
    let (width, height) = (side as isize, side as isize + 1);
    let mut terms = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let weight = weights[(y * width + x) as usize];
        if weight == 0 {
            continue;
        }
        let places = |along: usize| {
            let (right, down) = DIRECTIONS[along];
            let cells = (0..).map(move |step| (x + step * right, y + step * down));
            let inside = cells.take_while(|(x, y)| (0..width).contains(x) && *y < height);
            inside.map(|(x, y)| (y * width + x) as usize)
        };
        let length = |along: usize| places(along).take_while(|&place| weights[place] == weight).count();
        let lines = directions.clone().map(|along| (length(along), along));
        let (length, along) = lines.max().expect("there is a direction");
        places(along).take(length).for_each(|place| weights[place] = 0);

        let (right, down) = DIRECTIONS[along];
        let term = |along, step, weight| Term { along, x: x + step * right, y: y - 1 + step * down, weight };
        match length as isize {
            length @ ..=2 => terms.extend((0..length).map(|step| term(None, step, weight))),
            length => terms.extend([term(Some(along), length - 1, weight), term(Some(along), -1, -weight)]),
        }
    }
    terms
}

/// Each cell plus the total `step` places before it. That a line runs on round the end of a row does no harm.
fn running_totals<T: Count>(cells: &[T], step: usize) -> Vec<T> {
    let mut totals = cells.to_vec();
    if step == 1 {
        let mut so_far = T::default();
        for total in &mut totals {
            so_far = so_far + *total;
            *total = so_far;
        }
    } else {
        for start in (step..totals.len()).step_by(step) {
            let (before, rest) = totals[start - step..].split_at_mut(step);
            add(rest, before, 1);
        }
    }
    totals
}

#[inline(always)]
fn add<T: Count>(sums: &mut [T], values: &[T], weight: i32) {
    let (pairs, factor) = (sums.iter_mut().zip(values), T::of(weight.into()));
    match weight {
        1 => pairs.for_each(|(sum, &value)| *sum = *sum + value),
        -1 => pairs.for_each(|(sum, &value)| *sum = *sum - value),
        _ => pairs.for_each(|(sum, &value)| *sum = *sum + value * factor),
    }
}
