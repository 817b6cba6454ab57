//! The cells of one tile, masks of them, and where tiles lie.
//!
//! A tile is known by its *corner*: its top left cell, whose coordinates are multiples of 64.

use std::ops::Range;

use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::cells::bits::low_bits;

/// The number of cells along a tile's side.
pub const SIDE: usize = 64;

/// The states of one row of a tile.
pub type TileRow = [u8; SIDE];
pub type TileCells = [TileRow; SIDE];
/// Some of the cells of a tile. The cell (x, y) is bit x of word y.
pub type TileMask = [u64; SIDE];

pub static DEAD_CELLS: TileCells = [[0; SIDE]; SIDE];
pub const EMPTY_MASK: TileMask = [0; SIDE];

/// The corner of the tile that holds `cell`.
pub fn corner_of(cell: CellPos) -> CellPos {
    let whole_tiles = !(SIDE as i64 - 1);
    CellPos::new(cell.x & whole_tiles, cell.y & whole_tiles)
}

/// The corner of the tile that is so many tiles to the right and down.
pub fn neighbour(corner: CellPos, right: i64, down: i64) -> CellPos {
    corner + CellPos::new(right, down).times(SIDE as i64)
}

/// The rectangle that a tile covers.
pub fn rect_of(corner: CellPos) -> CellRect {
    let last = SIDE as i64 - 1;
    CellRect { min: corner, max: corner + CellPos::new(last, last) }
}

/// The corners of the tiles that `rect` touches.
pub fn corners_in(rect: CellRect) -> impl Iterator<Item = CellPos> {
    let first = corner_of(rect.min);
    let corners_at = move |y| (first.x..=rect.max.x).step_by(SIDE).map(move |x| CellPos::new(x, y));
    (first.y..=rect.max.y).step_by(SIDE).flat_map(corners_at)
}

/// The columns and the rows of a tile that lie in a rectangle.
pub struct Overlap {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Overlap {
    /// The rectangle must touch the tile.
    pub fn of(corner: CellPos, rect: CellRect) -> Self {
        let within_tile = |min: i64, max: i64| min.max(0) as usize..(max + 1).min(SIDE as i64) as usize;
        let min = rect.min - corner;
        let max = rect.max - corner;
        Self { columns: within_tile(min.x, max.x), rows: within_tile(min.y, max.y) }
    }

    /// The columns as one word of a mask.
    pub fn column_bits(&self) -> u64 {
        (u64::MAX >> (SIDE - self.columns.len())) << self.columns.start
    }
}

/// Some cells of row `y` of a tile.
pub fn strip(corner: CellPos, y: usize, bits: u64) -> Strip {
    Strip { start: corner + CellPos::new(0, y as i64), bits }
}

/// A bit for each column in which the mask has a cell.
pub fn columns_in_use(mask: &TileMask) -> u64 {
    mask.iter().fold(0, |columns, bits| columns | bits)
}

/// The smallest rectangle that holds the cells of a mask.
pub fn mask_bounds(corner: CellPos, mask: &TileMask) -> Option<CellRect> {
    let top = mask.iter().position(|&bits| bits != 0)?;
    let bottom = mask.iter().rposition(|&bits| bits != 0)?;
    let columns = columns_in_use(mask);
    let top_edge = strip(corner, top, columns).bounds()?;
    let bottom_edge = strip(corner, bottom, columns).bounds()?;
    Some(top_edge.union(bottom_edge))
}

/// A bit for each cell of a row whose state passes a test.
#[inline(always)]
pub fn bits_where(row: &TileRow, test: impl Fn(u8) -> bool) -> u64 {
    // Testing bytes first and packing them afterwards lets the compiler use vectors.
    let mut passes = *row;
    for byte in &mut passes {
        *byte = u8::from(test(*byte));
    }
    let groups = passes.as_chunks::<8>().0;
    u64::from_le_bytes(std::array::from_fn(|group| low_bits(u64::from_le_bytes(groups[group]))))
}

/// A bit for each cell of a row that is not dead.
pub fn occupied(row: &TileRow) -> u64 {
    bits_where(row, |state| state != 0)
}
