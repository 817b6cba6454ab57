//! Turns text into a rule, by offering it to each notation in turn.

use std::str::FromStr;

use super::block::BlockRule;
use super::error::RuleError;
use super::family::Family;
use super::interned::Interned;
use super::larger::LargerThanLife;
use super::marked::{MarkedRule, Markings};
use super::named::{self, NAMED_RULES, NamedRule};
use super::rule::Rule;
use super::table;

/// A rule that has been read and checked, but that is freed again unless it is turned into a [`Rule`].
///
/// A [`Rule`] of a family is kept until the program ends. Whatever checks many texts and runs few of them, such as a
/// field that is being typed in, should hold one of these instead.
pub struct ParsedRule(Parsed);

enum Parsed {
    /// A block rule, a rule that is interned already, or one of the few that have names.
    Existing(Rule),
    New(Box<dyn Family>),
}

impl ParsedRule {
    /// Reads a rule in any notation, or the name of one. This knows no rule files but those that are built in.
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let notation = named::notation_of(text).unwrap_or(text);
        let without_spaces: String = notation.chars().filter(|c| !c.is_whitespace()).collect();
        Self::from_notation(&without_spaces).map_err(|reason| RuleError::new(text, reason))
    }

    fn from_notation(text: &str) -> Result<Self, String> {
        // If what comes before the suffix is no rule, the whole may still be the name of a rule file.
        if let Some((base_text, markings)) = Markings::split_suffix(text)
            && let Ok(base) = Self::parse(base_text)
        {
            let base = base.existing_rule().and_then(|rule| rule.block_rule());
            return Ok(Self::from_family(Box::new(MarkedRule::new(base, markings)?)));
        }
        if LargerThanLife::has_notation_of(text) {
            return Ok(Self::from_family(Box::new(LargerThanLife::parse(text)?)));
        }
        if let Some(rule_file) = table::built_in_rule_file(text) {
            let rule = rule_file.compile(text).map_err(|error| error.to_string())?;
            return Ok(Self(Parsed::Existing(rule)));
        }
        match BlockRule::parse(text) {
            Ok(block_rule) => Ok(Self(Parsed::Existing(Rule::from_block_rule(block_rule)))),
            Err(reason) => Err(why_unsupported(text).map_or(reason, String::from)),
        }
    }

    fn from_family(family: Box<dyn Family>) -> Self {
        if let Some(interned) = Interned::find(family.name(), family.rule_file_text()) {
            return Self(Parsed::Existing(Rule::from_interned(interned)));
        }
        // The named rules are few, so keeping them all costs little.
        if position_of_notation(family.name()).is_some() {
            return Self(Parsed::Existing(Rule::from_family(family)));
        }
        Self(Parsed::New(family))
    }

    /// The rule as it is displayed.
    pub fn name(&self) -> String {
        match &self.0 {
            Parsed::Existing(rule) => rule.to_string(),
            Parsed::New(family) => family.name().to_string(),
        }
    }

    /// See [`Rule::has_markings`].
    pub fn has_markings(&self) -> bool {
        match &self.0 {
            Parsed::Existing(rule) => rule.has_markings(),
            Parsed::New(family) => family.base_rule().is_some(),
        }
    }

    /// The rule, if making it takes no more lasting memory. That is so for every block rule, every one of
    /// [`NAMED_RULES`], and every rule that has been made before.
    pub fn existing_rule(&self) -> Option<Rule> {
        match self.0 {
            Parsed::Existing(rule) => Some(rule),
            Parsed::New(_) => None,
        }
    }

    pub fn into_rule(self) -> Rule {
        match self.0 {
            Parsed::Existing(rule) => rule,
            Parsed::New(family) => Rule::from_family(family),
        }
    }
}

impl Rule {
    /// Like [`ParsedRule::parse`], for a rule that is going to be used.
    pub(crate) fn parse(text: &str) -> Result<Self, RuleError> {
        ParsedRule::parse(text).map(ParsedRule::into_rule)
    }
}

impl FromStr for Rule {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).map_err(crate::Error::new)
    }
}

impl NamedRule {
    /// Where a rule is in [`NAMED_RULES`].
    pub fn position(rule: Rule) -> Option<usize> {
        let index = position_of_notation(&rule.to_string())?;
        // A user's rule file may have the name of a built-in one, and be a different rule.
        let is_same_rule = Rule::parse(NAMED_RULES[index].notation) == Ok(rule);
        is_same_rule.then_some(index)
    }

    pub fn of(rule: Rule) -> Option<&'static Self> {
        Self::position(rule).map(|index| &NAMED_RULES[index])
    }
}

fn position_of_notation(notation: &str) -> Option<usize> {
    NAMED_RULES.iter().position(|named_rule| named_rule.notation == notation)
}

/// Recognises the kinds of rule that Golly runs and that this program does not, so that the error can say so.
fn why_unsupported(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    if matches!(text.as_str(), "jvn29" | "nobili32" | "hutton32") {
        return Some("von Neumann's 29-state rule and its relatives (JvN) are not supported");
    }
    if text.ends_with("investigator") {
        return Some("Investigator rules are not supported");
    }
    // A triangular rule is written like B45/S34L, and one more letter may choose its neighbourhood.
    if let Some((halves, "" | "e" | "v" | "i" | "o")) = text.split_once('l')
        && halves.starts_with('b')
        && halves.contains("/s")
    {
        return Some("triangular rules are not supported");
    }
    None
}
