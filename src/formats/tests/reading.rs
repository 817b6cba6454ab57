//! Finding a pattern in untidy text, and what is refused or warned of.

use super::mangling::mangled;
use super::samples::*;
use crate::formats::{LoadedPattern, read};
use crate::geom::CellPos;
use crate::life::Rule;

fn assert_mangling_changes_nothing(text: &str, rule: Option<Rule>) {
    for bytes in mangled(text) {
        let context = String::from_utf8_lossy(&bytes).into_owned();
        let pattern = load(bytes).pattern;
        assert_eq!(pattern.cells.centred(), hook(), "{context}");
        assert_eq!(pattern.rule, rule, "{context}");
    }
}

#[test]
fn mangled_files_are_read_as_they_were_meant() {
    let life105 = "#Life 1.05\n#D Hook\n#R 23/36\n#P 0 0\n.*\n..*.........*\n\n***\n#P 0 4\n***********\n";
    let pairs: String = hook().into_cells().map(|(cell, _)| format!("{} {}\n", cell.x, cell.y)).collect();
    let life106 = format!("#Life 1.06\n#R 23/36\n{pairs}");
    let macrocell = "[M2] (test)\n#R B36/S23\n.*$..*$***$$********$\n$....*$$$***$\n4 1 2 0 0\n";
    for text in [RLE, life105, &life106, macrocell, MCELL] {
        assert_mangling_changes_nothing(text, highlife());
    }
    for text in [PLAINTEXT, DBLIFE, DIGITS, SHEET] {
        assert_mangling_changes_nothing(text, None);
    }
}

#[test]
fn loose_headers_and_rules_are_read() {
    for text in [
        &RLE.replace('\n', " "),
        &RLE.replacen('\n', " ", 2),
        &RLE.replacen('\n', " ", 3),
        &RLE.to_uppercase(),
        "x =\n12, y = 5, rule = B36/S23\nbo$2bo9bo$3o2$11o!",
        "x = 12, y\n= 5, rule = B36/S23\nbo$2bo9bo$3o2$11o!",
        " = 12, y = 5, rule = B36/S23 bo$2bo9bo$3o2$11o!",
        "y = 5, x = 12, rule = B36/S23\nbo$2bo9bo$3o2$11o!",
        "rule = B36/S23, x = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "**x = 12, y = 5, rule = B36/S23**\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, rule = B36/S23:T30,\n20\nbo$2bo9bo$3o2$11o!",
        "#r 23/36\nwrapped from a `comment`\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "!Rule: B36/S23 (HighLife)\n.O\n..O.........O\nOOO\n\nOOOOOOOOOOO",
        "#rB36/S23\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "#Rule: HighLife\n#Really\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "#Life 1.05\n#R23/36\n.*\n..*.........*\n***\n.\n***********",
        "x = 12, y = 5, rule = B36/S23:T30,\n1bo$2bo9bo$3o2$11o!",
        "x=1,y=1,rule=b36s23\nbo$2bo9bo$3o2$1\n1o",
        "x = 12, y = 5,\nrule =\nB36/S23\nbx$2bo9bz$3o2$11o!",
        "x = 12\ny = 5\nrule = HighLife\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, h = -3, v = 2, rule = 23/36, skip = 4\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, rule = B36/S23\n0b0o0$2bo9bo$3o2$11o!",
        "#r 23/36\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
    ] {
        let pattern = load(text).pattern;
        assert_eq!(pattern.cells.centred(), hook(), "{text}");
        assert_eq!(pattern.rule, highlife(), "{text}");
    }
}

#[test]
fn loose_cells_are_read() {
    let (_, rows) = PLAINTEXT.split_once('\n').unwrap();
    let spaced: String = rows.chars().flat_map(|c| [c, ' ']).collect();
    for text in [
        "try this: bo$2bo9bo$3o2$11o! nice?",
        &PLAINTEXT.replace('.', " "),
        &spaced,
        &PLAINTEXT.replace('O', "*"),
        &rows.replace('O', "#"),
        &format!("#Pulsar it is not\n#####\n{rows}"),
        "bo\n$2bo9bo$3o2$11o!",
        "bz$\n2bo9bo$3o2$11o!",
    ] {
        assert_eq!(centred_cells(text), hook(), "{text}");
    }
}

#[test]
fn positions_are_gollys() {
    let corner = |text: &str| load(text).pattern.cells.bounds().unwrap().min;
    assert_eq!(corner("x = 5, y = 4\no!"), CellPos::new(-2, -2));
    assert_eq!(corner("#CXRLE Pos=-7,9 Gen=3\nx = 5, y = 4\no!"), CellPos::new(-7, 9));
    assert_eq!(corner("#CXRLE Step=2 Pos=-7,9 Zoom=4\nx = 5, y = 4\no!"), CellPos::new(-7, 9));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T20,11\no!"), CellPos::new(-10, -5));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T0,11\no!"), CellPos::new(0, -5));
    assert_eq!(corner("#P 4 -1\nx = 5, y = 4\no!"), CellPos::new(4, -1));
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1\n"), CellPos::new(0, 1));
}

#[test]
fn what_cannot_be_run_is_refused_with_its_line_and_cause() {
    let tree: String = (4..60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for (text, expected) in [
        ("", "no pattern"),
        ("Hello, world!\nIt costs 5$.", "line 1: \"Hello, world!\" is not RLE"),
        ("Let x = 3, y = 4 and see what happens", "line 1"),
        ("x = 3, y = 3\nbo$2bo$3o\nThanks, Ann", "line 3"),
        ("x = 3, y = 3\nbo$2bo$3o\nso", "line 3"),
        ("x = 3, y = 3\nbo$2bo$3", "end is unclear"),
        ("x = 3, y = 3\nbo$2bo$3o\n\nBob", "end is unclear"),
        ("x = 3, y = 1\n", "ends before its first live cell"),
        ("x = 5", "no height"),
        ("int x = 0, y = 0;", "line 1"),
        ("Bob!", "line 1"),
        ("Dear Bob,\n\nsee you soon.\n\nxx", "no pattern"),
        ("!Name: Glider .O. ..O OOO", "no pattern"),
        (".O.\n..O\nOOO  <- tail row", "line 3"),
        ("Here it is: .O.\n..O\nOOO", "line 1"),
        ("y = 3, rule = Unheard\nbo$2bo$3o!", "line 1: cannot run the rule"),
        ("[M2]\n**$*$\nlost words\n*$\n4 1 2 0 0", "line 3"),
        ("x = 3, y = 3\nbo$2b?$3o!", "line 2"),
        ("x = 3, y = 3\n.A$2.B$3A!", "state 2"),
        ("#C\nx = 3, y = 3, rule = B3/S23:S9,8\no!", "line 2: cannot run the rule \"B3/S23:S9,8\": a sphere"),
        ("x = 3, y = 3, rule = B3/S23:P9+1,9\no!", "shifted"),
        ("x = 3, y = 3, rule = B3/S23:K0,9\no!", "infinite"),
        ("x = 3, y = 3, rule = B3/S23:T9,99999\no!", "1 to 32768"),
        ("x = 3, y = 3, rule = R2,C0,S2-1,B3\no!", "backwards"),
        ("x = 3, y = 3, rule = Life Without Mercy\no!", "rule file"),
        ("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "cannot run the rule"),
        (".O.\n.Q.\nOOO", "line 2"),
        ("#Life 1.06\n0 0\n1 2 3", "line 3"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3"),
        ("!Rule: Woolworld\nOOO", "cannot run the rule"),
        ("!Rule: HighLife by its other name\nOOO", "cannot run the rule"),
        ("!Rule: it runs in B36/S23 only\nOOO", "cannot run the rule"),
        ("x = 3, y = 3\nbo$2\0o$3o!", "binary"),
        ("x = 3, y = 3\nbo$\0\0\0\0\0\0\0\0\0\0o!", "binary"),
        ("%PDF-1.4\nx = 3, y = 1\n3o!", ".pdf"),
        ("PK\x03\x04", "zip"),
        ("x = 1, y = 1\n99999999999o!", "250 million cells"),
        ("x = 1, y = 1\n99999999999999999999999999bo!", "10^15"),
        (&format!("[M2]\n**$**$\n{tree}"), "10^15"),
    ] {
        let message = refusal(text);
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn doubts_become_warnings() {
    for (text, expected) in [
        (format!("{RLE}{RLE}").as_str(), "more than one pattern"),
        ("x = 3, y = 3\nbo$2bo", "cut short"),
        ("[M2]\n.*$..*$***$\n**$**$", "cut short"),
        ("x = 1, y = 1\no!\n#C [[ ZOOM 4\n#C PASTE 3o! 5 5 ]]", "PASTE"),
        ("[M2]\n#R B3/S23", "no live cells"),
        ("  O\nO.O\n OO", "indented unevenly"),
        ("2\n4bo$22bobo$2o!", "skipped"),
        ("x = 1, y = 1, rule = B3-6/S23:T9-2,9\no!", "read as B36/S23,"),
    ] {
        assert!(load(text).warnings[0].contains(expected), "{text}");
    }
    assert!(load(RLE).warnings.is_empty());
    assert!(load(format!("#C PASTE it [[ LABEL 0 0 4 \"a PASTE b\" ]] PASTE\n{RLE}")).warnings.is_empty());
}

#[test]
fn a_sentence_marked_as_the_rule_is_a_comment() {
    for text in [
        "!Rule: keep the halves apart\nOOO",
        "#R keep the halves apart\nx = 3, y = 1\n3o!",
        "#Life 1.05\n#R keep the halves apart\n***",
    ] {
        let LoadedPattern { pattern, warnings, .. } = load(text);
        assert_eq!(pattern.cells.population(), 3);
        assert_eq!(pattern.rule, None);
        assert!(pattern.credits.comments[0].ends_with("keep the halves apart"));
        assert!(warnings[0].contains("names none"));
    }
    assert_eq!(load("!Rule: day and night\nOOO").pattern.rule, Rule::parse("B3678/S34678").ok());
}

#[test]
fn an_imposed_rule_does_not_change_what_the_letters_mean() {
    let error = read("x = 1, y = 2, rule = 345/2/4\nB$A!".into(), Some("Life")).unwrap_err();
    assert!(error.to_string().contains("state 2"));
    let wrapped = read(".A.B2C\n2A$BB!".into(), Some("345/2/4")).unwrap();
    assert_eq!(wrapped.pattern.cells.population(), 8);
}

#[test]
fn only_the_last_rule_that_a_file_states_is_built() {
    // Building any of the earlier rules would fail.
    for text in [
        "#Life 1.06\n#R Unheard\n#R B9/S9\n#R 23/36\n0 0",
        "!Rule: Unheard\n!Rule: HighLife\nO",
        "#r Unheard\nx = 1, y = 1, rule = Unknown, rule = B36/S23\no!",
        "[M2]\n#R Unheard\n#R B36/S23\n*$",
    ] {
        assert_eq!(load(text).pattern.rule, highlife(), "{text}");
    }
}

#[test]
fn words_above_a_header_give_the_rule_only_if_they_name_one() {
    let rule_after = |words: &str| load(format!("#r 23/36\n{words}\nx = 1, y = 1\no!")).pattern.rule;
    assert_eq!(rule_after("Set the rule = whatever you like"), highlife());
    assert_eq!(rule_after("Set the rule = B2/S"), Rule::parse("B2/S").ok());
    assert_eq!(rule_after("Set the rule = B2/S\nThe golden rule = be kind"), Rule::parse("B2/S").ok());
}

#[test]
fn a_hash_among_the_cells_does_not_cost_blocks_their_positions() {
    assert_eq!(centred_cells("#P 5 5\n*.#\n#P 5 9\n***\n"), centred_cells("obo4$3o!"));
}

#[test]
fn markup_is_undone_where_it_hides_a_rule_or_a_row() {
    assert_eq!(load("See<pre>#r 23/36\nx = 1, y = 1\no!</pre>").pattern.rule, highlife());
    assert_eq!(centred_cells(".O.\n..O\nOOO<br>"), centred_cells("bo$2bo$3o!"));
}
