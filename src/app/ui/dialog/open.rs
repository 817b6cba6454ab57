//! The dialog that opens a file.

use super::file_browser::{BrowserPurpose, FileBrowser, ROWS_IN_VIEW};
use super::reports::alert;
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::action::PasteAs;
use crate::app::job::{FileSource, Found, FoundRule, Job, Location, Outcome, Reply, RequestId};
use crate::app::model::Command;
use crate::app::ui::browsing::Bookmark;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form};
use crate::link_address;

struct OpenDialog {
    browser: FileBrowser,
    purpose: PasteAs,
}

pub fn open(folder: &Location, context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Open", &[Button::Open, Button::Place, Button::Cancel]);
    let browser = FileBrowser::add_to(&mut form, BrowserPurpose::Open, folder, ROWS_IN_VIEW, context);
    browser.allow_links(&mut form);
    Dialog::new(form, OpenDialog { browser, purpose: PasteAs::World })
}

impl DialogHandler for OpenDialog {
    fn on_typed(&mut self, form: &mut Form, context: &mut UiContext) {
        self.browser.on_typed(form, context);
    }

    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        self.browser.on_selected(form, context);
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        let typed = self.browser.typed_text(form);
        self.purpose = purpose_of(button);
        if matches!(button, Button::Open | Button::Place) && link_address::is_web_address(&typed) {
            self.browser.start(Job::Open(FileSource::Link(typed)), context);
        } else if let Some(file) = self.browser.on_button(form, button, context) {
            self.browser.start(Job::Open(FileSource::Stored(file.address)), context);
        }
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.browser.awaits(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> DialogChange {
        match self.browser.on_reply(form, reply, context) {
            Some(Reply::Found(outcome)) => on_file_read(outcome, self.purpose, context),
            _ => DialogChange::None,
        }
    }

    fn bookmark(&self, _: &Form) -> Option<Bookmark> {
        Some(Bookmark::Folder(self.browser.folder.clone()))
    }
}

pub(super) fn purpose_of(button: Button) -> PasteAs {
    if button == Button::Place { PasteAs::Piece } else { PasteAs::World }
}

/// Opens or picks up a file that was read, or says why it could not be.
pub(super) fn on_file_read(
    outcome: Outcome<Found>,
    purpose: PasteAs,
    context: &mut UiContext,
) -> DialogChange {
    match outcome {
        Ok(Found::File(opening)) => context.submit(Command::Paste(opening, purpose)),
        Ok(Found::Rule(FoundRule(rule))) => context.submit(Command::SetRule(rule)),
        Ok(Found::Folder(_)) => {}
        Err(cause) => return DialogChange::open(alert(cause)),
    }
    DialogChange::None
}
