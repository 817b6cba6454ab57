//! The pages of the first tour, which goes from the rules to drawing.

use super::page::PageBoard::{Empty, Patterns};
use super::page::TourPage;
use crate::geom::CellPos;

const GLIDER: &[CellPos] =
    &[CellPos::new(0, -2), CellPos::new(1, -1), CellPos::new(-1, 0), CellPos::new(0, 0), CellPos::new(1, 0)];

#[rustfmt::skip]
pub const PAGES: &[TourPage] = &[
    TourPage { title: "The Game of Life", board: Patterns { patterns: &[("galaxy", 0)], pixels_per_cell: 8 }, fps: 3, shows_why: false, text:
        "Each square is a cell, alive or dead. At every tick all of them change at once, each according to the eight \
         cells round it. Nobody plays: you set it up, and watch." },
    TourPage { title: "Death", board: Patterns { patterns: &[("toad", 0)], pixels_per_cell: 16 }, fps: 1, shows_why: true, text:
        "The digits count live neighbours. A live cell with 2 or 3 survives. With fewer it dies of loneliness, and \
         with more, of overcrowding. Point at a cell to ask it." },
    TourPage { title: "Birth", board: Patterns { patterns: &[("blinker", 0)], pixels_per_cell: 16 }, fps: 1, shows_why: true, text:
        "An empty cell with exactly 3 live neighbours is born: the blue ones are about to be. Those are all the rules. Everything that follows comes \
         from them alone." },
    TourPage { title: "Still lifes", board: Patterns { patterns: &[("block", -12), ("beehive", -4), ("loaf", 4), ("boat", 12)], pixels_per_cell: 8 }, fps: 2, shows_why: true, text:
        "The block, beehive, loaf and boat never change: every live cell has 2 or 3 neighbours, and no empty cell has \
         3. Click beside one to upset it." },
    TourPage { title: "Oscillators", board: Patterns { patterns: &[("beacon", -19), ("pulsar", -4), ("pentadecathlon", 15)], pixels_per_cell: 6 }, fps: 4, shows_why: false, text:
        "These repeat for ever. The beacon takes 2 ticks, the pulsar 3, and the pentadecathlon 15. A tick is called a \
         generation, and GEN, below the screen, counts them." },
    TourPage { title: "Draw a glider", board: Empty { cells_to_draw: GLIDER, pixels_per_cell: 14 }, fps: 2, shows_why: true,
        text: "Click the five marked squares. Then press Step four times. Each time, two cells are born and two die, \
            and at the end the shape is back, in a new place." },
    TourPage { title: "The glider", board: Patterns { patterns: &[("glider", 0)], pixels_per_cell: 16 }, fps: 4, shows_why: false, text:
        "After 4 generations these five cells have their old shape, one square further on. No cell moves, yet the \
         shape travels. The camera is following it: watch the grid." },
    TourPage { title: "Spaceships", board: Patterns { patterns: &[("lwss", -12), ("mwss", 0), ("hwss", 12)], pixels_per_cell: 6 }, fps: 8, shows_why: false, text:
        "Any shape that travels is a spaceship. These three go two squares in 4 generations, which is as fast as any \
         can go." },
    TourPage { title: "Guns", board: Patterns { patterns: &[("gosper-gun", 0)], pixels_per_cell: 4 }, fps: 15, shows_why: false, text:
        "Bill Gosper's gun of 1970 makes a glider every 30 generations. It was the first pattern known to grow for \
         ever. The second tour makes such streams compute." },
    TourPage { title: "A methuselah", board: Patterns { patterns: &[("r-pentomino", 0)], pixels_per_cell: 2 }, fps: 30, shows_why: false, text:
        "This was five cells, the R-pentomino. It seethes for 1103 generations before it settles into still lifes, \
         oscillators and six gliders. To find that out, you must run it." },
    TourPage { title: "Draw your own", board: Empty { cells_to_draw: &[], pixels_per_cell: 8 }, fps: 5, shows_why: false, text:
        "Click or drag to draw, and then press Run. Try a row of ten cells. The File menu, at the top, has a library of \
         famous patterns, and New soup scatters cells at random." },
];
