//! What stands round the nodes of a macrocell file.

use super::load;
use crate::formats::Format;
use crate::life::Rule;

#[test]
fn an_empty_name_leaves_the_rule_alone() {
    let mut pattern = load("!Name:\n!Rule: B36/S23\n.O\nOO").pattern;
    assert_eq!(pattern.credits.name, None);
    pattern.credits.name = Some(" ".into());
    let mut saved = Vec::new();
    Format::Macrocell.write(&pattern, &mut saved).unwrap();
    assert!(!String::from_utf8_lossy(&saved).contains("#N"));
    for text in [&saved[..], b"[M2]\n#R B36/S23\n#N\n.*$**$"] {
        assert_eq!(load(text).pattern.rule, Rule::parse("B36/S23").ok());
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
