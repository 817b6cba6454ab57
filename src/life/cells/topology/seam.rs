//! Edges that are joined with a shift or a twist.

use crate::geom::CellPos;

/// One of a board's two measures, and the pair of edges that are that long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The top and the bottom.
    Width,
    Height,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seam {
    /// A torus in which one pair of edges meet so many cells out of line.
    Shifted(Side, i32),
    /// One pair of edges meet back to front, and perhaps one cell out of line.
    Klein { twisted: Side, is_shifted: bool },
    /// Both pairs meet back to front.
    Cross,
    /// The top meets the left, and the right the bottom.
    Sphere,
}

impl Seam {
    /// The cell that lies just beyond an edge, at `place`. Both are counted from the corner of a board of `size`.
    pub fn across(self, place: CellPos, size: CellPos) -> CellPos {
        let swapped = |cell: CellPos| CellPos::new(cell.y, cell.x);
        let (CellPos { x, y }, last) = (place, size - CellPos::new(1, 1));
        let (is_beside, is_over) = (!(0..size.x).contains(&x), !(0..size.y).contains(&y));
        let wrapped = |x: i64, y: i64| CellPos::new(x.rem_euclid(size.x), y.rem_euclid(size.y));
        match self {
            Self::Shifted(Side::Height, by) => {
                swapped(Self::Shifted(Side::Width, by).across(swapped(place), swapped(size)))
            }
            Self::Klein { twisted: Side::Height, is_shifted } => swapped(
                Self::Klein { twisted: Side::Width, is_shifted }.across(swapped(place), swapped(size)),
            ),
            Self::Shifted(_, by) => wrapped(x + i64::from(by) * y.div_euclid(size.y), y),
            Self::Klein { is_shifted, .. } if is_over => wrapped(last.x - x - i64::from(is_shifted), y),
            Self::Klein { .. } => wrapped(x, y),
            // A corner cell is its own neighbour.
            _ if is_beside && is_over => CellPos::new(x.clamp(0, last.x), y.clamp(0, last.y)),
            Self::Cross if is_over => wrapped(last.x - x, y),
            Self::Cross => wrapped(x, last.y - y),
            Self::Sphere => CellPos::new(y.clamp(0, last.y), x.clamp(0, last.x)),
        }
    }
}
