//! Everything that the user can ask for by a key or a menu, sorted by the part of the app that does it.
//!
//! `table` gives each action its label and keys, `menu_item` defines a row of that table, and `summary` is what a row
//! may know of the app's state.

mod key_names;
mod menu_item;
mod summary;
mod table;

pub use key_names::as_in_table;
pub use menu_item::MenuItem;
pub use summary::StateSummary;
#[cfg(any(test, target_family = "wasm"))]
pub use table::is_action_key;
pub use table::{MENUS, MOUSE_HELP, TOUCH_HELP, help_rows, item_for_action, item_for_key};

use crate::geom::CellPos;
use crate::life::{Symmetry, Turn};
use crate::monitor_state::VideoMode;
use crate::scene::Scheme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    World(WorldAction),
    View(ViewAction),
    Ui(UiAction),
}

impl Action {
    /// Whether the action concerns the window and not what is in it. Such an action works in a dialog and in the demo.
    pub fn is_about_window(self) -> bool {
        matches!(
            self,
            Self::Ui(UiAction::FullScreen | UiAction::Screenshot | UiAction::Record | UiAction::Quit)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldAction {
    NewSoup,
    /// A new soup that fills so many tenths of its area.
    NewSoupAt(u8),
    NewSoupWith(Symmetry),
    NextSymmetry,
    ToggleAuto,
    RunOrPause,
    Step,
    StepBack,
    BackToStart,
    Faster,
    Slower,
    EmptyBoard,
    SelectAll,
    Copy,
    /// Copies the whole world, with its credits.
    CopyAll,
    Cut,
    NextPasteMode,
    Paste(PasteAs),
    ClearSelection,
    ClearOutside,
    FillAtRandom,
    ShrinkSelection,
    Piece(PieceChange),
    Undo,
    Redo,
    ToggleCensus,
    /// Takes one of the pieces that a challenge allows, or the next kind if one is in hand.
    TakePiece,
    ClearAttempt,
}

/// What is done to the floating piece, or else to the selected cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceChange {
    Nudge(CellPos),
    Turn(Turn),
    Step,
}

/// What a drag on the cells does while no key is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DragTool {
    #[default]
    Draw,
    Shape(ShapeTool),
    /// This lasts for one drag, so that the next can move what was selected.
    Select,
    Pan,
    /// This and the arrow are for one use too.
    Label,
    Arrow,
}

impl DragTool {
    /// The next of the tools that draw.
    pub fn next_drawing_tool(self) -> Self {
        match self {
            Self::Draw => Self::Shape(ShapeTool::Line),
            Self::Shape(ShapeTool::Line) => Self::Shape(ShapeTool::Rectangle),
            Self::Shape(ShapeTool::Rectangle) => Self::Shape(ShapeTool::Fill),
            _ => Self::Draw,
        }
    }
}

/// The ways to draw besides freehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeTool {
    Line,
    Rectangle,
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TourKind {
    /// The rules, and the kinds of pattern.
    Life,
    /// How gliders compute.
    Logic,
}

/// Whether a paste becomes the floating piece or a new world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteAs {
    Piece,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewAction {
    Zoom { closer: bool },
    Pan { right: i32, down: i32 },
    Fit,
    ToggleFollow,
    ToggleWhy,
    NextScheme,
    SetScheme(Scheme),
    NextMode,
    SetMode(VideoMode),
    NextMonitor,
    ToggleTube,
    ToggleCase,
    Brightness { up: bool },
    ToggleStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiAction {
    Library,
    Open,
    Recent,
    TurnPage {
        forward: bool,
    },
    Save,
    AskGeneration,
    AskPosition,
    AskStepSize,
    AskScrapName,
    TryNearby,
    NextDrawingTool,
    AskRule,
    AskEdges,
    AskPen,
    ToggleDragTool(DragTool),
    Deselect,
    About,
    CopyCensusCode,
    CopyLink,
    Help,
    Keys,
    Tour(TourKind),
    /// Goes on from the end of a tour to the challenge that follows it.
    ChallengeAfterTour,
    Challenges,
    MakeChallenge,
    SaveChallenge,
    Hint,
    /// Ends the tour, or leaves the challenge.
    EndLesson,
    /// Searches soups under the present rule and symmetry, or stops that.
    Search,
    /// Stops the gallery's own search or goes on with it, whatever the present rule is.
    StopOrResumeSearch,
    /// Goes to the moment and the place where the chosen find appears.
    ShowFind,
    CloseGallery,
    MenuBar,
    Power,
    FullScreen,
    Screenshot,
    Record,
    Demo,
    Dismiss,
    Quit,
}
