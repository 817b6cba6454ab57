//! The public choice of what lies beyond the edge of a world.

use std::fmt;

use crate::geom::Size;

/// What lies beyond the edge of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside the board are always dead.
    Dead,
    /// Opposite edges are joined: a torus.
    Wrap,
    /// There is no edge: an unbounded plane.
    Open,
    /// Opposite edges are joined, and one pair back to front: a Klein bottle. Unless a file says
    /// otherwise, that is the left and the right.
    Klein,
    /// Both pairs of edges are joined back to front: a cross-surface.
    Cross,
    /// The top is joined to the left, and the right to the bottom. The board must be square.
    Sphere,
}

impl Edges {
    pub(crate) const ALL: [Self; 6] =
        [Self::Dead, Self::Wrap, Self::Open, Self::Klein, Self::Cross, Self::Sphere];

    /// The largest size within `size` that a board with these edges can have.
    pub(crate) fn fitting(self, size: Size) -> Size {
        if self == Self::Sphere { size.largest_square() } else { size }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Open => "open",
            Self::Klein => "klein",
            Self::Cross => "cross",
            Self::Sphere => "sphere",
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
