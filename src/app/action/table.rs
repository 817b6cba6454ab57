//! The one table of actions. The keys, the menus, the help screen, `--help` and the manual all come from it.

use super::Action::{self, Ui, View, World};
use super::UiAction::*;
use super::ViewAction::*;
use super::WorldAction::*;
use super::key_names::as_in_table;
use super::menu_item::{Menu, MenuItem, Precondition};
use super::{DragTool, PasteAs, PieceChange, ShapeTool, StateSummary, TourKind};
use crate::app::Platform;
use crate::app::input::Key::{self, *};
use crate::geom::CellPos;
use crate::life::Symmetry;
use crate::life::Turn::{Anticlockwise, Clockwise, FlipX, FlipY};
use crate::monitor_state::{MonitorLook, VideoMode};
use crate::scene::Scheme;

#[rustfmt::skip]
pub const MENUS: &[Menu] = &[
    Menu { title: "File", groups: &[
        &[
            item("Empty board", &[Ctrl('n'), Char('0')], World(EmptyBoard)),
            item("Pattern library…", &[Char('l')], Ui(Library)),
            item("Open…", &[Ctrl('o')], Ui(Open)),
            item("Recent…", &[], Ui(Recent)),
        ],
        &[
            item("Next pattern or page", &[PageDown], Ui(TurnPage { forward: true })).without_row(),
            item("Previous pattern or page", &[PageUp], Ui(TurnPage { forward: false })).without_row(),
        ],
        &[
            item("Save…", &[Ctrl('s')], Ui(Save)),
            item("Copy as link", &[Ctrl('l')], Ui(CopyLink)).requiring(Precondition::Site),
            item("Screenshot", &[Function(12)], Ui(Screenshot)),
            item("Record a GIF", &[Function(9)], Ui(Record)).checked_if(|summary| summary.is_recording),
        ],
        &[item("Quit", &[Char('q'), Ctrl('q')], Ui(Quit)).only_on_desktop()],
    ] },
    Menu { title: "Edit", groups: &[
        &[
            item("Undo", &[Ctrl('z')], World(Undo)).requiring(Precondition::Undo).repeating(),
            item("Redo", &[Ctrl('y')], World(Redo)).requiring(Precondition::Redo).repeating(),
        ],
        &[
            item("Cut", &[Ctrl('x')], World(Cut)).requiring(Precondition::Selection),
            item("Copy as RLE text", &[Ctrl('c')], World(Copy)).requiring(Precondition::Selection),
            item("Copy the census row's apgcode", &[Ctrl('c')], Ui(CopyCensusCode)).requiring(Precondition::CensusRow),
            item("Copy the whole pattern", &[Ctrl('c')], World(CopyAll)),
            item("Paste", &[Ctrl('v')], World(Paste(PasteAs::Piece))),
            item("Paste as a new world", &[CtrlShift('v')], World(Paste(PasteAs::World))),
            // This is a button beside a floating piece.
            item("Paste over, replacing or as XOR", &[Char('z')], World(NextPasteMode)).requiring(Precondition::PieceOutsideChallenge).without_row(),
        ],
        &[
            item("Next drawing tool", &[Char('b')], Ui(NextDrawingTool)).without_row(),
            item("Draw lines", &[], Ui(ToggleDragTool(DragTool::Shape(ShapeTool::Line)))).checked_if(|summary| summary.drag_tool == DragTool::Shape(ShapeTool::Line)),
            item("Draw rectangles", &[], Ui(ToggleDragTool(DragTool::Shape(ShapeTool::Rectangle)))).checked_if(|summary| summary.drag_tool == DragTool::Shape(ShapeTool::Rectangle)),
            item("Flood fill", &[], Ui(ToggleDragTool(DragTool::Shape(ShapeTool::Fill)))).checked_if(|summary| summary.drag_tool == DragTool::Shape(ShapeTool::Fill)),
            item("State to draw with…", &[Char('d')], Ui(AskPen)).requiring(Precondition::SeveralStates),
        ],
        &[
            item("Add or change a label", &[], Ui(ToggleDragTool(DragTool::Label))).requiring(Precondition::NoChallenge).checked_if(|summary| summary.drag_tool == DragTool::Label),
            item("Add or remove an arrow", &[], Ui(ToggleDragTool(DragTool::Arrow))).requiring(Precondition::NoChallenge).checked_if(|summary| summary.drag_tool == DragTool::Arrow),
        ],
        &[item("Close or cancel one thing", &[Escape], Ui(Dismiss)).without_row()],
    ] },
    Menu { title: "Select", groups: &[
        &[
            item("Select an area", &[], Ui(ToggleDragTool(DragTool::Select))).checked_if(|summary| summary.drag_tool == DragTool::Select),
            item("Select everything", &[Ctrl('a')], World(SelectAll)),
            item("Shrink to fit", &[Char('s')], World(ShrinkSelection)).requiring(Precondition::Selection),
            item("Deselect, or cancel a paste", &[], Ui(Deselect)).requiring(Precondition::Piece),
        ],
        &[
            item("Clear the selection", &[Delete], World(ClearSelection)).requiring(Precondition::Selection),
            item("Clear outside it", &[Char('o')], World(ClearOutside)).requiring(Precondition::Selection),
            item("Fill it at random", &[Char('n')], World(FillAtRandom)).requiring(Precondition::Selection),
        ],
        &[
            piece_item("Flip left to right", &[Char('x')], PieceChange::Turn(FlipX)),
            piece_item("Flip top to bottom", &[Char('y')], PieceChange::Turn(FlipY)),
            piece_item("Rotate left", &[Char('<'), Char(',')], PieceChange::Turn(Anticlockwise)),
            piece_item("Rotate right", &[Char('>'), Char('.')], PieceChange::Turn(Clockwise)),
            piece_item("Step it alone", &[Ctrl(' '), Function(7)], PieceChange::Step).repeating(),
        ],
        &[
            // This is a button beside a floating piece.
            item("Try the floating piece nearby…", &[Function(8)], Ui(TryNearby)).requiring(Precondition::PieceOutsideChallenge).without_row(),
            item("Keep in the scrapbook…", &[], Ui(AskScrapName)),
        ],
        &[
            nudge_item("Nudge left", &[Left], -1, 0).listed_as("Arrows", "Nudge what is selected or floating"),
            nudge_item("Nudge right", &[Right], 1, 0).unlisted(),
            nudge_item("Nudge up", &[Up], 0, -1).unlisted(),
            nudge_item("Nudge down", &[Down], 0, 1).unlisted(),
        ],
    ] },
    Menu { title: "Run", groups: &[
        &[
            item("Run or pause", &[Enter, Char('p')], World(RunOrPause)),
            item("Pause, then step", &[Char(' ')], World(Step)).repeating(),
            item("Step back", &[Backspace], World(StepBack)).requiring(Precondition::PastOrPiece).repeating(),
            item("Back to the start", &[Home, Ctrl('r')], World(BackToStart)).requiring(Precondition::Past),
            item("Go to a generation…", &[Char('g')], Ui(AskGeneration)),
        ],
        &[
            item("Faster", &[Char('+'), Char('=')], World(Faster)).repeating(),
            item("Slower", &[Char('-')], World(Slower)).repeating(),
            item("Step size…", &[], Ui(AskStepSize)),
        ],
        &[
            item("Rule…", &[Char('u')], Ui(AskRule)).requiring(Precondition::NoChallenge),
            item("Edges and size…", &[Char('e')], Ui(AskEdges)).requiring(Precondition::NoChallenge),
        ],
    ] },
    Menu { title: "Soup", groups: &[
        &[
            item("New soup", &[Char('r')], World(NewSoup)),
            item("Auto: reseed once settled", &[Char('a')], World(ToggleAuto)).checked_if(|summary| summary.is_auto),
            item("Demo", &[], Ui(Demo)),
        ],
        &[
            item("Search for rare objects", &[Ctrl('f')], Ui(Search)).checked_if(|summary| summary.is_searching),
            // These are the buttons in the gallery.
            item("Go to where a find appears", &[Function(6)], Ui(ShowFind)).requiring(Precondition::Find).without_row(),
            item("Stop the search, or go on", &[], Ui(StopOrResumeSearch)).without_row(),
            item("Close the gallery", &[], Ui(CloseGallery)).without_row(),
        ],
        &[
            item("10% full", &[Char('1')], World(NewSoupAt(1))).listed_as("1 to 9", "New soup, 10% to 90%"),
            item("20% full", &[Char('2')], World(NewSoupAt(2))).unlisted().without_row(),
            item("30% full", &[Char('3')], World(NewSoupAt(3))).unlisted(),
            item("40% full", &[Char('4')], World(NewSoupAt(4))).unlisted().without_row(),
            item("50% full", &[Char('5')], World(NewSoupAt(5))).unlisted(),
            item("60% full", &[Char('6')], World(NewSoupAt(6))).unlisted().without_row(),
            item("70% full", &[Char('7')], World(NewSoupAt(7))).unlisted().without_row(),
            item("80% full", &[Char('8')], World(NewSoupAt(8))).unlisted().without_row(),
            item("90% full", &[Char('9')], World(NewSoupAt(9))).unlisted().without_row(),
        ],
        &[
            item("Next symmetry", &[Char('k')], World(NextSymmetry)).without_row(),
            item("No symmetry", &[], World(NewSoupWith(Symmetry::C1))).checked_if(|summary| summary.symmetry == Symmetry::C1),
            item("Two mirrors", &[], World(NewSoupWith(Symmetry::D4))).checked_if(|summary| summary.symmetry == Symmetry::D4),
            item("Four mirrors", &[], World(NewSoupWith(Symmetry::D8))).checked_if(|summary| summary.symmetry == Symmetry::D8),
        ],
    ] },
    Menu { title: "View", groups: &[
        &[
            item("Zoom in", &[Char(']')], View(Zoom { closer: true })).repeating(),
            item("Zoom out", &[Char('[')], View(Zoom { closer: false })).repeating(),
            item("Fit on the screen", &[Char('f')], View(Fit)),
            item("Go to a position…", &[Ctrl('g')], Ui(AskPosition)),
            item("Follow what lives", &[Char('t')], View(ToggleFollow)).checked_if(|summary| summary.is_following),
            item("Drag to pan", &[], Ui(ToggleDragTool(DragTool::Pan))).checked_if(|summary| summary.drag_tool == DragTool::Pan),
        ],
        &[
            item("Pan left", &[Left], View(Pan { right: -1, down: 0 })).repeating().listed_as("Arrows", "Pan").without_row(),
            item("Pan right", &[Right], View(Pan { right: 1, down: 0 })).repeating().unlisted().without_row(),
            item("Pan up", &[Up], View(Pan { right: 0, down: -1 })).repeating().unlisted().without_row(),
            item("Pan down", &[Down], View(Pan { right: 0, down: 1 })).repeating().unlisted().without_row(),
        ],
        &[
            item("Why cells change", &[Char('w')], View(ToggleWhy)).checked_if(|summary| summary.scheme == Scheme::Why),
            item("About this pattern…", &[Function(2)], Ui(About)),
            item("Identify the objects", &[Char('i')], World(ToggleCensus)).checked_if(|summary| summary.shows_census),
            item("Status line", &[Tab], View(ToggleStatus)).checked_if(|summary| summary.shows_status),
            item("Full screen", &[Function(11)], Ui(FullScreen)).checked_if(|summary| summary.is_full_screen),
        ],
    ] },
    Menu { title: "Look", groups: &[
        &[
            item("Next colours", &[Char('c')], View(NextScheme)).without_row(),
            item("White", &[], View(SetScheme(Scheme::White))).checked_if(|summary| summary.scheme == Scheme::White),
            item("Green", &[], View(SetScheme(Scheme::Green))).checked_if(|summary| summary.scheme == Scheme::Green),
            item("Amber", &[], View(SetScheme(Scheme::Amber))).checked_if(|summary| summary.scheme == Scheme::Amber),
            item("Age", &[], View(SetScheme(Scheme::Age))).checked_if(|summary| summary.scheme == Scheme::Age),
            item("Trails", &[], View(SetScheme(Scheme::Trails))).checked_if(|summary| summary.scheme == Scheme::Trails),
            item("Rainbow", &[], View(SetScheme(Scheme::Rainbow))).checked_if(|summary| summary.scheme == Scheme::Rainbow),
            item("Fire", &[], View(SetScheme(Scheme::Fire))).checked_if(|summary| summary.scheme == Scheme::Fire),
            item("Paper", &[], View(SetScheme(Scheme::Paper))).checked_if(|summary| summary.scheme == Scheme::Paper),
        ],
        &[
            item("Next screen mode", &[Char('v')], View(NextMode)).without_row(),
            item("320x200", &[], View(SetMode(VideoMode::Vga))).checked_if(|summary| summary.style.mode == VideoMode::Vga),
            item("640x480", &[], View(SetMode(VideoMode::Svga640))).checked_if(|summary| summary.style.mode == VideoMode::Svga640),
            item("1024x768", &[], View(SetMode(VideoMode::Svga1024))).checked_if(|summary| summary.style.mode == VideoMode::Svga1024),
            item("Every pixel of the window", &[], View(SetMode(VideoMode::Window))).checked_if(|summary| summary.style.mode == VideoMode::Window),
        ],
        &[
            item("Next monitor", &[Char('m')], View(NextMonitor)).without_row(),
            item("Curved tube", &[], View(ToggleTube)).checked_if(|summary| summary.style.look == MonitorLook::Crt),
            item("Case", &[], View(ToggleCase)).checked_if(|summary| summary.style.has_case),
        ],
        &[
            item("Brighter", &[], View(Brightness { up: true })),
            item("Dimmer", &[], View(Brightness { up: false })),
            item("Switch off", &[], Ui(Power)),
        ],
    ] },
    Menu { title: "Help", groups: &[
        &[
            item("What is this?", &[Function(1), Char('h'), Char('?')], Ui(Help)),
            item("Take the tour", &[], Ui(Tour(TourKind::Life))).checked_if(|summary| summary.tour == Some(TourKind::Life)),
            item("Second tour: Life computes", &[], Ui(Tour(TourKind::Logic))).checked_if(|summary| summary.tour == Some(TourKind::Logic)),
            item("Keys…", &[], Ui(Keys)),
        ],
        &[
            item("Challenges…", &[Char('j')], Ui(Challenges)),
            item("Make a challenge…", &[], Ui(MakeChallenge)),
        ],
        // These are the buttons in the panel of a tour or a challenge.
        &[
            item("Hint, in a challenge", &[Function(3)], Ui(Hint)).requiring(Precondition::Challenge).without_row(),
            item("Take a challenge's piece", &[Function(4)], World(TakePiece)).requiring(Precondition::Challenge).without_row(),
            item("Clear the attempt", &[], World(ClearAttempt)).requiring(Precondition::Challenge).without_row(),
            item("Save the challenge…", &[], Ui(SaveChallenge)).requiring(Precondition::Challenge).without_row(),
            item("Go on to a challenge", &[], Ui(ChallengeAfterTour)).without_row(),
            item("End the tour or challenge", &[], Ui(EndLesson)).without_row(),
        ],
        &[item("Menus by keyboard", &[Function(10)], Ui(MenuBar)).without_row()],
    ] },
];

/// Each gesture of the mouse, and what it does.
pub const MOUSE_HELP: &[(&str, &str)] = &[
    ("Move", "Show the menu bar"),
    ("Click, drag", "Toggle; draw or erase"),
    ("Shift+drag", "Select; drag inside to move it"),
    ("Shift+click", "Stamp the floating piece again"),
    ("Right click", "Pause, then step"),
    ("Wheel", "Zoom about the pointer"),
    ("Ctrl+drag", "Pan; or drag with the middle button"),
    ("Scroll sideways", "Pan"),
    ("Knob", "Brightness: drag, wheel"),
    ("Buttons", "Full screen; power"),
];

/// The same for the fingers.
pub const TOUCH_HELP: &[(&str, &str)] = &[
    ("Tap, drag", "Toggle; draw or erase"),
    ("Long press, drag", "Select; drag inside to move it"),
    ("Two fingers", "Pan; pinch to zoom"),
];

const fn item(label: &'static str, keys: &'static [Key], action: Action) -> MenuItem {
    MenuItem::new(label, keys, action)
}

const fn piece_item(label: &'static str, keys: &'static [Key], change: PieceChange) -> MenuItem {
    item(label, keys, World(Piece(change))).requiring(Precondition::Piece)
}

const fn nudge_item(label: &'static str, keys: &'static [Key], right: i64, down: i64) -> MenuItem {
    piece_item(label, keys, PieceChange::Nudge(CellPos::new(right, down))).repeating().without_row()
}

fn all_items(platform: Platform) -> impl Iterator<Item = &'static MenuItem> {
    MENUS.iter().flat_map(move |menu| menu.items_and_keys(platform))
}

/// Of the items that share a key, finds the first that can be done, or failing that the first.
pub fn item_for_key(key: Key, summary: &StateSummary) -> Option<&'static MenuItem> {
    let key = as_in_table(key);
    let items: Vec<_> = all_items(summary.platform).filter(|item| item.keys.contains(&key)).collect();
    for &item in &items {
        if item.why_unavailable(summary).is_none() {
            return Some(item);
        }
    }
    items.first().copied()
}

/// Whether a key does anything on a platform. A web page leaves the other keys to its browser.
#[cfg(any(test, target_family = "wasm"))]
pub fn is_action_key(key: Key, platform: Platform) -> bool {
    all_items(platform).any(|item| item.keys_on(platform).any(|own| own == key))
}

pub fn item_for_action(action: Action) -> Option<&'static MenuItem> {
    all_items(Platform::Desktop).find(|item| item.action == action)
}

/// Every input of the desktop with what it does: the keys, and then the mouse.
pub fn help_rows() -> impl Iterator<Item = (String, &'static str)> {
    let key_rows = all_items(Platform::Desktop).filter_map(|item| item.help_row(Platform::Desktop));
    let mouse_rows = MOUSE_HELP.iter().map(|&(gesture, effect)| (gesture.into(), effect));
    key_rows.chain(mouse_rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action_for(key: Key, summary: &StateSummary) -> Option<Action> {
        item_for_key(key, summary).map(|item| item.action)
    }

    #[test]
    fn every_key_of_every_item_reaches_it_in_some_state() {
        let plain = StateSummary::default();
        let selecting = StateSummary { has_selection: true, ..plain };
        let in_census = StateSummary { has_census_code: true, ..plain };
        let placing = StateSummary { is_placing: true, ..plain };
        for item in all_items(Platform::Desktop) {
            for &key in item.keys {
                let actions = [plain, selecting, in_census, placing].map(|summary| action_for(key, &summary));
                assert!(actions.contains(&Some(item.action)), "{}", item.label);
            }
        }
    }

    #[test]
    fn a_capital_or_a_russian_letter_counts_as_the_latin_one_on_its_key() {
        for letter in ['R', 'К'] {
            assert_eq!(action_for(Char(letter), &StateSummary::default()), Some(World(NewSoup)));
        }
    }
}
