//! Slow work that the app asks its front end to do, and the replies that come back.
//!
//! A job and its reply are plain data. On the desktop they cross to another thread as they are. Where workers share no
//! memory with the app, as in a browser, they are sent as bytes.

mod files;
mod link;
mod search;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use files::{FileAddress, FileSource, FolderEntry, FolderListing, Found, RecentFile, SaveRequest, Saved};
pub use link::{LONGEST_LINK, LinkCopied, LinkRequest, LinkedSoup, LinkedView};
pub use search::{Find, FindKind, SearchBatch};

pub use super::location::{Location, StoredFile};

use super::{DemoScript, Origin, Preferences, Rate, RecordChange};
use crate::analysis::{Birthplace, Census, Identity, Lane, NearbyOutcomes, Placement, Prediction, Stable};
use crate::formats::LoadedPattern;
use crate::formats::challenge::Challenge;
use crate::geom::Size;
use crate::judge::Verdict;
use crate::life::{Credits, Pattern, Rule, World, rule_as_text};
use crate::monitor_state::MonitorStyle;
use crate::scene::{Scheme, Viewport};
use crate::serialize;

/// What a failure of these jobs means to the user, who did not ask for them.
pub const AUTOSAVE_FAILURE: &str = "your drawing is not being autosaved";
pub const RECORD_FAILURE: &str = "your progress in the challenges is not kept";
pub const REMEMBER_FAILURE: &str = "the settings are not kept";

/// Names one job, and its reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestId(u64);

impl RequestId {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Work that may be slow, or that needs something outside the app.
#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Puts something on the clipboard.
    Copy(Clip),
    CopyLink(Box<LinkRequest>),
    /// Reads the clipboard as a pattern or a link.
    Paste,
    /// Reads the clipboard as text, for a text field.
    PasteText,
    /// Reads a file, or lists it if it turns out to be a folder.
    Open(FileSource),
    /// Opens the pattern that is so many places after this one in its folder, or before it if `steps` is negative.
    OpenNeighbour {
        file: StoredFile,
        steps: i64,
    },
    List(FileAddress),
    /// Lists a folder or, if nothing can be saved there because it is in a zip, the folder that holds the zip.
    ListForSaving(Location),
    ListRecent,
    /// Reads a file if it is small enough to show at once.
    Preview(Location),
    /// Finds the rule of this name, which may be that of a rule file.
    FindRule(String),
    /// Runs a few small soups, to see how a rule treats one with this share of its cells alive.
    TrySoups {
        #[serde(with = "rule_as_text")]
        rule: Rule,
        density: f64,
    },
    Save(Box<SaveRequest>),
    Autosave(Version, Snapshot),
    /// Stores the preferences that are set, and leaves the rest as they are.
    Remember(Preferences),
    /// Changes what is remembered of the challenge with this key.
    KeepRecord(String, RecordChange),
    /// Says whether a board solves a challenge.
    Judge {
        challenge: Arc<Challenge>,
        answer: Box<Pattern>,
    },
    /// Plans one part of the demo.
    PlanDemoScript {
        seed: u64,
        number: u64,
    },
    /// Looks at most `cap` generations ahead to learn how a world will settle.
    FindFate {
        #[serde(with = "serialize::shared_world")]
        start: Arc<World>,
        cap: u64,
    },
    /// Says what a pattern is. [`Reply::Progress`] may come any number of times before the answer.
    Identify(#[serde(with = "serialize::shared_world")] Arc<World>),
    TakeCensus {
        #[serde(with = "serialize::shared_world")]
        world: Arc<World>,
        stable: Option<Stable>,
    },
    Search(SearchBatch),
    FindLanes(Placement),
    Predict(Placement),
    TryNearby(Placement),
    ListScrapbook,
    /// Stores a pattern under its own name.
    AddToScrapbook(Box<Pattern>),
    RemoveFromScrapbook(Location),
    /// Finds when and where the object with this code appears in a soup.
    FindBirthplace {
        code: String,
        soup: Box<Pattern>,
    },
}

/// Makes the reply that tells the asker of a job why it failed.
pub type FailureReply = fn(String) -> Reply;

impl Job {
    /// Whether the job's purpose is to change the program's own files, such as autosaves and settings.
    pub fn stores(&self) -> bool {
        matches!(
            self,
            Self::Autosave(..)
                | Self::Remember(_)
                | Self::KeepRecord(..)
                | Self::AddToScrapbook(_)
                | Self::RemoveFromScrapbook(_)
        )
    }

    /// Whether the program must wait for the job before it ends.
    pub fn must_finish(&self) -> bool {
        self.stores() || matches!(self, Self::Copy(_) | Self::CopyLink(_) | Self::Save(_))
    }

    /// Whether this job makes an earlier one of the same kind pointless.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Autosave(version, _), Self::Autosave(earlier_version, _)) => version == earlier_version,
            (
                Self::KeepRecord(key, RecordChange::Attempt(_)),
                Self::KeepRecord(earlier_key, RecordChange::Attempt(_)),
            ) => key == earlier_key,
            (Self::Save(_), _) => false,
            _ => !self.stores(),
        }
    }

    /// Whether the job runs for long in a dialog, which is told how far it has got, and calls it off on closing.
    pub fn reports_progress(&self) -> bool {
        matches!(self, Self::Identify(_) | Self::TryNearby(_))
    }

    /// How to tell the asker that the job broke down. None if its reply cannot hold an error.
    pub fn failure_reply(&self) -> Option<FailureReply> {
        let reply: FailureReply = match self {
            Self::Copy(_) => |cause| Reply::Copied(Err(cause)),
            Self::CopyLink(_) => |cause| Reply::LinkCopied(Err(cause)),
            Self::Paste => |cause| Reply::Pasted(Err(cause)),
            Self::Open(_) | Self::OpenNeighbour { .. } | Self::List(_) | Self::ListForSaving(_) => {
                |cause| Reply::Found(Err(cause))
            }
            Self::Preview(_) => |cause| Reply::Previewed(Err(cause)),
            Self::FindRule(_) => |cause| Reply::Rule(Err(cause)),
            Self::Save(_) => |cause| Reply::Saved(Err(cause)),
            Self::Autosave(..) => |cause| Reply::Autosaved(Err(format!("{AUTOSAVE_FAILURE}: {cause}"))),
            Self::Remember(_) => |cause| Reply::Remembered(Err(format!("{REMEMBER_FAILURE}: {cause}"))),
            Self::KeepRecord(..) => |cause| Reply::RecordKept(Err(format!("{RECORD_FAILURE}: {cause}"))),
            Self::Judge { .. } => |cause| Reply::Verdict(Verdict::refusal(cause)),
            Self::Identify(_) => |cause| Reply::Identity(Err(cause)),
            Self::TakeCensus { .. } => |cause| Reply::Census(Err(cause)),
            Self::Search(_) => |cause| Reply::Finds(Err(cause)),
            Self::FindLanes(_) => |_| Reply::Lanes(Lanes::default()),
            Self::Predict(_) => |_| Reply::Prediction(Prediction::TooMuchWork),
            Self::TryNearby(_) => |cause| Reply::NearbyOutcomes(Err(cause)),
            Self::ListScrapbook | Self::RemoveFromScrapbook(_) => |cause| Reply::Scrapbook(Err(cause)),
            Self::AddToScrapbook(_) => |cause| Reply::AddedToScrapbook(Err(cause)),
            Self::FindBirthplace { .. } => |_| Reply::Birthplace(None),
            // Nobody asked for this job, so the terminal alone tells of the panic.
            Self::FindFate { .. } => |_| Reply::Fate(Fate::Unknowable),
            Self::PasteText | Self::ListRecent | Self::TrySoups { .. } | Self::PlanDemoScript { .. } => {
                return None;
            }
        };
        Some(reply)
    }
}

/// A result whose error is already in words for the user.
pub type Outcome<T> = Result<T, String>;

/// What came of a [`Job`].
#[derive(Serialize, Deserialize)]
pub enum Reply {
    Copied(Outcome<()>),
    LinkCopied(Outcome<LinkCopied>),
    Pasted(Outcome<Box<Opening>>),
    PastedText(String),
    Found(Outcome<Found>),
    Recent(Vec<RecentFile>),
    Previewed(Outcome<Pattern>),
    Rule(Outcome<FoundRule>),
    SoupTrials(SoupTrials),
    Saved(Outcome<Saved>),
    Autosaved(Outcome<Location>),
    Remembered(Outcome<()>),
    RecordKept(Outcome<()>),
    Verdict(Verdict),
    DemoScript(Box<DemoScript>),
    Fate(Fate),
    /// The number of generations that a job has got through. Its real reply is still to come.
    Progress(u64),
    Identity(Outcome<Identity>),
    Census(Outcome<Census>),
    Finds(Outcome<Vec<Find>>),
    Birthplace(Option<Birthplace>),
    Lanes(Lanes),
    Prediction(Prediction),
    NearbyOutcomes(Outcome<NearbyOutcomes>),
    /// The files that are in the scrapbook now.
    Scrapbook(Outcome<Vec<Location>>),
    AddedToScrapbook(Outcome<Location>),
}

/// The answer to [`Job::FindLanes`].
#[derive(Default, Serialize, Deserialize)]
pub struct Lanes {
    pub beneath: Vec<Lane>,
    pub of_piece: Vec<Lane>,
}

/// The answer to [`Job::FindRule`]. The wrapper keeps serde's traits off the public type.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FoundRule(#[serde(with = "rule_as_text")] pub Rule);

/// The answer to [`Job::TrySoups`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SoupTrials {
    pub dies_out: bool,
    /// A density that does better, if the soup dies out or fills up and there is one.
    pub better_density: Option<f64>,
    /// Whether even a thin soup fills the board.
    pub spreads: bool,
}

/// What goes on the clipboard.
#[derive(Clone, Serialize, Deserialize)]
pub enum Clip {
    Cells(Arc<Pattern>),
    Apgcode(Arc<str>),
}

/// A pattern that is to become the world, and where it came from.
#[derive(Serialize, Deserialize)]
pub struct Opening {
    pub loaded: LoadedPattern,
    pub origin: Origin,
    /// Set if the pattern came in a link.
    pub view: Option<LinkedView>,
}

impl Opening {
    pub const CLIPBOARD: &str = "Clipboard";

    pub fn new(loaded: LoadedPattern, origin: Origin) -> Box<Self> {
        Box::new(Self { loaded, origin, view: None })
    }

    /// For a pattern that came as text. `source` says from where, and stands in for the name of a file.
    pub fn of_text(loaded: LoadedPattern, source: &str) -> Box<Self> {
        let origin = Origin::named(source.into(), loaded.pattern.credits.clone());
        Self::new(loaded, origin)
    }
}

/// A world with its credits. Both are shared, so a snapshot is cheap to take.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(with = "serialize::shared_world")]
    pub world: Arc<World>,
    pub credits: Arc<Credits>,
}

impl Snapshot {
    pub fn to_pattern(&self) -> Pattern {
        Pattern::of(&self.world, Credits::clone(&self.credits))
    }
}

/// How the window shows the world, so that a saved picture can look the same.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PictureSettings {
    pub viewport: Viewport,
    pub scheme: Scheme,
    pub style: MonitorStyle,
    pub window: Option<Size>,
    pub rate: Rate,
}

/// Names one autosave. Edits go on replacing it until one would destroy what it holds, and then a new
/// version of the same drawing begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// Numbers the drawings of one run of the program.
    pub drawing: u64,
    /// The first version is 0, and no number is used twice.
    pub number: u64,
    /// Whether the drawing was edited after it had run, and so is not the design that the user made.
    pub is_evolved: bool,
    /// Whether the drawing began as a soup or an opened pattern, and not as an empty board.
    pub is_borrowed: bool,
}

/// What looking ahead showed of a world's future.
#[derive(Clone, Serialize, Deserialize)]
pub enum Fate {
    Settles {
        stable: Stable,
        dies_out: bool,
        /// The named objects that there are most of at the end.
        commonest: Vec<ObjectCount>,
    },
    /// The world does not settle within the generations that were looked through.
    Undecided,
    /// The world grows too large to follow.
    Unknowable,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ObjectCount {
    pub name: String,
    pub count: usize,
}
