//! What the page and a [`Session`](super::session::Session) tell each other. `web/src/messages.d.ts` has the same
//! types for the scripts.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::fingers::Finger;
use super::keys::KeyPress;
use crate::app::outline::{Outline, OutlineInput};
use crate::app::{Gesture, MouseButton, RequestId};

/// Positions and sizes are in the pixels of the canvas.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    Resized {
        width: u32,
        height: u32,
    },
    /// A monitor that is scrolled out of view, or is in a hidden tab, stands still.
    Visible {
        is_visible: bool,
    },
    FullScreen {
        is_on: bool,
    },
    Key(KeyPress),
    Mouse(MouseInput),
    MouseGone,
    Finger(Finger),
    Outline {
        input: OutlineInput,
    },
    /// The user has chosen or dropped files, which jobs can now read under these names.
    FilesChosen {
        names: Vec<String>,
    },
    /// The page's own address has changed to another link.
    Link {
        text: String,
    },
    Notice {
        text: String,
    },
    /// Asks for one [`Output::Report`].
    Report,
    JobProgress {
        request: RequestId,
        generations: f64,
    },
    JobDone {
        request: RequestId,
        reply: ByteBuf,
    },
    JobFailed {
        request: RequestId,
        cause: String,
    },
    /// The recording's worker is ready for another frame.
    FrameRecorded,
    RecordingSaved {
        name: String,
    },
    RecordingFailed {
        cause: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MouseInput {
    pub action: MouseAction,
    pub x: i32,
    pub y: i32,
    pub shift: bool,
    pub ctrl: bool,
    /// Whether this is the click that gives a monitor the keys. That click must not change a cell.
    pub takes_focus: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MouseAction {
    Move,
    PressLeft,
    PressMiddle,
    PressRight,
    ReleaseLeft,
    ReleaseMiddle,
    ReleaseRight,
    WheelUp,
    WheelDown,
    WheelLeft,
    WheelRight,
}

impl MouseAction {
    pub fn gesture(self) -> Gesture {
        match self {
            Self::Move => Gesture::Move,
            Self::PressLeft => Gesture::Press(MouseButton::Left),
            Self::PressMiddle => Gesture::Press(MouseButton::Middle),
            Self::PressRight => Gesture::Press(MouseButton::Right),
            Self::ReleaseLeft => Gesture::Release(MouseButton::Left),
            Self::ReleaseMiddle => Gesture::Release(MouseButton::Middle),
            Self::ReleaseRight => Gesture::Release(MouseButton::Right),
            Self::WheelUp => Gesture::Wheel { up: true },
            Self::WheelDown => Gesture::Wheel { up: false },
            Self::WheelLeft => Gesture::Sideways { right: false },
            Self::WheelRight => Gesture::Sideways { right: true },
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Output {
    /// The keys that the page is to keep from its browser. It must decide that at once, and so cannot ask each time.
    Shortcuts {
        names: Vec<String>,
    },
    State(PageState),
    FullScreen {
        is_on: bool,
    },
    ChooseFiles,
    Download(Download),
    StartJob {
        request: RequestId,
        job: ByteBuf,
        reads_clipboard: bool,
        storage_use: StorageUse,
    },
    /// The worker that has this job is to be ended.
    CancelJob {
        request: RequestId,
    },
    /// A [`RecordingStep`](super::recorder::RecordingStep) for the recording's worker.
    Record {
        step: ByteBuf,
        is_last: bool,
    },
    /// What `run --json` prints.
    Report {
        json: String,
    },
}

/// All that the page shows besides the picture.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageState {
    pub title: String,
    pub hides_pointer: bool,
    pub outline: Outline,
    /// How many [`Input::Outline`] have been taken. If the page has sent more, its text fields are newer than these.
    pub outline_inputs_handled: u32,
}

/// A file for the browser's folder of downloads.
#[derive(Serialize)]
pub struct Download {
    pub name: String,
    pub bytes: ByteBuf,
}

/// How far a job depends on the browser's storage.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum StorageUse {
    None,
    /// Storage that cannot be read counts as empty. The job writes only copies for Recent, which it can do without.
    Optional,
    /// The job fails unless storage can be both read and written.
    Required,
}
