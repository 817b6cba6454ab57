//! The interface: who has the input, the mouse, messages and dialogs. It reads the model, and changes
//! the rest of the app only through [`Intent`]s.

mod dialog;
mod form;
mod input;
mod intent;
mod message;
mod mode;
mod mouse;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use dialog::Response;
use form::Signal;
pub use intent::{Context, Intent, ViewCommand};
pub use message::Message;
pub use mode::Mode;
pub use mouse::Mouse;
use words::Telling;

use super::job::{Found, Outcome, Reply, RequestId, Saved};
use super::model::{Model, News};
use crate::formats::printable;
use crate::scene::text::sentence;

/// A journey that is over sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

pub struct Ui {
    mode: Mode,
    mouse: Mouse,
    message: Option<Message>,
    /// Where the file dialogs open.
    folder: PathBuf,
    is_full_screen: bool,
}

impl Ui {
    pub fn new(model: &Model, folder: PathBuf, warnings: &[String]) -> Self {
        let message = Some(Message::new(words::welcome(model, warnings)));
        Self { mode: Mode::Board, mouse: Mouse::default(), message, folder, is_full_screen: false }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.is_full_screen = is_full_screen;
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.message = self.message.take().and_then(|message| message.after(elapsed));
        self.mouse.pass(elapsed);
        if let Mode::Dialog { dialog, .. } = &mut self.mode {
            dialog.form.preview.iter_mut().for_each(|preview| preview.pass(elapsed));
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let preview = match &self.mode {
            Mode::Dialog { dialog, .. } => dialog.form.preview.as_ref().map(|preview| preview.next_wake()),
            _ => None,
        };
        preview.into_iter().chain(self.message.as_ref().map(Message::next_wake)).min()
    }

    /// Keeps the mode in step with a journey.
    pub fn follow(&mut self, model: &Model) {
        if matches!(self.mode, Mode::Board | Mode::Seeking) {
            let is_long = model.timeline().journey().is_some_and(|journey| journey.waited > PROGRESS_DELAY);
            self.mode = if is_long { Mode::Seeking } else { Mode::Board };
        }
    }

    pub fn tell(&mut self, news: &News, model: &Model) {
        match words::telling(news, model) {
            Telling::Message(text) => self.message = Some(Message::new(text)),
            Telling::Silence => self.message = None,
            Telling::Alert(cause) => self.alert(cause),
            Telling::LostWork(cause) => self.mode.open(dialog::lost_work(cause)),
        }
    }

    pub fn say(&mut self, text: impl ToString) {
        self.message = Some(Message::new(sentence(text)));
    }

    /// Shows a failure, and waits for the user to have read it.
    pub fn alert(&mut self, cause: impl ToString) {
        self.mode.open(dialog::alert(cause));
    }

    /// Closes every dialog but those with something that the user has yet to read.
    pub fn close_forms(&mut self) {
        self.mode.close_where(&|dialog| dialog.tidings.is_none());
    }

    /// The saves that failed without the user having acknowledged it.
    pub fn lost_work(&mut self) -> Vec<String> {
        let unread = self.mode.dialogs().into_iter().rev().filter_map(|dialog| dialog.tidings.clone());
        unread.filter(|tidings| tidings.is_lost_work).map(|tidings| tidings.text).collect()
    }

    /// A reply goes to the dialog that asked. If that has closed, only how a save ended still matters.
    pub fn on_reply(&mut self, request: RequestId, reply: Reply, context: &mut Context) {
        let asker = self.mode.dialogs().into_iter().find(|dialog| dialog.awaits(request));
        match (reply, asker) {
            (Reply::Saved(outcome @ (Err(_) | Ok(Saved::Written { .. }))), _)
            | (Reply::Saved(outcome), None) => self.report_save(request, outcome),
            (reply, Some(asker)) => {
                if let Reply::Found(Ok(Found::Folder { path, .. })) = &reply {
                    self.folder.clone_from(path);
                }
                let response = asker.on_reply(reply, context);
                self.respond(response, context);
            }
            (_, None) => {}
        }
    }

    fn report_save(&mut self, request: RequestId, outcome: Outcome<Saved>) {
        let shown = |path: PathBuf| printable(&path.to_string_lossy());
        match outcome {
            Ok(Saved::Written { path, warning }) => {
                self.mode.close_where(&|dialog| dialog.awaits(request));
                match warning {
                    Some(warning) => {
                        self.mode.open(dialog::note(format!("Saved {}, but {warning}.", shown(path))))
                    }
                    None => self.say(format!("Saved {}", shown(path))),
                }
            }
            Ok(Saved::AlreadyExists(path)) => {
                self.mode.open(dialog::lost_work(format!("cannot write {}: it already exists", shown(path))))
            }
            Err(cause) => self.mode.open(dialog::lost_work(cause)),
        }
    }

    /// Lets the top dialog react.
    fn signal(&mut self, signal: Option<Signal>, context: &mut Context) {
        if let (Some(signal), Mode::Dialog { dialog, .. }) = (signal, &mut self.mode) {
            let response = dialog.react(signal, context);
            self.respond(response, context);
        }
    }

    fn respond(&mut self, response: Option<Response>, context: &mut Context) {
        match response {
            None => {}
            Some(Response::Close) => self.mode.close_top(),
            Some(Response::Submit(command)) => context.intents.push(Intent::Submit(command)),
            Some(Response::Ask(dialog)) => self.mode.open(*dialog),
            Some(Response::Answer(button)) => {
                self.mode.close_top();
                self.signal(Some(Signal::Pressed(button)), context);
            }
        }
    }
}
