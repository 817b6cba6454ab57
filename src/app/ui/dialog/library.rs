//! The pattern library: the classics, and when something is typed, any named object or apgcode.

use std::borrow::Cow;

use super::{Dialog, Handler, Response};
use crate::app::model::Command;
use crate::app::ui::UiContext;
use crate::app::ui::browsing::{Bookmark, opening};
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text, TextId};
use crate::formats::{self, LIBRARY, LibraryPattern, is_apgcode};
use crate::life::{NAMED_OBJECTS, Pattern, bare_name};
use crate::scene::text::{sentence, shortened};

enum Entry {
    /// An index into the library.
    LibraryPattern(usize),
    Code(String),
}

struct Library {
    find: FieldId,
    list: ListId,
    about: TextId,
    /// What is in each row that is not a heading.
    shown: Vec<Option<Entry>>,
}

/// It opens on the pattern with this index.
pub fn library(classic: usize, context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Pattern library", &[Button::Open, Button::Place, Button::Cancel]);
    let mut library = Library {
        find: form.add_field(Field::new("Find", "")),
        list: form.add_list(List::new(12).with_preview()),
        about: form.add_text(Text::changing(4)),
        shown: Vec::new(),
    };
    library.filter(&mut form);
    let row = library
        .shown
        .iter()
        .position(|shown| matches!(shown, Some(Entry::LibraryPattern(index)) if *index == classic));
    form[library.list].select(row);
    library.react(&mut form, Signal::Selected, context);
    Dialog::new(form, library)
}

/// The group, the title and the entry of all that goes by some words.
fn search(wanted: &str) -> Vec<(&'static str, String, Entry)> {
    if is_apgcode(wanted) {
        return vec![("Apgcode", wanted.into(), Entry::Code(wanted.into()))];
    }
    let matches =
        |words: &str| wanted.split_whitespace().all(|word| bare_name(words).contains(&bare_name(word)));
    let classics = LIBRARY
        .iter()
        .zip(0..)
        .filter(|(classic, _)| matches(&[classic.name, classic.title(), classic.group].concat()));
    let mut objects: Vec<_> =
        NAMED_OBJECTS.iter().filter(|object| !wanted.is_empty() && matches(object.name)).collect();
    objects.retain(|object| LibraryPattern::find(object.name).is_none());
    // The shortest name that has the words is the likeliest to be meant.
    objects.sort_by_key(|object| (object.name.len(), object.name));
    classics
        .map(|(classic, index)| (classic.group, classic.title().into(), Entry::LibraryPattern(index)))
        .chain(
            objects
                .into_iter()
                .map(|object| ("More objects", sentence(object.name), Entry::Code(object.code.into()))),
        )
        .collect()
}

impl Library {
    fn filter(&mut self, form: &mut Form) {
        let (wanted, mut rows, mut heading) = (form[self.find].typed(), Vec::new(), "");
        let mut best = None;
        self.shown.clear();
        for (group, title, entry) in search(&wanted) {
            if std::mem::replace(&mut heading, group) != group {
                rows.push(Row::heading(group));
                self.shown.push(None);
            }
            best = best.or((bare_name(&title) == bare_name(&wanted)).then_some(rows.len()));
            rows.push(Row::item(format!("  {title}"), ""));
            self.shown.push(Some(entry));
        }
        form[self.list].set_rows(rows, best.or((!self.shown.is_empty()).then_some(1)));
    }

    fn entry(&self, form: &Form) -> Option<&Entry> {
        self.shown[form[self.list].selected()?].as_ref()
    }

    /// The pattern and some words on it, or why there is none.
    fn chosen(&self, form: &Form) -> Result<(Cow<'static, Pattern>, String), String> {
        match self.entry(form).ok_or("No pattern has that name.")? {
            &Entry::LibraryPattern(index) => {
                Ok((Cow::Borrowed(&LIBRARY[index].pattern), description(&LIBRARY[index])))
            }
            Entry::Code(code) => {
                let pattern = formats::read(code.clone().into(), None).map_err(sentence)?.pattern;
                let name = shortened(&sentence(pattern.credits.name.as_deref().unwrap_or("")), Text::WIDTH);
                let words = format!("{name}\n{}{} cells.\n{code}", kind_of(code), pattern.cells.population());
                Ok((Cow::Owned(pattern), words))
            }
        }
    }
}

impl Handler for Library {
    fn react(&mut self, form: &mut Form, signal: Signal, _: &mut UiContext) -> Option<Response> {
        if signal == Signal::Typed {
            self.filter(form);
        }
        match (signal, self.chosen(form)) {
            (Signal::Pressed(Button::Place), Ok((pattern, _))) => {
                return Some(Response::Submit(Command::PickUp(Box::new(pattern.into_owned()))));
            }
            (Signal::Pressed(_), Ok((pattern, _))) => return Some(Response::Submit(opening(&pattern))),
            (_, chosen) => {
                form.show_preview(chosen.as_ref().ok().map(|(pattern, _)| &**pattern));
                form[self.about].words = chosen.map_or_else(|cause| cause, |(_, words)| words);
            }
        }
        None
    }

    fn bookmark(&self, form: &Form) -> Option<Bookmark> {
        if let Entry::LibraryPattern(index) = self.entry(form)? {
            Some(Bookmark::LibraryPattern(*index))
        } else {
            None
        }
    }
}

/// What the start of an apgcode says.
fn kind_of(code: &str) -> String {
    match code.split('_').next().and_then(|prefix| prefix.split_at_checked(2)) {
        Some(("xs", _)) => "A still life of ".into(),
        Some(("xp", period)) => format!("An oscillator of period {period}, with "),
        Some(("xq", period)) => format!("A spaceship of period {period}, with "),
        _ => String::new(),
    }
}

fn description(classic: &LibraryPattern) -> String {
    let rule = classic.pattern.rule.map(|rule| format!(" Rule {rule}.")).unwrap_or_default();
    let author = classic.pattern.credits.author.as_ref().map(|author| format!(" {author}."));
    format!("{}.\n{}{rule}{}", sentence(classic.behaviour), classic.description(), author.unwrap_or_default())
}
