//! The shape of a world: how far it reaches and what lies beyond.

mod board_size;
mod edges;
mod seam;
mod suffix;

use std::fmt;

pub use board_size::{DEFAULT_SIZE, check_board_size, parse_size};
pub use edges::Edges;
use seam::Seam;
pub use seam::Side;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::error::WorldError;

/// The edges of a world, with a size where they need one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// The cells outside the board are always dead.
    Dead(Size),
    /// A plain torus.
    Wrap(Size),
    #[default]
    Open,
    /// The edges are joined with a shift or a twist.
    Seamed(Size, Seam),
    /// One side has a length, and the other has no end.
    Band { finite: Side, length: u32, wraps: bool },
}

impl Topology {
    pub fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Dead => Self::Dead(size),
            Edges::Wrap => Self::Wrap(size),
            Edges::Open => Self::Open,
            Edges::Klein => Self::Seamed(size, Seam::Klein { twisted: Side::Height, is_shifted: false }),
            Edges::Cross => Self::Seamed(size, Seam::Cross),
            Edges::Sphere => Self::Seamed(size, Seam::Sphere),
        }
    }

    pub fn edges(self) -> Edges {
        match self {
            Self::Dead(_) | Self::Band { wraps: false, .. } => Edges::Dead,
            Self::Wrap(_) | Self::Band { wraps: true, .. } | Self::Seamed(_, Seam::Shifted(..)) => {
                Edges::Wrap
            }
            Self::Open => Edges::Open,
            Self::Seamed(_, Seam::Klein { .. }) => Edges::Klein,
            Self::Seamed(_, Seam::Cross) => Edges::Cross,
            Self::Seamed(_, Seam::Sphere) => Edges::Sphere,
        }
    }

    /// A world that has no end in some direction has no size.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Dead(size) | Self::Wrap(size) | Self::Seamed(size, _) => Some(size),
            Self::Open | Self::Band { .. } => None,
        }
    }

    /// Whether this is a board with dead edges, a plain torus or the open plane.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Dead(_) | Self::Wrap(_) | Self::Open)
    }

    /// Whether [`Self::new`] can make this topology from its edges and its size.
    pub fn is_usual(self) -> bool {
        match self.size() {
            Some(size) => self == Self::new(self.edges(), size),
            None => self == Self::Open,
        }
    }

    pub fn if_unusual(self) -> Option<Self> {
        if self.is_usual() { None } else { Some(self) }
    }

    /// The size of a soup: the whole board, or where that has no end, as much of `wanted` as fits.
    pub fn soup_size(self, wanted: Size) -> Size {
        match self {
            Self::Dead(size) | Self::Wrap(size) | Self::Seamed(size, _) => size,
            Self::Open => wanted,
            Self::Band { finite: Side::Width, length, .. } => {
                Size::new(wanted.width.min(length), wanted.height)
            }
            Self::Band { finite: Side::Height, length, .. } => {
                Size::new(wanted.width, wanted.height.min(length))
            }
        }
    }

    /// The cells of the board. The open plane has none, and a band's goes as far as coordinates may.
    pub fn board(self) -> Option<CellRect> {
        match self {
            Self::Dead(size) | Self::Wrap(size) | Self::Seamed(size, _) => Some(CellRect::centred(size)),
            Self::Open => None,
            Self::Band { finite, length, .. } => Some(band_board(finite, length)),
        }
    }

    /// The rows and columns that lie `distance` cells beyond the edges.
    pub fn rim_sides(self, distance: i64) -> Vec<CellRect> {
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

    /// Checks that cells with these bounds can be put down where they are.
    pub fn check_room_for(self, bounds: CellRect) -> Result<(), WorldError> {
        if self.extent().encloses(bounds) {
            return Ok(());
        }
        if let Some(board) = self.size()
            && (bounds.width() > board.width.into() || bounds.height() > board.height.into())
        {
            return Err(WorldError::DoesNotFit { width: bounds.width(), height: bounds.height(), board });
        }
        Err(WorldError::OverTheEdge)
    }

    /// The shortest offset that has the same effect. On a torus that may be the other way round.
    pub fn shortest_offset(self, offset: CellPos) -> CellPos {
        match self {
            // A board is centred on the origin, so its cells are the shortest offsets.
            Self::Wrap(_) => self.resolve(offset).unwrap_or(offset),
            _ => offset,
        }
    }

    /// The cell that a position stands for. Beyond a dead edge there is none, and beyond a twisted or shifted edge
    /// only the nearest positions stand for any.
    pub fn resolve(self, position: CellPos) -> Option<CellPos> {
        let Some(board) = self.board() else { return Some(position) };
        if board.contains(position) {
            return Some(position);
        }
        let place = position - board.min;
        let size = CellPos::new(board.width(), board.height());
        match self {
            Self::Seamed(_, seam) if board.grown(1).contains(position) => {
                Some(board.min + seam.cell_seen_at(place, size))
            }
            Self::Wrap(_) | Self::Band { wraps: true, .. } => Some(board.min + seam::wrap(place, size)),
            _ => None,
        }
    }
}

fn band_board(finite: Side, length: u32) -> CellRect {
    let square = CellRect::centred(Size::new(length, length));
    let mut board = CellRect::ALLOWED;
    match finite {
        Side::Width => {
            board.min.x = square.min.x;
            board.max.x = square.max.x;
        }
        Side::Height => {
            board.min.y = square.min.y;
            board.max.y = square.max.y;
        }
    }
    board
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shape = match self {
            Self::Dead(size) => return write!(f, "{size}, dead edges"),
            Self::Wrap(size) => return write!(f, "{size}, wrapping edges"),
            Self::Open => return f.write_str("open plane"),
            Self::Band { wraps: true, .. } => "endless tube",
            Self::Band { wraps: false, .. } => "endless strip",
            Self::Seamed(_, Seam::Shifted(..)) => "shifted torus",
            Self::Seamed(_, Seam::Klein { .. }) => "Klein bottle",
            Self::Seamed(_, Seam::Cross) => "cross-surface",
            Self::Seamed(_, Seam::Sphere) => "sphere",
        };
        write!(f, "{shape} {}", self.suffix().unwrap_or_default())
    }
}
