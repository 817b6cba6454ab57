//! What the model has to tell. The interface finds the words, and the camera takes its cue.

use super::pace::Rate;
use crate::analysis::Stable;
use crate::life::{Rule, WorldError};

pub enum News {
    /// Another world is on the screen.
    Arrived(Arrival),
    /// The rule or the edges were set.
    Setting {
        is_resized: bool,
    },
    /// An edit was made or undone, so what was said before it is out of date.
    Edited,
    Rate(Rate),
    Auto(bool),
    Settled {
        stable: Stable,
        dies_out: bool,
        commonest: Vec<(usize, &'static str)>,
    },
    /// There is no going further back, but by undoing.
    AtStart,
    RunUndone,
    LaterEditsUndone,
    Copied {
        cells: u64,
    },
    PickedUp {
        made_for: Rule,
        warnings: Vec<String>,
    },
    /// Something small could not be done.
    Refused(String),
    /// The world cannot go on, or cannot be made.
    Stopped(WorldError),
    AutosaveFailed(String),
}

pub enum Arrival {
    Soup,
    /// The screensaver's next soup.
    NextSoup,
    EmptyBoard,
    Pattern {
        warnings: Vec<String>,
    },
    /// By undo or redo.
    Return,
}
