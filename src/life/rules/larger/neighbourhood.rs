//! The neighbourhoods of Larger than Life: what each cell round the middle one counts for.

use crate::life::cells::lattice::Lattice;

/// The shapes, by Golly's names. [`WideNeighbourhood::weight`] defines them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NeighbourhoodShape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// The weight of each cell of the whole square, in reading order.
    Weighted(Vec<i8>),
    /// Whether each cell of the whole square counts, in reading order.
    Custom(Vec<bool>),
}

#[derive(Clone, Debug)]
pub struct WideNeighbourhood {
    pub shape: NeighbourhoodShape,
    /// The number after the R of the rule's text.
    pub range: usize,
    pub lattice: Lattice,
    /// What a cell in each state counts for. Without these, state 1 counts for 1 and the others for nothing.
    pub state_weights: Option<Vec<u8>>,
}

impl WideNeighbourhood {
    /// How many cells away along an axis the furthest neighbour may be.
    pub fn reach(&self) -> usize {
        // Triangles that point up and down take turns along a row, so a row has two for each step of range.
        if self.shape == NeighbourhoodShape::Triangular { 2 * self.range } else { self.range }
    }

    /// The side of the square that holds every cell within reach.
    pub fn side(&self) -> usize {
        2 * self.reach() + 1
    }

    /// Whether the shape gives the middle cell a weight of its own, which is then part of the rule's counts. In any
    /// other shape the middle cell weighs 1 in a sum, and the rule's M says whether it is part of a count.
    pub fn weighs_middle(&self) -> bool {
        matches!(self.shape, NeighbourhoodShape::Gaussian | NeighbourhoodShape::Weighted(_))
    }

    /// The weight of every cell within reach, in reading order.
    pub fn weights(&self) -> Vec<i32> {
        let reach = self.reach() as i32;
        let mut weights = Vec::with_capacity(self.side().pow(2));
        for y in -reach..=reach {
            for x in -reach..=reach {
                weights.push(self.weight(x, y));
            }
        }
        weights
    }

    /// The weight of the cell at an offset from the middle one. `y` runs downward.
    fn weight(&self, x: i32, y: i32) -> i32 {
        let range = self.range as i32;
        let index = || ((y + range) * (2 * range + 1) + x + range) as usize;
        let is_on_axis = x == 0 || y == 0;
        let is_on_diagonal = x.abs() == y.abs();
        let is_neighbour = match &self.shape {
            NeighbourhoodShape::Gaussian => return (range + 1 - x.abs()) * (range + 1 - y.abs()),
            NeighbourhoodShape::Weighted(weights) => return weights[index()].into(),
            NeighbourhoodShape::Moore => true,
            NeighbourhoodShape::VonNeumann => x.abs() + y.abs() <= range,
            NeighbourhoodShape::Circular => x * x + y * y <= range * range + range,
            NeighbourhoodShape::Euclidean => x * x + y * y <= range * range,
            NeighbourhoodShape::Checkerboard => (x + y) % 2 != 0,
            NeighbourhoodShape::AlignedCheckerboard => (x + y) % 2 == 0,
            NeighbourhoodShape::Cross => is_on_axis,
            NeighbourhoodShape::Saltire => is_on_diagonal,
            NeighbourhoodShape::Star => is_on_axis || is_on_diagonal,
            NeighbourhoodShape::Hash => x.abs() == 1 || y.abs() == 1,
            NeighbourhoodShape::Hexagonal => (x - y).abs() <= range,
            NeighbourhoodShape::Asterisk => is_on_axis || x == y,
            NeighbourhoodShape::Tripod => (is_on_axis && x + y < 0) || (x == y && x > 0),
            NeighbourhoodShape::Triangular => {
                y.abs() <= range && x.abs() + y.abs() <= 2 * range + i32::from(y < 0)
            }
            NeighbourhoodShape::Custom(cells) => cells[index()],
        };
        let is_middle = x == 0 && y == 0;
        i32::from(is_neighbour || is_middle)
    }

    /// The total of the weights above zero. Every rule that is parsed needs this, so it comes from a formula and
    /// not from adding up as many as a million weights.
    pub fn positive_weight(&self) -> i64 {
        let range = self.range as i64;
        let square = (2 * range + 1).pow(2);
        let disc =
            |radius_squared: i64| (-range..=range).map(|y| 2 * (radius_squared - y * y).isqrt() + 1).sum();
        match &self.shape {
            NeighbourhoodShape::Moore => square,
            NeighbourhoodShape::VonNeumann => 2 * range * (range + 1) + 1,
            NeighbourhoodShape::Circular => disc(range * range + range),
            NeighbourhoodShape::Euclidean => disc(range * range),
            NeighbourhoodShape::Checkerboard | NeighbourhoodShape::AlignedCheckerboard => square / 2 + 1,
            NeighbourhoodShape::Cross | NeighbourhoodShape::Saltire => 4 * range + 1,
            NeighbourhoodShape::Star | NeighbourhoodShape::Hash => 8 * range + 1,
            NeighbourhoodShape::Hexagonal => 3 * range * (range + 1) + 1,
            NeighbourhoodShape::Asterisk => 6 * range + 1,
            NeighbourhoodShape::Tripod => 3 * range + 1,
            NeighbourhoodShape::Triangular => 6 * range * (range + 1) + 1,
            NeighbourhoodShape::Gaussian => (range + 1).pow(4),
            NeighbourhoodShape::Weighted(weights) => {
                weights.iter().map(|&weight| i64::from(weight.max(0))).sum()
            }
            NeighbourhoodShape::Custom(cells) => cells.iter().map(|&counts| i64::from(counts)).sum(),
        }
    }

    /// The total of the weights below zero, which is itself zero or less.
    fn negative_weight(&self) -> i64 {
        let NeighbourhoodShape::Weighted(weights) = &self.shape else {
            return 0;
        };
        weights.iter().map(|&weight| i64::from(weight.min(0))).sum()
    }

    fn heaviest_state_weight(&self) -> i64 {
        self.state_weights.iter().flatten().copied().max().unwrap_or(1).into()
    }

    pub fn greatest_sum(&self) -> i64 {
        self.positive_weight() * self.heaviest_state_weight()
    }

    /// The greatest count, not including a middle cell that is counted only because of the rule's M.
    pub fn greatest_count(&self) -> i64 {
        if self.weighs_middle() { self.greatest_sum() } else { self.greatest_sum() - 1 }
    }

    /// How far apart the least and the greatest sum are.
    pub fn sum_spread(&self) -> i64 {
        self.greatest_sum() - self.negative_weight() * self.heaviest_state_weight()
    }

    /// The sum in empty space is zero unless state 0 has been given a weight.
    pub fn sum_in_empty_space(&self) -> i64 {
        let Some(state_weights) = &self.state_weights else {
            return 0;
        };
        (self.positive_weight() + self.negative_weight()) * i64::from(state_weights[0])
    }
}
