//! Patterns that need no file: those of the library, challenges, named objects, apgcodes and soup ids.

use anyhow::{Context, Result};

use super::usage;
use crate::formats::challenge::Course;
use crate::formats::{self, LibraryPattern, LoadedPattern, RuleSearch, is_apgcode, is_soup_id, printable};
use crate::life::NamedObject;
use crate::link_address::is_web_address;

/// An object's name must be at least this like what was typed, from 0 to 1, to be suggested.
const LEAST_SIMILARITY: f64 = 0.7;

/// The library's pattern or the built-in challenge of this name, if there is one, under any rule that `rules` imposes.
pub fn from_library(name: &str, rules: &RuleSearch) -> Result<Option<LoadedPattern>> {
    let mut loaded = match LibraryPattern::find(name) {
        Some(entry) => LoadedPattern::new(entry.pattern.clone()),
        None => match Course::built_in_at(name) {
            Some(course) => course.into(),
            None => return Ok(None),
        },
    };
    if let Some(rule) = rules.imposed {
        loaded.pattern.rule = Some(rules.find(rule).map_err(usage)?);
    }
    Ok(Some(loaded))
}

/// The object that has this name or this apgcode, the soup that has this id, or the pattern at this address, if it is any of those.
pub fn from_object_name(name: &str, rules: &RuleSearch) -> Result<Option<LoadedPattern>> {
    let code = match NamedObject::find(name) {
        Some(object) => object.code,
        None if is_apgcode(name) || is_soup_id(name) || is_web_address(name) => name,
        None => return Ok(None),
    };
    let loaded = formats::read_with_rule_search(code.into(), rules).with_context(|| printable(name))?;
    Ok(Some(loaded))
}

/// What to tell a user who has asked for a name that is not built in.
pub fn advice_for(name: &str) -> Option<String> {
    formats::where_to_find(name).or_else(|| Some(format!("did you mean \"{}\"?", nearest_name(name)?)))
}

fn nearest_name(name: &str) -> Option<&'static str> {
    let (object, similarity) = NamedObject::nearest(name);
    // Where the library has the same object, its own spelling is the one that is listed.
    if similarity > LEAST_SIMILARITY && LibraryPattern::find(object.name).is_none() {
        return Some(object.name);
    }
    LibraryPattern::nearest(name).map(|entry| entry.name)
}
