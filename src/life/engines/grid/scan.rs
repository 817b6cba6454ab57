//! Reads the folded board back out.

use fearless_simd::{Simd, dispatch};

use super::Grid;
use crate::geom::{CellPos, CellRect};
use crate::life::engines::kernel::{BitBlock, LANES};
use crate::life::{Strip, set_bits};

impl Grid {
    pub fn population(&self) -> u64 {
        dispatch!(self.kernel.level, _simd => {
            let mut total = 0;
            for column in 0..self.layout.columns {
                for block in self.layout.column(column) {
                    total += self.occupied(block).count();
                }
            }
            total
        })
    }

    pub fn bounds(&self) -> Option<CellRect> {
        let layout = &self.layout;
        let mut by_row = vec![BitBlock::default(); layout.rows];
        let mut xs = Vec::new();
        for column in 0..layout.columns {
            let mut by_column = BitBlock::default();
            for (row, block) in by_row.iter_mut().zip(layout.column(column)) {
                let block = self.occupied(block);
                (*row, by_column) = (row.or(&block), by_column.or(&block));
            }
            let bits = by_column.0.iter().fold(0, |bits, word| bits | word);
            xs.extend(set_bits(bits).map(|bit| bit as usize * layout.columns + column));
        }
        let mut ys = (0..layout.height).filter(|&y| by_row[y % layout.rows].0[y / layout.rows] != 0);
        let top = ys.next()?;
        let corner = |x: usize, y: usize| self.board.min + CellPos::new(x as i64, y as i64);
        Some(CellRect {
            min: corner(*xs.iter().min()?, top),
            max: corner(*xs.iter().max()?, ys.next_back().unwrap_or(top)),
        })
    }

    /// Visits the cells in `rect` that are not dead, in no particular order.
    pub fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        let Some(rect) = rect.intersection(self.board) else { return };
        let layout = &self.layout;
        let top = (rect.min.y - self.board.min.y) as usize;
        let mut square = [BitBlock::default(); 64];
        for first in (0..layout.columns).step_by(64) {
            let columns = first..layout.columns.min(first + 64);
            for row in (top..top + layout.rows.min(rect.height() as usize)).map(|y| y % layout.rows) {
                let mut any = BitBlock::default();
                for (slot, column) in square.iter_mut().zip(columns.clone()) {
                    *slot = self.occupied(layout.index(column, row));
                    any = any.or(slot);
                }
                if any == BitBlock::default() {
                    continue;
                }
                square[columns.len()..].fill(BitBlock::default());
                dispatch!(self.kernel.level, simd => transpose(simd, &mut square));
                for lane in 0..LANES {
                    for bit in set_bits(any.0[lane]).map(|bit| bit as usize) {
                        let offset = CellPos::new(
                            (bit * layout.columns + first) as i64,
                            (lane * layout.rows + row) as i64,
                        );
                        let strip = Strip { start: self.board.min + offset, bits: square[bit].0[lane] };
                        strip.clipped(rect).into_iter().for_each(&mut *visit);
                    }
                }
            }
        }
    }
}

/// In each lane, exchanges bit j of word k with bit k of word j, which undoes the interleaving.
#[inline(always)]
fn transpose<S: Simd>(simd: S, square: &mut [BitBlock; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for pair in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let exchanged = ((upper.load(simd) >> half as u32) ^ lower.load(simd)) & low_halves;
                upper.store(upper.load(simd) ^ (exchanged << half as u32));
                lower.store(lower.load(simd) ^ exchanged);
            }
        }
    }
}
