//! One page of a tour: what it says, and what it puts on the board.

use crate::app::Platform;
use crate::formats::LibraryPattern;
use crate::geom::CellPos;
use crate::life::{CellSet, Credits, Pattern, Rule};

/// What the pages ask of a mouse or a keyboard, and what they ask of a finger instead.
const WORDS_FOR_FINGERS: [(&str, &str); 3] = [
    ("Point at a cell to ask it.", "Orange ones are about to die."),
    ("Click", "Tap"),
    ("The File menu, at the top,", "Menu, File"),
];

pub struct TourPage {
    pub title: &'static str,
    pub text: &'static str,
    pub board: PageBoard,
    pub fps: u32,
    pub shows_why: bool,
}

pub enum PageBoard {
    /// The names of patterns in the library, each with the column of its middle.
    Patterns { patterns: &'static [(&'static str, i64)], pixels_per_cell: i64 },
    /// A paused board for the user to draw on, with some cells marked.
    Empty { cells_to_draw: &'static [CellPos], pixels_per_cell: i64 },
    /// The library's machine of this name, shown with its truth table.
    Gate(&'static str),
    /// The same, shown with its sum.
    Adder(&'static str),
}

impl TourPage {
    pub fn text_on(&self, platform: Platform) -> String {
        let mut text = self.text.to_string();
        if platform == Platform::TouchScreen {
            for (for_mouse, for_finger) in WORDS_FOR_FINGERS {
                text = text.replace(for_mouse, for_finger);
            }
        }
        text
    }

    pub fn to_pattern(&self) -> Pattern {
        let patterns = match self.board {
            // The board has no name, since it is for the user's own drawing.
            PageBoard::Empty { .. } => return Pattern::default(),
            PageBoard::Gate(name) | PageBoard::Adder(name) => return from_library(name).clone(),
            PageBoard::Patterns { patterns, .. } => patterns,
        };
        let mut cells = Vec::new();
        for &(name, column) in patterns {
            let centred = from_library(name).cells.centred_under(Rule::LIFE);
            cells.extend(centred.moved_by(Rule::LIFE.align(CellPos::new(column, 0))).into_cells());
        }
        let credits = Credits { name: Some(self.title.into()), ..Credits::default() };
        Pattern { cells: CellSet::from_iter(cells).into(), credits, ..Pattern::default() }
    }
}

fn from_library(name: &str) -> &'static Pattern {
    &LibraryPattern::find(name).expect("the tours show only patterns of the library").pattern
}
