//! What the trees of one forest share, and what a copy in another forest does not.

use std::time::Duration;

use crate::geom::CellPos;
use crate::life::engines::hashlife::{JumpError, JumpMemory, JumpRule, Tree};
use crate::life::engines::kernel;
use crate::life::engines::stepping::PreparedRule;
use crate::life::rules::Phase;
use crate::life::{Budget, CellSet, Rule};

const AMPLE_BUDGET: Budget = Budget::of(Duration::from_secs(100));
const AMPLE_BYTES: u64 = 64 << 20;

fn r_pentomino() -> Tree {
    let positions = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    let cells: CellSet = positions.into_iter().map(|(x, y)| (CellPos::new(x, y), 1)).collect();
    Tree::new(2).with_strips(cells.strips().iter().copied())
}

/// Jumps under Life to the generation at which the R-pentomino settles, with 116 cells.
fn jump(tree: &Tree, budget: &mut Budget, bytes: u64) -> Result<Tree, JumpError> {
    let stepping = PreparedRule::new(Rule::LIFE, kernel::chosen_level());
    let rule = JumpRule { rule: Rule::LIFE, stepping: &stepping, phase: Phase::Even };
    tree.jump(rule, 1103, budget, JumpMemory { bytes, is_hurried: false })
}

/// The estimated nanoseconds of that jump, which are few if the forest has its results.
fn cost_of_jump(tree: &Tree) -> u64 {
    let mut budget = AMPLE_BUDGET;
    assert_eq!(jump(tree, &mut budget, AMPLE_BYTES).unwrap().population(), 116);
    budget.spent_since(AMPLE_BUDGET)
}

#[test]
fn a_clone_shares_the_results_and_can_lose_them() {
    let original = r_pentomino();
    let clone = original.clone();
    let first_cost = cost_of_jump(&original);
    assert!(cost_of_jump(&clone) < first_cost / 100);
    clone.forget_results();
    assert_eq!(cost_of_jump(&original), first_cost);
}

#[test]
fn a_limit_on_a_copy_leaves_the_forest_of_the_original_alone() {
    let original = r_pentomino();
    cost_of_jump(&original);
    let cost_with_results = cost_of_jump(&original);
    let bytes_with_results = original.forest_bytes();

    let copy = original.copied_to_new_forest();
    assert_eq!(copy, original);
    cost_of_jump(&copy);
    let mut budget = AMPLE_BUDGET;
    assert_eq!(jump(&copy, &mut budget, 1000), Err(JumpError::OutOfMemory));
    assert!(copy.forest_bytes() < bytes_with_results / 4);

    assert_eq!(original.forest_bytes(), bytes_with_results);
    assert_eq!(cost_of_jump(&original), cost_with_results);
}

#[test]
fn shrinking_frees_results_only_when_the_forest_is_over_the_limit() {
    let tree = r_pentomino();
    cost_of_jump(&tree);
    let bytes_with_results = tree.forest_bytes();
    assert!(tree.shrink_forest_to(bytes_with_results).is_ok());
    assert_eq!(tree.forest_bytes(), bytes_with_results);

    assert!(tree.shrink_forest_to(bytes_with_results - 1).is_ok());
    assert!(tree.forest_bytes() < bytes_with_results / 4);

    assert!(tree.shrink_forest_to(1).is_err());
    assert_eq!(tree, r_pentomino());
}

#[test]
fn an_unfinished_jump_goes_on_when_it_is_asked_for_again() {
    let tree = r_pentomino();
    let mut interruptions = 0;
    let end = loop {
        let mut budget = Budget::of(Duration::from_nanos(1));
        match jump(&tree, &mut budget, AMPLE_BYTES) {
            Ok(end) => break end,
            Err(error) => assert_eq!(error, JumpError::Unfinished),
        }
        interruptions += 1;
    };
    assert!(interruptions > 10);
    assert_eq!(end.population(), 116);
}
