//! Finds a rule among the words round a picture or a typed board.

use crate::formats::rule_field::is_known_rule;

/// Finds the rule in a line such as `Rule: HighLife`, `Rules B36/S23`, `S23/B36 (HighLife)` or JSON's
/// `"rule": "B36/S23"`.
pub fn rule_in(line: &str) -> Option<&str> {
    if let Some((_, after_key)) = line.split_once("\"rule\"") {
        let value = after_key.trim_start_matches([' ', ':']).strip_prefix('"')?;
        return value.split('"').next();
    }
    let (first_word, rest) = line.split_at(line.find([' ', ':', '=']).unwrap_or(line.len()));
    if first_word.eq_ignore_ascii_case("rule") || first_word.eq_ignore_ascii_case("rules") {
        let rest = rest.trim();
        if let Some(value) = rest.strip_prefix([':', '=']) {
            return Some(value.trim());
        }
        // With no colon, the line may be a title such as "Rules Of Life".
        return if is_known_rule(rest) { Some(rest) } else { None };
    }
    if is_birth_and_survival(first_word) && is_known_rule(line) { Some(line) } else { None }
}

/// A name or bare digits may be a title or a date, so only a notation with its letters counts by itself.
fn is_birth_and_survival(word: &str) -> bool {
    let has_both_halves = word.contains('/') || (word.contains(['B', 'b']) && word.contains(['S', 's']));
    word.starts_with(['B', 'b', 'S', 's']) && word.contains(|c: char| c.is_ascii_digit()) && has_both_halves
}
