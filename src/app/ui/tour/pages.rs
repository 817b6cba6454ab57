//! What each page of the tour says and shows.

use crate::app::Platform;
use crate::formats::LibraryPattern;
use crate::geom::CellPos;
use crate::life::{CellSet, Credits, Pattern, Rule};

/// What the pages ask of a mouse or a keyboard, and what they ask of a finger instead.
const WORDS_FOR_FINGERS: [(&str, &str); 4] = [
    ("Point at a cell to ask it.", "Orange ones are about to die."),
    ("Click", "Tap"),
    ("press Enter", "press Run"),
    ("The File menu, at the top,", "Menu, File"),
];

pub struct TourPage {
    pub title: &'static str,
    text: &'static str,
    /// The names of patterns in the library, each with the column of its middle.
    pub patterns: &'static [(&'static str, i64)],
    pub pixels_per_cell: i64,
    pub fps: u32,
    pub shows_why: bool,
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

    /// The page's patterns side by side. A page without any gives a nameless empty board, for the user's own drawing.
    pub fn to_pattern(&self) -> Pattern {
        if self.patterns.is_empty() {
            return Pattern::default();
        }
        let mut cells = Vec::new();
        for &(name, column) in self.patterns {
            let entry = LibraryPattern::find(name).expect("the tour shows only patterns of the library");
            let centred = entry.pattern.cells.centred_under(Rule::LIFE);
            cells.extend(centred.moved_by(Rule::LIFE.align(CellPos::new(column, 0))).into_cells());
        }
        let credits = Credits { name: Some(self.title.into()), ..Credits::default() };
        Pattern { cells: CellSet::from_iter(cells).into(), credits, ..Pattern::default() }
    }
}

#[rustfmt::skip]
pub const PAGES: [TourPage; 10] = [
    TourPage { title: "The Game of Life", patterns: &[("galaxy", 0)], pixels_per_cell: 8, fps: 3, shows_why: false, text:
        "Each square is a cell, alive or dead. At every tick all of them change at once, each according to the eight \
         cells round it. Nobody plays: you set it up, and watch." },
    TourPage { title: "Death", patterns: &[("toad", 0)], pixels_per_cell: 16, fps: 1, shows_why: true, text:
        "The digits count live neighbours. A live cell with 2 or 3 survives. With fewer it dies of loneliness, and \
         with more, of overcrowding. Point at a cell to ask it." },
    TourPage { title: "Birth", patterns: &[("blinker", 0)], pixels_per_cell: 16, fps: 1, shows_why: true, text:
        "An empty cell with exactly 3 live neighbours is born: the blue ones are about to be. Those are all the rules. Everything that follows comes \
         from them alone." },
    TourPage { title: "Still lifes", patterns: &[("block", -12), ("beehive", -4), ("loaf", 4), ("boat", 12)], pixels_per_cell: 8, fps: 2, shows_why: true, text:
        "The block, beehive, loaf and boat never change: every live cell has 2 or 3 neighbours, and no empty cell has \
         3. Click beside one to upset it." },
    TourPage { title: "Oscillators", patterns: &[("beacon", -19), ("pulsar", -4), ("pentadecathlon", 15)], pixels_per_cell: 6, fps: 4, shows_why: false, text:
        "These repeat for ever. The beacon takes 2 ticks, the pulsar 3, and the pentadecathlon 15. A tick is called a \
         generation, and GEN, below the screen, counts them." },
    TourPage { title: "The glider", patterns: &[("glider", 0)], pixels_per_cell: 16, fps: 4, shows_why: false, text:
        "After 4 generations these five cells have their old shape, one square further on. No cell moves, yet the \
         shape travels. The camera is following it: watch the grid." },
    TourPage { title: "Spaceships", patterns: &[("lwss", -12), ("mwss", 0), ("hwss", 12)], pixels_per_cell: 6, fps: 8, shows_why: false, text:
        "Any shape that travels is a spaceship. These three go two squares in 4 generations, which is as fast as any \
         can go." },
    TourPage { title: "Guns", patterns: &[("gosper-gun", 0)], pixels_per_cell: 4, fps: 15, shows_why: false, text:
        "Bill Gosper's gun of 1970 makes a glider every 30 generations. It was the first pattern known to grow for \
         ever. Streams like this can be made to compute." },
    TourPage { title: "A methuselah", patterns: &[("r-pentomino", 0)], pixels_per_cell: 2, fps: 30, shows_why: false, text:
        "This was five cells, the R-pentomino. It seethes for 1103 generations before it settles into still lifes, \
         oscillators and six gliders. To find that out, you must run it." },
    TourPage { title: "Draw your own", patterns: &[], pixels_per_cell: 8, fps: 5, shows_why: false, text:
        "Click or drag to draw, and then press Enter. Try a row of ten cells. The File menu, at the top, has a library of \
         famous patterns, and New soup scatters cells at random." },
];
