//! What the model tells the rest of the app. The interface finds the words for it, and the view moves the camera.

use std::time::Duration;

use super::command::SlowEdit;
use crate::analysis::Stable;
use crate::app::job::{Clip, LinkedView, ObjectCount};
use crate::app::rate::Rate;
use crate::life::{Rule, WorldError};
use crate::scene::Framing;

pub enum News {
    /// Another world is on the screen.
    Arrived {
        arrival: Arrival,
        replaces_drawing: bool,
    },
    /// The rule or the board was set.
    Setting {
        is_resized: bool,
        loses_cells: bool,
    },
    PenChosen,
    PasteModeChosen,
    /// An edit was made or undone, so what was said before it is out of date.
    Edited,
    /// A soup or an opened pattern was edited for the first time, which may have been a slip.
    FirstEdit,
    /// An edit was not made, because it would take about this long. `Command::Confirmed` makes it.
    SlowEdit {
        edit: SlowEdit,
        estimate: Duration,
    },
    Paused,
    /// The world runs or has stepped, so advice on how to go on is out of date.
    Moved,
    Rate(Rate),
    /// The screensaver was turned on or off.
    Auto(bool),
    Settled {
        stable: Stable,
        dies_out: bool,
        commonest: Vec<ObjectCount>,
    },
    /// There was no edit to undo, so the world went back to its start.
    RunUndone,
    /// Going to an earlier generation undid the edits that were made after it.
    LaterEditsUndone,
    Copied(Clip),
    CreditsChanged,
    /// A pattern has become the floating piece.
    PickedUp {
        made_for: Rule,
        /// Whether the board was empty, and took that rule.
        sets_rule: bool,
        warnings: Vec<String>,
    },
    /// Something small could not be done.
    Refused(String),
    /// The world cannot go on, or cannot be made.
    Stopped(WorldError),
    /// The world has paused at the generation that its script names.
    StoppedByScript,
    /// Switching an input has put back a machine that the user had changed.
    MachineMended,
    ChallengeBegun,
    /// The user's own world is back.
    ChallengeLeft,
    /// The verdict on an attempt is there to be read.
    Judged,
    AutosaveFailed(String),
    /// The second try before quitting has ended.
    AutosaveRetried {
        failure: Option<String>,
    },
}

impl News {
    /// How the world that has come is to be shown, if it came in a link.
    pub fn linked_view(&self) -> Option<LinkedView> {
        match self {
            Self::Arrived { arrival: Arrival::Pattern { view, .. }, .. } => *view,
            _ => None,
        }
    }
}

/// What sort of world has come on the screen.
pub enum Arrival {
    Soup,
    /// The screensaver's next soup.
    NextSoup,
    EmptyBoard {
        changes_rule: bool,
    },
    Pattern {
        warnings: Vec<String>,
        view: Option<LinkedView>,
        /// What its link or its script asks of the camera.
        framing: Framing,
    },
    /// An earlier world, by undo or redo.
    Return,
}

impl From<Arrival> for News {
    fn from(arrival: Arrival) -> Self {
        Self::Arrived { arrival, replaces_drawing: false }
    }
}
