//! The object that `--find` names.

use crate::analysis::{Census, code_of_growth};
use crate::formats::is_apgcode;
use crate::life::{NamedObject, Rule};

pub fn apgcode_of_object(text: &str) -> Result<String, String> {
    if is_apgcode(text) {
        return Ok(usual_case(text));
    }
    if let Some(object) = NamedObject::find(text) {
        return Ok(object.code.into());
    }
    if let Some(code) = code_of_growth(text) {
        return Ok(code.into());
    }
    let (nearest, _) = NamedObject::nearest(text);
    Err(format!("expected an apgcode such as xs4_33, or a name; did you mean \"{}\"?", nearest.name))
}

/// Catagolue writes codes in lower case, except for what follows `zz_`.
fn usual_case(code: &str) -> String {
    match code.to_ascii_uppercase().strip_prefix("ZZ_") {
        Some(kind) => format!("zz_{kind}"),
        None => code.to_ascii_lowercase(),
    }
}

/// What a census makes of the cells that a code spells.
pub enum FindTarget {
    /// A code can spell its object in any phase and any way round. This is the one code that a census has for it, or
    /// the code as it was given if its cells are no such object.
    Object(String),
    /// A census counts the cells as several objects, as it counts a traffic light as four blinkers.
    Group(Census),
}

impl FindTarget {
    pub fn of(code: &str, rule: Rule) -> Self {
        let Some(census) = Census::of_apgcode(code, rule).filter(|census| census.active == 0) else {
            return Self::Object(code.into());
        };
        if census.objects().count() > 1 {
            return Self::Group(census);
        }
        // The prefix gives the kind and the period. If those differ, the cells have turned into something else.
        match &census.entries[..] {
            [entry] if entry.code.split('_').next() == code.split('_').next() => {
                Self::Object(entry.code.to_string())
            }
            _ => Self::Object(code.into()),
        }
    }
}
