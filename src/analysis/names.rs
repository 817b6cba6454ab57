//! The common names of Life's objects.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::life::{Rule, bare_name};

static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let entries = include_str!("../../assets/object-names.txt").lines().filter(|line| !line.starts_with('#'));
    entries.filter_map(|line| line.split_once(' ')).collect()
});

const SHORT_NAMES: [(&str, &str); 4] =
    [("lwss", "xq4_6frc"), ("mwss", "xq4_27dee6"), ("hwss", "xq4_27deee6"), ("eater1", "xs7_178c")];

/// Objects have names in Life only.
pub fn name_of(code: &str, rule: Rule) -> Option<&'static str> {
    NAMES.get(code).copied().filter(|_| rule == Rule::LIFE)
}

/// The apgcode that a name or a code stands for, or else the most similar name.
pub fn code_for(text: &str) -> Result<String, &'static str> {
    let is_code = |(prefix, body): (&str, &str)| {
        let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
            && !body.is_empty()
            && body.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let code = text.to_ascii_lowercase();
    if code.split_once('_').is_some_and(is_code) {
        return Ok(code);
    }
    let typed = bare_name(text);
    let known = NAMES.iter().map(|(&code, &name)| (name, code)).chain(SHORT_NAMES);
    match known.map(|(name, code)| (strsim::damerau_levenshtein(&bare_name(name), &typed), name, code)).min()
    {
        Some((0, _, code)) => Ok(code.into()),
        nearest => Err(nearest.map_or("", |(_, name, _)| name)),
    }
}
