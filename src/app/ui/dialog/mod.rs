//! Dialogs. Each is a [`Form`], which does the keyboard, the mouse and the painting, and a [`DialogHandler`], which
//! gives the form its meaning. A handler changes the world by [`UiContext::submit`].

mod about;
mod challenges;
mod count_rule;
mod download_name;
mod edges;
mod file_browser;
mod file_preview;

mod help;
mod label;
mod library;
mod library_entries;
mod link_too_long;
mod make_challenge;
mod nearby;
mod open;
mod pen;
mod plain_identity;
mod question;
mod recent;
mod reports;
mod rule;
mod save;
mod scrap_name;
mod slow_edit;
mod unsaved;

pub use about::about;
pub use challenges::challenges;
pub use edges::edges;
pub use help::{introduction, keys};
pub use label::label;
pub use library::library;
pub use link_too_long::link_too_long;
pub use make_challenge::make_challenge;
pub use nearby::nearby;
pub use open::open;
pub use pen::pen;
pub use question::{go_to, position, step_size};
pub use recent::recent;
pub use reports::{alert, note, save_failure};
pub use rule::rule;
pub use save::{save, save_challenge};
pub use scrap_name::scrap_name;
pub use slow_edit::slow_edit;
pub use unsaved::unsaved_drawing;

use super::browsing::Bookmark;
use super::context::UiContext;
use super::form::{Button, Form, FormEvent};
use crate::app::action::Action;
use crate::app::input::Key;
use crate::app::job::{Job, Reply, RequestId};

/// How the stack of dialogs is to change after the top one has taken some input or a reply.
#[must_use]
pub enum DialogChange {
    None,
    /// Another dialog opens on top.
    Open(Box<Dialog>),
    Close,
    CloseAndRun(Action),
    /// The dialog closes, and this button is pressed in the one beneath. That is how a question is answered.
    CloseAndPress(Button),
}

impl DialogChange {
    fn open(dialog: Dialog) -> Self {
        Self::Open(Box::new(dialog))
    }
}

trait DialogHandler: Send {
    /// Cancel and Close never come here, since they close any dialog.
    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange;

    /// The text of a field has changed.
    fn on_typed(&mut self, _form: &mut Form, _context: &mut UiContext) {}

    /// Another row of the list is selected.
    fn on_selected(&mut self, _form: &mut Form, _context: &mut UiContext) {}

    /// A box was ticked or cleared.
    fn on_ticked(&mut self, _form: &mut Form, _context: &mut UiContext) {}

    /// Whether the handler started this job and still wants its reply.
    fn awaits(&self, _request: RequestId) -> bool {
        false
    }

    fn on_reply(&mut self, _form: &mut Form, _reply: Reply, _context: &mut UiContext) -> DialogChange {
        DialogChange::None
    }

    /// A pattern that the handler asked to save has been written, and the dialog is about to close.
    fn on_pattern_saved(&self, _context: &mut UiContext) {}

    /// Where the dialog is to open next time.
    fn bookmark(&self, _form: &Form) -> Option<Bookmark> {
        None
    }
}

/// Something that the user must read. Only the user closes a dialog that has one.
#[derive(Clone, PartialEq)]
pub struct UnreadReport {
    pub text: String,
    /// A failed save is reported again in the terminal if the program ends before the dialog is closed.
    pub is_save_failure: bool,
}

pub struct Dialog {
    pub form: Form,
    pub report: Option<UnreadReport>,
    handler: Box<dyn DialogHandler>,
    /// The latest request for the clipboard's text.
    paste_request: Option<RequestId>,
}

impl Dialog {
    fn new(form: Form, handler: impl DialogHandler + 'static) -> Self {
        Self { form, report: None, handler: Box::new(handler), paste_request: None }
    }

    pub fn on_key(&mut self, key: Key, is_repeat: bool, context: &mut UiContext) -> DialogChange {
        if matches!(key, Key::Ctrl('v') | Key::CtrlShift('v')) && self.form.takes_text() {
            self.paste_request = Some(context.outbox.start(Job::PasteText));
            return DialogChange::None;
        }
        match self.form.on_key(key, is_repeat) {
            Some(form_event) => self.on_form_event(form_event, context),
            None => DialogChange::None,
        }
    }

    pub fn on_form_event(&mut self, form_event: FormEvent, context: &mut UiContext) -> DialogChange {
        match form_event {
            FormEvent::Pressed(Button::Cancel | Button::Close) => return DialogChange::Close,
            FormEvent::Pressed(button) => return self.handler.on_button(&mut self.form, button, context),
            FormEvent::Typed => self.handler.on_typed(&mut self.form, context),
            FormEvent::Ticked => self.handler.on_ticked(&mut self.form, context),
            FormEvent::Selected => self.handler.on_selected(&mut self.form, context),
        }
        DialogChange::None
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.paste_request == Some(request) || self.handler.awaits(request)
    }

    pub fn on_reply(&mut self, reply: Reply, context: &mut UiContext) -> DialogChange {
        let Reply::PastedText(text) = reply else {
            return self.handler.on_reply(&mut self.form, reply, context);
        };
        self.form.paste(&text);
        self.on_form_event(FormEvent::Typed, context)
    }

    pub fn on_pattern_saved(&self, context: &mut UiContext) {
        self.handler.on_pattern_saved(context);
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.handler.bookmark(&self.form)
    }
}
