//! Flips and quarter turns of a set of cells, done on whole words.
//!
//! The set is cut into *row groups*: the rows whose cells end up in the same strips.
//!
//! - In a flip a group is one row. Flipping it top to bottom changes only its y, and flipping it left to right
//!   reverses the bits of each strip.
//! - In a quarter turn a group is the 64 rows that become one column of strips. It is cut into squares of 64 by 64
//!   cells, and each square is turned by transposing it as a matrix of bits.

use super::set::{CellSet, CellSetBuilder};
use super::strip::Strip;
use crate::geom::{CellPos, CellRect};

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
    /// Applied one after another, these give all eight orientations. The first four only rotate.
    pub const ALL_ORIENTATIONS: [Self; 8] = [
        Self::Clockwise,
        Self::Clockwise,
        Self::Clockwise,
        Self::Clockwise,
        Self::FlipX,
        Self::Clockwise,
        Self::Clockwise,
        Self::Clockwise,
    ];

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

    /// Where a rectangle goes when it is turned about its own middle. Rounding is towards zero, so that turning back,
    /// or turning four times, gives the first rectangle again.
    pub fn applied_about_middle(self, rect: CellRect) -> CellRect {
        let turned = self.applied_to_rect(rect);
        let margin = CellPos::new((rect.width() - turned.width()) / 2, (rect.height() - turned.height()) / 2);
        turned.moved(rect.min + margin - turned.min)
    }

    /// A number that is the same for the rows of one group.
    fn row_group(self, y: i64) -> i64 {
        match self {
            Self::FlipX | Self::FlipY => y,
            Self::Clockwise => (-y).div_euclid(Strip::WIDTH),
            Self::Anticlockwise => y.div_euclid(Strip::WIDTH),
        }
    }
}

/// The strips of one row group, each with its state.
type RowGroup = [(Strip, u8)];

impl CellSet {
    /// The set flipped or turned. The result takes at most [`Self::memory_when_turned`] bytes.
    pub fn turned(&self, turn: Turn) -> Self {
        let mut turned = Vec::with_capacity(self.most_strips_when_turned(turn));
        for group in self.row_groups(turn) {
            match turn {
                Turn::FlipX => turned.extend(mirrored_row(group).strips()),
                Turn::FlipY => {
                    for &(strip, state) in group {
                        turned.push((Strip { start: turn.applied_to(strip.start), ..strip }, state));
                    }
                }
                Turn::Clockwise | Turn::Anticlockwise => rotate_group(group, turn, &mut turned),
            }
        }
        turned.shrink_to_fit();
        Self::from_aligned_strips(turned)
    }

    /// The set in each of [`Turn::ALL_ORIENTATIONS`].
    pub fn orientations(&self) -> [Self; 8] {
        let mut turned = self.clone();
        Turn::ALL_ORIENTATIONS.map(|turn| {
            turned = turned.turned(turn);
            turned.clone()
        })
    }

    /// An upper bound on the bytes of [`Self::turned`]. A long row takes 64 times as much when it is a column.
    pub fn memory_when_turned(&self, turn: Turn) -> u64 {
        self.most_strips_when_turned(turn) as u64 * size_of::<(Strip, u8)>() as u64
    }

    fn most_strips_when_turned(&self, turn: Turn) -> usize {
        self.row_groups(turn).map(|group| most_strips_from(group, turn)).fold(0, usize::saturating_add)
    }

    fn row_groups(&self, turn: Turn) -> impl Iterator<Item = &RowGroup> {
        self.strips().chunk_by(move |(a, _), (b, _)| turn.row_group(a.start.y) == turn.row_group(b.start.y))
    }
}

/// An upper bound on the strips that one group turns into.
fn most_strips_from(group: &RowGroup, turn: Turn) -> usize {
    let mut left = i64::MAX;
    let mut right = i64::MIN;
    let mut cell_count = 0;
    let mut highest_state = 0;
    for &(strip, state) in group {
        left = left.min(strip.start.x);
        right = right.max(strip.start.x + Strip::WIDTH);
        cell_count += i64::from(strip.cell_count());
        highest_state = highest_state.max(i64::from(state));
    }
    let width = right - left;
    let strip_count = group.len() as i64;
    // Every start can have at most one strip for each state.
    let most = match turn {
        Turn::FlipX => (2 * strip_count).min((width / Strip::WIDTH + 1).saturating_mul(highest_state)),
        Turn::FlipY => strip_count,
        Turn::Clockwise | Turn::Anticlockwise => cell_count.min(width.saturating_mul(highest_state)),
    };
    usize::try_from(most).unwrap_or(usize::MAX)
}

fn mirrored_row(row: &RowGroup) -> CellSet {
    let mut builder = CellSetBuilder::default();
    for &(strip, state) in row.iter().rev() {
        let last_cell = strip.cell(u64::BITS - 1);
        let start = Turn::FlipX.applied_to(last_cell);
        builder.add_strip(Strip { start, bits: strip.bits.reverse_bits() }, state);
    }
    builder.finish()
}

/// Turns a group one square at a time, and adds the result to `turned`. Each state has squares of its own.
fn rotate_group(group: &RowGroup, turn: Turn, turned: &mut Vec<(Strip, u8)>) {
    let square_key = |&&(strip, state): &&(Strip, u8)| (strip.start.x, state);
    let mut strips: Vec<&(Strip, u8)> = group.iter().collect();
    strips.sort_unstable_by_key(square_key);
    for rows in strips.chunk_by(|a, b| square_key(a) == square_key(b)) {
        // Each row is filed under the bit that it will have in the new strips, so one transposition does the turn.
        let mut square = [0; 64];
        for (row, _) in rows {
            let new_bit = turn.applied_to(row.start).x.rem_euclid(Strip::WIDTH);
            square[new_bit as usize] = row.bits;
        }
        transpose(&mut square);
        let &(first_row, state) = rows[0];
        for (column, bits) in (0..).zip(square) {
            if bits == 0 {
                continue;
            }
            let cell = turn.applied_to(first_row.cell(column));
            let start = CellPos::new(cell.x - cell.x.rem_euclid(Strip::WIDTH), cell.y);
            turned.push((Strip { start, bits }, state));
        }
    }
}

/// Exchanges bit j of word k with bit k of word j, by swapping the off-diagonal quarters of ever smaller squares.
fn transpose(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        // This has `half` ones, then `half` zeros, and so on.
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
        for y in 0..2000 {
            square.add_run(CellPos::new(-1000, y), 2000, 1);
        }
        let square = square.finish();
        for turn in TURNS {
            assert!(square.memory_when_turned(turn) < square.memory() * 11 / 10, "{turn:?}");
            assert_eq!(square.turned(turn).population(), 4_000_000);
        }
    }
}
