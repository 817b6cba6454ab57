//! The pattern library.

use super::{Dialog, Handler, Response};
use crate::app::model::Command;
use crate::app::ui::Context;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text, TextId};
use crate::app::ui::places::{Bookmark, opening};
use crate::formats::{Classic, LIBRARY};
use crate::scene::text::sentence;

struct Library {
    find: FieldId,
    list: ListId,
    about: TextId,
    /// The index of the pattern in each row that is not a heading.
    shown: Vec<Option<usize>>,
}

/// It opens on the pattern with this index.
pub fn library(classic: usize, context: &mut Context) -> Dialog {
    let mut form = Form::new("Pattern library", &[Button::Open, Button::Place, Button::Cancel]);
    let mut library = Library {
        find: form.add_field(Field::new("Find", "")),
        list: form.add_list(List::new(12).with_preview()),
        about: form.add_text(Text::changing(4)),
        shown: Vec::new(),
    };
    library.filter(&mut form);
    form[library.list].select(library.shown.iter().position(|shown| *shown == Some(classic)));
    library.react(&mut form, Signal::Selected, context);
    Dialog::new(form, library)
}

impl Library {
    fn filter(&mut self, form: &mut Form) {
        let wanted = form[self.find].typed().to_lowercase();
        let matches = |&index: &usize| {
            let classic = &LIBRARY[index];
            let words = format!("{} {} {}", classic.name, classic.title(), classic.group).to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word))
        };
        let found: Vec<usize> = (0..LIBRARY.len()).filter(matches).collect();
        let mut rows = Vec::new();
        self.shown.clear();
        for group in found.chunk_by(|&a, &b| LIBRARY[a].group == LIBRARY[b].group) {
            rows.push(Row::heading(LIBRARY[group[0]].group));
            rows.extend(group.iter().map(|&index| Row::item(format!("  {}", LIBRARY[index].title()), "")));
            self.shown.extend([None].into_iter().chain(group.iter().copied().map(Some)));
        }
        form[self.list].set_rows(rows, (!found.is_empty()).then_some(1));
    }

    fn chosen(&self, form: &Form) -> Option<&'static Classic> {
        Some(&LIBRARY[self.shown[form[self.list].selected()?]?])
    }
}

impl Handler for Library {
    fn react(&mut self, form: &mut Form, signal: Signal, _: &mut Context) -> Option<Response> {
        match signal {
            Signal::Pressed(Button::Place) => {
                return Some(Response::Submit(Command::PickUp(&self.chosen(form)?.pattern)));
            }
            Signal::Pressed(_) => return Some(Response::Submit(opening(self.chosen(form)?))),
            Signal::Typed => self.filter(form),
            Signal::Selected => {}
        }
        let chosen = self.chosen(form);
        form.show_preview(chosen.map(|classic| &classic.pattern));
        form[self.about].words = chosen.map_or("No pattern has that name.".into(), description);
        None
    }

    fn bookmark(&self, form: &Form) -> Option<Bookmark> {
        self.shown[form[self.list].selected()?].map(Bookmark::Classic)
    }
}

fn description(classic: &Classic) -> String {
    let rule = classic.pattern.rule.map(|rule| format!(" Rule {rule}.")).unwrap_or_default();
    let author = classic.pattern.credits.author.as_ref().map(|author| format!(" {author}."));
    format!("{}.\n{}{rule}{}", sentence(classic.behaviour), classic.description(), author.unwrap_or_default())
}
