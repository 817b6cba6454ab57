//! The names of Life's objects. Since an apgcode gives the cells, a name is enough to open one.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::life::rules::{Rule, normalised_name};

/// Each line has an apgcode, a space, and names that are parted by ` | `.
const NAME_LIST: &str = include_str!("../../../assets/object-names.txt");

/// An apgcode, and one of its names.
#[derive(Clone, Copy, Debug)]
pub struct NamedObject {
    pub code: &'static str,
    pub name: &'static str,
}

/// Of an object's names, the usual one comes first.
pub static NAMED_OBJECTS: LazyLock<Vec<NamedObject>> = LazyLock::new(|| {
    let mut objects = Vec::new();
    for line in NAME_LIST.lines().filter(|line| !line.starts_with('#')) {
        let Some((code, names)) = line.split_once(' ') else { continue };
        objects.extend(names.split(" | ").map(|name| NamedObject { code, name }));
    }
    objects
});

static USUAL_NAME_BY_CODE: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let mut names = FxHashMap::default();
    for object in NAMED_OBJECTS.iter() {
        names.entry(object.code).or_insert(object.name);
    }
    names
});

/// Objects have names in Life only.
pub fn name_of(code: &str, rule: Rule) -> Option<&'static str> {
    if rule != Rule::LIFE {
        return None;
    }
    USUAL_NAME_BY_CODE.get(code).copied()
}

impl NamedObject {
    /// Case is ignored, and so is punctuation unless it tells two objects apart.
    pub fn find(name: &str) -> Option<Self> {
        if let Some(exact) = NAMED_OBJECTS.iter().find(|object| object.name.eq_ignore_ascii_case(name)) {
            return Some(*exact);
        }
        let bare = normalised_name(name);
        NAMED_OBJECTS.iter().find(|object| normalised_name(object.name) == bare).copied()
    }

    /// The first of the objects whose names are most like a mistyped one, and the similarity, from 0 to 1.
    pub fn nearest(name: &str) -> (Self, f64) {
        let bare = normalised_name(name);
        let mut nearest = NAMED_OBJECTS[0];
        let mut best_similarity = 0.0;
        for object in NAMED_OBJECTS.iter() {
            let similarity = strsim::normalized_damerau_levenshtein(&normalised_name(object.name), &bare);
            if similarity > best_similarity {
                nearest = *object;
                best_similarity = similarity;
            }
        }
        (nearest, best_similarity)
    }
}
