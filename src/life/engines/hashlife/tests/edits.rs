//! Reading and editing a tree must agree with doing the same to a list of its cells.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::{cell_within, rect_within, small_soup};
use crate::geom::{CellPos, CellRect};
use crate::life::engines::hashlife::{LeafCells, ORIGIN, Tree, TreeBuilder};
use crate::life::{CellSet, CellSetBuilder, PatternCells, Turn};
use crate::testing::proptest_config;

const STATES: u8 = 7;

fn tree_of(cells: &CellSet) -> Tree {
    Tree::new(STATES.into()).with_strips(cells.strips().iter().copied())
}

fn cells_of(tree: &Tree) -> CellSet {
    let mut cells = CellSetBuilder::default();
    tree.scan(CellRect::EVERYWHERE, &mut |strip, state| cells.add_strip(strip, state));
    cells.finish()
}

proptest! {
    #![proptest_config(proptest_config(48))]

    #[test]
    fn a_tree_measures_as_its_cells_do(cells in small_soup(STATES), place in cell_within(200)) {
        let tree = tree_of(&cells);
        prop_assert_eq!(tree.population(), cells.iter().count() as u128);
        prop_assert_eq!(tree.bounds(), cells.bounds());
        prop_assert_eq!(tree.highest_state(), cells.highest_state());
        match tree.cell_near(place) {
            Some(cell) => prop_assert_ne!(tree.state(cell), 0),
            None => prop_assert_eq!(tree.population(), 0),
        }
    }

    #[test]
    fn a_tree_moves_and_turns_as_its_cells_do(
        cells in small_soup(STATES),
        offset in prop_oneof![cell_within(100), cell_within(1 << 45)],
        turn in select(vec![Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise]),
    ) {
        let tree = tree_of(&cells);
        prop_assert_eq!(cells_of(&tree.moved(offset)), cells.moved(offset));
        prop_assert_eq!(cells_of(&tree.turned(turn)), cells.turned(turn));
    }

    #[test]
    fn a_copy_with_fewer_states_loses_the_higher_ones(cells in small_soup(STATES), states in 2..9u16) {
        prop_assert_eq!(cells_of(&tree_of(&cells).with_states(states)), cells.within_states(states));
    }

    #[test]
    fn a_cut_keeps_the_cells_on_one_side(cells in small_soup(STATES), rect in rect_within(100)) {
        let tree = tree_of(&cells);
        let inside: CellSet = cells.iter().filter(|&(cell, _)| rect.contains(cell)).collect();
        let outside: CellSet = cells.iter().filter(|&(cell, _)| !rect.contains(cell)).collect();
        prop_assert_eq!(cells_of(&tree.cells_inside(rect)), inside);
        prop_assert_eq!(cells_of(&tree.cells_outside(rect)), outside);
    }

    #[test]
    fn the_upper_cells_of_an_overlay_win(under in small_soup(STATES), over in small_soup(STATES)) {
        let states: BTreeMap<CellPos, u8> = under.iter().chain(over.iter()).collect();
        let expected: CellSet = states.into_iter().collect();
        prop_assert_eq!(cells_of(&tree_of(&under).overlaid(&tree_of(&over))), expected);
    }

    #[test]
    fn trees_are_equal_if_their_cells_are(one in small_soup(STATES), other in small_soup(STATES)) {
        prop_assert_eq!(tree_of(&one), tree_of(&one).with_states(100));
        prop_assert_eq!(tree_of(&one) == tree_of(&other), one == other);
    }

    #[test]
    fn a_tree_looks_from_afar_as_its_cells_do(
        cells in small_soup(2),
        pixel_side in select(vec![2, 3, 7, 24, 32, 96]),
    ) {
        let half_view = CellPos::new(50, 40).times(pixel_side);
        let view = CellRect { min: ORIGIN - half_view, max: ORIGIN + half_view - CellPos::new(1, 1) };
        let picture_of = |cells: PatternCells| -> Vec<f32> {
            cells.density(view, pixel_side).rows().flatten().collect()
        };
        prop_assert_eq!(picture_of(PatternCells::Tree(tree_of(&cells))), picture_of(cells.into()));
    }
}

#[test]
fn a_population_beyond_64_bits_is_exact() {
    let mut builder = TreeBuilder::new(2);
    let mut full_node = builder.add_leaf((0..32).map(|y| (y, u32::MAX, 1)));
    for power in LeafCells::POWER + 1..=40 {
        full_node = builder.add_branch(power, [full_node; 4]);
    }
    let tree = builder.finish(40, [full_node; 4]);
    assert_eq!(tree.population(), 1 << 82);
    assert_eq!(tree.cells_outside(CellRect::at(ORIGIN)).population(), (1 << 82) - 1);
}
