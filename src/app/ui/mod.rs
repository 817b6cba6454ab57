//! The interface: who has the input, the mouse, messages and dialogs. It reads the model, and changes
//! the rest of the app only through [`Intent`]s.

mod actions;
mod browsing;
mod context;
mod dialog;
mod form;
mod input;
mod menu;
mod message;
mod mode;
mod mouse;
mod screen_layout;
mod tour;
mod words;

use std::time::Duration;

use browsing::Browsing;
pub use context::{Intent, UiContext, ViewCommand};
use dialog::Response;
use form::Signal;
pub use menu::paint_bar;
use message::{Message, MessageKind};
pub use mode::Mode;
use mouse::Mouse;
pub use screen_layout::{free_area, why_caption};
use tour::Tour;
use words::Telling;

use super::action::StateSummary;
use super::job::{FileSource, Found, Location, Outcome, Reply, RequestId, Saved};
use super::model::{Arrival, Command, Model, News};
use crate::scene::overlay::MessageBox;
use crate::scene::text::sentence;

/// A journey that is over sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

pub struct Ui {
    mode: Mode,
    mouse: Mouse,
    message: Option<Message>,
    places: Browsing,
    tour: Option<Tour>,
    /// The menu whose title was last clicked, which another click closes.
    clicked_title: Option<usize>,
    is_full_screen: bool,
    /// How much longer the recording may go on.
    recording: Option<Duration>,
    /// So that the user is told once.
    settings_failed: bool,
}

impl Ui {
    pub fn new(model: &Model, folder: Location, warnings: &[String]) -> Self {
        let mut places = Browsing::new(folder);
        places.go_beside(model.origin());
        Self {
            mode: Mode::Board,
            mouse: Mouse::default(),
            message: Some(Message::new(
                words::welcome(model, warnings),
                if model.is_screensaver() && warnings.is_empty() {
                    MessageKind::Aside
                } else {
                    MessageKind::Remark
                },
            )),
            places,
            tour: None,
            clicked_title: None,
            is_full_screen: false,
            recording: None,
            settings_failed: false,
        }
    }

    pub fn tour(&self) -> Option<&Tour> {
        self.tour.as_ref()
    }

    pub fn used_folder(&self) -> Option<&Location> {
        self.places.used_folder.as_ref()
    }

    pub fn is_full_screen(&self) -> bool {
        self.is_full_screen
    }

    /// It keeps clear of a piece that is being placed.
    pub fn message_box(&self, summary: &StateSummary) -> Option<MessageBox> {
        let placing_at = self.mouse.on_screen().filter(|_| summary.is_placing);
        let (Message { text, role, .. }, room) = (self.message.as_ref()?, free_area(summary));
        Some(if *role == MessageKind::Aside {
            MessageBox::quiet(text, room)
        } else {
            MessageBox::new(text, room, placing_at)
        })
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn is_recording_full(&self) -> bool {
        self.recording == Some(Duration::ZERO)
    }

    pub fn on_recorded(&mut self, outcome: Outcome<String>) {
        match outcome {
            Ok(words) => self.say(words),
            Err(cause) => {
                self.recording = None;
                self.mode.open(dialog::lost_work(cause));
            }
        }
    }

    pub fn open_dropped(&mut self, file: FileSource, context: &mut UiContext) {
        self.close_forms();
        self.close_menu();
        self.forget_message();
        self.places.open(file, context);
    }

    pub fn forget_message(&mut self) {
        self.message = None;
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

    pub fn tick(&mut self, elapsed: Duration) {
        self.message = self.message.take().and_then(|message| message.after(elapsed));
        self.mouse.tick(elapsed);
        self.recording = self.recording.map(|left| left.saturating_sub(elapsed));
        if let Mode::Dialog { dialog, .. } = &mut self.mode {
            dialog.tick(elapsed);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let form = if let Mode::Dialog { dialog, .. } = &self.mode { dialog.next_wake() } else { None };
        [form, self.recording, self.message.as_ref().map(Message::next_wake), self.mouse.next_wake()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Keeps the mode in step with a journey.
    pub fn sync(&mut self, model: &Model) {
        if matches!(self.mode, Mode::Board | Mode::Seeking) {
            let is_long =
                model.timeline().seek_progress().is_some_and(|journey| journey.waited > PROGRESS_DELAY);
            self.mode = if is_long { Mode::Seeking } else { Mode::Board };
        }
    }

    pub fn tell(&mut self, news: &News, context: &mut UiContext) {
        if let News::AutosaveRetried { failure } = news {
            self.finish_quitting(failure.as_deref(), context);
        }
        if let News::Arrived { .. } = news {
            self.places.stop_paging();
            self.places.go_beside(context.model.origin());
            if self.tour.as_mut().is_some_and(Tour::expects_arrival) {
                return self.message = None;
            }
            if let Some(tour) = self.tour.take() {
                let is_to_watch = !context.model.timeline().is_blank() && !context.summary.is_drawn;
                tour.end(is_to_watch, context);
            }
        }
        let role = match news {
            News::PickedUp { .. } => MessageKind::Placing,
            News::Arrived { arrival: Arrival::NextSoup, .. } | News::Settled { .. }
                if context.model.is_screensaver() =>
            {
                MessageKind::Aside
            }
            _ => MessageKind::Remark,
        };
        match words::telling(news, context.model) {
            Telling::Message(text) => self.message = Some(Message::new(text, role)),
            Telling::Silence => self.message = None,
            Telling::Alert(cause) => self.alert(cause),
            Telling::LostWork(cause) => self.mode.open(dialog::lost_work(cause)),
        }
    }

    pub fn say(&mut self, text: impl ToString) {
        self.message = Some(Message::new(sentence(text), MessageKind::Remark));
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

    /// Whether an open dialog waits for the reply to a request.
    pub fn awaits(&mut self, request: RequestId) -> bool {
        self.mode.dialogs().iter().any(|dialog| dialog.awaits(request))
    }

    /// A reply goes to the dialog that asked. If that has closed, only how a save ended still matters.
    pub fn on_reply(&mut self, request: RequestId, reply: Reply, context: &mut UiContext) {
        let asker = self.mode.dialogs().into_iter().find(|dialog| dialog.awaits(request));
        match (reply, asker) {
            (Reply::Saved(outcome @ (Err(_) | Ok(Saved::Pattern { .. } | Saved::Picture(_)))), _)
            | (Reply::Saved(outcome), None) => self.report_save(request, outcome, context),
            (Reply::Remembered(Err(cause)), _) if !std::mem::replace(&mut self.settings_failed, true) => {
                self.say(cause)
            }
            (reply, Some(asker)) => {
                let response = asker.on_reply(reply, context);
                self.respond(response, context);
            }
            (Reply::Found(outcome), None) if self.places.was_paging(request) => match outcome {
                Ok(Found::File(opening)) => context.command(Command::Open(opening)),
                Ok(Found::Folder(listing)) => self.mode.open(dialog::open(&listing.folder, context)),
                Err(cause) => self.say(cause),
            },
            (_, None) => {}
        }
    }

    fn report_save(&mut self, request: RequestId, outcome: Outcome<Saved>, context: &mut UiContext) {
        let (file, warning) = match outcome {
            Ok(Saved::Pattern { file, warning }) => {
                // While the dialog is open the world cannot change, so the file holds the present drawing.
                if self.awaits(request) {
                    context.command(Command::NoteSaved);
                }
                (file, warning)
            }
            Ok(Saved::Picture(file)) => (file, None),
            Ok(Saved::IsFolder(_)) => return,
            Ok(Saved::AlreadyExists(location)) => {
                let cause = format!("cannot write {}: it already exists", location.full_name);
                self.mode.open(dialog::lost_work(cause));
                return;
            }
            Err(cause) => {
                self.mode.open(dialog::lost_work(cause));
                return;
            }
        };
        self.mode.close_where(&|dialog| dialog.awaits(request));
        self.places.note_use_of(&file);
        let name = &file.location.full_name;
        match warning {
            Some(warning) => self.mode.open(dialog::note(format!("Saved {name}, but {warning}."))),
            None => self.say(format!("Saved {name}")),
        }
    }

    /// Does what a dialog wants, after it has reacted to something.
    fn respond(&mut self, response: Option<Response>, context: &mut UiContext) {
        if let Mode::Dialog { dialog, .. } = &self.mode {
            dialog.bookmark().into_iter().for_each(|bookmark| self.places.keep(bookmark));
        }
        match response {
            None => {}
            Some(Response::Close) => self.mode.close_top(),
            Some(Response::Submit(command)) => {
                if let Command::Open(opening) = &command
                    && let Some(file) = &opening.origin.file
                {
                    self.places.note_use_of(file);
                }
                context.intents.push(Intent::Submit(command));
            }
            Some(Response::Choose(item)) => {
                self.mode.close_top();
                self.choose(item, context);
            }
            Some(Response::Ask(dialog)) => self.mode.open(*dialog),
            Some(Response::Answer(button)) => {
                self.mode.close_top();
                if let Mode::Dialog { dialog, .. } = &mut self.mode {
                    let response = dialog.react(Signal::Pressed(button), context);
                    self.respond(response, context);
                }
            }
        }
    }
}
