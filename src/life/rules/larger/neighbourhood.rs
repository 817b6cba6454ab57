//! The neighbourhoods: what each cell round the middle one counts for.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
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
    /// The weights of the whole square, in reading order.
    Weighted(Vec<i8>),
    /// Which cells of the whole square count, in reading order.
    Custom(Vec<bool>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Square,
    Hexagonal,
    /// Every other cell has its neighbourhood upside down.
    Triangular,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub kind: Kind,
    pub range: usize,
    pub grid: Grid,
}

impl Shape {
    /// How many cells away along an axis the furthest neighbour may be.
    pub fn reach(&self) -> usize {
        if self.kind == Kind::Triangular { 2 * self.range } else { self.range }
    }

    /// The weight of the cell at an offset within reach, with `y` downward. Unless the shape has weights,
    /// the middle cell counts as one.
    pub fn weight(&self, x: i32, y: i32) -> i32 {
        let range = self.range as i32;
        let place = || ((y + range) * (2 * range + 1) + x + range) as usize;
        let (on_axis, on_diagonal) = (x == 0 || y == 0, x.abs() == y.abs());
        let counts = match &self.kind {
            Kind::Gaussian => return (range + 1 - x.abs()) * (range + 1 - y.abs()),
            Kind::Weighted(weights) => return weights[place()].into(),
            _ if (x, y) == (0, 0) => true,
            Kind::Moore => true,
            Kind::VonNeumann => x.abs() + y.abs() <= range,
            Kind::Circular => x * x + y * y <= range * range + range,
            Kind::Euclidean => x * x + y * y <= range * range,
            Kind::Checkerboard => (x + y) % 2 != 0,
            Kind::AlignedCheckerboard => (x + y) % 2 == 0,
            Kind::Cross => on_axis,
            Kind::Saltire => on_diagonal,
            Kind::Star => on_axis || on_diagonal,
            Kind::Hash => x.abs() == 1 || y.abs() == 1,
            Kind::Hexagonal => (x - y).abs() <= range,
            Kind::Asterisk => on_axis || x == y,
            Kind::Tripod => (on_axis && x + y < 0) || (x == y && x > 0),
            Kind::Triangular => y.abs() <= range && x.abs() + y.abs() <= 2 * range + i32::from(y < 0),
            Kind::Custom(cells) => cells[place()],
        };
        counts.into()
    }

    /// The weight of every cell within reach, in reading order.
    pub fn weights(&self) -> impl Iterator<Item = i32> {
        let reach = self.reach() as i32;
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self.weight(x, y)))
    }

    /// What the weights below zero take away, and what those above it add.
    pub fn totals(&self) -> (i64, i64) {
        let weights = self.weights().map(i64::from);
        weights.fold((0, 0), |(below, above), weight| (below - weight.min(0), above + weight.max(0)))
    }

    /// Whether a rule's counts have the middle cell in them at a weight of the shape's own.
    pub fn weighs_middle(&self) -> bool {
        matches!(self.kind, Kind::Gaussian | Kind::Weighted(_))
    }
}
