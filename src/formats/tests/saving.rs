//! Choosing a format by a file's name, and the warnings that saving gives.

use super::samples::{load, save};
use crate::formats::{Format, has_pattern_extension, has_zip_extension};

fn warning(file_name: &str, rle: &str) -> String {
    save(file_name, &load(rle).pattern).warning.unwrap_or_default()
}

#[test]
fn a_name_is_judged_by_its_extension_in_any_case() {
    assert_eq!(Format::of_file_name("a.b.MC"), Some(Format::Macrocell));
    assert_eq!(Format::of_file_name("a.cells.GZ"), Some(Format::Plaintext));
    for file_name in ["rle", ".rle", "a.gz", "a.rle/b", "a.mcl"] {
        assert_eq!(Format::of_file_name(file_name), None, "{file_name}");
    }
    assert!(has_pattern_extension("a.mcl.gz") && !has_pattern_extension("a.zip"));
    assert!(has_zip_extension("a.ZIP"));
}

#[test]
fn golly_cannot_place_cells_beyond_32_bits_except_in_macrocell() {
    let row_at = |x: i64, y: i64| format!("#CXRLE Pos={x},{y}\nx = 3, y = 1\n3o!");
    let limit = 1 << 31;
    for rle in [row_at(limit - 2, 0), row_at(-limit - 1, 0), row_at(0, limit)] {
        assert!(warning("a.rle", &rle).contains("2^31"), "{rle}");
        assert!(warning("a.lif", &rle).contains("2^31"), "{rle}");
        assert_eq!(warning("a.mc", &rle), "");
    }
    assert_eq!(warning("a.rle", &row_at(limit - 3, -limit)), "");
}

#[test]
fn golly_cannot_open_macrocell_under_a_rule_that_its_hashlife_lacks() {
    let under = |rule: &str| format!("x = 3, y = 1, rule = {rule}\n3o!");
    for rule in ["B03/S23", "B03/S23V", "R2,C0,S2,B3,NM"] {
        assert!(warning("a.mc", &under(rule)).contains("Golly cannot open macrocell"), "{rule}");
        assert_eq!(warning("a.rle", &under(rule)), "");
    }
    // Golly runs a B0 rule with HashLife if a full block stays alive, because it then need not alternate.
    for rule in ["B03/S238", "B03/S234V", "B03/S236H", "W110"] {
        assert_eq!(warning("a.mc", &under(rule)), "", "{rule}");
    }
}

#[test]
fn golly_has_no_markings_for_wolfram_rules() {
    for file_name in ["a.rle", "a.mc"] {
        assert!(warning(file_name, "x = 1, y = 1, rule = W110History\nA!").contains("Wolfram"));
        assert!(warning(file_name, "x = 1, y = 1, rule = W30Super\nA!").contains("Wolfram"));
        assert_eq!(warning(file_name, "x = 1, y = 1, rule = B36/S23History\nA!"), "");
    }
}

#[test]
fn golly_takes_a_carried_rule_only_from_plain_rle() {
    let own_rule = "x = 1, y = 1, rule = Mine\nA!\n@RULE Mine\n@TABLE\nn_states:3\n\
        neighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
    assert_eq!(warning("a.rle", own_rule), "");
    for file_name in ["a.rle.gz", "a.mc", "a.mc.gz"] {
        assert!(warning(file_name, own_rule).contains("Golly needs Mine.rule"), "{file_name}");
        assert_eq!(warning(file_name, "x = 1, y = 1, rule = WireWorld\nC!"), "");
    }
}

#[test]
fn a_format_of_two_states_names_what_it_loses() {
    for (rule, lost) in
        [("345/2/4", "dying cells"), ("LifeHistory", "the markings"), ("WireWorld", "states above 1")]
    {
        assert!(warning("a.cells", &format!("x = 2, y = 1, rule = {rule}\nAB!")).contains(lost), "{rule}");
    }
}
