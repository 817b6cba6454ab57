//! Tests of rule files, and what they share.

mod reading;
mod stepping;

use super::error::RuleFileError;
use super::file::RuleFile;
use crate::life::rules::{ByteRule, Phase, Rule, StepFunction};

fn compile(text: &str) -> Result<Rule, RuleFileError> {
    RuleFile::parse(text, 1).compile("Test")
}

fn next_state(rule: Rule, block: [u8; 9]) -> u8 {
    let StepFunction::Bytes(ByteRule::Range1(range1_rule)) = rule.step_function() else {
        panic!("{rule} is not a rule of bytes with a range of 1");
    };
    range1_rule.next(block, Phase::Even)
}
