//! Checks the spellings that are accepted, and the reasons that are given for the others.

use proptest::prelude::*;

use crate::life::Rule;
use crate::testing::proptest_config;

#[test]
fn every_spelling_gives_gollys_own() {
    for (typed, canonical) in [
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5, c2, m1, s34..58, b34..45, nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R2,C1,S9,3,4-5,B7-7,NM", "R2,C0,S3-5,9,B7"),
        ("R2,C256,S,B,n#", "R2,C256,S,B,N#"),
        ("R2,C2,S1,B2,", "R2,C0,S1,B2"),
        ("R1,C3,S1,B2,nw11110111a,01fh", "R1,C3,S1,B2,NW11110111A,01FH"),
        ("R1,C2,M0,S1..2,B2..2,N@a5l", "R1,C0,M0,S1..2,B2..2,N@A5L"),
    ] {
        assert_eq!(Rule::parse(typed).unwrap().to_string(), canonical);
        assert_eq!(Rule::parse(typed), Rule::parse(canonical));
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("R501,C0,S1,B1", "1 to 500"),
        ("R99999999999999999999999,C0,S1,B1", "1 to 500"),
        ("R0,C0,S,B", "1 to 500"),
        ("R251,C0,S1,B1,NL", "1 to 250"),
        ("R51,C0,S1,B1,NG", "1 to 50 "),
        ("R2,C257,S1,B1", "at most 256"),
        ("R2,S1,B1", "its C is missing"),
        ("R2,C0,B1,S1", "its S is missing"),
        ("R2,C0,S25,B1", "S go from 0 to 24"),
        ("R2,C0,M1,S0..3,B1..1,NN", "S go from 1 to 13"),
        ("R2,C0,S1,B5-3", "backwards"),
        ("R2,C0,M2,S1..1,B1..1,NM", "M is 1"),
        ("R2,C0,M1,S1-2,B1,NM", "one span"),
        ("R2,C0,S1..2,B1..1,NM", "needs M0 or M1"),
        ("R2,C3,S1,B0", "only with two states"),
        ("R2,C0,S1,B1,NQ", "one of M N"),
        ("R2,C0,S1,B1,Né", "one of M N"),
        ("R2,C0,S1,B1,NM,01", "only NW"),
        ("R2,C0,S1,B1,N@89189", "6 digits, not 5"),
        ("R1,C0,S1,B1,NW1111", "9 or 18 digits"),
        ("R1,C0,S1,B1,NW11111111z", "'Z' is not"),
        ("R1,C3,S1,B1,NW111101111,01", "3 states"),
        ("R1,C0,S1,B8,NW111101111,12", "empty space"),
        ("5,34,45", "is written as"),
        (&format!("R2,C0,S1,B1{}", ",1".repeat(1000)), "1999 characters"),
    ] {
        let message = Rule::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn the_greatest_count_at_the_longest_range_is_exact() {
    for (template, greatest) in [("R500,C0,S,B{},NM", 1001 * 1001 - 1), ("R50,C0,S,B{},NG", 51_i32.pow(4))] {
        let with_birth_at = |count: i32| Rule::parse(&template.replace("{}", &count.to_string()));
        assert!(with_birth_at(greatest).is_ok());
        assert!(with_birth_at(greatest + 1).is_err());
    }
}

/// Rules with a few of their characters changed.
fn damaged_rules() -> impl Strategy<Value = String> {
    let rules = [
        "R5,C0,M1,S34..58,B34..45,NM",
        "5,34,45,34,58",
        "R2,C2,S,B0,7-9,N@891891L",
        "R1,C3,S1,B2,NW1239A1323,012H",
    ];
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[-0-9,.RCMSBNWGL@#é]{0,2}"), 1..4);
    (prop::sample::select(rules.to_vec()), edits).prop_map(|(rule, edits)| {
        let mut rule: Vec<_> = rule.chars().collect();
        for (place, length, replacement) in edits {
            let start = place.index(rule.len());
            rule.splice(start..rule.len().min(start + length), replacement.chars());
        }
        rule.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(proptest_config(2000))]

    #[test]
    fn a_damaged_rule_is_refused_or_reads_back_from_its_name(text in damaged_rules()) {
        if let Ok(rule) = Rule::parse(&text) {
            prop_assert_eq!(Rule::parse(&rule.to_string()), Ok(rule));
        }
    }
}
