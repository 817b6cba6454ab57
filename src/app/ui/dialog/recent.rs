//! The dialog that lists the drawings that were autosaved, and the files that were opened or saved.

use super::file_preview::FilePreview;
use super::open::{on_file_read, purpose_of};
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::action::PasteAs;
use crate::app::job::{Job, Location, RecentFile, Reply, RequestId};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, CONTENT_WIDTH, Form, List, ListId, ListRow};
use crate::scene::text::{shortened, shortened_at_start};

struct RecentDialog {
    list: ListId,
    preview: FilePreview,
    files: Vec<RecentFile>,
    /// The latest request to list or to open.
    request: RequestId,
    purpose: PasteAs,
}

pub fn recent(context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Recent", &[Button::Open, Button::Place, Button::Cancel]);
    let handler = RecentDialog {
        list: form.add_list(List::long(12).with_details_at(104).with_preview()),
        preview: FilePreview::add_to(&mut form),
        files: Vec::new(),
        request: context.outbox.start(Job::ListRecent),
        purpose: PasteAs::World,
    };
    Dialog::new(form, handler)
}

impl RecentDialog {
    fn selected_file(&self, form: &Form) -> Option<Location> {
        let row = form[self.list].selected()?;
        Some(self.files[row].location.clone())
    }

    fn on_listed(&mut self, form: &mut Form, files: Vec<RecentFile>, context: &mut UiContext) {
        if files.is_empty() {
            self.preview.show_words(form, "Nothing yet. What you draw, open or save will be listed here.");
            return;
        }
        let rows = files.iter().map(|file| ListRow::item(&file.title, &file.date)).collect();
        form[self.list].set_rows(rows, Some(0));
        self.files = files;
        self.on_selected(form, context);
    }
}

impl DialogHandler for RecentDialog {
    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        let Some(row) = form[self.list].selected() else { return };
        let file = &self.files[row];
        let heading = if file.is_autosave {
            shortened(&format!("{}, saved automatically", file.title), CONTENT_WIDTH)
        } else {
            shortened_at_start(&file.location.full_name, CONTENT_WIDTH)
        };
        self.preview.show_file(form, &heading, file.location.clone(), context);
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        if let Some(file) = self.selected_file(form) {
            self.purpose = purpose_of(button);
            self.request = context.outbox.start(Job::Open(file.into()));
        }
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        request == self.request || self.preview.awaits(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> DialogChange {
        match reply {
            Reply::Recent(files) => self.on_listed(form, files, context),
            Reply::Previewed(outcome) => self.preview.on_reply(form, &outcome),
            Reply::Found(outcome) => return on_file_read(outcome, self.purpose, context),
            _ => {}
        }
        DialogChange::None
    }
}
