//! Dialogs. Each is a [`Form`], whose keyboard and mouse handling they all share, and a [`Handler`]
//! that reacts to what the user does with it.

mod about;
mod file_preview;
mod files;
mod help;
mod library;
mod pen;
mod recent;
mod rule;
mod settings;
mod simple;
mod unsaved;

pub use about::about;
pub use files::{open, save};
pub use help::{keys, rules};
pub use library::library;
pub use pen::pen;
pub use recent::recent;
pub use rule::rule;
pub use settings::{edges, go_to};
pub use simple::{alert, lost_work, note};
pub use unsaved::unsaved_drawing;

use std::time::Duration;

use super::UiContext;
use super::browsing::Bookmark;
use super::form::{Button, Form, Signal};
use crate::app::action::MenuItem;
use crate::app::event::Key;
use crate::app::job::{Job, Reply, RequestId};
use crate::app::model::Command;

/// What a dialog wants done after it has reacted.
pub enum Response {
    Close,
    /// It stays open if the model refuses.
    Submit(Command),
    /// Closes, and does what an item of the table stands for.
    Choose(&'static MenuItem),
    /// Opens another on top.
    Ask(Box<Dialog>),
    /// Closes, and presses this button in the dialog beneath.
    Answer(Button),
}

trait Handler: Send {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response>;

    fn bookmark(&self, _form: &Form) -> Option<Bookmark> {
        None
    }

    fn awaits(&self, _request: RequestId) -> bool {
        false
    }

    fn on_reply(&mut self, _form: &mut Form, _reply: Reply, _context: &mut UiContext) -> Option<Response> {
        None
    }
}

/// News that the user has yet to acknowledge. Only the user closes it.
#[derive(Clone, PartialEq)]
pub struct Tidings {
    pub text: String,
    pub is_lost_work: bool,
}

pub struct Dialog {
    pub form: Form,
    pub tidings: Option<Tidings>,
    handler: Box<dyn Handler>,
    /// The text that has been asked of the clipboard.
    pasting: Option<RequestId>,
}

impl Dialog {
    fn new(form: Form, handler: impl Handler + 'static) -> Self {
        Self { form, tidings: None, handler: Box::new(handler), pasting: None }
    }

    /// The dialog after it has reacted to its first state.
    fn primed(mut self, context: &mut UiContext) -> Self {
        self.react(Signal::Typed, context);
        self
    }

    pub fn on_key(&mut self, key: Key, is_repeat: bool, context: &mut UiContext) -> Option<Response> {
        if matches!(key, Key::Ctrl('v') | Key::CtrlShift('v')) && self.form.takes_text() {
            self.pasting = Some(context.outbox.start(Job::PasteText));
            return None;
        }
        let signal = self.form.on_key(key, is_repeat)?;
        self.react(signal, context)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.form.tick(elapsed);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.form.next_wake()
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.handler.bookmark(&self.form)
    }

    pub fn react(&mut self, signal: Signal, context: &mut UiContext) -> Option<Response> {
        match signal {
            Signal::Pressed(Button::Cancel | Button::Close) => Some(Response::Close),
            _ => self.handler.react(&mut self.form, signal, context),
        }
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.pasting == Some(request) || self.handler.awaits(request)
    }

    pub fn on_reply(&mut self, reply: Reply, context: &mut UiContext) -> Option<Response> {
        let Reply::PastedText(text) = reply else {
            return self.handler.on_reply(&mut self.form, reply, context);
        };
        self.form.paste(&text);
        self.react(Signal::Typed, context)
    }
}

impl From<Dialog> for Option<Response> {
    fn from(dialog: Dialog) -> Self {
        Some(Response::Ask(Box::new(dialog)))
    }
}
