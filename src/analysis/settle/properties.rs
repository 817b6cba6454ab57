//! Settling of random worlds, against plain stepping.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::{DEFAULT_CAP, Stable};
use crate::analysis::testing::settled;
use crate::analysis::{Census, ObjectSeparator};
use crate::geom::{CellRect, Size};
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, Pattern, Rule, Topology, World, after};
use crate::testing::proptest_config;

/// Rules and the sides of their boards. Life comes up most often, and the others take longer to repeat.
const RULES_AND_SIDES: [(&str, u32); 5] =
    [("life", 19), ("life", 19), ("life", 19), ("345/2/4", 5), ("B0/S8", 5)];

/// A square about half full, which shrinks to fewer cells.
fn random_square(side: u32) -> impl Strategy<Value = CellSet> {
    let square = CellRect::centred(Size::new(side, side));
    prop::collection::vec(any::<bool>(), (side * side) as usize).prop_map(move |are_alive| {
        let live_cells = square.cells().zip(are_alive).filter(|&(_, is_alive)| is_alive);
        live_cells.map(|(cell, _)| (cell, 1)).collect()
    })
}

fn random_board() -> impl Strategy<Value = Pattern> {
    (select(&RULES_AND_SIDES[..]), any::<bool>()).prop_flat_map(|((rule, side), wraps)| {
        let size = Size::new(side, side);
        let topology = if wraps { Topology::Wrap(size) } else { Topology::Dead(size) };
        let rule = Some(Rule::parse(rule).unwrap());
        random_square(side).prop_map(move |cells| Pattern {
            cells: cells.into(),
            rule,
            topology,
            ..Pattern::default()
        })
    })
}

fn open_world(cells: &CellSet, rule: &str) -> World {
    let rule = Some(Rule::parse(rule).unwrap());
    Pattern { cells: cells.clone().into(), rule, ..Pattern::default() }.to_world(DEFAULT_MEMORY_MIB).unwrap()
}

/// Remembers every generation until one comes round again.
fn settle_by_table(start: &World) -> Stable {
    let mut generations_by_cells = HashMap::new();
    let mut world = start.clone();
    loop {
        if let Some(generation) =
            generations_by_cells.insert(world.cells().strips().to_vec(), world.generation())
        {
            return Stable { generation, period: world.generation() - generation, has_spaceships: false };
        }
        world.advance(1).unwrap();
    }
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn boards_settle_where_a_table_of_all_generations_says(pattern in random_board()) {
        let start = pattern.to_world(DEFAULT_MEMORY_MIB).unwrap();
        let expected = settle_by_table(&start);
        if expected.generation > 0 {
            prop_assert_eq!(settled(&mut start.clone(), expected.generation - 1), None);
        }
        let lowest_cap = expected.generation.max(expected.period);
        prop_assert_eq!(settled(&mut start.clone(), lowest_cap), Some(expected));

        let mut world = start.clone();
        prop_assert_eq!(settled(&mut world, DEFAULT_CAP), Some(expected));
        prop_assert!(world.same_cells(&after(&start, expected.generation)));
    }

    #[test]
    fn settled_open_soups_are_their_objects_for_ever_and_not_a_generation_sooner(cells in random_square(16)) {
        let start = open_world(&cells, "life");
        let mut world = start.clone();
        let stable = settled(&mut world, DEFAULT_CAP).unwrap();
        let census = Census::take(&world, Some(stable), &mut ObjectSeparator::default()).unwrap();
        let predicted = |elapsed| -> CellSet {
            census.objects().flat_map(|object| object.cells_after(elapsed)).collect()
        };
        prop_assert_eq!(after(&world, 5001).cells(), predicted(5001));
        if stable.generation > 0 {
            prop_assert_ne!(after(&start, stable.generation - 1).cells(), predicted(-1));
        }
    }

    /// Life with its states swapped is a B0 rule, whose objects are separated the second way that
    /// [`crate::analysis::objects`] describes. Both ways must find the same objects.
    #[test]
    fn labels_and_isolation_agree(cells in random_square(8)) {
        let by_labels = settled(&mut open_world(&cells, "life"), DEFAULT_CAP);
        let by_isolation = settled(&mut open_world(&cells, "B0123478/S01234678"), DEFAULT_CAP);
        prop_assert_eq!(by_isolation, by_labels);
    }
}
