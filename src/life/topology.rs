//! The shape of a world: how far it reaches and what lies beyond.

use std::fmt;

use super::WorldError;
use crate::geom::{CellPos, CellRect, Size};

/// The longest side of a bounded board or a soup.
pub const MAX_SIDE: u32 = 32768;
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
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Open => "open",
        })
    }
}

/// Edges, with a size where they need one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    Dead(Size),
    Wrap(Size),
    #[default]
    Open,
}

impl Topology {
    pub fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Dead => Self::Dead(size),
            Edges::Wrap => Self::Wrap(size),
            Edges::Open => Self::Open,
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Dead(_) => Edges::Dead,
            Self::Wrap(_) => Edges::Wrap,
            Self::Open => Edges::Open,
        }
    }

    pub fn size(self) -> Option<Size> {
        match self {
            Self::Dead(size) | Self::Wrap(size) => Some(size),
            Self::Open => None,
        }
    }

    pub fn board(self) -> Option<CellRect> {
        self.size().map(CellRect::centred)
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

    /// The cell that a position stands for: wrapped round a torus, and none beyond a dead edge.
    pub fn resolve(self, cell: CellPos) -> Option<CellPos> {
        match self.board() {
            Some(board) if !board.contains(cell) => matches!(self, Self::Wrap(_)).then(|| {
                let offset = cell - board.min;
                board.min
                    + CellPos::new(offset.x.rem_euclid(board.width()), offset.y.rem_euclid(board.height()))
            }),
            _ => Some(cell),
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dead(size) => write!(f, "{size}, dead edges"),
            Self::Wrap(size) => write!(f, "{size}, wrapping edges"),
            Self::Open => f.write_str("open plane"),
        }
    }
}

/// Reads the size of a board or a soup, such as `320x200`.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let allowed = |size: &Size| Size::new(MAX_SIDE, MAX_SIDE).holds(*size) && size.area() > 0;
    Size::parse(text)
        .filter(allowed)
        .ok_or_else(|| format!("a size is WIDTHxHEIGHT, with each side 1 to {MAX_SIDE}"))
}
