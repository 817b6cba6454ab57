//! The one table of actions. The keys, the menus, the help screen, `--help` and the manual all come from it.

use super::Action::{self, Ui, View, World};
use super::UiAction::*;
use super::ViewAction::*;
use super::WorldAction::*;
use super::{Change, HelpListing, Menu, MenuItem, PasteAs, Precondition, StateSummary};
use crate::app::event::Key::{self, *};
use crate::geom::CellPos;
use crate::life::Turn::{Anticlockwise, Clockwise, FlipX, FlipY};
use crate::panel::Look;
use crate::scene::Scheme;

#[rustfmt::skip]
pub const MENUS: &[Menu] = &[
    Menu { title: "File", groups: &[
        &[
            item("Empty board", &[Ctrl('n')], World(EmptyBoard)),
            item("Pattern library…", &[Char('l')], Ui(Library)),
            item("Open…", &[Ctrl('o')], Ui(Open)),
            item("Recent…", &[], Ui(Recent)),
        ],
        &[
            item("Next pattern or page", &[PageDown], Ui(TurnPage { forward: true })),
            item("Previous pattern or page", &[PageUp], Ui(TurnPage { forward: false })),
        ],
        &[
            item("Save…", &[Ctrl('s')], Ui(Save)),
            item("Screenshot", &[Function(12)], Ui(Screenshot)),
            item("Record a GIF", &[Function(9)], Ui(Record)).ticked(|summary| summary.is_recording),
        ],
        &[item("Quit", &[Char('q'), Ctrl('q')], Ui(Quit))],
    ] },
    Menu { title: "Edit", groups: &[
        &[
            item("Undo", &[Ctrl('z')], World(Undo)).needing(Precondition::Undo).repeating(),
            item("Redo", &[Ctrl('y')], World(Redo)).needing(Precondition::Redo).repeating(),
        ],
        &[
            item("Cut", &[Ctrl('x')], World(Cut)).needing(Precondition::Selection),
            item("Copy as RLE text", &[Ctrl('c')], World(Copy)).needing(Precondition::Selection),
            item("Copy the census row's apgcode", &[Ctrl('c')], Ui(CopyCensusCode)).needing(Precondition::CensusRow),
            item("Paste", &[Ctrl('v')], World(Paste(PasteAs::Piece))),
            item("Paste as a new world", &[CtrlShift('v')], World(Paste(PasteAs::World))),
        ],
        &[item("State to draw with…", &[Char('d')], Ui(AskPen)).needing(Precondition::SeveralStates)],
        &[item("Close or cancel one thing", &[Escape], Ui(Dismiss))],
    ] },
    Menu { title: "Select", groups: &[
        &[
            item("Select everything", &[Ctrl('a')], World(SelectAll)),
            item("Shrink to fit", &[Char('s')], World(ShrinkSelection)).needing(Precondition::Selection),
        ],
        &[
            item("Clear the selection", &[Delete], World(ClearSelection)).needing(Precondition::Selection),
            item("Clear outside it", &[Char('o')], World(ClearOutside)).needing(Precondition::Selection),
            item("Fill it at random", &[Char('n')], World(FillAtRandom)).needing(Precondition::Selection),
        ],
        &[
            change("Flip left to right", &[Char('x')], Change::Turn(FlipX)),
            change("Flip top to bottom", &[Char('y')], Change::Turn(FlipY)),
            change("Rotate left", &[Char('<'), Char(',')], Change::Turn(Anticlockwise)),
            change("Rotate right", &[Char('>'), Char('.')], Change::Turn(Clockwise)),
            change("Step it alone", &[Ctrl(' ')], Change::Step).repeating(),
        ],
        &[
            nudge("Nudge left", &[Left], -1, 0).listed_as("Arrows", "Nudge what is selected or floating"),
            nudge("Nudge right", &[Right], 1, 0).unlisted(),
            nudge("Nudge up", &[Up], 0, -1).unlisted(),
            nudge("Nudge down", &[Down], 0, 1).unlisted(),
        ],
    ] },
    Menu { title: "Run", groups: &[
        &[
            item("Run or pause", &[Enter, Char('p')], World(RunOrPause)),
            item("Pause, then step", &[Char(' ')], World(Step)).repeating(),
            item("Step back", &[Backspace], World(StepBack)).needing(Precondition::Past).repeating(),
            item("Back to the start", &[Home, Ctrl('r')], World(BackToStart)).needing(Precondition::Past),
            item("Go to a generation…", &[Char('g')], Ui(AskGeneration)),
        ],
        &[
            item("Faster", &[Char('+'), Char('=')], World(Faster)).repeating(),
            item("Slower", &[Char('-')], World(Slower)).repeating(),
        ],
        &[
            item("Rule…", &[Char('u')], Ui(AskRule)),
            item("Edges and size…", &[Char('e')], Ui(AskEdges)),
        ],
    ] },
    Menu { title: "Soup", groups: &[
        &[
            item("New soup", &[Char('r')], World(Reseed)),
            item("Next symmetry", &[Char('k')], World(NextSymmetry)),
            item("Reseed once settled", &[Char('a')], World(ToggleAuto)).ticked(|summary| summary.is_auto),
            item("Demo", &[], Ui(Demo)),
        ],
        &[
            item("10% full", &[Char('1')], World(ReseedAt(1))).listed_as("1 to 9", "New soup, 10% to 90%"),
            item("20% full", &[Char('2')], World(ReseedAt(2))).unlisted(),
            item("30% full", &[Char('3')], World(ReseedAt(3))).unlisted(),
            item("40% full", &[Char('4')], World(ReseedAt(4))).unlisted(),
            item("50% full", &[Char('5')], World(ReseedAt(5))).unlisted(),
            item("60% full", &[Char('6')], World(ReseedAt(6))).unlisted(),
            item("70% full", &[Char('7')], World(ReseedAt(7))).unlisted(),
            item("80% full", &[Char('8')], World(ReseedAt(8))).unlisted(),
            item("90% full", &[Char('9')], World(ReseedAt(9))).unlisted(),
        ],
    ] },
    Menu { title: "View", groups: &[
        &[
            item("Zoom in", &[Char(']')], View(Zoom { closer: true })).repeating(),
            item("Zoom out", &[Char('[')], View(Zoom { closer: false })).repeating(),
            item("Fit on the screen", &[Char('f')], View(Fit)),
            item("Follow what lives", &[Char('t')], View(ToggleFollow)).ticked(|summary| summary.is_following),
        ],
        &[
            item("Pan left", &[Left], View(Pan { right: -1, down: 0 })).repeating().listed_as("Arrows", "Pan"),
            item("Pan right", &[Right], View(Pan { right: 1, down: 0 })).repeating().unlisted(),
            item("Pan up", &[Up], View(Pan { right: 0, down: -1 })).repeating().unlisted(),
            item("Pan down", &[Down], View(Pan { right: 0, down: 1 })).repeating().unlisted(),
        ],
        &[
            item("Why cells change", &[Char('w')], View(ToggleWhy)).ticked(|summary| summary.scheme == Scheme::Why),
            item("About this pattern…", &[Function(2)], Ui(About)),
            item("Identify the objects", &[Char('i')], World(ToggleCensus)).ticked(|summary| summary.shows_census),
            item("Status line", &[Tab], View(ToggleStatus)).ticked(|summary| summary.shows_status),
            item("Full screen", &[Function(11)], Ui(FullScreen)).ticked(|summary| summary.is_full_screen),
        ],
    ] },
    Menu { title: "Look", groups: &[
        &[
            item("Next colours", &[Char('c')], View(NextScheme)),
            item("White", &[], View(SetScheme(Scheme::White))).ticked(|summary| summary.scheme == Scheme::White),
            item("Green", &[], View(SetScheme(Scheme::Green))).ticked(|summary| summary.scheme == Scheme::Green),
            item("Amber", &[], View(SetScheme(Scheme::Amber))).ticked(|summary| summary.scheme == Scheme::Amber),
            item("Age", &[], View(SetScheme(Scheme::Age))).ticked(|summary| summary.scheme == Scheme::Age),
            item("Trails", &[], View(SetScheme(Scheme::Trails))).ticked(|summary| summary.scheme == Scheme::Trails),
            item("Rainbow", &[], View(SetScheme(Scheme::Rainbow))).ticked(|summary| summary.scheme == Scheme::Rainbow),
            item("Fire", &[], View(SetScheme(Scheme::Fire))).ticked(|summary| summary.scheme == Scheme::Fire),
            item("Paper", &[], View(SetScheme(Scheme::Paper))).ticked(|summary| summary.scheme == Scheme::Paper),
        ],
        &[
            item("Next monitor", &[Char('m')], View(NextLook)),
            item("Curved tube", &[], View(ToggleTube)).ticked(|summary| summary.style.look == Look::Crt),
            item("Case", &[], View(ToggleCase)).ticked(|summary| summary.style.bezel),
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
            item("Take the tour", &[], Ui(Tour)).ticked(|summary| summary.is_touring),
            item("Keys…", &[], Ui(Keys)),
        ],
        &[item("Menus by keyboard", &[Function(10)], Ui(MenuBar))],
    ] },
];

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

const fn item(label: &'static str, keys: &'static [Key], action: Action) -> MenuItem {
    MenuItem { action, label, keys, need: None, tick: None, repeats: false, listing: HelpListing::Alone }
}

const fn change(label: &'static str, keys: &'static [Key], change: Change) -> MenuItem {
    item(label, keys, World(Piece(change))).needing(Precondition::Piece)
}

const fn nudge(label: &'static str, keys: &'static [Key], right: i64, down: i64) -> MenuItem {
    change(label, keys, Change::Nudge(CellPos::new(right, down))).repeating()
}

impl MenuItem {
    const fn needing(self, need: Precondition) -> Self {
        Self { need: Some(need), ..self }
    }

    const fn ticked(self, tick: fn(&StateSummary) -> bool) -> Self {
        Self { tick: Some(tick), ..self }
    }

    const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    const fn listed_as(self, keys: &'static str, label: &'static str) -> Self {
        Self { listing: HelpListing::ForGroup(keys, label), ..self }
    }

    const fn unlisted(self) -> Self {
        Self { listing: HelpListing::Unlisted, ..self }
    }
}
