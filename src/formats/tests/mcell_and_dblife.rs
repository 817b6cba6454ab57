//! The files of MCell and dblife.

use super::samples::{DBLIFE, MCELL, centred_cells, highlife, load, refusal};
use crate::formats::{RuleField, read};
use crate::geom::CellPos;

#[test]
fn positions_and_boards_are_gollys() {
    let pattern = load(MCELL).pattern;
    assert_eq!(pattern.topology, RuleField::parse("Life:T40,30").unwrap().topology);
    assert_eq!(pattern.cells.bounds().unwrap().min, CellPos::new(-6, -2));
    assert_eq!(pattern.credits.comments, ["Hook"]);
    assert_eq!(load(DBLIFE).pattern.cells.bounds().unwrap().min, CellPos::new(0, 1));
}

#[test]
fn mcell_states_are_those_of_rle() {
    assert_eq!(
        centred_cells("#MCell 4.00\n#GAME Generations\n#RULE 3/2/99\n#L 2B.aA$2\n#L cX"),
        centred_cells("x = 4, y = 2, rule = 3/2/99\n2B.pA$2rX!")
    );
    assert_eq!(centred_cells("#MCell 4.00\n#L ABC"), centred_cells("3o!"));
}

#[test]
fn other_families_are_refused_by_name_unless_a_rule_is_given() {
    let text = "#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#L 3A";
    assert!(refusal(text).contains("\"Vote for Life\""));
    assert_eq!(read(text.into(), Some("Life")).unwrap().pattern.cells.population(), 3);
    assert_eq!(load(text.replace("#RULE", "#GOLLY HighLife\n#RULE")).pattern.rule, highlife());
}

#[test]
fn damaged_rows_are_refused_with_their_line() {
    for text in ["#MCell 4.20\n#L 3A$\n#L 2?A", "#MCell 4.20\n#L 3A$\n#L A2", "! a\n3.O\n2.O4"] {
        assert!(refusal(text).starts_with("line 3"), "{text}");
    }
}

#[test]
fn a_second_mcell_pattern_lends_the_first_none_of_its_settings() {
    let two = load(format!("{MCELL}#MCell 4.20\n#RULE 1/1\n#BOARD 9x9\n#WRAP 0\n#L 3A"));
    assert_eq!(two.pattern, load(MCELL).pattern);
    assert!(two.warnings[0].contains("only the first"));
}
