//! Finds a rule among the words round a picture or a typed board.

use crate::formats::{RuleField, rule_field};

/// The rule of a line such as `Rule: HighLife`, `Rules B36/S23`, `S23/B36 (HighLife)` or JSON's `"rule": "B36/S23"`.
pub fn rule_in(line: &str) -> Option<&str> {
    let is_rule = |text: &&str| !text.is_empty() && RuleField::parse(rule_field::without_aside(text)).is_ok();
    if let Some((_, value)) = line.split_once("\"rule\"") {
        return value.trim_start_matches([' ', ':']).strip_prefix('"')?.split('"').next();
    }
    let (word, rest) = line.split_at(line.find([' ', ':', '=']).unwrap_or(line.len()));
    if ["rule", "rules"].iter().any(|key| word.eq_ignore_ascii_case(key)) {
        let value = rest.trim_start().strip_prefix([':', '=']);
        return value.map(str::trim).or(Some(rest.trim()).filter(is_rule));
    }
    let is_notation = word.starts_with(['B', 'b', 'S', 's']) && word.contains(|c: char| c.is_ascii_digit());
    let has_halves = word.contains('/') || word.contains(['B', 'b']) && word.contains(['S', 's']);
    Some(line).filter(|_| is_notation && has_halves).filter(is_rule)
}
