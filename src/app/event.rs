//! Everything that goes into the app, and everything that it asks the host to do.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::{Census, Stable};
use crate::formats::Loaded;
use crate::geom::{VgaPos, WindowPos};
use crate::life::{Credits, Pattern, World};
use crate::panel::{Control, Panel, Style};
use crate::vga::Framebuffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Whatever the keyboard layout typed.
    Char(char),
    /// A lower-case letter with Ctrl, or Cmd on macOS.
    Ctrl(char),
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
}

/// Where the mouse is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    pub window: WindowPos,
    /// Off the screen when the mouse is not over the picture.
    pub vga: VgaPos,
    pub control: Option<Control>,
    pub shift: bool,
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
    Close,
    Reply(Box<Reply>),
}

impl From<Reply> for Event {
    fn from(reply: Reply) -> Self {
        Self::Reply(Box::new(reply))
    }
}

/// Names one stretch of the timeline, between two edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChapterId(pub u64);

/// Names one drawing through all its edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DrawingId(pub u64);

/// A world with its credits, cheap to hand to another thread.
#[derive(Clone)]
pub struct Snapshot {
    pub world: Arc<World>,
    pub credits: Arc<Credits>,
}

impl Snapshot {
    pub fn to_pattern(&self) -> Pattern {
        Pattern::of(&self.world, Credits::clone(&self.credits))
    }
}

pub enum Effect {
    Quit,
    ToggleFullScreen,
    Screenshot,
    Copy(Pattern),
    Paste,
    /// Reads a file, or lists a folder.
    Open(PathBuf),
    Preview(PathBuf),
    Save {
        path: PathBuf,
        board: Snapshot,
        overwrite: bool,
    },
    Autosave(DrawingId, Snapshot),
    FindFate {
        chapter: ChapterId,
        start: Arc<World>,
        cap: u64,
    },
    TakeCensus {
        chapter: ChapterId,
        world: Box<World>,
        stable: Option<Stable>,
    },
}

pub struct FolderEntry {
    pub name: OsString,
    pub is_folder: bool,
}

#[derive(Clone)]
pub enum Fate {
    Settles {
        stable: Stable,
        dies_out: bool,
        commonest: Vec<(usize, &'static str)>,
    },
    /// Not within the cap.
    Undecided,
    /// It grows too large to follow.
    Unknowable,
}

/// The outcome of an [`Effect`].
pub enum Reply {
    Notice(String),
    Failure(String),
    Pasted(Loaded),
    /// With the name of its file.
    Opened(Loaded, String),
    Listed(PathBuf, Vec<FolderEntry>),
    Previewed(PathBuf, Result<Pattern, String>),
    Saved {
        path: PathBuf,
        warning: Option<String>,
    },
    AlreadyExists(PathBuf),
    Fate(ChapterId, Fate),
    Census(ChapterId, Result<Census, String>),
}

/// All that is needed to draw the window.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub screen: Framebuffer,
    pub panel: Panel,
    pub style: Style,
    pub title: String,
}
