//! Places cells at random under a symmetry. The cells that a seed gives are promised never to change.
//!
//! A symmetry sorts the cells into *orbits*: a cell and its images, which live or die together. Most orbits are of one
//! size, but those on a mirror or at the centre are smaller, so not every count of cells can be had.
//!
//! 1. Count the orbits of each size.
//! 2. Decide how many of each size to take, so as to come nearest to the count.
//! 3. Go through the orbits in order, and take each with the probability (still wanted) / (still to come) of its size.
//!    That takes exactly the number wanted, and favours none.

use rand::Rng;

use super::random::{random_below, random_state};
use super::symmetry::Symmetry;
use crate::geom::{CellPos, CellRect, Size};

/// Orbits have 1, 2, 4 or 8 cells. An orbit of *size class* k has 2^k.
const SIZE_CLASSES: usize = 4;

/// A number of orbits for each size class.
type OrbitCounts = [u64; SIZE_CLASSES];

/// Each size class may take from two fewer to five more than its even share, which makes eight choices.
const MOST_BELOW_SHARE: u64 = 2;
const CHOICES_PER_CLASS: u64 = 8;

struct SoupOrbit {
    first_cell: CellPos,
    size_class: usize,
}

/// About `count` cells in the middle of a board, with each orbit in a state from 1 to `highest_state`. A cell on a
/// mirror comes more than once.
pub fn symmetric_cells(
    symmetry: Symmetry,
    board: Size,
    count: u64,
    highest_state: u8,
    mut rng: impl Rng,
) -> impl Iterator<Item = (CellPos, u8)> {
    let size = symmetry.fitting(board);
    let last = CellPos::new(i64::from(size.width) - 1, i64::from(size.height) - 1);
    let margin =
        CellPos::new(i64::from(board.width - size.width) / 2, i64::from(board.height - size.height) / 2);
    let corner = CellRect::centred(board).min + margin;

    let mut to_come: OrbitCounts = [0; SIZE_CLASSES];
    for orbit in orbits(symmetry, last) {
        to_come[orbit.size_class] += 1;
    }
    let mut wanted = orbits_to_take(count, to_come);

    let taken = orbits(symmetry, last).filter_map(move |SoupOrbit { first_cell, size_class }| {
        let is_taken = random_below(&mut rng, to_come[size_class]) < wanted[size_class];
        to_come[size_class] -= 1;
        if !is_taken {
            return None;
        }
        wanted[size_class] -= 1;
        Some((first_cell, random_state(&mut rng, highest_state)))
    });
    taken.flat_map(move |(first_cell, state)| {
        symmetry.images(first_cell, last).map(move |cell| (corner + cell, state))
    })
}

/// The orbits of the area from (0, 0) to `last`, in the reading order of their first cells.
fn orbits(symmetry: Symmetry, last: CellPos) -> impl Iterator<Item = SoupOrbit> {
    let area = CellRect::spanning(CellPos::default(), last);
    area.cells().filter_map(move |cell| orbit_starting_at(cell, symmetry, last))
}

fn orbit_starting_at(cell: CellPos, symmetry: Symmetry, last: CellPos) -> Option<SoupOrbit> {
    let mut image_count = 0u32;
    let mut repeat_count = 0;
    for image in symmetry.images(cell, last) {
        if image < cell {
            return None;
        }
        image_count += 1;
        repeat_count += u32::from(image == cell);
    }
    // Every cell of an orbit comes equally often among the images.
    let orbit_size = image_count / repeat_count;
    Some(SoupOrbit { first_cell: cell, size_class: orbit_size.ilog2() as usize })
}

fn cell_count(orbits: OrbitCounts) -> u64 {
    (0..SIZE_CLASSES).map(|size_class| orbits[size_class] << size_class).sum()
}

/// The numbers of orbits whose cells come nearest to `count`. A tie goes to the most even choice, then to the first.
fn orbits_to_take(count: u64, available: OrbitCounts) -> OrbitCounts {
    let area = cell_count(available);
    let even_share = available.map(|orbit_count| orbit_count * count.min(area) / area);

    // The digits of `choice`, in base eight, say how far each class is from its even share.
    let candidate = |choice: u64| -> OrbitCounts {
        std::array::from_fn(|size_class| {
            let digit = choice / CHOICES_PER_CLASS.pow(size_class as u32) % CHOICES_PER_CLASS;
            (even_share[size_class] + digit).saturating_sub(MOST_BELOW_SHARE).min(available[size_class])
        })
    };
    let badness = |taken: &OrbitCounts| {
        let miss = cell_count(*taken).abs_diff(count);
        let unevenness: u64 = taken.iter().zip(even_share).map(|(taken, even)| taken.abs_diff(even)).sum();
        (miss, unevenness)
    };
    let choice_count = CHOICES_PER_CLASS.pow(SIZE_CLASSES as u32);
    (0..choice_count).map(candidate).min_by_key(badness).unwrap_or(even_share)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::life::CellSet;
    use crate::life::Turn::{Clockwise, FlipX, FlipY};

    proptest! {
        #![proptest_config(crate::testing::proptest_config(200))]

        #[test]
        fn a_soup_has_its_symmetry_and_the_nearest_count(
            (symmetry, parts, motions) in select(vec![
                (Symmetry::C2, 2, vec![vec![Clockwise; 2]]),
                (Symmetry::C4, 4, vec![vec![Clockwise]]),
                (Symmetry::D2, 2, vec![vec![FlipX]]),
                (Symmetry::D4, 4, vec![vec![FlipX], vec![FlipY]]),
                (Symmetry::D8, 8u64, vec![vec![FlipX], vec![Clockwise]]),
            ]),
            width in 1..20u32,
            height in 1..20u32,
            percent in 0..=100u64,
        ) {
            let size = Size::new(width, height);
            let count = symmetry.fitting(size).area() * percent / 100;
            let rng = Xoshiro256PlusPlus::seed_from_u64(percent);
            let cells: CellSet = symmetric_cells(symmetry, size, count, 3, rng).collect();
            for turns in motions {
                let mut turned = cells.clone();
                for turn in turns {
                    turned = turned.turned(turn);
                }
                prop_assert_eq!(turned.centred(), cells.centred());
            }
            let allowed_miss = if count % parts == 0 { 0 } else { (parts / 2).min(2) };
            prop_assert!(cells.population().abs_diff(count) <= allowed_miss, "{} for {count}", cells.population());
            prop_assert!(cells.bounds().is_none_or(|bounds| CellRect::centred(size).encloses(bounds)));
        }
    }
}
