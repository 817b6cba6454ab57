//! The dialog of the pattern library. Once something is typed, it also finds any named object, apgcode or soup id.

use super::file_preview::describe;
use super::library_entries::{
    DescribedPattern, LibraryMatch, PatternSource, find_matches, from_apgcode, from_library, from_soup_id,
};
use super::open::{on_file_read, purpose_of};
use super::reports::{alert, confirmation};
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::action::PasteAs;
use crate::app::job::{Job, Location, Outcome, Reply, RequestId};
use crate::app::model::Command;
use crate::app::ui::browsing::{Bookmark, command_to_open};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, ListRow, Text, TextId};
use crate::formats::{self, LIBRARY};
use crate::life::normalised_name;
use crate::scene::text::capitalised;

struct LibraryDialog {
    field: FieldId,
    list: ListId,
    description: TextId,
    /// The source of each row that is not a heading.
    row_sources: Vec<Option<PatternSource>>,
    scrapbook: Vec<Location>,
    /// The latest request to list the scrapbook, or to open or remove one of its files.
    request: RequestId,
    purpose: PasteAs,
    preview_request: Option<RequestId>,
}

/// Opens the library at the pattern with this index.
pub fn library(index: usize, context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Pattern library", &[Button::Open, Button::Place, Button::Cancel]);
    let mut handler = LibraryDialog {
        field: form.add_field(Field::new("Find", "")),
        list: form.add_list(List::long(12).with_preview()),
        description: form.add_text(Text::changing(4)),
        row_sources: Vec::new(),
        scrapbook: Vec::new(),
        request: context.outbox.start(Job::ListScrapbook),
        purpose: PasteAs::World,
        preview_request: None,
    };
    handler.fill_list(&mut form, Some(PatternSource::LibraryIndex(index)));
    handler.on_selected(&mut form, context);
    Dialog::new(form, handler)
}

impl LibraryDialog {
    /// Lists what matches the field. It selects `wanted`, or else the pattern with exactly that name, or else the first.
    fn fill_list(&mut self, form: &mut Form, wanted: Option<PatternSource>) {
        let query = form[self.field].text();
        let mut rows = Vec::new();
        let mut last_heading = None;
        let mut exact_row = None;
        self.row_sources.clear();
        for LibraryMatch { heading, title, source } in find_matches(&query, &self.scrapbook) {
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
        let wanted_row = self.row_sources.iter().position(|source| source.is_some() && *source == wanted);
        let first_row = self.row_sources.iter().position(Option::is_some);
        form[self.list].set_rows(rows, wanted_row.or(exact_row).or(first_row));
    }

    fn selected_source(&self, form: &Form) -> Option<&PatternSource> {
        self.row_sources[form[self.list].selected()?].as_ref()
    }

    fn selected_scrap(&self, form: &Form) -> Option<Location> {
        match self.selected_source(form)? {
            PatternSource::Scrap(file) => Some(file.clone()),
            _ => None,
        }
    }

    /// The error is what to show in place of a description.
    fn selected_pattern(&self, form: &Form) -> Outcome<DescribedPattern> {
        match self.selected_source(form) {
            Some(PatternSource::LibraryIndex(index)) => Ok(from_library(&LIBRARY[*index])),
            Some(PatternSource::Apgcode(code)) => from_apgcode(code),
            Some(PatternSource::SoupId(id)) => from_soup_id(id),
            // A file has to be read first.
            Some(PatternSource::Scrap(_)) => Err(String::new()),
            None => match formats::where_to_find(&form[self.field].text()) {
                Some(advice) => Err(format!("{}.", capitalised(advice))),
                None => Err("No pattern has that name.".into()),
            },
        }
    }

    fn show(&self, form: &mut Form, outcome: Outcome<DescribedPattern>) {
        form.show_preview(outcome.as_ref().ok().map(|described| &described.pattern));
        form[self.description].words = outcome.map_or_else(|cause| cause, |described| described.description);
    }

    fn on_button_for_scrap(
        &mut self,
        file: Location,
        button: Button,
        context: &mut UiContext,
    ) -> DialogChange {
        let job = match button {
            Button::Remove => {
                let question = format!("{} will be deleted for good.", file.name);
                return DialogChange::open(confirmation(question, Button::Delete));
            }
            Button::Delete => Job::RemoveFromScrapbook(file),
            _ => Job::Open(file.into()),
        };
        self.purpose = purpose_of(button);
        self.request = context.outbox.start(job);
        DialogChange::None
    }
}

impl DialogHandler for LibraryDialog {
    fn on_typed(&mut self, form: &mut Form, context: &mut UiContext) {
        self.fill_list(form, None);
        self.on_selected(form, context);
    }

    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        self.show(form, self.selected_pattern(form));
        let scrap = self.selected_scrap(form);
        form.show_button(Button::Remove, scrap.is_some());
        self.preview_request = scrap.map(|file| context.outbox.start(Job::Preview(file)));
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        if let Some(file) = self.selected_scrap(form) {
            return self.on_button_for_scrap(file, button, context);
        }
        if let Ok(DescribedPattern { pattern, .. }) = self.selected_pattern(form) {
            context.submit(match purpose_of(button) {
                PasteAs::Piece => Command::PickUp(Box::new(pattern)),
                PasteAs::World => command_to_open(pattern),
            });
        }
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.request == request || self.preview_request == Some(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> DialogChange {
        match reply {
            Reply::Scrapbook(Ok(files)) if files != self.scrapbook => {
                let selected = self.selected_source(form).cloned();
                self.scrapbook = files;
                self.fill_list(form, selected);
                self.on_selected(form, context);
            }
            Reply::Scrapbook(Err(cause)) => return DialogChange::open(alert(cause)),
            Reply::Previewed(outcome) => {
                let described =
                    outcome.map(|pattern| DescribedPattern { description: describe(&pattern), pattern });
                self.show(form, described.map_err(capitalised));
            }
            Reply::Found(outcome) => return on_file_read(outcome, self.purpose, context),
            _ => {}
        }
        DialogChange::None
    }

    fn bookmark(&self, form: &Form) -> Option<Bookmark> {
        match self.selected_source(form)? {
            PatternSource::LibraryIndex(index) => Some(Bookmark::LibraryIndex(*index)),
            _ => None,
        }
    }
}
