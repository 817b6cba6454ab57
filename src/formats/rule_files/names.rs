//! Says which names may be those of rule files.

use crate::life::{NamedRule, ParsedRule};

const MAX_NAME_BYTES: usize = 180;

/// Whether a rule file could have this name. No such name can lead out of a folder.
pub fn is_rule_file_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "-_+.'()&".contains(c))
}

/// Whether only a search can tell what a name means. A file may take the place of a nickname such as `Maze`,
/// but not of a notation such as `Life`, `LifeHistory` or `W110`.
pub fn may_name_rule_file(name: &str) -> bool {
    if !is_rule_file_name(name) {
        return false;
    }
    match ParsedRule::parse(name) {
        Ok(rule) => !rule.has_markings() && NamedRule::is_nickname(name),
        Err(_) => true,
    }
}
