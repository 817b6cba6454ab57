//! Settling of random worlds, against plain stepping.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use crate::analysis::{Census, DEFAULT_CAP, Separator, Stable, settle};
use crate::geom::{CellPos, Size};
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, Pattern, Rule, Topology, World, after};
use crate::testing::proptest_config;

/// A square about half full, which shrinks to fewer cells.
fn square(side: u32) -> impl Strategy<Value = CellSet> {
    let side = i64::from(side);
    prop::collection::vec(any::<bool>(), (side * side) as usize).prop_map(move |alive| {
        let cells = (0..).zip(alive).filter(|&(_, is_alive)| is_alive);
        cells.map(|(index, _)| (CellPos::new(index % side - side / 2, index / side - side / 2), 1)).collect()
    })
}

/// Life on a board of 19 by 19, or on 5 by 5 a rule that takes longer to repeat.
fn bounded_pattern() -> impl Strategy<Value = Pattern> {
    let rules = select(&[("life", 19), ("life", 19), ("life", 19), ("345/2/4", 5), ("B0/S8", 5)][..]);
    (rules, any::<bool>()).prop_flat_map(|((rule, side), wraps)| {
        let size = Size::new(side, side);
        let topology = if wraps { Topology::Wrap(size) } else { Topology::Dead(size) };
        square(side).prop_map(move |cells| Pattern {
            cells: cells.into(),
            rule: Rule::parse(rule).ok(),
            topology,
            ..Pattern::default()
        })
    })
}

fn fate(start: &World, cap: u64) -> (Option<Stable>, World) {
    let mut world = start.clone();
    (settle(&mut world, cap, &mut Separator::default(), &mut |_| true).unwrap(), world)
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn bounded_boards_settle_where_a_table_of_all_generations_says(pattern in bounded_pattern()) {
        let start = pattern.to_world(DEFAULT_MEMORY_MIB).unwrap();
        let (mut seen, mut walker) = (HashMap::new(), start.clone());
        let generation = loop {
            match seen.insert(walker.cells().strips().to_vec(), walker.generation()) {
                Some(earlier) => break earlier,
                None => walker.advance(1).unwrap(),
            }
        };
        let expected = Stable { generation, period: walker.generation() - generation };
        if generation > 0 {
            prop_assert_eq!(fate(&start, generation - 1).0, None);
        }
        prop_assert_eq!(fate(&start, generation.max(expected.period)).0, Some(expected));
        let (stable, world) = fate(&start, DEFAULT_CAP);
        prop_assert_eq!(stable, Some(expected));
        prop_assert!(world.same_cells(&walker));
    }

    #[test]
    fn settled_open_soups_are_their_objects_for_ever_and_not_a_generation_sooner(cells in square(16)) {
        let start = Pattern { cells: cells.into(), ..Pattern::default() }.to_world(DEFAULT_MEMORY_MIB).unwrap();
        let (stable, world) = fate(&start, DEFAULT_CAP);
        let census = Census::take(&world, stable, &mut Separator::default()).unwrap();
        let objects = || census.entries.iter().flat_map(|entry| &entry.objects);
        let predicted = |elapsed| objects().flat_map(|object| object.cells_after(elapsed)).collect::<CellSet>();
        prop_assert_eq!(after(&world, 5001).cells(), predicted(5001));
        if let Some(just_before) = stable.unwrap().generation.checked_sub(1) {
            prop_assert_ne!(after(&start, just_before).cells(), predicted(-1));
        }
    }
}
