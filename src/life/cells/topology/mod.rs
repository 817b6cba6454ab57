//! The shape of a world: how far it reaches and what lies beyond.

mod seam;
mod suffix;

use std::fmt;

use seam::Seam;
pub use seam::Side;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::error::WorldError;
use crate::life::limits::MAX_SIDE;

/// One cell for each pixel of mode 13h.
pub const DEFAULT_SIZE: Size = Size::new(320, 200);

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
        let side = size.width.min(size.height);
        if self == Self::Sphere { Size::new(side, side) } else { size }
    }

    pub(crate) fn name(self) -> &'static str {
        ["dead", "wrap", "open", "klein", "cross", "sphere"][self as usize]
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Edges, with a size where they need one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    Dead(Size),
    Wrap(Size),
    #[default]
    Open,
    Sewn(Size, Seam),
    /// One side has a length, and the other no end.
    Band {
        finite: Side,
        length: u32,
        wraps: bool,
    },
}

impl Topology {
    pub fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Dead => Self::Dead(size),
            Edges::Wrap => Self::Wrap(size),
            Edges::Open => Self::Open,
            Edges::Klein => Self::Sewn(size, Seam::Klein { twisted: Side::Height, is_shifted: false }),
            Edges::Cross => Self::Sewn(size, Seam::Cross),
            Edges::Sphere => Self::Sewn(size, Seam::Sphere),
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Dead(_) | Self::Band { wraps: false, .. } => Edges::Dead,
            Self::Wrap(_) | Self::Band { .. } | Self::Sewn(_, Seam::Shifted(..)) => Edges::Wrap,
            Self::Open => Edges::Open,
            Self::Sewn(_, Seam::Klein { .. }) => Edges::Klein,
            Self::Sewn(_, Seam::Cross) => Edges::Cross,
            Self::Sewn(_, Seam::Sphere) => Edges::Sphere,
        }
    }

    /// None if it has no end in some direction.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Dead(size) | Self::Wrap(size) | Self::Sewn(size, _) => Some(size),
            Self::Open | Self::Band { .. } => None,
        }
    }

    /// Whether the engines know its edges themselves.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Dead(_) | Self::Wrap(_) | Self::Open)
    }

    /// Whether its edges and its size say all that there is to it.
    pub fn is_usual(self) -> bool {
        self == Self::new(self.edges(), self.size().unwrap_or(DEFAULT_SIZE))
    }

    /// Itself, unless it is usual.
    pub fn if_unusual(self) -> Option<Self> {
        (!self.is_usual()).then_some(self)
    }

    /// The area of a soup: the whole board, or where that has no end, as much of `wanted` as fits.
    pub fn soup_size(self, wanted: Size) -> Size {
        let extent = self.extent();
        let fitted = |wanted: u32, room: i64| room.min(wanted.into()) as u32;
        self.size().unwrap_or(Size::new(
            fitted(wanted.width, extent.width()),
            fitted(wanted.height, extent.height()),
        ))
    }

    /// None for the open plane.
    pub fn board(self) -> Option<CellRect> {
        let Self::Band { finite, length, .. } = self else { return self.size().map(CellRect::centred) };
        let (CellRect { mut min, mut max }, square) =
            (CellRect::ALLOWED, CellRect::centred(Size::new(length, length)));
        match finite {
            Side::Width => (min.x, max.x) = (square.min.x, square.max.x),
            Side::Height => (min.y, max.y) = (square.min.y, square.max.y),
        }
        Some(CellRect { min, max })
    }

    /// The rows and columns that lie `distance` cells beyond its edges.
    pub fn rim(self, distance: i64) -> Vec<CellRect> {
        let Some(board) = self.board() else { return Vec::new() };
        let [top, bottom, left, right] = board.grown(distance).sides();
        let sides = match self {
            Self::Band { finite: Side::Width, .. } => vec![left, right],
            Self::Band { finite: Side::Height, .. } => vec![top, bottom],
            _ => vec![top, bottom, left, right],
        };
        sides.into_iter().filter_map(|side| side.intersection(CellRect::ALLOWED)).collect()
    }

    /// Where cells may be put.
    pub fn extent(self) -> CellRect {
        self.board().unwrap_or(CellRect::ALLOWED)
    }

    /// Says why cells with these bounds cannot be put down where they are, if they cannot.
    pub fn check_room_for(self, bounds: CellRect) -> Result<(), WorldError> {
        let (width, height) = (bounds.width(), bounds.height());
        match self.size() {
            _ if self.extent().encloses(bounds) => Ok(()),
            Some(board) if width > board.width.into() || height > board.height.into() => {
                Err(WorldError::DoesNotFit { width, height, board })
            }
            _ => Err(WorldError::OverTheEdge),
        }
    }

    /// The shortest offset that has the same effect: on a torus, perhaps the other way round.
    pub fn shortest(self, offset: CellPos) -> CellPos {
        self.resolve(offset).filter(|_| matches!(self, Self::Wrap(_))).unwrap_or(offset)
    }

    /// The cell that a position stands for, and none beyond a dead edge. Beyond a twisted or shifted one, only the
    /// nearest positions stand for any.
    pub fn resolve(self, cell: CellPos) -> Option<CellPos> {
        let Some(board) = self.board().filter(|board| !board.contains(cell)) else { return Some(cell) };
        let (place, size) = (cell - board.min, CellPos::new(board.width(), board.height()));
        let place = match self {
            Self::Sewn(_, seam) if board.grown(1).contains(cell) => seam.across(place, size),
            Self::Wrap(_) | Self::Band { wraps: true, .. } => {
                CellPos::new(place.x.rem_euclid(size.x), place.y.rem_euclid(size.y))
            }
            _ => return None,
        };
        Some(board.min + place)
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self {
            Self::Dead(size) => return write!(f, "{size}, dead edges"),
            Self::Wrap(size) => return write!(f, "{size}, wrapping edges"),
            Self::Open => return f.write_str("open plane"),
            Self::Band { wraps: true, .. } => "endless tube",
            Self::Band { wraps: false, .. } => "endless strip",
            Self::Sewn(_, Seam::Shifted(..)) => "shifted torus",
            Self::Sewn(_, Seam::Klein { .. }) => "Klein bottle",
            Self::Sewn(_, Seam::Cross) => "cross-surface",
            Self::Sewn(_, Seam::Sphere) => "sphere",
        };
        write!(f, "{kind} {}", self.suffix().unwrap_or_default())
    }
}

/// Checks that a board or a soup can be so large. The sides are as wide as a rectangle's, so that a refusal can
/// state any size truly.
pub fn check_board_size(width: i64, height: i64) -> Result<Size, WorldError> {
    let allowed = 1..=i64::from(MAX_SIDE);
    if !allowed.contains(&width) || !allowed.contains(&height) {
        return Err(WorldError::BadSize { width, height });
    }
    Ok(Size::new(width as u32, height as u32))
}

/// Reads the size of a board or a soup, such as `320x200`.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let allowed = |size: &Size| Size::new(MAX_SIDE, MAX_SIDE).holds(*size) && size.area() > 0;
    Size::parse(text)
        .filter(allowed)
        .ok_or_else(|| format!("a size is WIDTHxHEIGHT, with each side 1 to {MAX_SIDE}"))
}
