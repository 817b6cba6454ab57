//! Patterns that need no file: those of the library, challenges, named objects, apgcodes and soup ids.

use anyhow::{Context, Result};

use super::usage;
use crate::formats::challenge::Course;
use crate::formats::{self, LibraryPattern, LoadedPattern, RuleSearch, is_apgcode, is_soup_id, printable};
use crate::life::NamedObject;

/// An object's name must be at least this like what was typed, from 0 to 1, to be suggested.
const LEAST_SIMILARITY: f64 = 0.7;

/// The library's pattern or the built-in challenge of this name, if there is one, under any rule that `rules` imposes.
pub fn from_library(name: &str, rules: &RuleSearch) -> Result<Option<LoadedPattern>> {
    let mut loaded = match LibraryPattern::find(name) {
        Some(entry) => LoadedPattern::new(entry.pattern.clone()),
        None => match Course::built_in_at(name) {
            Some(course) => course.into_loaded_pattern(),
            None => return Ok(None),
        },
    };
    if let Some(rule) = rules.imposed {
        loaded.pattern.rule = Some(rules.find(rule).map_err(usage)?);
    }
    Ok(Some(loaded))
}

/// The object that has this name or this apgcode, or the soup that has this id, if it is any of those.
pub fn from_object_name(name: &str, rules: &RuleSearch) -> Result<Option<LoadedPattern>> {
    let code = match NamedObject::find(name) {
        Some(object) => object.code,
        None if is_apgcode(name) || is_soup_id(name) => name,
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
