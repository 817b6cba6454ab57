//! Sends a [`Rule`] through serde as its name and the text of its rule file, if it has one.
//!
//! Put `#[serde(with = "rule_as_text")]` on a field of type `Rule`. `Rule` is public, so
//! implementing serde's traits on it would make them a promise.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::RuleError;
use super::rule::Rule;
use super::table::RuleFile;

/// All that another process needs in order to make the same rule.
#[derive(Serialize, Deserialize)]
struct RuleText {
    name: String,
    rule_file: Option<Cow<'static, str>>,
    /// The rule that alternates in the place of a B0 rule has the same name as that rule.
    stands_in_for_b0: bool,
}

impl RuleText {
    fn new(rule: Rule) -> Self {
        Self {
            name: rule.to_string(),
            rule_file: rule.rule_file_text().map(Cow::Borrowed),
            // A long-range rule that alternates has its B0 built in, so its name alone gives it back.
            stands_in_for_b0: rule.alternates() && !rule.is_long_range(),
        }
    }

    fn to_rule(&self) -> Result<Rule, RuleError> {
        if let Some(text) = &self.rule_file {
            let rule_file = RuleFile::parse(text, 1);
            return rule_file
                .compile(&self.name)
                .map_err(|error| RuleError::new(&self.name, error.to_string()));
        }
        let rule = Rule::parse(&self.name)?;
        if !self.stands_in_for_b0 {
            return Ok(rule);
        }
        rule.b0_stand_in().ok_or_else(|| RuleError::new(&self.name, "no rule can stand in for it"))
    }
}

pub fn serialize<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    RuleText::new(*rule).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
    RuleText::deserialize(deserializer)?.to_rule().map_err(D::Error::custom)
}
