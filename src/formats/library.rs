//! The built-in patterns.
//!
//! Each entry of `assets/library.txt` is a heading, `= name, other names | group | behaviour`, and then the pattern in RLE.

use std::sync::LazyLock;

use super::behaviour::Behaviour;
use super::text_file::read_inner;
use crate::life::Pattern;

/// A name is suggested only if its similarity to what was typed, from 0 to 1, is above this.
const MIN_SIMILARITY: f64 = 0.55;
/// A title that contains what was typed counts as this similar, if that was long enough to mean something.
const PART_OF_TITLE_SIMILARITY: f64 = 0.9;
const MIN_PART_OF_TITLE: usize = 3;

/// Famous patterns that are not built in, most of them for their size: the page of each on LifeWiki, and its other names.
const NOT_BUILT_IN: [(&str, &[&str]); 9] = [
    ("OTCA_metapixel", &["otca", "metapixel", "life in life"]),
    ("0E0P_metacell", &["0e0p", "metacell"]),
    ("Gemini", &[]),
    ("Caterpillar", &[]),
    ("Demonoid", &[]),
    ("Waterbear", &[]),
    ("Turing_machine", &["universal turing machine"]),
    ("Primer", &["prime calculator"]),
    ("Linear_propagator", &[]),
];

pub static LIBRARY: LazyLock<Vec<LibraryPattern>> = LazyLock::new(|| {
    let entries = include_str!("../../assets/library.txt").split("\n= ").skip(1);
    entries.map(|entry| LibraryPattern::parse(entry).expect("the built-in library is well formed")).collect()
});

pub struct LibraryPattern {
    /// What the pattern is called on the command line.
    pub name: &'static str,
    /// What else people call it, with commas between.
    pub other_names: &'static str,
    pub group: &'static str,
    pub behaviour: Behaviour,
    pub pattern: Pattern,
}

impl LibraryPattern {
    fn parse(entry: &'static str) -> Option<Self> {
        let (heading, rle) = entry.split_once('\n')?;
        let fields: Vec<_> = heading.trim_end().split(" | ").collect();
        let [names, group, behaviour] = fields[..] else { return None };
        let (name, other_names) = names.split_once(", ").unwrap_or((names, ""));
        let behaviour = Behaviour::parse(behaviour)?;
        let pattern = read_inner(rle).ok()?.pattern;
        Some(Self { name, other_names, group, behaviour, pattern })
    }

    /// Finds a pattern by any of its names or its title, whatever the case and punctuation.
    pub fn find(name: &str) -> Option<&'static Self> {
        let wanted = normalised(name);
        LIBRARY.iter().find(|entry| entry.names().any(|name| normalised(name) == wanted))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [self.name, self.title()].into_iter().chain(self.other_names.split_terminator(", "))
    }

    /// The pattern that a mistyped name most likely means.
    pub fn nearest(name: &str) -> Option<&'static Self> {
        let typed = normalised(name);
        let mut nearest = None;
        let mut best_similarity = MIN_SIMILARITY;
        for entry in LIBRARY.iter() {
            let similarity = entry.similarity_to(&typed);
            if similarity > best_similarity {
                nearest = Some(entry);
                best_similarity = similarity;
            }
        }
        nearest
    }

    fn similarity_to(&self, typed: &str) -> f64 {
        let similarity = strsim::normalized_damerau_levenshtein(typed, &normalised(self.name));
        if typed.len() >= MIN_PART_OF_TITLE && normalised(self.title()).contains(typed) {
            return similarity.max(PART_OF_TITLE_SIMILARITY);
        }
        similarity
    }

    pub fn title(&self) -> &str {
        self.pattern.credits.name.as_deref().unwrap_or(self.name)
    }

    pub fn description(&self) -> String {
        self.pattern.credits.comments.join(" ")
    }
}

/// Says where to get a famous pattern that is not built in.
pub fn where_to_find(name: &str) -> Option<String> {
    let wanted = normalised(name);
    let (page, _) = NOT_BUILT_IN
        .iter()
        .find(|(page, others)| others.iter().chain([page]).any(|name| normalised(name) == wanted))?;
    Some(format!("that one is not built in, so download it from conwaylife.com/wiki/{page}"))
}

/// Drops case and punctuation. Dots and slashes stay, so that a file's name is not taken for a pattern's.
fn normalised(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric() || "./".contains(*c)).flat_map(char::to_lowercase).collect()
}
