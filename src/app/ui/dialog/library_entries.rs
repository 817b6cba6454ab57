//! What the pattern library lists for the words that are typed, and what it says of each entry.

use crate::app::job::{Location, Outcome};
use crate::app::ui::form::CONTENT_WIDTH;
use crate::formats::{self, LIBRARY, LibraryPattern, is_apgcode, is_soup_id};
use crate::life::{NAMED_OBJECTS, Pattern, normalised_name};
use crate::scene::text::{capitalised, shortened};
use crate::sorting;

/// Where the pattern of a row comes from.
#[derive(Clone, PartialEq)]
pub enum PatternSource {
    LibraryIndex(usize),
    Apgcode(String),
    SoupId(String),
    Scrap(Location),
}

/// A pattern that matches what was typed.
pub struct LibraryMatch {
    pub heading: &'static str,
    pub title: String,
    pub source: PatternSource,
}

pub struct DescribedPattern {
    pub pattern: Pattern,
    pub description: String,
}

/// The scrapbook comes first, then the library's own patterns, and then the objects that are known only by name and apgcode.
pub fn find_matches(query: &str, scrapbook: &[Location]) -> Vec<LibraryMatch> {
    if is_apgcode(query) {
        let source = PatternSource::Apgcode(query.into());
        return vec![LibraryMatch { heading: "Apgcode", title: query.into(), source }];
    }
    if is_soup_id(query) {
        let source = PatternSource::SoupId(query.into());
        return vec![LibraryMatch { heading: "Soup", title: query.into(), source }];
    }
    let mut matches = Vec::new();
    for file in scrapbook {
        let title = file.name.rsplit_once('.').map_or(file.name.as_str(), |(stem, _)| stem);
        if has_every_word(title, query) {
            matches.push(LibraryMatch {
                heading: "Your scrapbook",
                title: title.into(),
                source: PatternSource::Scrap(file.clone()),
            });
        }
    }
    for (index, entry) in LIBRARY.iter().enumerate() {
        if has_every_word(&[entry.name, entry.title(), entry.group, entry.other_names].concat(), query) {
            let source = PatternSource::LibraryIndex(index);
            matches.push(LibraryMatch { heading: entry.group, title: entry.title().into(), source });
        }
    }
    if query.is_empty() {
        return matches;
    }

    let mut objects: Vec<_> =
        NAMED_OBJECTS.iter().filter(|object| has_every_word(object.name, query)).collect();
    objects.retain(|object| LibraryPattern::find(object.name).is_none());
    // The shortest name that has the words is the likeliest to be meant.
    sorting::sort_by_key(&mut objects, |object| (object.name.len(), object.name));
    for object in objects {
        let source = PatternSource::Apgcode(object.code.into());
        matches.push(LibraryMatch { heading: "More objects", title: capitalised(object.name), source });
    }
    matches
}

fn has_every_word(text: &str, query: &str) -> bool {
    let text = normalised_name(text);
    query.split_whitespace().all(|word| text.contains(&normalised_name(word)))
}

pub fn from_library(entry: &LibraryPattern) -> DescribedPattern {
    let mut description = format!("{}.\n{}", capitalised(entry.behaviour), entry.description());
    if let Some(rule) = entry.pattern.rule {
        description += &format!(" Rule {rule}.");
    }
    if let Some(author) = &entry.pattern.credits.author {
        description += &format!(" {author}.");
    }
    DescribedPattern { pattern: entry.pattern.clone(), description }
}

pub fn from_soup_id(id: &str) -> Outcome<DescribedPattern> {
    let pattern = formats::read(id.into(), None).map_err(capitalised)?.pattern;
    Ok(DescribedPattern { pattern, description: "The soup that has this id on Catagolue.".into() })
}

pub fn from_apgcode(code: &str) -> Outcome<DescribedPattern> {
    let pattern = formats::read(code.into(), None).map_err(capitalised)?.pattern;
    let name = shortened(&capitalised(pattern.credits.name.as_deref().unwrap_or("")), CONTENT_WIDTH);
    let cells = pattern.cells.population();
    // The start of an apgcode, such as xp2, gives the kind of object and its period.
    let prefix = code.split_once('_').map_or(code, |(prefix, _)| prefix);
    let summary = match prefix.split_at_checked(2) {
        Some(("xs", _)) => format!("A still life of {cells} cells."),
        Some(("xp", period)) => format!("An oscillator of period {period}, with {cells} cells."),
        Some(("xq", period)) => format!("A spaceship of period {period}, with {cells} cells."),
        _ => format!("{cells} cells."),
    };
    Ok(DescribedPattern { pattern, description: format!("{name}\n{summary}\n{code}") })
}
