//! Patterns that need no file: those of the library, named objects, and apgcodes.

use anyhow::{Context, Result};

use super::usage;
use crate::formats::{self, LibraryPattern, LoadedPattern, RuleSearch, is_apgcode, printable};
use crate::life::NamedObject;

/// An object's name must be at least this like what was typed, from 0 to 1, to be suggested.
const LEAST_SIMILARITY: f64 = 0.7;

/// The library's pattern of this name, if it has one, under any rule that `rules` imposes.
pub fn from_library(name: &str, rules: &RuleSearch) -> Result<Option<LoadedPattern>> {
    let Some(entry) = LibraryPattern::find(name) else { return Ok(None) };
    let mut pattern = entry.pattern.clone();
    if let Some(rule) = rules.imposed {
        pattern.rule = Some(rules.find(rule).map_err(usage)?);
    }
    Ok(Some(LoadedPattern { pattern, warnings: Vec::new() }))
}

/// The object that has this name or this apgcode, if it is either.
pub fn from_object_name(name: &str, rules: &RuleSearch) -> Result<Option<LoadedPattern>> {
    let code = match NamedObject::find(name) {
        Some(object) => object.code,
        None if is_apgcode(name) => name,
        None => return Ok(None),
    };
    let loaded = formats::read_with_rule_search(code.into(), rules).with_context(|| printable(name))?;
    Ok(Some(loaded))
}

/// The built-in name that the user may have meant.
pub fn nearest_name(name: &str) -> Option<&'static str> {
    let (object, similarity) = NamedObject::nearest(name);
    // Where the library has the same object, its own spelling is the one that is listed.
    if similarity > LEAST_SIMILARITY && LibraryPattern::find(object.name).is_none() {
        return Some(object.name);
    }
    LibraryPattern::nearest(name).map(|entry| entry.name)
}
