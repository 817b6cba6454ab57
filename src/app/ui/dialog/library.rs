//! The dialog of the pattern library. Once something is typed, it also finds any named object, apgcode or soup id.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::job::Outcome;
use crate::app::model::Command;
use crate::app::ui::browsing::{Bookmark, command_to_open};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{
    Button, CONTENT_WIDTH, Field, FieldId, Form, List, ListId, ListRow, Text, TextId,
};
use crate::formats::{self, LIBRARY, LibraryPattern, is_apgcode, is_soup_id};
use crate::life::{NAMED_OBJECTS, Pattern, normalised_name};
use crate::scene::text::{capitalised, shortened};

/// Where the pattern of a row comes from.
#[derive(PartialEq)]
enum PatternSource {
    LibraryIndex(usize),
    Apgcode(String),
    SoupId(String),
}

/// A pattern that matches what was typed.
struct LibraryMatch {
    heading: &'static str,
    title: String,
    source: PatternSource,
}

struct DescribedPattern {
    pattern: Pattern,
    description: String,
}

struct LibraryDialog {
    field: FieldId,
    list: ListId,
    description: TextId,
    /// The source of each row that is not a heading.
    row_sources: Vec<Option<PatternSource>>,
}

/// Opens the library at the pattern with this index.
pub fn library(index: usize) -> Dialog {
    let mut form = Form::new("Pattern library", &[Button::Open, Button::Place, Button::Cancel]);
    let mut handler = LibraryDialog {
        field: form.add_field(Field::new("Find", "")),
        list: form.add_list(List::long(12).with_preview()),
        description: form.add_text(Text::changing(4)),
        row_sources: Vec::new(),
    };
    handler.fill_list(&mut form);
    let wanted = Some(PatternSource::LibraryIndex(index));
    form[handler.list].select(handler.row_sources.iter().position(|source| *source == wanted));
    handler.show_selected(&mut form);
    Dialog::new(form, handler)
}

impl LibraryDialog {
    /// Lists what matches the field, and selects the pattern with exactly that name, or else the first.
    fn fill_list(&mut self, form: &mut Form) {
        let query = form[self.field].text();
        let mut rows = Vec::new();
        let mut last_heading = None;
        let mut exact_row = None;
        self.row_sources.clear();
        for LibraryMatch { heading, title, source } in find_matches(&query) {
            if last_heading != Some(heading) {
                last_heading = Some(heading);
                rows.push(ListRow::heading(heading));
                self.row_sources.push(None);
            }
            if exact_row.is_none() && normalised_name(&title) == normalised_name(&query) {
                exact_row = Some(rows.len());
            }
            rows.push(ListRow::item(format!("  {title}"), ""));
            self.row_sources.push(Some(source));
        }
        let first_row = self.row_sources.iter().position(Option::is_some);
        form[self.list].set_rows(rows, exact_row.or(first_row));
    }

    fn selected_source(&self, form: &Form) -> Option<&PatternSource> {
        self.row_sources[form[self.list].selected()?].as_ref()
    }

    fn selected_pattern(&self, form: &Form) -> Outcome<DescribedPattern> {
        match self.selected_source(form) {
            Some(PatternSource::LibraryIndex(index)) => Ok(from_library(&LIBRARY[*index])),
            Some(PatternSource::Apgcode(code)) => from_apgcode(code),
            Some(PatternSource::SoupId(id)) => from_soup_id(id),
            None => Err("No pattern has that name.".into()),
        }
    }

    fn show_selected(&self, form: &mut Form) {
        match self.selected_pattern(form) {
            Ok(described) => {
                form.show_preview(Some(&described.pattern));
                form[self.description].words = described.description;
            }
            Err(cause) => {
                form.show_preview(None);
                form[self.description].words = cause;
            }
        }
    }
}

impl DialogHandler for LibraryDialog {
    fn on_typed(&mut self, form: &mut Form, _: &mut UiContext) {
        self.fill_list(form);
        self.show_selected(form);
    }

    fn on_selected(&mut self, form: &mut Form, _: &mut UiContext) {
        self.show_selected(form);
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        if let Ok(DescribedPattern { pattern, .. }) = self.selected_pattern(form) {
            let is_piece = button == Button::Place;
            context.submit(if is_piece {
                Command::PickUp(Box::new(pattern))
            } else {
                command_to_open(pattern)
            });
        }
        DialogChange::None
    }

    fn bookmark(&self, form: &Form) -> Option<Bookmark> {
        match self.selected_source(form)? {
            PatternSource::LibraryIndex(index) => Some(Bookmark::LibraryIndex(*index)),
            PatternSource::Apgcode(_) | PatternSource::SoupId(_) => None,
        }
    }
}

/// The library's own patterns come first, and then the objects that are known only by name and apgcode.
fn find_matches(query: &str) -> Vec<LibraryMatch> {
    if is_apgcode(query) {
        let source = PatternSource::Apgcode(query.into());
        return vec![LibraryMatch { heading: "Apgcode", title: query.into(), source }];
    }
    if is_soup_id(query) {
        let source = PatternSource::SoupId(query.into());
        return vec![LibraryMatch { heading: "Soup", title: query.into(), source }];
    }
    let mut matches = Vec::new();
    for (index, entry) in LIBRARY.iter().enumerate() {
        if has_every_word(&[entry.name, entry.title(), entry.group].concat(), query) {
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
    objects.sort_by_key(|object| (object.name.len(), object.name));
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

fn from_library(entry: &LibraryPattern) -> DescribedPattern {
    let mut description = format!("{}.\n{}", capitalised(entry.behaviour), entry.description());
    if let Some(rule) = entry.pattern.rule {
        description += &format!(" Rule {rule}.");
    }
    if let Some(author) = &entry.pattern.credits.author {
        description += &format!(" {author}.");
    }
    DescribedPattern { pattern: entry.pattern.clone(), description }
}

fn from_soup_id(id: &str) -> Outcome<DescribedPattern> {
    let pattern = formats::read(id.into(), None).map_err(capitalised)?.pattern;
    Ok(DescribedPattern { pattern, description: "The soup that has this id on Catagolue.".into() })
}

fn from_apgcode(code: &str) -> Outcome<DescribedPattern> {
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
