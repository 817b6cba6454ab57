//! Patterns that carry a rule file, or name one.

use super::samples::{load, refusal, save};
use crate::testing::zipped;

/// Under this rule every cell moves one place east.
pub const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n@COLORS\n1 1 2 3\n";
const PATTERN: &str = "x = 2, y = 1, rule = Drift\nBA!\n";

#[test]
fn a_rule_is_found_however_it_was_pasted() {
    let both = format!("{PATTERN}{DRIFT}");
    let clean = load(both.clone()).pattern;
    assert_eq!(clean.rule.unwrap().rule_file_text(), Some(DRIFT));
    assert_eq!(clean.cells.population(), 2);
    for text in [
        both.replace('\n', "\r\n"),
        both.replace(',', ",\u{200B}").replace("var ", "var\t"),
        both.replace("Drift\nBA", "Drift 1B1A"),
        both.lines().map(|line| format!("> {line}\n")).collect(),
        format!("{DRIFT}{PATTERN}"),
        format!("{PATTERN}\u{FEFF}{DRIFT}"),
        format!("The rule:\n[code]{}[/code]\nA ship:\n[code]{PATTERN}[/code]", DRIFT.trim_end()),
        format!("```\n{DRIFT}```\nand\n```\n{PATTERN}```"),
        format!("<pre>{}</pre>", both.replace('\n', "<br>")),
    ] {
        let loaded = load(text.clone());
        assert_eq!(loaded.pattern, clean, "{text}");
        assert!(loaded.warnings.is_empty(), "{text}");
    }
}

#[test]
fn saved_files_carry_their_rule_and_its_words_stay_words() {
    let words =
        "x = 1, y = 1, rule = B2/S\no!\n[M2]\n#R Seeds\n```\n[/code] <br> &gt; =3D \x1B[2J café\n\n@TABLE";
    for states in ["n_states:3", "n_states:2"] {
        let rule = DRIFT.replace("@TABLE", words).replace("n_states:3", states).replace(",2}", "}");
        let pattern = load(format!("x = 2, y = 1, rule = Drift:T9,9\n2A!\n{rule}")).pattern;
        let text = pattern.rule.unwrap().rule_file_text().unwrap();
        assert!(text.contains("<br> &gt; =3D  [2J café") && pattern.credits.comments.is_empty());
        for file_name in ["a.rle", "a.mc"] {
            let again = load(save(file_name, &pattern).bytes);
            assert_eq!(again.pattern, pattern, "{file_name}");
            assert!(again.warnings.is_empty(), "{file_name}");
        }
    }
}

#[test]
fn a_zip_gives_the_rule_that_is_nearest() {
    let other = DRIFT.replace("1 1 2 3", "1 9 9 9");
    let zip = zipped(&[("Drift.rule", &other), ("in/drift.rule", DRIFT), ("in/a.rle", PATTERN)]);
    let rule = load(zip).pattern.rule.unwrap();
    assert_eq!(rule.rule_file_text().unwrap(), DRIFT.replace("Drift", "drift"));

    let broken = zipped(&[("rules/Drift.rule", &DRIFT.replace("a,b,c,b", "a,b,c,7")), ("a.rle", PATTERN)]);
    assert!(refusal(broken).contains("Drift.rule in the zip: line 9: there is no state 7"));
}

#[test]
fn colours_come_from_a_file_with_no_table_and_from_a_shared_one() {
    let shared = DRIFT.replace("a,b,c,b", "") + "@NAMES\n2 wave\n";
    let pattern = PATTERN.replace("Drift", "Drift-1");
    let zip = zipped(&[("Drift-1.rule", DRIFT), ("Drift-shared.rule", &shared), ("a.rle", &pattern)]);
    let text = load(zip).pattern.rule.unwrap().rule_file_text().unwrap();
    assert!(text.contains("a,b,c,b") && text.contains("2 wave"));

    let wires = load("x = 1, y = 1, rule = WireWorld\nC!\n@RULE WireWorld\n@COLORS\n3 1 2 3").pattern.rule;
    assert_eq!(wires.unwrap().state_styles().unwrap()[3].colour, [1, 2, 3]);
}

#[test]
fn a_rule_with_no_pattern_or_with_another_rules_pattern_gets_a_warning() {
    let alone = load(DRIFT);
    assert_eq!(alone.pattern.rule.unwrap().rule_file_text(), Some(DRIFT));
    assert!(alone.pattern.cells.is_empty());
    assert!(alone.warnings[0].contains("no pattern"));
    assert!(load(format!("x = 3, y = 1\n3o!\n{DRIFT}")).warnings[0].contains("carries the rule Drift"));
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        (PATTERN.into(), "no @RULE Drift follows"),
        (format!("{PATTERN}{}", DRIFT.replace("a,b,c,b", "a,b")), "line 11: \"a,b\" is not"),
        (
            format!("{PATTERN}{}", DRIFT.replace("Drift", "../Drift")),
            "line 3: \"../Drift\" cannot be the name",
        ),
        (format!("{PATTERN}{}", DRIFT.repeat(17)), "limit of 16 rules"),
        (format!("{}{DRIFT}", PATTERN.replace('B', "C")), "state 3, which Drift does not have"),
    ] {
        assert!(refusal(text.clone()).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn mcells_own_table_for_wireworld_is_known() {
    let text = "#MCell 4.00\n#GAME Rules table\n#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n\
        #RULE 0,3,1,1,3,3,3,3,3,3\n#L BA3C";
    assert_eq!(load(text).pattern.rule.unwrap().to_string(), "WireWorld");
}

#[test]
fn an_old_table_or_tree_file_serves_as_the_rule() {
    let table = DRIFT.split("@TABLE\n").nth(1).unwrap().split("@COLORS").next().unwrap();
    let tree = "num_states=3\r\nnum_neighbors=4\r\nnum_nodes=5\r\n1 0 2 1\r\n2 0 0 0\r\n3 1 1 1\r\n4 2 2 2\r\n5 3 3 3\r\n";
    for (name, text) in [("Drift.table", table), ("Drift.tree", tree)] {
        let pattern = load(zipped(&[("a.rle", PATTERN), (name, text)])).pattern;
        assert_eq!(pattern.rule.unwrap().highest_state(), 2, "{name}");
        assert_eq!(load(save("a.rle", &pattern).bytes).pattern, pattern, "{name}");
    }
}
