//! The symmetries that a soup can have.

use crate::geom::{CellPos, Size};

/// `C` is for rotations and `D` for mirrors, and the number is that of the like parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Symmetry {
    #[default]
    C1,
    C2,
    C4,
    D2,
    D4,
    D8,
}

/// One of the eight ways to lay a square on itself.
#[derive(Clone, Copy)]
enum SquareMotion {
    Identity,
    HalfTurn,
    Clockwise,
    Anticlockwise,
    MirrorX,
    MirrorY,
    MirrorDiagonal,
    MirrorAntidiagonal,
}

impl Symmetry {
    pub const ALL: [Self; 6] = [Self::C1, Self::C2, Self::C4, Self::D2, Self::D4, Self::D8];

    pub fn name(self) -> &'static str {
        match self {
            Self::C1 => "C1",
            Self::C2 => "C2",
            Self::C4 => "C4",
            Self::D2 => "D2",
            Self::D4 => "D4",
            Self::D8 => "D8",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::C1 => "no symmetry",
            Self::C2 => "half turns",
            Self::C4 => "quarter turns",
            Self::D2 => "one mirror",
            Self::D4 => "two mirrors",
            Self::D8 => "four mirrors",
        }
    }

    /// The one that follows in [`Self::ALL`], or after the last, the first.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The largest part of an area that the symmetry can fill. Quarter turns need a square.
    pub fn fitting(self, size: Size) -> Size {
        if matches!(self, Self::C4 | Self::D8) { size.largest_square() } else { size }
    }

    fn motions(self) -> &'static [SquareMotion] {
        use SquareMotion::*;
        match self {
            Self::C1 => &[Identity],
            Self::C2 => &[Identity, HalfTurn],
            Self::C4 => &[Identity, HalfTurn, Clockwise, Anticlockwise],
            Self::D2 => &[Identity, MirrorX],
            Self::D4 => &[Identity, HalfTurn, MirrorX, MirrorY],
            Self::D8 => &[
                Identity,
                HalfTurn,
                MirrorX,
                MirrorY,
                Clockwise,
                Anticlockwise,
                MirrorDiagonal,
                MirrorAntidiagonal,
            ],
        }
    }

    /// Where each of the symmetry's motions sends a cell, in an area from (0, 0) to `last`. A place may come more
    /// than once.
    pub(super) fn images(self, CellPos { x, y }: CellPos, last: CellPos) -> impl Iterator<Item = CellPos> {
        let mirrored_x = last.x - x;
        let mirrored_y = last.y - y;
        self.motions().iter().map(move |motion| match motion {
            SquareMotion::Identity => CellPos::new(x, y),
            SquareMotion::HalfTurn => CellPos::new(mirrored_x, mirrored_y),
            SquareMotion::Clockwise => CellPos::new(mirrored_y, x),
            SquareMotion::Anticlockwise => CellPos::new(y, mirrored_x),
            SquareMotion::MirrorX => CellPos::new(mirrored_x, y),
            SquareMotion::MirrorY => CellPos::new(x, mirrored_y),
            SquareMotion::MirrorDiagonal => CellPos::new(y, x),
            SquareMotion::MirrorAntidiagonal => CellPos::new(mirrored_y, mirrored_x),
        })
    }
}
