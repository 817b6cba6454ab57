//! Sends a [`Rule`] through serde as its name and the text of its rule file, if it has one.
//!
//! Put `#[serde(with = "rule_as_text")]` on a field of type `Rule`, or `#[serde(with = "rule_as_text::option")]` on
//! an `Option<Rule>`. `Rule` is public, so implementing serde's traits on it would make them a promise.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Rule, RuleError, RuleFile};

/// All that another process needs in order to make the same rule.
#[derive(Serialize, Deserialize)]
struct RuleText {
    name: String,
    rule_file: Option<Cow<'static, str>>,
}

impl RuleText {
    fn new(rule: Rule) -> Self {
        Self { name: rule.to_string(), rule_file: rule.rule_file().map(Cow::Borrowed) }
    }

    fn to_rule(&self) -> Result<Rule, RuleError> {
        let Some(text) = &self.rule_file else {
            return Rule::parse(&self.name);
        };
        let rule_file = RuleFile::parse(text, 1);
        rule_file.compile(&self.name).map_err(|error| RuleError::new(&self.name, error.to_string()))
    }
}

pub fn serialize<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    RuleText::new(*rule).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
    RuleText::deserialize(deserializer)?.to_rule().map_err(D::Error::custom)
}

/// The same for an `Option<Rule>`.
pub mod option {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Rule, RuleText};

    pub fn serialize<S: Serializer>(rule: &Option<Rule>, serializer: S) -> Result<S::Ok, S::Error> {
        rule.map(RuleText::new).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rule>, D::Error> {
        let Some(rule_text) = Option::<RuleText>::deserialize(deserializer)? else {
            return Ok(None);
        };
        rule_text.to_rule().map(Some).map_err(D::Error::custom)
    }
}
