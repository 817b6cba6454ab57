//! Flips and quarter turns of a set of cells, done on whole words.

use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, CellSetBuilder, Strip};

/// A flip or a quarter turn about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// (x, y) goes to (−x, y).
    FlipX,
    /// (x, y) goes to (x, −y).
    FlipY,
    /// (x, y) goes to (−y, x).
    Clockwise,
    /// (x, y) goes to (y, −x).
    Anticlockwise,
}

impl Turn {
    pub fn applied_to(self, CellPos { x, y }: CellPos) -> CellPos {
        match self {
            Self::FlipX => CellPos::new(-x, y),
            Self::FlipY => CellPos::new(x, -y),
            Self::Clockwise => CellPos::new(-y, x),
            Self::Anticlockwise => CellPos::new(y, -x),
        }
    }

    pub fn applied_to_rect(self, rect: CellRect) -> CellRect {
        CellRect::spanning(self.applied_to(rect.min), self.applied_to(rect.max))
    }
}

/// A strip, and the state of its cells.
type Layer = (Strip, u8);

impl CellSet {
    /// The set flipped or turned. It takes at most [`Self::memory_when_turned`] bytes.
    pub fn turned(&self, turn: Turn) -> Self {
        let mut turned = Vec::with_capacity(self.most_strips_when_turned(turn));
        for band in self.bands(turn) {
            match turn {
                Turn::FlipX => turned.extend(mirrored_row(band).strips()),
                Turn::FlipY => turned.extend(band.iter().map(|&(strip, state)| {
                    (Strip { start: CellPos::new(strip.start.x, -strip.start.y), ..strip }, state)
                })),
                Turn::Clockwise | Turn::Anticlockwise => rotate_band(band, turn, &mut turned),
            }
        }
        turned.shrink_to_fit();
        Self::from_aligned_strips(turned)
    }

    /// An upper bound on the bytes that [`Self::turned`] gives. A long row grows 64-fold as a column.
    pub fn memory_when_turned(&self, turn: Turn) -> u64 {
        (self.most_strips_when_turned(turn) * size_of::<Layer>()) as u64
    }

    fn most_strips_when_turned(&self, turn: Turn) -> usize {
        let most_from = |band: &[Layer]| {
            let (mut left, mut right, mut cells, mut states) = (i64::MAX, i64::MIN, 0, 0);
            for &(strip, state) in band {
                (left, right) = (left.min(strip.start.x), right.max(strip.start.x + 64));
                cells += strip.bits.count_ones() as usize;
                states = states.max(usize::from(state));
            }
            let width = (right - left) as usize;
            match turn {
                Turn::FlipX => (2 * band.len()).min((width / 64 + 1).saturating_mul(states)),
                Turn::FlipY => band.len(),
                Turn::Clockwise | Turn::Anticlockwise => cells.min(width.saturating_mul(states)),
            }
        };
        self.bands(turn).map(most_from).sum()
    }

    /// The rows that are turned together: one for a flip, or the 64 that become one column of strips.
    fn bands(&self, turn: Turn) -> impl Iterator<Item = &[Layer]> {
        let band = move |(strip, _): &Layer| match turn {
            Turn::FlipX | Turn::FlipY => strip.start.y,
            Turn::Clockwise => (-strip.start.y).div_euclid(64),
            Turn::Anticlockwise => strip.start.y.div_euclid(64),
        };
        self.strips().chunk_by(move |a, b| band(a) == band(b))
    }
}

fn mirrored_row(row: &[Layer]) -> CellSet {
    let mut mirrored = CellSetBuilder::default();
    for &(Strip { start, bits }, state) in row.iter().rev() {
        let start = CellPos::new(-(start.x + 63), start.y);
        mirrored.add_strip(Strip { start, bits: bits.reverse_bits() }, state);
    }
    mirrored.finish()
}

/// Turns a band a square of 64 by 64 cells at a time.
fn rotate_band(band: &[Layer], turn: Turn, turned: &mut Vec<Layer>) {
    let place = |cell| turn.applied_to(cell);
    let square_of = |&&(strip, state): &&Layer| (strip.start.x, state);
    let mut layers: Vec<&Layer> = band.iter().collect();
    layers.sort_unstable_by_key(square_of);
    for rows in layers.chunk_by(|a, b| square_of(a) == square_of(b)) {
        let mut square = [0; 64];
        for (strip, _) in rows {
            square[place(strip.start).x.rem_euclid(64) as usize] = strip.bits;
        }
        transpose(&mut square);
        let &(first, state) = rows[0];
        for (column, bits) in (0..).zip(square).filter(|&(_, bits)| bits != 0) {
            let cell = place(first.start + CellPos::new(column, 0));
            turned.push((Strip { start: CellPos::new(cell.x & !63, cell.y), bits }, state));
        }
    }
}

/// Exchanges bit j of word k with bit k of word j, by swapping the off-diagonal quarters of ever
/// smaller squares.
fn transpose(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for upper in (0..64).filter(|word| word & half == 0) {
            let difference = ((square[upper] >> half) ^ square[upper + half]) & low_halves;
            square[upper] ^= difference << half;
            square[upper + half] ^= difference;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    const TURNS: [Turn; 4] = [Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise];

    proptest! {
        #![proptest_config(proptest_config(100))]

        #[test]
        fn every_cell_goes_where_the_turn_says(
            cells in prop::collection::btree_map((-70..70i64, -70..70i64), 1..4u8, 0..600),
            offset in prop_oneof![Just(0), -CellPos::LIMIT..CellPos::LIMIT],
        ) {
            let cells: CellSet =
                cells.into_iter().map(|((x, y), state)| (CellPos::new(x + offset, y - offset), state)).collect();
            for turn in TURNS {
                let expected = cells.mapped(|CellPos { x, y }| match turn {
                    Turn::FlipX => CellPos::new(-x, y),
                    Turn::FlipY => CellPos::new(x, -y),
                    Turn::Clockwise => CellPos::new(-y, x),
                    Turn::Anticlockwise => CellPos::new(y, -x),
                });
                prop_assert!(expected.memory() <= cells.memory_when_turned(turn));
                prop_assert_eq!(cells.turned(turn), expected);
            }
        }
    }

    #[test]
    fn a_dense_square_needs_little_more_memory_when_turned() {
        let mut square = CellSetBuilder::default();
        (0..2000).for_each(|y| square.add_run(CellPos::new(-1000, y), 2000, 1));
        let square = square.finish();
        for turn in TURNS {
            assert!(square.memory_when_turned(turn) < square.memory() * 11 / 10, "{turn:?}");
            assert_eq!(square.turned(turn).population(), 4_000_000);
        }
    }
}
