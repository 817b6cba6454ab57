//! A rule as files write it, with Golly's suffix for a bounded board: `B3/S23:T320,200`.

use super::rule_files::is_rule_file_name;
use crate::geom::Size;
use crate::life::{ParsedRule, Rule, RuleError, Side, Topology};

/// A rule and the board that its suffix gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleField {
    pub rule: Rule,
    pub topology: Topology,
}

impl RuleField {
    /// Parses a field whose rule needs no rule file.
    pub fn parse(field: &str) -> Result<Self, RuleError> {
        Self::with_rule(Rule::parse(rule_name(field))?, field)
    }

    /// Parses the suffix of a field whose rule has been found already.
    pub fn with_rule(rule: Rule, field: &str) -> Result<Self, RuleError> {
        Ok(Self { rule, topology: enlarged_for(rule, parse_topology(field)?) })
    }

    /// Writes the field as Golly reads it.
    pub fn format(rule: Rule, topology: Topology) -> String {
        match topology.suffix() {
            Some(suffix) => format!("{}:{suffix}", rule.name_for_golly()),
            None => rule.name_for_golly(),
        }
    }
}

/// A field whose rule has yet to be looked for, since it may be that of a rule file.
#[derive(Clone, Debug)]
pub struct RuleRequest {
    pub name: String,
    pub topology: Topology,
}

impl RuleRequest {
    pub fn parse(field: &str) -> Result<Self, RuleError> {
        let name = rule_name(field);
        if name.ends_with(".rule") {
            let reason = "a rule file goes by its name alone, with no folder and no .rule";
            return Err(RuleError::new(name, reason));
        }
        let topology = match Rule::parse(name) {
            Ok(rule) => RuleField::with_rule(rule, field)?.topology,
            Err(_) if is_rule_file_name(name) => parse_topology(field)?,
            Err(error) => return Err(error),
        };
        Ok(Self { name: name.into(), topology })
    }
}

/// The part of a field before its suffix.
pub fn rule_name(field: &str) -> &str {
    field.split_once(':').map_or(field, |(name, _)| name).trim()
}

pub fn parse_topology(field: &str) -> Result<Topology, RuleError> {
    let Some((_, suffix)) = field.split_once(':') else { return Ok(Topology::Open) };
    Topology::from_suffix(suffix).map_err(|reason| RuleError::new(field, reason))
}

/// Under a long-range rule, Golly lengthens any side that is too short, even one of 0.
fn enlarged_for(rule: Rule, topology: Topology) -> Topology {
    if !rule.is_long_range() {
        return topology;
    }
    let size = match topology {
        Topology::Dead(size) | Topology::Wrap(size) => size,
        Topology::Band { finite: Side::Width, length, .. } => Size::new(length, 0),
        Topology::Band { finite: Side::Height, length, .. } => Size::new(0, length),
        _ => return topology,
    };
    let least_side = rule.min_board_side();
    Topology::new(topology.edges(), Size::new(size.width.max(least_side), size.height.max(least_side)))
}

/// Drops a remark in brackets, as in "B36/S23 (HighLife)".
pub fn without_remark(text: &str) -> &str {
    text.split_once(" (").map_or(text, |(field, _)| field)
}

/// Whether some text is a field whose rule needs no rule file. This only checks the rule, and does not build it.
pub fn is_known_field(text: &str) -> bool {
    ParsedRule::parse(rule_name(text)).is_ok() && parse_topology(text).is_ok()
}

/// Whether some text is a known field, perhaps with a remark after it.
pub fn is_known_rule(text: &str) -> bool {
    !text.is_empty() && is_known_field(without_remark(text))
}

/// Drops each dash that stands between two digits of the rule, because Golly ignores such a dash.
pub fn without_dashes_between_digits(field: &str) -> String {
    let (rule, suffix) = field.split_at(field.find(':').unwrap_or(field.len()));
    // In a rule with commas, such a dash is a range.
    if rule.contains(',') {
        return field.into();
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let mut kept = String::new();
    for (at, character) in rule.char_indices() {
        let is_ignored =
            character == '-' && rule[..at].ends_with(is_digit) && rule[at + 1..].starts_with(is_digit);
        if !is_ignored {
            kept.push(character);
        }
    }
    kept + suffix
}

/// Whether some text is a sentence or nothing, and not a rule, even one that is misspelt or cannot be run.
/// The name of a rule has one word or capitals, and a notation has digits beside a slash or a comma.
pub fn is_sentence(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let Some(first_word) = words.next() else { return true };
    let has_lower_case_word = words.any(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
    let is_notation = |word: &str| word.contains(['/', ',']) && word.contains(|c: char| c.is_ascii_digit());
    has_lower_case_word
        && !text.split_whitespace().any(is_notation)
        && !is_known_rule(text)
        && !is_known_rule(first_word.trim_end_matches([',', ';']))
}
