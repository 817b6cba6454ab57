//! The pattern library.

use super::{Dialog, Handler, Response};
use crate::app::model::Command;
use crate::app::ui::Context;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text, TextId};
use crate::formats::{Classic, LIBRARY, Loaded};
use crate::scene::text::sentence;

struct Library {
    find: FieldId,
    list: ListId,
    about: TextId,
    /// The pattern in each row that is not a heading.
    shown: Vec<Option<&'static Classic>>,
}

pub fn library(context: &mut Context) -> Dialog {
    let mut form = Form::new("Pattern library", &[Button::Open, Button::Place, Button::Cancel]);
    let library = Library {
        find: form.add_field(Field::new("Find", "")),
        list: form.add_list(List::new(10).with_preview()),
        about: form.add_text(Text::changing(5)),
        shown: Vec::new(),
    };
    Dialog::new(form, library).primed(context)
}

impl Library {
    fn filter(&mut self, form: &mut Form) {
        let wanted = form[self.find].typed().to_lowercase();
        let matches = |classic: &&Classic| {
            let words = format!("{} {} {}", classic.name, classic.title(), classic.group).to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word))
        };
        let found: Vec<&'static Classic> = LIBRARY.iter().filter(matches).collect();
        let mut rows = Vec::new();
        self.shown.clear();
        for group in found.chunk_by(|a, b| a.group == b.group) {
            rows.push(Row::heading(group[0].group));
            rows.extend(group.iter().map(|classic| Row::item(format!(" {}", classic.title()), "")));
            self.shown.extend([None].into_iter().chain(group.iter().copied().map(Some)));
        }
        form[self.list].set_rows(rows, (!found.is_empty()).then_some(1));
    }

    fn chosen(&self, form: &Form) -> Option<&'static Classic> {
        self.shown[form[self.list].selected()?]
    }
}

impl Handler for Library {
    fn react(&mut self, form: &mut Form, signal: Signal, _: &mut Context) -> Option<Response> {
        match signal {
            Signal::Pressed(Button::Place) => {
                return Some(Response::Submit(Command::PickUp(&self.chosen(form)?.pattern)));
            }
            Signal::Pressed(_) => {
                let loaded = Loaded { pattern: self.chosen(form)?.pattern.clone(), warnings: Vec::new() };
                return Some(Response::Submit(Command::Open { loaded: Box::new(loaded), file_name: None }));
            }
            Signal::Typed => self.filter(form),
            Signal::Selected => {}
        }
        let chosen = self.chosen(form);
        form.show_preview(chosen.map(|classic| &classic.pattern));
        form[self.about].words = chosen.map_or("No pattern has that name.".into(), description);
        None
    }
}

fn description(classic: &Classic) -> String {
    let rule = classic.pattern.rule.map(|rule| format!(" Rule {rule}.")).unwrap_or_default();
    let author = classic.pattern.credits.author.as_ref().map(|author| format!(" {author}."));
    format!("{}.\n{}{rule}{}", sentence(classic.behaviour), classic.description(), author.unwrap_or_default())
}
