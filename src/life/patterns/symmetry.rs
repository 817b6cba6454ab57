//! Symmetric soups. The cells that a seed gives are promised never to change.
//!
//! A symmetry sorts the cells into *orbits*, which live or die together. Most are of one size, but those on a
//! mirror or at the centre are smaller. So many of each size are chosen as come nearest to the count.

use rand::Rng;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::patterns::random::random_below;

/// Orbits have 1, 2, 4 or 8 cells.
const SIZES: usize = 4;

/// `C` is for rotations and `D` for mirrors, and the number is that of the like parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    C1,
    C2,
    C4,
    D2,
    D4,
    D8,
}

impl Symmetry {
    pub const ALL: [Self; 6] = [Self::C1, Self::C2, Self::C4, Self::D2, Self::D4, Self::D8];

    pub fn name(self) -> &'static str {
        ["C1", "C2", "C4", "D2", "D4", "D8"][self as usize]
    }

    pub fn description(self) -> &'static str {
        ["no symmetry", "half turns", "quarter turns", "one mirror", "two mirrors", "four mirrors"]
            [self as usize]
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The largest part of an area that it can fill.
    pub fn fitting(self, size: Size) -> Size {
        let side = size.width.min(size.height);
        if matches!(self, Self::C4 | Self::D8) { Size::new(side, side) } else { size }
    }

    /// Where a cell is sent, in an area from (0, 0) to `last`. A place may come more than once.
    fn images(self, CellPos { x, y }: CellPos, last: CellPos) -> impl Iterator<Item = CellPos> + Clone {
        let (across, down) = (last.x - x, last.y - y);
        let all =
            [(x, y), (across, down), (across, y), (x, down), (down, x), (y, across), (y, x), (down, across)];
        let chosen: &[usize] = match self {
            Self::C1 => &[0],
            Self::C2 => &[0, 1],
            Self::C4 => &[0, 1, 4, 5],
            Self::D2 => &[0, 2],
            Self::D4 => &[0, 1, 2, 3],
            Self::D8 => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        chosen.iter().map(move |&index| CellPos::new(all[index].0, all[index].1))
    }

    /// About `count` cells in the middle of a board, each orbit in a state from 1 to `highest_state`.
    /// A cell on a mirror comes more than once.
    pub(in crate::life) fn soup(
        self,
        board: Size,
        count: u64,
        highest_state: u8,
        mut rng: impl Rng,
    ) -> impl Iterator<Item = (CellPos, u8)> {
        let size = self.fitting(board);
        let last = CellPos::new(i64::from(size.width) - 1, i64::from(size.height) - 1);
        let margin =
            CellPos::new(((board.width - size.width) / 2).into(), ((board.height - size.height) / 2).into());
        let corner = CellRect::centred(board).min + margin;
        // Each orbit's first cell, and the power of two of its size.
        let orbits = move || {
            CellRect::spanning(CellPos::default(), last).cells().filter_map(move |cell| {
                let images = self.images(cell, last);
                let size = || images.clone().count() / images.clone().filter(|&image| image == cell).count();
                images.clone().all(|image| image >= cell).then(|| (cell, size().ilog2() as usize))
            })
        };
        let mut left = [0; SIZES];
        orbits().for_each(|(_, power)| left[power] += 1);
        let mut wanted = share_out(count, left);
        let chosen = orbits().filter_map(move |(first, power)| {
            let is_chosen = random_below(&mut rng, left[power]) < wanted[power];
            left[power] -= 1;
            wanted[power] -= u64::from(is_chosen);
            is_chosen.then(|| (first, 1 + random_below(&mut rng, highest_state.into()) as u8))
        });
        chosen
            .flat_map(move |(first, state)| self.images(first, last).map(move |cell| (corner + cell, state)))
    }
}

/// How many to take of the orbits of each size: the total that is nearest to `count`, as evenly as it can be had.
fn share_out(count: u64, orbits: [u64; SIZES]) -> [u64; SIZES] {
    let cells = |taken: [u64; SIZES]| (0..SIZES).map(|power| taken[power] << power).sum::<u64>();
    let even = orbits.map(|all| all * count.min(cells(orbits)) / cells(orbits));
    // Each size may have from two fewer to five more than its even share.
    let choices = (0..8u64.pow(SIZES as u32)).map(|choice| {
        std::array::from_fn(|power| {
            (even[power] + (choice >> (3 * power) & 7)).saturating_sub(2).min(orbits[power])
        })
    });
    let unevenness =
        |taken: [u64; SIZES]| (0..SIZES).map(|power| taken[power].abs_diff(even[power])).sum::<u64>();
    choices.min_by_key(|&taken| (cells(taken).abs_diff(count), unevenness(taken))).unwrap_or(even)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use rand::SeedableRng;

    use super::*;
    use crate::life::CellSet;
    use crate::life::Turn::{self, Clockwise, FlipX, FlipY};

    fn at_origin(cells: &CellSet) -> CellSet {
        cells.moved(cells.bounds().map_or(CellPos::default(), |bounds| bounds.min.times(-1)))
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_config(200))]

        #[test]
        fn a_soup_has_its_symmetry_and_the_nearest_count(
            (symmetry, parts, moves) in select(vec![
                (Symmetry::C2, 2, vec![vec![Clockwise; 2]]),
                (Symmetry::C4, 4, vec![vec![Clockwise]]),
                (Symmetry::D2, 2, vec![vec![FlipX]]),
                (Symmetry::D4, 4, vec![vec![FlipX], vec![FlipY]]),
                (Symmetry::D8, 8u64, vec![vec![FlipX], vec![Clockwise]]),
            ]),
            (width, height, percent) in (1..20u32, 1..20u32, 0..=100u64),
        ) {
            let (size, rng) = (Size::new(width, height), rand::rngs::Xoshiro256PlusPlus::seed_from_u64(percent));
            let count = symmetry.fitting(size).area() * percent / 100;
            let cells: CellSet = symmetry.soup(size, count, 3, rng).collect();
            for turns in moves {
                let moved = turns.into_iter().fold(cells.clone(), |cells, turn: Turn| cells.turned(turn));
                prop_assert_eq!(at_origin(&moved), at_origin(&cells));
            }
            let allowed = if count % parts == 0 { 0 } else { (parts / 2).min(2) };
            prop_assert!(cells.population().abs_diff(count) <= allowed, "{} for {count}", cells.population());
            prop_assert!(cells.bounds().is_none_or(|bounds| CellRect::centred(size).encloses(bounds)));
        }
    }
}
