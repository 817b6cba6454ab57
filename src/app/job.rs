//! Slow work that the host does for the app, and what comes of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Weak};

use super::{Act, Origin, Preferences, Rate};
use crate::analysis::{Census, Identity, Stable};
use crate::formats::Loaded;
use crate::geom::Size;
use crate::life::{Credits, Pattern, Rule, World};
use crate::panel::Style;
use crate::scene::{Scheme, Viewport};

/// Names one job, and its reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(u64);

impl RequestId {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

pub enum Job {
    Copy(Clip),
    Paste,
    /// The clipboard, for a text field.
    PasteText,
    /// Reads a file, or lists a folder.
    Open(PathBuf),
    /// Opens the pattern that is so many places after or before this one in its folder.
    OpenNeighbour {
        path: PathBuf,
        steps: isize,
    },
    List(PathBuf),
    ListRecent,
    Preview(PathBuf),
    /// The rule of this name, which may be that of a rule file.
    FindRule(String),
    /// Writes a file, as RLE if its name tells no format, or lists a folder.
    Save {
        path: PathBuf,
        board: Snapshot,
        /// For a name that is a picture's.
        shot: Shot,
        overwrite: bool,
    },
    Autosave(Version, Snapshot),
    /// Stores the preferences that it names, and leaves the rest.
    Remember(Preferences),
    PlanAct {
        seed: u64,
        number: u64,
    },
    FindFate {
        start: Arc<World>,
        cap: u64,
    },
    /// It counts the generations that it has got through, and stops if nobody holds that count.
    Identify(Arc<World>, Weak<AtomicU64>),
    TakeCensus {
        world: Arc<World>,
        stable: Option<Stable>,
    },
}

impl Job {
    /// Whether the program must wait for it before it ends.
    pub fn writes(&self) -> bool {
        matches!(self, Self::Save { .. } | Self::Autosave(..) | Self::Remember(_))
    }

    /// Whether it makes an earlier job of the same kind pointless.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Autosave(later, _), Self::Autosave(earlier, _)) => later == earlier,
            _ => !self.writes(),
        }
    }
}

/// What goes on the clipboard.
#[derive(Clone)]
pub enum Clip {
    Cells(Arc<Pattern>),
    Apgcode(Arc<str>),
}

/// A result whose error is already in words.
pub type Outcome<T> = Result<T, String>;

pub enum Reply {
    Copied(Outcome<()>),
    Pasted(Outcome<Loaded>),
    Found(Outcome<Found>),
    Previewed(Outcome<Pattern>),
    Rule(Outcome<Rule>),
    Saved(Outcome<Saved>),
    Autosaved(Outcome<PathBuf>),
    Remembered(Outcome<()>),
    Text(String),
    Recent(Vec<RecentFile>),
    Act(Box<Act>),
    Fate(Fate),
    Identity(Outcome<Identity>),
    Census(Outcome<Census>),
}

/// What is at a path.
pub enum Found {
    File(Box<Opening>),
    Folder { path: PathBuf, entries: Vec<FolderEntry> },
}

pub struct FolderEntry {
    pub name: OsString,
    pub is_folder: bool,
    /// Going by its name.
    pub is_likely_pattern: bool,
}

pub struct RecentFile {
    pub path: PathBuf,
    pub name: String,
    pub date: String,
}

/// A pattern that is to become the world.
pub struct Opening {
    pub loaded: Loaded,
    pub origin: Origin,
}

impl Opening {
    pub fn new(loaded: Loaded, origin: Origin) -> Box<Self> {
        Box::new(Self { loaded, origin })
    }
}

pub enum Saved {
    Written { path: PathBuf, warning: Option<String> },
    AlreadyExists(PathBuf),
}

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

/// How the window shows the world.
#[derive(Clone, Copy)]
pub struct Shot {
    pub viewport: Viewport,
    pub scheme: Scheme,
    pub style: Style,
    pub window: Option<Size>,
    pub rate: Rate,
}

/// Names one autosave. Edits go on replacing it until one would destroy what it holds, and then a new
/// version of the same drawing begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    pub drawing: u64,
    /// 0 for the first, and never used twice.
    pub number: u64,
    /// Whether it was edited after it had run, and so is no longer the design that the user made.
    pub is_evolved: bool,
    /// Whether it began as a soup or an opened pattern, and not as an empty board.
    pub is_borrowed: bool,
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
