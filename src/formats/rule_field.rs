//! A rule as files write it, with Golly's suffix for a bounded board.

use super::is_rule_file_name;
use crate::geom::Size;
use crate::life::{Rule, RuleError, Side, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleField {
    pub rule: Rule,
    pub topology: Topology,
}

impl RuleField {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, Rule::parse)
    }

    /// `find` gives the rule that the part before any suffix stands for.
    pub fn parse_with(text: &str, find: impl Fn(&str) -> Result<Rule, RuleError>) -> Result<Self, RuleError> {
        let rule = find(name(text))?;
        Ok(Self { rule, topology: enlarged_for(rule, topology(text)?) })
    }

    pub fn spell(rule: Rule, topology: Topology) -> String {
        format!(
            "{}{}",
            rule.for_golly(),
            topology.suffix().map(|suffix| format!(":{suffix}")).unwrap_or_default()
        )
    }
}

/// A rule that has yet to be looked for, since it may be that of a rule file.
#[derive(Clone, Debug)]
pub struct RuleRequest {
    pub name: String,
    pub topology: Topology,
}

impl RuleRequest {
    pub fn parse(field: &str) -> Result<Self, RuleError> {
        let name = name(field);
        if name.ends_with(".rule") {
            return Err(RuleError::new(
                name,
                "a rule file goes by its name alone, with no folder and no .rule",
            ));
        } else if !is_rule_file_name(name) {
            Rule::parse(name)?;
        }
        let topology = RuleField::parse(field).map(|field| field.topology).or_else(|_| topology(field))?;
        Ok(Self { name: name.into(), topology })
    }
}

fn name(field: &str) -> &str {
    field.split(':').next().unwrap_or(field).trim()
}

/// Under a rule that sees far, Golly lengthens any side that is too short, even one of 0.
fn enlarged_for(rule: Rule, topology: Topology) -> Topology {
    let size = match topology {
        _ if !rule.is_long_range() => return topology,
        Topology::Dead(size) | Topology::Wrap(size) => size,
        Topology::Band { finite: Side::Width, length, .. } => Size::new(length, 0),
        Topology::Band { finite: Side::Height, length, .. } => Size::new(0, length),
        _ => return topology,
    };
    Topology::new(
        topology.edges(),
        Size::new(size.width.max(rule.least_side()), size.height.max(rule.least_side())),
    )
}

/// The rule in "B36/S23 (HighLife)".
pub fn without_aside(text: &str) -> &str {
    text.split_once(" (").map_or(text, |(rule, _)| rule)
}

/// The field without any dash that stands between two digits of its rule, which Golly ignores.
/// In a rule with commas, such a dash is a range.
pub fn without_idle_dashes(text: &str) -> String {
    let (rule, board) = text.split_at(text.find(':').unwrap_or(text.len()));
    let is_idle = |at: usize| {
        !rule.contains(',')
            && rule[..at].ends_with(|c: char| c.is_ascii_digit())
            && rule[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let kept = rule.char_indices().filter(|&(at, c)| c != '-' || !is_idle(at)).map(|(_, c)| c);
    kept.chain(board.chars()).collect()
}

/// Whether some text is a sentence or nothing, and not a rule, even one that is misspelt or cannot be run.
/// Names have one word or capitals, and notations have digits beside a slash or a comma.
pub fn is_prose(text: &str) -> bool {
    let words = || text.split_whitespace();
    let is_notation = |word: &str| word.contains(['/', ',']) && word.contains(|c: char| c.is_ascii_digit());
    let has_small_word = words().skip(1).any(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
    let first_word = words().next().unwrap_or("").trim_end_matches([',', ';']);
    let names_rule = [without_aside(text), first_word].iter().any(|name| RuleField::parse(name).is_ok());
    text.is_empty() || (has_small_word && !names_rule && !words().any(is_notation))
}

pub fn topology(field: &str) -> Result<Topology, RuleError> {
    let Some((_, suffix)) = field.split_once(':') else { return Ok(Topology::Open) };
    Topology::from_suffix(suffix).map_err(|reason| RuleError::new(field, reason))
}
