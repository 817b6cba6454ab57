//! The pattern library.

use super::{Dialog, Face, Preview, Purpose, Request, Signal};
use crate::formats::{Classic, LIBRARY};
use crate::scene::form::{Field, Form, List, Row};

/// The pattern in each row that is not a heading.
#[derive(Default)]
struct Shelf(Vec<Option<&'static Classic>>);

pub fn library() -> Dialog {
    let form = Form {
        title: "Pattern library".into(),
        field: Some(Field::offering("Find", "")),
        list: Some(List { height: 10, ..List::default() }),
        has_preview: true,
        text_lines: 5,
        buttons: vec!["Open", "Place", "Cancel"],
        ..Form::default()
    };
    Dialog::new(form, Shelf::default()).primed(Signal::Typed)
}

impl Shelf {
    fn filter(&mut self, form: &mut Form) {
        let wanted = form.typed().to_lowercase();
        let matches = |classic: &&Classic| {
            let words = format!("{} {} {}", classic.name, classic.title(), classic.group).to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word))
        };
        let found: Vec<&'static Classic> = LIBRARY.iter().filter(matches).collect();
        let mut rows = Vec::new();
        self.0.clear();
        for group in found.chunk_by(|a, b| a.group == b.group) {
            rows.push(Row::heading(group[0].group));
            rows.extend(group.iter().map(|classic| Row::item(format!(" {}", classic.title()), "")));
            self.0.extend([None].into_iter().chain(group.iter().copied().map(Some)));
        }
        form.set_rows(rows, (!found.is_empty()).then_some(1));
    }

    fn chosen(&self, form: &Form) -> Option<&'static Classic> {
        self.0[form.selected()?]
    }
}

impl Purpose for Shelf {
    fn react(&mut self, face: &mut Face, signal: Signal) -> Option<Request> {
        match signal {
            Signal::Pressed(0) => return Some(Request::Open(&self.chosen(&face.form)?.pattern)),
            Signal::Pressed(_) => return Some(Request::Place(&self.chosen(&face.form)?.pattern)),
            Signal::Typed => self.filter(&mut face.form),
            _ => {}
        }
        let chosen = self.chosen(&face.form);
        face.preview =
            chosen.and_then(|classic| Preview::new(&classic.pattern, face.form.placement().preview));
        face.form.text = chosen.map_or("No pattern has that name.".into(), |classic| {
            let rule = classic.pattern.rule.map(|rule| format!(" Rule {rule}.")).unwrap_or_default();
            let author = classic
                .pattern
                .credits
                .author
                .as_ref()
                .map(|author| format!(" {author}."))
                .unwrap_or_default();
            format!("{}.\n{}{rule}{author}", crate::app::sentence(classic.behaviour), classic.description())
        });
        None
    }
}
