//! Reads the pattern in a plain text, with any rule files that it carries.

use super::error::ReadError;
use super::find;
use super::limits::Limits;
use super::readers::{ParsedPattern, PatternBuilder, RuleChoice};
use super::rule_files::{RuleSearch, embedded};
use super::text::{self, Text, bad_bytes};

/// Reads a pattern that stands inside the library or a challenge.
pub fn read_inner(pattern: &str) -> Result<ParsedPattern, ReadError> {
    let limits = Limits::for_file(pattern.len() as u64);
    read(&text::decode(pattern.as_bytes(), &limits)?, limits, &RuleSearch::default())
}

pub fn read(text: &Text, limits: Limits, rule_search: &RuleSearch) -> Result<ParsedPattern, ReadError> {
    let outcome = read_pattern(text, limits, rule_search);
    if !text.has_bad_bytes {
        return outcome;
    }
    let mut read = outcome.map_err(|error| bad_bytes::explain(error, &text.content))?;
    read.warnings.extend(bad_bytes::warning(&text.content));
    Ok(read)
}

fn read_pattern(text: &Text, limits: Limits, rule_search: &RuleSearch) -> Result<ParsedPattern, ReadError> {
    let (rest, embedded_rules) = embedded::split(&text.content)?;
    let mut builder = PatternBuilder::new(RuleChoice::new(rule_search, &embedded_rules)?, limits);
    let found = match (find::find_pattern(&rest), embedded_rules.first()) {
        (Ok(found), _) => found,
        (Err(_), Some(embedded_rule)) => return builder.finish_as_rule_file(embedded_rule),
        (Err(error), None) => return Err(error),
    };
    if found.has_rival {
        builder.warn_of_more_patterns();
    }
    found.reader.read(found.lines.clone(), &mut builder)?;
    if text.has_bad_bytes {
        bad_bytes::check_directives(found.lines.clone())?;
        if builder.has_skipped_words() {
            bad_bytes::check_skipped_words(found.lines)?;
        }
    }
    builder.finish()
}
