//! One square of the quilt, and masks of its cells.

use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::cells::set::low_bits;

pub const SIDE: usize = 64;

pub type Row = [u8; SIDE];
pub type TileCells = [Row; SIDE];
/// One bit for each cell of a square: bit x of word y.
pub type TileMask = [u64; SIDE];

pub static EMPTY: TileCells = [[0; SIDE]; SIDE];

/// A square is known by its first cell.
pub fn corner_of(cell: CellPos) -> CellPos {
    CellPos::new(cell.x & -(SIDE as i64), cell.y & -(SIDE as i64))
}

pub fn cells_of(corner: CellPos) -> CellRect {
    CellRect { min: corner, max: corner + CellPos::new(1, 1).times(SIDE as i64 - 1) }
}

/// The squares that `rect` touches.
pub fn corners_in(rect: CellRect) -> impl Iterator<Item = CellPos> {
    let first = corner_of(rect.min);
    (first.y..=rect.max.y)
        .step_by(SIDE)
        .flat_map(move |y| (first.x..=rect.max.x).step_by(SIDE).map(move |x| CellPos::new(x, y)))
}

pub fn strip(corner: CellPos, y: usize, bits: u64) -> Strip {
    Strip { start: corner + CellPos::new(0, y as i64), bits }
}

pub fn bounds(corner: CellPos, mask: &TileMask) -> Option<CellRect> {
    let (top, bottom) = (mask.iter().position(|&bits| bits != 0)?, mask.iter().rposition(|&bits| bits != 0)?);
    let columns = mask.iter().fold(0, |all, bits| all | bits);
    Some(strip(corner, top, columns).bounds()?.union(strip(corner, bottom, columns).bounds()?))
}

/// A bit for each cell of a row that passes a test.
#[inline(always)]
pub fn bits_where(row: &Row, test: impl Fn(u8) -> bool) -> u64 {
    let mut passes = *row;
    passes.iter_mut().for_each(|state| *state = test(*state).into());
    u64::from_le_bytes(std::array::from_fn(|group| low_bits(u64::from_le_bytes(passes.as_chunks().0[group]))))
}

pub fn occupied(row: &Row) -> u64 {
    bits_where(row, |state| state != 0)
}
