//! One generation of a rule in which a cell sees only its 3x3 block.

use rustc_hash::FxHashMap;

use super::ByteTiles;
use super::tile::{SIDE, TileCells, TileMask, cells_of};
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::rules::{Phase, Range1Rule};

/// Roughly the nanoseconds that it takes to look at a square, and at each cell of it that may change.
const VISIT_COST: u64 = 400;
const CELL_COST: u64 = 6;

impl ByteTiles {
    /// Returns roughly the nanoseconds that it took.
    pub(super) fn step_near(&mut self, rule: &dyn Range1Rule, phase: Phase) -> u64 {
        let (mut changes, mut ends, mut cost) = (Vec::new(), Vec::new(), 0);
        for (corner, mut wanted) in self.take_unsettled() {
            if let Some(board) = self.topology.board().filter(|board| !board.encloses(cells_of(corner))) {
                clip(corner, &mut wanted, board);
            }
            let around: [&TileCells; 9] = std::array::from_fn(|index| {
                self.square(
                    corner + CellPos::new(index as i64 % 3 - 1, index as i64 / 3 - 1).times(SIDE as i64),
                )
            });
            let (mut rows, mut filled) = ([[0; SIDE + 2]; SIDE + 2], 0);
            for (y, &cells) in wanted.iter().enumerate().filter(|(_, cells)| **cells != 0) {
                (filled.max(y)..y + 3).for_each(|row| fill(&mut rows[row], &around, row));
                filled = y + 3;
                rule.step_row([&rows[y], &rows[y + 1], &rows[y + 2]], y as u8, cells, phase, &mut changes);
                cost += CELL_COST * u64::from(cells.count_ones());
            }
            ends.push((corner, changes.len()));
        }
        let mut start = 0;
        for &(corner, end) in &ends {
            if start < end {
                self.change(corner, changes[start..end].iter().copied());
            }
            start = end;
        }
        cost + VISIT_COST * ends.len() as u64
    }

    /// The cells that see a stirred one.
    fn take_unsettled(&mut self) -> FxHashMap<CellPos, TileMask> {
        let mut unsettled = FxHashMap::with_capacity_and_hasher(2 * self.stirred.len(), Default::default());
        for (corner, stirred) in self.stirred.drain() {
            // With the rows just above and below.
            let mut tall = [0; SIDE + 2];
            for offset in 0..3 {
                tall[offset..].iter_mut().zip(stirred).for_each(|(tall, bits)| *tall |= bits);
            }
            let columns = stirred.iter().fold(0, |all, bits| all | bits);
            for across in (-1..=1).filter(|&across| spread(columns, across) != 0) {
                for (down, rows, first) in
                    [(-1, &tall[..1], SIDE - 1), (0, &tall[1..=SIDE], 0), (1, &tall[SIDE + 1..], 0)]
                {
                    if down == 0 || spread(rows[0], across) != 0 {
                        let place = corner + CellPos::new(across, down).times(SIDE as i64);
                        let mask = &mut unsettled.entry(place).or_insert([0; SIDE])[first..];
                        mask.iter_mut().zip(rows).for_each(|(mask, &bits)| *mask |= spread(bits, across));
                    }
                }
            }
        }
        unsettled
    }
}

/// Those cells of a row and their neighbours that lie in its own square, or in the one to the left or right.
#[inline(always)]
fn spread(bits: u64, across: i64) -> u64 {
    match across {
        0 => bits << 1 | bits | bits >> 1,
        1 => bits >> 63,
        _ => bits << 63,
    }
}

fn clip(corner: CellPos, mask: &mut TileMask, board: CellRect) {
    let columns = Strip { start: CellPos::new(corner.x, board.min.y), bits: u64::MAX }.clipped(board);
    for (y, bits) in (corner.y..).zip(mask) {
        *bits &= columns.filter(|_| (board.min.y..=board.max.y).contains(&y)).map_or(0, |strip| strip.bits);
    }
}

/// Copies a row of the middle one of nine squares, with one more cell at each end. Row 0 is the one above it.
fn fill(cells: &mut [u8; SIDE + 2], around: &[&TileCells; 9], row: usize) {
    let (west, y) = (row.div_ceil(SIDE) * 3, (row + SIDE - 1) % SIDE);
    cells[0] = around[west][y][SIDE - 1];
    cells[1..=SIDE].copy_from_slice(&around[west + 1][y]);
    cells[SIDE + 1] = around[west + 2][y][0];
}
