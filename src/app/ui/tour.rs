//! The tour: live pages that teach Life to someone who has never seen it.

use std::sync::Arc;

use super::context::{UiContext, ViewCommand};
use crate::app::model::{Command, Rate};
use crate::app::{Opening, Origin};
use crate::formats::{LibraryPattern, Loaded};
use crate::geom::{CellPos, VgaPos, VgaRect};
use crate::life::{CellSet, Credits, Pattern, PatternCells};
use crate::scene::text::{LINE, wrapped};
use crate::scene::{Scheme, Zoom, chrome};
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, SCREEN, colour};

const TEXT_LINES: usize = 3;
const HEIGHT: i32 = TEXT_LINES as i32 * LINE + 18;
pub const PANEL: VgaRect = VgaRect::new(0, SCREEN.height - HEIGHT, SCREEN.width, HEIGHT);

struct Page {
    title: &'static str,
    text: &'static str,
    /// Patterns of the library, each with the column of its middle.
    cast: &'static [(&'static str, i64)],
    pixels_to_a_cell: i64,
    fps: u32,
    shows_why: bool,
}

#[rustfmt::skip]
const PAGES: [Page; 10] = [
    Page { title: "The Game of Life", cast: &[("galaxy", 0)], pixels_to_a_cell: 8, fps: 3, shows_why: false, text:
        "Each square is a cell, alive or dead. At every tick all of them change at once, each according to the eight \
         cells round it. Nobody plays: you set it up, and watch." },
    Page { title: "Death", cast: &[("toad", 0)], pixels_to_a_cell: 16, fps: 1, shows_why: true, text:
        "The digits count live neighbours. A live cell with 2 or 3 survives. With fewer it dies of loneliness, and \
         with more, of overcrowding. Point at a cell to ask it." },
    Page { title: "Birth", cast: &[("blinker", 0)], pixels_to_a_cell: 16, fps: 1, shows_why: true, text:
        "An empty cell with exactly 3 live neighbours is born. Those are all the rules. Everything that follows comes \
         from them alone." },
    Page { title: "Still lifes", cast: &[("block", -12), ("beehive", -4), ("loaf", 4), ("boat", 12)], pixels_to_a_cell: 8, fps: 2, shows_why: true, text:
        "The block, beehive, loaf and boat never change: every live cell has 2 or 3 neighbours, and no empty cell has \
         3. Click beside one to upset it." },
    Page { title: "Oscillators", cast: &[("beacon", -19), ("pulsar", -4), ("pentadecathlon", 15)], pixels_to_a_cell: 6, fps: 4, shows_why: false, text:
        "These repeat for ever. The beacon takes 2 ticks, the pulsar 3, and the pentadecathlon 15. A tick is called a \
         generation, and GEN, below the screen, counts them." },
    Page { title: "The glider", cast: &[("glider", 0)], pixels_to_a_cell: 16, fps: 4, shows_why: false, text:
        "After 4 generations these five cells have their old shape, one square further on. No cell moves, yet the \
         shape travels. The camera is following it: watch the grid." },
    Page { title: "Spaceships", cast: &[("lwss", -12), ("mwss", 0), ("hwss", 12)], pixels_to_a_cell: 6, fps: 8, shows_why: false, text:
        "Any shape that travels is a spaceship. These three go two squares in 4 generations, which is as fast as any \
         can go." },
    Page { title: "Guns", cast: &[("gosper-gun", 0)], pixels_to_a_cell: 4, fps: 15, shows_why: false, text:
        "Bill Gosper's gun of 1970 makes a glider every 30 generations. It was the first pattern known to grow for \
         ever. Streams like this can be made to compute." },
    Page { title: "A methuselah", cast: &[("r-pentomino", 0)], pixels_to_a_cell: 2, fps: 30, shows_why: false, text:
        "This was five cells, the R-pentomino. It seethes for 1103 generations before it settles into still lifes, \
         oscillators and six gliders. To find that out, you must run it." },
    Page { title: "Draw your own", cast: &[], pixels_to_a_cell: 8, fps: 5, shows_why: false, text:
        "Click or drag to draw, and then press Enter. Try a row of ten cells. The File menu, at the top, has a library of \
         famous patterns, and New soup scatters cells at random." },
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TourButton {
    Back,
    Next,
    End,
}

pub struct Tour {
    page: usize,
    /// Whether the next world to arrive is a page, and not the user leaving.
    is_turning: bool,
    /// What to go back to.
    rate_before: Rate,
    showed_why: bool,
    was_running: bool,
    pub(super) replaced_drawing: bool,
}

impl Tour {
    pub(super) fn begin(context: &mut UiContext) -> Self {
        let (rate_before, showed_why) = (context.model.pace().rate(), context.summary.scheme == Scheme::Why);
        let mut tour = Self {
            page: 0,
            is_turning: false,
            rate_before,
            showed_why,
            was_running: context.summary.is_running,
            replaced_drawing: context.summary.is_drawn,
        };
        tour.show(context);
        tour
    }

    /// False if that would go past the last page.
    pub(super) fn turn(&mut self, forward: bool, context: &mut UiContext) -> bool {
        let page = if forward { self.page + 1 } else { self.page.saturating_sub(1) };
        if page < PAGES.len() {
            self.page = page;
            self.show(context);
        }
        page < PAGES.len()
    }

    /// The last page is paused for drawing on, but that must not leave what is opened next paused.
    pub(super) fn end(self, is_for_other_world: bool, context: &mut UiContext) {
        context.command(Command::SetRate(self.rate_before));
        context.show(ViewCommand::ShowWhy(self.showed_why));
        if self.was_running {
            context.command(if is_for_other_world {
                Command::SetRunning(true)
            } else {
                Command::RunNextWorld
            });
        }
    }

    /// Whether a world that has just arrived is the tour's own.
    pub(super) fn expects_arrival(&mut self) -> bool {
        std::mem::take(&mut self.is_turning)
    }

    fn show(&mut self, context: &mut UiContext) {
        let page = &PAGES[self.page];
        let cast = page.cast.iter().filter_map(|&(name, x)| Some((LibraryPattern::find(name)?, x)));
        let placed: Vec<_> =
            cast.map(|(classic, x)| classic.pattern.cells.centred().moved(CellPos::new(x, 0))).collect();
        let pattern = Pattern {
            cells: placed.iter().cloned().flat_map(PatternCells::into_cells).collect::<CellSet>().into(),
            ..Pattern::default()
        };
        let name = (!placed.is_empty()).then(|| page.title.into());
        let origin =
            Origin { credits: Arc::new(Credits { name, ..Credits::default() }), ..Origin::default() };
        self.is_turning = true;
        context.show(ViewCommand::ShowWhy(page.shows_why));
        context.command(Command::Open(Opening::new(Loaded { pattern, warnings: Vec::new() }, origin)));
        context.command(Command::SetRate(Rate { fps: page.fps, speed: 1 }));
        context.command(Command::SetRunning(!placed.is_empty()));
        context.show(ViewCommand::Magnify(Zoom::of_pixels(page.pixels_to_a_cell)));
    }

    fn buttons(&self) -> impl Iterator<Item = (TourButton, &'static str, VgaRect)> {
        let all = [(TourButton::Back, "Back"), (TourButton::Next, "Next"), (TourButton::End, "End")];
        let placed = all.into_iter().zip(0..).map(|((button, label), column)| {
            (button, label, VgaRect::new(PANEL.right() - 108 + 35 * column, PANEL.y + 3, 33, 12))
        });
        placed.filter(|&(button, ..)| match button {
            TourButton::Back => self.page > 0,
            TourButton::Next => self.page + 1 < PAGES.len(),
            TourButton::End => true,
        })
    }

    pub(super) fn button_at(&self, pixel: VgaPos) -> Option<TourButton> {
        self.buttons().find(|(.., area)| area.grown(1).contains(pixel)).map(|(button, ..)| button)
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let page = &PAGES[self.page];
        chrome::plate(screen, PANEL);
        let after = screen.text_in(&WIDE, VgaPos::new(5, PANEL.y + 5), page.title, colour::BLUE);
        let number = format!("{} of {}", self.page + 1, PAGES.len());
        screen.text(VgaPos::new(after.x + 6, after.y), &number, colour::DARK_GREY);
        for (row, line) in (0..).zip(wrapped(page.text, PANEL.width - 9, TEXT_LINES)) {
            screen.text(VgaPos::new(5, PANEL.y + 16 + row * LINE), &line, colour::BLACK);
        }
        for (button, label, area) in self.buttons() {
            chrome::button(screen, area, label, button == TourButton::Next);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_has_its_cast_and_room_for_its_words() {
        for page in PAGES {
            assert!(page.cast.iter().all(|(name, _)| LibraryPattern::find(name).is_some()), "{}", page.title);
            assert!(wrapped(page.text, PANEL.width - 9, 9).len() <= TEXT_LINES, "{}", page.title);
        }
    }
}
