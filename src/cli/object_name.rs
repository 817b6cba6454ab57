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

/// A code can spell its object in any phase and any way round, but a census has only one code for each.
pub fn usual_code(code: &str, rule: Rule) -> String {
    if let Some(census) = Census::of_apgcode(code, rule)
        && let [entry] = &census.entries[..]
        && entry.code.split('_').next() == code.split('_').next()
        && entry.count() == 1
        && census.active == 0
    {
        return entry.code.to_string();
    }
    code.into()
}

/// Whether a census counts the cells of a code as several objects, as it counts a traffic light as four blinkers.
pub fn is_several_objects(code: &str, rule: Rule) -> bool {
    Census::of_apgcode(code, rule).is_some_and(|census| census.active == 0 && census.objects().count() > 1)
}
