//! A picture of an oscillator in which each cell has the colour of its own period, with a key beside it.

use crate::analysis::CellPeriods;
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::life::CellSet;
use crate::scene::text::LINE_HEIGHT;
use crate::scene::{chrome, marks};
use crate::vga::{Framebuffer, colour};

const KEY_LINES: usize = 10;
pub const HEIGHT: i32 = KEY_LINES as i32 * LINE_HEIGHT + 2;
const KEY_WIDTH: i32 = 122;
const STATOR_COLOUR: u8 = colour::MIDDLE_GREY;
/// The colours of the periods, from the longest down. They come round again if there are more periods.
const ROTOR_COLOURS: [u8; 9] = [
    colour::YELLOW,
    colour::LIGHT_BLUE,
    colour::LIGHT_RED,
    colour::LIGHT_CYAN,
    colour::GREEN,
    colour::LIGHT_MAGENTA,
    colour::WHITE,
    colour::BROWN,
    colour::LIGHT_GREEN,
];

pub struct PeriodMap(pub CellPeriods);

impl PeriodMap {
    /// The cells of each period with their colour and their line of the key, the longest period first.
    fn groups(&self) -> impl Iterator<Item = (&CellSet, u8, String)> {
        let Self(periods) = self;
        periods.cells_by_period.iter().rev().zip(ROTOR_COLOURS.into_iter().cycle()).map(
            |((&period, cells), entry)| {
                let count = cells.population();
                match period {
                    1 => (cells, STATOR_COLOUR, format!("Always alive: {count}")),
                    _ => (cells, entry, format!("Period {period}: {count}")),
                }
            },
        )
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub(super) fn in_words(&self) -> String {
        Vec::from_iter(self.groups().map(|(_, _, line)| line)).join("\n")
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        chrome::sunken_box(screen, area, colour::BLACK);
        let Some(bounds) = self.groups().filter_map(|(cells, ..)| cells.bounds()).reduce(CellRect::union)
        else {
            return;
        };
        let picture = VgaRect { width: area.width - KEY_WIDTH, ..area };
        let viewport = marks::view_for_picture(picture.grown(-2), bounds);
        for (line, (cells, entry, words)) in self.groups().enumerate() {
            marks::paint_in_picture(screen, &viewport, cells, entry);
            if line < KEY_LINES {
                let y = area.y + 2 + line as i32 * LINE_HEIGHT;
                screen.fill(VgaRect::new(picture.right() + 2, y, 7, 7), entry);
                screen.text(VgaPos::new(picture.right() + 12, y), &words, colour::WHITE);
            }
        }
    }
}
