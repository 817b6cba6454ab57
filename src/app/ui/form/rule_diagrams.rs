//! The four rules of Life, each with an animation that counts a cell's neighbours and then shows what becomes of it.

use std::time::Duration;

use crate::geom::{VgaPos, VgaRect};
use crate::life::CellChange;
use crate::scene::text::LINE_HEIGHT;
use crate::scene::{chrome, why};
use crate::vga::{Framebuffer, colour};

const DIAGRAM_HEIGHT: i32 = 29;
pub const HEIGHT: i32 = DIAGRAMS.len() as i32 * DIAGRAM_HEIGHT - 2;
const CELL_SIDE: i32 = 8;
/// How far from a diagram's left its parts are. The block of cells comes first.
const ARROW_X: i32 = 29;
const OUTCOME_X: i32 = 39;
const TEXT_X: i32 = 57;
/// The place of the middle cell among the nine.
const MIDDLE: i32 = 4;

const FRAME_TIME: Duration = Duration::from_millis(450);
const FRAME_COUNT: u32 = 11;
/// Each frame before this one counts another neighbour, and the rest show the outcome.
const FIRST_OUTCOME_FRAME: u32 = 5;

pub struct Diagram {
    pub name: &'static str,
    pub text: &'static str,
    /// Three rows of three cells, in which `o` is alive.
    block: &'static [u8; 9],
    lives: bool,
}

#[rustfmt::skip]
pub const DIAGRAMS: [Diagram; 4] = [
    Diagram { name: "Loneliness", text: "A live cell with under 2 neighbours dies.", block: b"o...o....", lives: false },
    Diagram { name: "Survival", text: "A live cell with 2 or 3 neighbours lives on.", block: b"o...oo...", lives: true },
    Diagram { name: "Overcrowding", text: "A live cell with over 3 neighbours dies.", block: b"o.o.oo.o.", lives: false },
    Diagram { name: "Birth", text: "An empty cell with exactly 3 comes alive.", block: b"oo......o", lives: true },
];

pub struct RuleDiagrams {
    frame: u32,
    time_in_frame: Duration,
}

impl RuleDiagrams {
    /// The animation starts at the outcomes, so that the first glance tells the whole story.
    pub fn new() -> Self {
        Self { frame: FIRST_OUTCOME_FRAME, time_in_frame: Duration::ZERO }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.time_in_frame += elapsed;
        if self.time_in_frame >= FRAME_TIME {
            self.frame = (self.frame + 1) % FRAME_COUNT;
            self.time_in_frame = Duration::ZERO;
        }
    }

    pub fn next_wake(&self) -> Duration {
        FRAME_TIME.saturating_sub(self.time_in_frame)
    }

    pub fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        let x = area.x + 1;
        let mut y = area.y + 1;
        for diagram in &DIAGRAMS {
            self.paint_block(screen, VgaPos::new(x, y), diagram.block);
            screen.text(VgaPos::new(x + ARROW_X, y + CELL_SIDE), "→", colour::BLACK);
            let outcome_area = VgaRect::new(x + OUTCOME_X, y + CELL_SIDE, CELL_SIDE + 1, CELL_SIDE + 1);
            self.paint_outcome(screen, outcome_area, diagram.lives);
            screen.text(VgaPos::new(x + TEXT_X, y + 4), diagram.name, colour::BLUE);
            screen.text(VgaPos::new(x + TEXT_X, y + 4 + LINE_HEIGHT), diagram.text, colour::BLACK);
            y += DIAGRAM_HEIGHT;
        }
    }

    fn paint_block(&self, screen: &mut Framebuffer, corner: VgaPos, block: &[u8; 9]) {
        let side = 3 * CELL_SIDE + 1;
        chrome::sunken_box(screen, VgaRect::new(corner.x, corner.y, side, side), colour::DARK_GREY);
        let mut neighbours = 0;
        for (place, &cell) in (0..).zip(block) {
            let is_alive = cell == b'o';
            let mut digit = None;
            if is_alive && place != MIDDLE && neighbours < self.frame {
                neighbours += 1;
                digit = Some(neighbours);
            }
            let mark = if is_alive { CellChange::Survives } else { CellChange::StaysEmpty };
            why::paint_mark(screen, cell_area(corner, place), mark, digit, colour::BLACK);
        }
        screen.outline(cell_area(corner, MIDDLE).grown(1), colour::YELLOW);
    }

    fn paint_outcome(&self, screen: &mut Framebuffer, area: VgaRect, lives: bool) {
        chrome::sunken_box(screen, area, colour::BLACK);
        if self.frame < FIRST_OUTCOME_FRAME {
            screen.text(VgaPos::new(area.x + 2, area.y), "?", colour::YELLOW);
        } else {
            screen.outline(area, colour::YELLOW);
            screen.fill(area.grown(-1), if lives { colour::WHITE } else { colour::BLACK });
        }
    }
}

fn cell_area(block_corner: VgaPos, place: i32) -> VgaRect {
    let x = block_corner.x + 1 + place % 3 * CELL_SIDE;
    let y = block_corner.y + 1 + place / 3 * CELL_SIDE;
    VgaRect::new(x, y, CELL_SIDE - 1, CELL_SIDE - 1)
}
