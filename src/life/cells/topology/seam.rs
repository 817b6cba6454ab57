//! Edges that are joined with a shift or a twist.

use crate::geom::CellPos;

/// One of a board's two measures, and so the pair of edges that are that long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The top and the bottom.
    Width,
    /// The left and the right.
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
    /// The top meets the left, and the right meets the bottom.
    Sphere,
}

impl Seam {
    /// The cell that is seen at `place`, which lies just beyond an edge of a board of `size`. Both the place and the
    /// cell are counted from the board's top-left cell.
    pub fn cell_seen_at(self, place: CellPos, size: CellPos) -> CellPos {
        let CellPos { x, y } = place;
        let last = size - CellPos::new(1, 1);
        let is_beside = !(0..size.x).contains(&x);
        let is_above_or_below = !(0..size.y).contains(&y);
        let unwrapped = match self {
            // The division gives -1 before the board, 0 level with it, and 1 after it.
            Self::Shifted(Side::Width, shift) => CellPos::new(x + i64::from(shift) * y.div_euclid(size.y), y),
            Self::Shifted(Side::Height, shift) => {
                CellPos::new(x, y + i64::from(shift) * x.div_euclid(size.x))
            }
            Self::Klein { twisted: Side::Width, is_shifted } if is_above_or_below => {
                CellPos::new(last.x - x - i64::from(is_shifted), y)
            }
            Self::Klein { twisted: Side::Height, is_shifted } if is_beside => {
                CellPos::new(x, last.y - y - i64::from(is_shifted))
            }
            Self::Klein { .. } => place,
            // On these two boards a corner cell is its own neighbour.
            Self::Cross | Self::Sphere if is_beside && is_above_or_below => {
                CellPos::new(x.clamp(0, last.x), y.clamp(0, last.y))
            }
            Self::Cross if is_beside => CellPos::new(x, last.y - y),
            Self::Cross => CellPos::new(last.x - x, y),
            Self::Sphere => CellPos::new(y.clamp(0, last.y), x.clamp(0, last.x)),
        };
        wrap(unwrapped, size)
    }
}

/// The place on a plain torus of `size` that `place` stands for.
pub fn wrap(place: CellPos, size: CellPos) -> CellPos {
    CellPos::new(place.x.rem_euclid(size.x), place.y.rem_euclid(size.y))
}
