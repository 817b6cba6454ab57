//! The names of Life's objects. Since an apgcode gives the cells, a name is enough to open one.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::life::{Rule, bare_name};

/// An apgcode, and one of its names.
#[derive(Clone, Copy, Debug)]
pub struct NamedObject {
    pub code: &'static str,
    pub name: &'static str,
}

/// Of an object's names, the usual one comes first.
pub static NAMED_OBJECTS: LazyLock<Vec<NamedObject>> = LazyLock::new(|| {
    let lines =
        include_str!("../../../assets/object-names.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.split_once(' '));
    entries.flat_map(|(code, names)| names.split(" | ").map(move |name| NamedObject { code, name })).collect()
});

/// Objects have names in Life only.
pub fn name_of(code: &str, rule: Rule) -> Option<&'static str> {
    static USUAL: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| NAMED_OBJECTS.iter().rev().map(|object| (object.code, object.name)).collect());
    USUAL.get(code).copied().filter(|_| rule == Rule::LIFE)
}

impl NamedObject {
    /// Whatever its case and punctuation, where those do not tell two objects apart.
    pub fn find(name: &str) -> Option<Self> {
        let exact = NAMED_OBJECTS.iter().find(|object| object.name.eq_ignore_ascii_case(name));
        let bare = bare_name(name);
        exact.or_else(|| NAMED_OBJECTS.iter().find(|object| bare_name(object.name) == bare)).copied()
    }

    /// The most similar to a mistyped name, and how similar, from 0 to 1.
    pub fn nearest(name: &str) -> (Self, f64) {
        let bare = bare_name(name);
        let likeness =
            |object: &Self| (*object, strsim::normalized_damerau_levenshtein(&bare_name(object.name), &bare));
        NAMED_OBJECTS.iter().rev().map(likeness).max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are names")
    }
}
