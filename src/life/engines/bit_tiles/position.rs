//! Where tiles lie on the plane, and where a cell lies in its tile's bitmap.

use crate::geom::{CellPos, CellRect};
use crate::life::engines::kernel::LANES;

/// The width of the margin round a tile in its bitmap, and so the most generations in a visit.
pub const MARGIN: i64 = 4;
/// The number of cells along a tile's side.
pub const SIDE: i64 = 64 - 2 * MARGIN;

/// The steps to a tile's eight neighbours, in reading order. A *direction* is an index into this.
const STEPS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub fn opposite(direction: usize) -> usize {
    STEPS.len() - 1 - direction
}

/// A position in the lattice of tiles. The tile at (0, 0) has the origin in its middle, so that a small pattern
/// starts in one tile rather than four.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TilePos {
    x: i64,
    y: i64,
}

impl TilePos {
    /// The tile that holds a cell.
    pub fn of(cell: CellPos) -> Self {
        Self { x: (cell.x + SIDE / 2).div_euclid(SIDE), y: (cell.y + SIDE / 2).div_euclid(SIDE) }
    }

    /// The tiles that `rect` touches.
    pub fn covering(rect: CellRect) -> impl Iterator<Item = Self> {
        let first = Self::of(rect.min);
        let last = Self::of(rect.max);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { x, y }))
    }

    pub fn neighbour(self, direction: usize) -> Self {
        let (right, down) = STEPS[direction];
        Self { x: self.x + right, y: self.y + down }
    }

    /// The tile's own cells, without its margin.
    pub fn rect(self) -> CellRect {
        let min = CellPos::new(self.x * SIDE - SIDE / 2, self.y * SIDE - SIDE / 2);
        CellRect { min, max: min + CellPos::new(SIDE - 1, SIDE - 1) }
    }
}

/// Where a cell is stored.
pub struct BitAddress {
    pub tile: TilePos,
    pub block: usize,
    pub lane: usize,
    pub bit: u32,
}

impl BitAddress {
    #[inline]
    pub fn of(cell: CellPos) -> Self {
        let tile = TilePos::of(cell);
        let in_bitmap = cell - tile.rect().grown(MARGIN).min;
        let row = in_bitmap.y as usize;
        Self { tile, block: row % LANES, lane: row / LANES, bit: in_bitmap.x as u32 }
    }
}
