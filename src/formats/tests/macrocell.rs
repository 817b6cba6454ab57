//! Macrocell files, small and large.

use super::samples::{highlife, load, refusal, save};
use crate::geom::CellPos;

#[test]
fn an_empty_name_leaves_the_rule_alone() {
    let mut pattern = load("!Name:\n!Rule: B36/S23\n.O\nOO").pattern;
    assert_eq!(pattern.credits.name, None);
    pattern.credits.name = Some(" ".into());
    let saved = save("a.mc", &pattern).bytes;
    assert!(!String::from_utf8_lossy(&saved).contains("#N"));
    for text in [&saved[..], b"[M2]\n#R B36/S23\n#N\n.*$**$"] {
        assert_eq!(load(text).pattern.rule, highlife());
    }
}

#[test]
fn words_may_come_before_and_after_a_tree_of_any_size() {
    for levels in [3, 20] {
        // Each level is four copies of the one below, and the leaf has three cells.
        let branches: String = (1..=levels).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)).collect();
        let text = format!("[edit] mended\n[M2] (golly 4.2)\n***$\n{branches}Enjoy!");
        assert_eq!(load(text).pattern.cells.population(), 3 << (2 * levels));
    }
}

#[test]
fn a_huge_root_is_cropped_only_if_its_cells_are_near_the_origin() {
    // Node 21 is a full square of level 23. Above it, each node has one child, in the same quarter.
    let tree_with_child_in = |quadrants: fn(u32) -> String| {
        let mut text = "[M2]\n***$\n".to_string();
        for child in 1..=20 {
            text += &format!("{} {child} {child} {child} {child}\n", child + 3);
        }
        for child in 21..=80 {
            text += &format!("{} {}\n", child + 3, quadrants(child));
        }
        text + "84 0 0 0 81\n"
    };
    let near = load(tree_with_child_in(|child| format!("{child} 0 0 0"))).pattern.cells;
    assert_eq!(near.population(), 3 << 40);
    assert_eq!(near.bounds().unwrap().min, CellPos::new(0, 1));
    assert!(refusal(tree_with_child_in(|child| format!("0 {child} 0 0"))).contains("10^15"));
}
