//! Headers with a Larger than Life rule, whose commas do not end it.

use super::load;
use crate::formats::RuleField;

#[test]
fn a_rule_ends_where_its_lists_do() {
    let odd_counts: Vec<_> = (1..90).step_by(2).map(|count| count.to_string()).collect();
    let long = format!("R5,C0,S{0},B{0},NC:T40,30", odd_counts.join(","));
    for rule in ["R5,C0,M1,S34..58,B34..45,NM", "R2,C3,S2,4-5,B3,7", "R2,C0,S2,B3,N*", &long] {
        let endings = ["\n", ",\n", ", gen = 0\n", " "].map(|ending| format!("{rule}{ending}"));
        for header in endings.into_iter().chain([rule.replacen(',', ", ", 6) + "\n"]) {
            let pattern = load(format!("x = 3, y = 2, rule = {header}3o$o!")).pattern;
            assert_eq!(RuleField::spell(pattern.rule.unwrap(), pattern.topology), rule, "{header}");
            assert_eq!(pattern.cells.population(), 4, "{header}");
        }
    }
}

#[test]
fn a_board_is_enlarged_to_twice_the_range() {
    for (typed, board) in [("T8,30", "T10,30"), ("P0,30", "P10,30"), ("T30,0", "T30,10"), ("T3", "T10,10")] {
        let field = RuleField::parse(&format!("5,34,45,34,58:{typed}")).unwrap();
        assert_eq!(field.topology.suffix().unwrap(), board);
    }
}
