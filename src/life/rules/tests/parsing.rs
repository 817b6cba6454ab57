//! Spellings, names and refusals, and rules that are sent as bytes.

use serde::{Deserialize, Serialize};

use crate::life::rules::interned::Interned;
use crate::life::rules::{NAMED_RULES, NamedRule, ParsedRule, Rule, RuleFile, rule_as_text};

#[test]
fn every_spelling_gives_the_canonical_one() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "B3/23",
                "23/3",
                "Life",
                "Conway's Life",
                " b3 / s32 ",
                "B3_S23",
                "23/3/2",
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
            ],
        ),
        ("B2/S", &["/2", "B2", "b2s", "SEEDS"]),
        ("B/S23", &["S23", "23/"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "g4b2s345", "B2S345C4", "b2/s345/g4", "Star Wars"]),
        ("/2/3", &["Brian's Brain", "B2/S/3"]),
        ("B2-a/S12", &["b2cekins12", "12/2-a"]),
        ("B3/S2-i34q", &["tlife", "B3/S2-I34Q"]),
        ("B3/S2c3", &["b3s2c3"]),
        ("B2/S34H", &["34/2h", "b2s34h"]),
        ("B2o/S2m34H", &["b2-mps2m34h", "2m3omp4/2oH"]),
        ("W110", &["w110", "rule 110"]),
        ("MAPEjRWeA/5", &["MAPEjRWeA==/5"]),
        ("B2n3/S23-q", &["LeapLife"]),
        ("B13/S012V", &["012/13v"]),
        ("34/2/5H", &["B2/S34H/C5", "g5b2s34h"]),
        ("B3678/S34678", &["Day & Night", "day-and-night"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings.iter().chain([canonical]) {
            assert_eq!(Rule::parse(spelling).unwrap().to_string(), *canonical, "{spelling}");
        }
    }
    assert_eq!(Rule::parse("B3/S23"), Ok(Rule::LIFE));
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("B9/S23", "only 8 neighbours"),
        ("B7/S2H", "only 6 neighbours"),
        ("B2z/S", "no arrangement 'z'"),
        ("B2-/S", "must follow"),
        ("23/3/257", "2 to 256"),
        ("B2a/S34H", "no arrangement 'a'"),
        ("B45/S34L", "triangular"),
        ("Nobili32", "JvN"),
        ("W111", "even number"),
        ("MAPAAAA", "86, 22 or 6"),
        ("Evoloop", "rule file"),
        ("", "such as"),
        ("3", "such as"),
        ("B3/B4", "such as"),
        ("bé/s3", "such as"),
    ] {
        let message = Rule::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn each_named_rule_displays_as_its_notation_and_is_found_again() {
    for (index, named_rule) in NAMED_RULES.iter().enumerate() {
        let rule = ParsedRule::parse(named_rule.name).unwrap().existing_rule().unwrap();
        assert_eq!(rule.to_string(), named_rule.notation);
        assert_eq!(NamedRule::position(rule), Some(index));
    }
}

const SMALL_TABLE: &str =
    "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n010002\n@NAMES\n2 new\n";

#[test]
fn a_rule_file_with_a_built_in_name_is_not_the_named_rule() {
    let rule = RuleFile::parse(SMALL_TABLE, 1).compile("WireWorld").unwrap();
    assert_eq!(NamedRule::position(rule), None);
}

#[test]
fn checking_a_rule_keeps_nothing() {
    for (text, name) in
        [("r499,c2,s77,b78,nc", "R499,C0,S77,B78,NC"), ("b3478s1267history", "B3478/S1267History")]
    {
        let parsed_rule = ParsedRule::parse(text).unwrap();
        assert_eq!(parsed_rule.name(), name);
        assert_eq!(parsed_rule.has_markings(), name.ends_with("History"));
        assert!(ParsedRule::parse(&format!("{text}Super")).is_err());
        assert_eq!(parsed_rule.existing_rule(), None);
        assert!(Interned::find(name, None).is_none());

        let rule = parsed_rule.into_rule();
        assert_eq!(ParsedRule::parse(text).unwrap().existing_rule(), Some(rule));
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Message {
    #[serde(with = "rule_as_text")]
    rule: Rule,
}

#[test]
fn every_kind_of_rule_can_be_sent_as_bytes() {
    let unnamed =
        ["B13/S012V", "MAPEjRWeA/5", "B2o/S2m34HSuper", "B08/S8History", "R1,C3,S1,B2,NW11110111A,01FH"];
    let texts = NAMED_RULES.iter().map(|named_rule| named_rule.notation).chain(unnamed);
    let mut rules: Vec<Rule> = texts.map(|text| Rule::parse(text).unwrap()).collect();
    rules.push(Rule::parse("R2,C0,S3,B0-4").unwrap());
    rules.push(Rule::parse("B017/S1").unwrap().b0_stand_in().unwrap());
    for name in ["Small", "WireWorld", "Life"] {
        rules.push(RuleFile::parse(SMALL_TABLE, 1).compile(name).unwrap());
    }
    for rule in rules {
        let message = Message { rule };
        let bytes = postcard::to_allocvec(&message).unwrap();
        assert_eq!(postcard::from_bytes::<Message>(&bytes).unwrap(), message);
    }
}

#[test]
fn a_message_with_a_bad_rule_is_refused() {
    for (rule, cause) in [
        (r#"{"name": "B9/S", "rule_file": null, "stands_in_for_b0": false}"#, "only 8 neighbours"),
        (r#"{"name": "T", "rule_file": "@RULE T", "stands_in_for_b0": false}"#, "no @TABLE"),
        (r#"{"name": "/02/3", "rule_file": null, "stands_in_for_b0": true}"#, "stand in"),
    ] {
        let json = format!(r#"{{"rule": {rule}}}"#);
        let message = serde_json::from_str::<Message>(&json).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
