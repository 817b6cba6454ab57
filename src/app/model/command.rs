//! What the model can be told to do.

use std::sync::Arc;

use super::editor::PointedCell;
use super::undo_entry::UndoEntryId;
use crate::app::Opening;
use crate::app::action::{PasteAs, ShapeTool, WorldAction};
use crate::app::rate::Rate;
use crate::formats::challenge::Course;
use crate::life::{CellSet, Credits, Edges, Pattern, Rule, Topology};

pub enum Command {
    /// Does an action of the table, as a key or a menu asks.
    Act(WorldAction),
    /// Does an edit that the user has been told is slow, and wants all the same.
    Confirmed(SlowEdit),

    /// Steps back by so many generations.
    Rewind(u64),
    /// Goes to a generation.
    GoTo(u64),
    CancelSeek,
    /// Undoes or redoes as far as an entry of the timeline.
    ReturnTo(UndoEntryId),
    SetRate(Rate),
    /// Sets the generations in a frame, and in a single step.
    SetStepSize(u64),
    SetRunning(bool),
    /// Lets the next soup or pattern run, unless the user has run or paused meanwhile.
    RunNextWorld,

    Open(Box<Opening>),
    BeginChallenge(Course),
    LeaveChallenge,
    NewSoup {
        rule: Rule,
        density: Option<f64>,
    },
    SetRule(Rule),
    SetTopology(Topology),
    /// Centres the cells, and puts these edges round the box that holds them.
    FitBoardToCells(Edges),
    SetCredits(Credits),

    /// Makes a pattern the floating piece.
    PickUp(Box<Pattern>),
    /// Puts an apgcode on the clipboard.
    CopyCode(Arc<str>),
    Paste(Box<Opening>, PasteAs),
    /// Chooses the state to draw with.
    SetPen(u8),
    Press {
        pointed: PointedCell,
        with_shift: bool,
    },
    BeginShape(ShapeTool, PointedCell),
    /// Puts down these cells in place of the floating piece.
    PutDown(CellSet),
    Drag(PointedCell),
    Release,
    /// Drops the floating piece, or else the selection.
    CancelEditing,

    /// Tries once more to store what could not be autosaved. The news `AutosaveRetried` tells how that went.
    RetryAutosave,
    /// The user has saved the present drawing to a file.
    NoteSaved,
}

/// An edit that can take over a second in a large world. The app does nothing else meanwhile, so it asks first.
#[derive(Clone, Copy)]
pub enum SlowEdit {
    Act(WorldAction),
    SetRule(Rule),
    SetTopology(Topology),
    FitBoardToCells(Edges),
    /// Confirming this moves nothing. It allows the drags that follow.
    DragSelection,
}

impl Command {
    /// Whether the command puts a soup or an empty board on the screen.
    pub(super) fn begins_world(&self) -> bool {
        use WorldAction::{EmptyBoard, NewSoup, NewSoupAt, NewSoupWith, NextSymmetry};
        matches!(
            self,
            Self::NewSoup { .. }
                | Self::Act(EmptyBoard | NewSoup | NewSoupAt(_) | NewSoupWith(_) | NextSymmetry)
        )
    }
}
