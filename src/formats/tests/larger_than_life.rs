//! Headers with a Larger than Life rule, whose commas do not end it.

use super::samples::load;
use crate::formats::RuleField;
use crate::life::after;

#[test]
fn a_rule_ends_where_its_lists_do() {
    let odd_counts: Vec<_> = (1..90).step_by(2).map(|count| count.to_string()).collect();
    let long = format!("R5,C0,S{0},B{0},NC:T40,30", odd_counts.join(","));
    for rule in ["R5,C0,M1,S34..58,B34..45,NM", "R2,C3,S2,4-5,B3,7", "R2,C0,S2,B3,N*", &long] {
        let endings = ["\n", ",\n", ", gen = 0\n", " "].map(|ending| format!("{rule}{ending}"));
        for header in endings.into_iter().chain([rule.replacen(',', ", ", 6) + "\n"]) {
            let pattern = load(format!("x = 3, y = 2, rule = {header}3o$o!")).pattern;
            assert_eq!(RuleField::format(pattern.rule.unwrap(), pattern.topology), rule, "{header}");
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

/// The expected cells are those that Golly 5 gives.
#[test]
fn triangles_point_as_in_golly_however_a_pattern_is_centred() {
    let rule = "R1,C0,S,B1,NL";
    let next = |text: String| {
        let world = load(text).pattern.to_world(9).unwrap();
        after(&world, 1).cells().centred()
    };
    let upright = load("5o$2ob2o$b3o!").pattern.cells.centred();
    for (width, height) in [(1, 1), (3, 1), (1, 3), (3, 3), (35, 20)] {
        assert_eq!(upright, next(format!("x = {width}, y = {height}, rule = {rule}\no!")).into());
    }
    assert_eq!(upright, next(format!("!Rule: {rule}\nO..")).into());
    assert_ne!(upright, next(format!("x = 2, y = 1, rule = {rule}\nbo!")).into());
}
