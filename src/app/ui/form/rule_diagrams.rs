//! The four rules of Life, each with a diagram that counts a cell's neighbours and then shows its fate.

use std::time::Duration;

use crate::geom::{VgaPos, VgaRect};
use crate::life::Change;
use crate::scene::text::LINE;
use crate::scene::{chrome, why};
use crate::vga::{Framebuffer, colour};

const CARD_HEIGHT: i32 = 29;
pub const HEIGHT: i32 = 4 * CARD_HEIGHT - 2;
const CELL: i32 = 8;
const BEAT: Duration = Duration::from_millis(450);
/// Four beats count the neighbours, and the rest show the outcome.
const BEATS: u32 = 11;
const OUTCOME_BEAT: u32 = 5;

struct Card {
    name: &'static str,
    words: &'static str,
    /// Three rows of three cells.
    block: &'static [u8; 9],
    lives: bool,
}

const CARDS: [Card; 4] = [
    Card {
        name: "Loneliness",
        words: "A live cell with under 2 neighbours dies.",
        block: b"o...o....",
        lives: false,
    },
    Card {
        name: "Survival",
        words: "A live cell with 2 or 3 neighbours lives on.",
        block: b"o...oo...",
        lives: true,
    },
    Card {
        name: "Overcrowding",
        words: "A live cell with over 3 neighbours dies.",
        block: b"o.o.oo.o.",
        lives: false,
    },
    Card {
        name: "Birth",
        words: "An empty cell with exactly 3 comes alive.",
        block: b"oo......o",
        lives: true,
    },
];

pub struct RuleDiagrams {
    beat: u32,
    waited: Duration,
}

impl RuleDiagrams {
    /// It opens on the outcomes, so that the first glance tells the whole story.
    pub fn new() -> Self {
        Self { beat: OUTCOME_BEAT, waited: Duration::ZERO }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.waited += elapsed;
        if self.waited >= BEAT {
            (self.beat, self.waited) = ((self.beat + 1) % BEATS, Duration::ZERO);
        }
    }

    pub fn next_wake(&self) -> Duration {
        BEAT.saturating_sub(self.waited)
    }

    pub fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        for (row, card) in (0..).zip(&CARDS) {
            let corner = VgaPos::new(area.x + 1, area.y + 1 + row * CARD_HEIGHT);
            self.paint_block(screen, corner, card.block);
            screen.text(VgaPos::new(corner.x + 29, corner.y + 8), "→", colour::BLACK);
            let outcome = VgaRect::new(corner.x + 39, corner.y + CELL, CELL + 1, CELL + 1);
            chrome::well(screen, outcome, colour::BLACK);
            if self.beat < OUTCOME_BEAT {
                screen.text(VgaPos::new(outcome.x + 2, outcome.y), "?", colour::YELLOW);
            } else {
                screen.outline(outcome, colour::YELLOW);
                screen.fill(outcome.grown(-1), if card.lives { colour::WHITE } else { colour::BLACK });
            }
            screen.text(VgaPos::new(corner.x + 57, corner.y + 4), card.name, colour::BLUE);
            screen.text(VgaPos::new(corner.x + 57, corner.y + 4 + LINE), card.words, colour::BLACK);
        }
    }

    fn paint_block(&self, screen: &mut Framebuffer, corner: VgaPos, block: &[u8; 9]) {
        chrome::well(screen, VgaRect::new(corner.x, corner.y, 3 * CELL + 1, 3 * CELL + 1), colour::DARK_GREY);
        let cell = |index: i32| {
            VgaRect::new(corner.x + 1 + index % 3 * CELL, corner.y + 1 + index / 3 * CELL, CELL - 1, CELL - 1)
        };
        let mut counted = 0;
        for (index, &state) in (0..).zip(block) {
            let is_neighbour = state == b'o' && index != 4;
            counted += u32::from(is_neighbour);
            let change = if state == b'o' { Change::Survives } else { Change::StaysEmpty };
            why::mark(
                screen,
                cell(index),
                change,
                Some(counted).filter(|&count| is_neighbour && count <= self.beat),
            );
        }
        screen.outline(cell(4).grown(1), colour::YELLOW);
    }
}
