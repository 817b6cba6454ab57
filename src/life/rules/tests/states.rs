//! What each kind of rule says about its states.

use crate::life::Rule;

fn rule(text: &str) -> Rule {
    Rule::parse(text).unwrap()
}

#[test]
fn each_kind_of_rule_says_what_its_higher_states_are() {
    let kinds_with = |question: fn(&Rule) -> bool| -> Vec<&str> {
        let kinds = ["life", "star-wars", "LifeHistory", "bosco", "modern-art", "WireWorld"];
        kinds.into_iter().filter(|text| question(&rule(text))).collect()
    };
    assert_eq!(kinds_with(Rule::has_markings), ["LifeHistory"]);
    assert_eq!(kinds_with(Rule::has_dying_states), ["star-wars", "modern-art"]);
    assert_eq!(kinds_with(|rule| !rule.has_births_and_deaths()), ["WireWorld"]);
    assert_eq!(kinds_with(|rule| rule.block_rule().is_some()), ["life", "star-wars"]);
    assert_eq!(kinds_with(|rule| rule.live_cell_rule().is_some()), ["life", "star-wars", "LifeHistory"]);
    assert_eq!(kinds_with(|rule| !rule.is_live(2)), ["LifeHistory"]);
}

#[test]
fn a_change_of_rule_keeps_what_lives_and_brings_nothing_to_life() {
    for (from, to, states, expected) in [
        ("LifeHistory", "life", [1, 2, 3, 6], [1, 0, 1, 0]),
        ("LifeHistory", "LifeSuper", [1, 2, 3, 6], [1, 2, 3, 6]),
        ("LifeSuper", "LifeHistory", [3, 6, 9, 10], [3, 6, 1, 0]),
        ("star-wars", "LifeHistory", [0, 1, 2, 3], [0, 1, 0, 0]),
        ("star-wars", "brians-brain", [0, 1, 2, 3], [0, 1, 2, 0]),
        ("WireWorld", "LifeHistory", [0, 1, 2, 3], [0, 1, 2, 3]),
    ] {
        let mapping = rule(from).state_mapping_to(rule(to));
        assert_eq!(states.map(|state| mapping.apply(state)), expected, "{from} to {to}");
    }
}

#[test]
fn only_history_and_super_share_states() {
    assert!(rule("LifeSuper").shares_state_with(rule("B36/S23History"), 6));
    assert!(!rule("LifeSuper").shares_state_with(rule("LifeHistory"), 7));
    assert!(!rule("star-wars").shares_state_with(rule("WireWorld"), 2));
}
