//! What the model has to tell. The interface finds the words, and the camera takes its cue.

use super::pace::Rate;
use crate::analysis::Stable;
use crate::app::job::{Clip, ObjectCount};
use crate::life::{Rule, WorldError};

pub enum News {
    /// Another world is on the screen.
    Arrived {
        arrival: Arrival,
        replaces_drawing: bool,
    },
    /// The rule or the edges were set.
    Setting {
        is_resized: bool,
        loses_cells: bool,
    },
    PenChosen,
    /// An edit was made or undone, so what was said before it is out of date.
    Edited,
    /// The first edit of a soup or an opened pattern, which may have been a slip.
    FirstEdit,
    Paused,
    /// It runs or has stepped, so advice on how to go on is out of date.
    Moved,
    Rate(Rate),
    Auto(bool),
    Settled {
        stable: Stable,
        dies_out: bool,
        commonest: Vec<ObjectCount>,
    },
    RunUndone,
    LaterEditsUndone,
    Copied(Clip),
    CreditsChanged,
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
    AutosaveFailed(String),
    /// The second try before quitting has ended.
    AutosaveRetried {
        failure: Option<String>,
    },
}

impl From<Arrival> for News {
    fn from(arrival: Arrival) -> Self {
        Self::Arrived { arrival, replaces_drawing: false }
    }
}

pub enum Arrival {
    Soup,
    /// The screensaver's next soup.
    NextSoup,
    EmptyBoard {
        changes_rule: bool,
    },
    Pattern {
        warnings: Vec<String>,
    },
    /// By undo or redo.
    Return,
}
