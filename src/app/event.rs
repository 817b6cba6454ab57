//! What goes into the app, and what it asks of the host.

use super::job::{FileSource, Job, Outcome, Reply, RequestId};
use crate::geom::{Size, VgaPos, WindowPos};
use crate::panel::{Control, Panel, Style};
use crate::vga::Framebuffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Whatever the keyboard layout typed.
    Char(char),
    /// A lower-case letter or a space with Ctrl, or Cmd on macOS.
    Ctrl(char),
    CtrlShift(char),
    Function(u8),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Move,
    Press(Button),
    Release(Button),
    /// One notch, away from the user or towards.
    Wheel {
        up: bool,
    },
    /// One notch of a touchpad's sideways scrolling.
    Sideways {
        right: bool,
    },
}

/// Where the mouse is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    pub window: WindowPos,
    /// Off the screen when the mouse is not over the picture.
    pub vga: VgaPos,
    pub control: Option<Control>,
    pub shift: bool,
    pub ctrl: bool,
}

pub enum Event {
    /// `repeats` is 0 for a fresh press, and counts up while the key is held.
    Key {
        key: Key,
        repeats: u32,
    },
    Mouse(Gesture, Pointer),
    /// The mouse left the window, or its buttons can no longer be trusted.
    MouseGone,
    /// The window now fills the screen, or no longer does.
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

pub enum Effect {
    Quit,
    FullScreen(bool),
    Screenshot,
    /// At the size of the window, if that is known.
    StartRecording(Option<Size>),
    StopRecording,
    /// Slow work. Its reply may come late, out of order, or if a later job of its kind replaces it, never.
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

    /// Whoever asks keeps the name that this returns, and heeds only the reply that bears it.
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

    pub fn holds_quit(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}

/// All that is needed to draw the window.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub screen: Framebuffer,
    pub panel: Panel,
    pub style: Style,
    pub title: String,
    pub hides_pointer: bool,
}
