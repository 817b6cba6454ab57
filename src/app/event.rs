//! The app's side of its conversation with a front end: [`Event`]s come in, and [`Effect`]s and [`Frame`]s go out.

use serde::{Deserialize, Serialize};

use super::input::{Gesture, Key, Pointer};
use super::job::{FileSource, Job, Outcome, Reply, RequestId};
use crate::geom::Size;
use crate::monitor_state::{MonitorState, MonitorStyle};
use crate::vga::Framebuffer;

/// Something that the front end tells the app.
pub enum Event {
    /// `repeats` is 0 for a fresh press, and counts up while the key is held.
    Key {
        key: Key,
        repeats: u32,
    },
    Mouse(Gesture, Pointer),
    /// The mouse left the window, or the state of its buttons is unknown.
    MouseGone,
    /// The window has entered full screen, or left it.
    FullScreen(bool),
    /// The size of the window, at first and whenever it changes.
    Resized(Size),
    /// A file was dropped on the window.
    Dropped(FileSource),
    /// The window is going, whatever the app may answer: it was closed, a signal came, or the user is logging out.
    Close,
    /// Something that the window has to say in passing.
    Notice(String),
    /// Something that the window could not do.
    Failure(String),
    /// Where a recording was saved, in words.
    Recorded(Outcome<String>),
    Reply(RequestId, Box<Reply>),
}

/// Something that the app asks the front end to do.
pub enum Effect {
    Quit,
    FullScreen(bool),
    Screenshot,
    /// Lets the user choose files in the system's own dialog. What is chosen comes as [`Event::Dropped`].
    ChooseFiles,
    /// The recording has the size of the window, if that is known.
    StartRecording(Option<Size>),
    StopRecording,
    /// Starts slow work. The reply may come late or out of order, and never comes if a later job supersedes this one.
    Start(RequestId, Job),
    /// Nobody waits for this job any more, so it may stop.
    Cancel(RequestId),
}

/// Collects the effects of one update.
#[derive(Default)]
pub struct Outbox {
    effects: Vec<Effect>,
    last_request: RequestId,
    /// The jobs that report their progress. Each runs for long, so it is cancelled once nobody waits for it.
    long_jobs: Vec<RequestId>,
}

impl Outbox {
    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// The caller keeps the id that this returns, and accepts only the reply that carries it.
    pub fn start(&mut self, job: Job) -> RequestId {
        self.last_request = self.last_request.next();
        if job.reports_progress() {
            self.long_jobs.push(self.last_request);
        }
        self.push(Effect::Start(self.last_request, job));
        self.last_request
    }

    pub fn cancel_long_jobs_unless(&mut self, mut is_awaited: impl FnMut(RequestId) -> bool) {
        for request in self.long_jobs.extract_if(.., |request| !is_awaited(*request)) {
            self.effects.push(Effect::Cancel(request));
        }
    }

    pub fn contains_quit(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}

/// All that is needed to draw the window.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub screen: Framebuffer,
    pub monitor_state: MonitorState,
    pub style: MonitorStyle,
    pub title: String,
    pub hides_pointer: bool,
}
