//! The intro: the tube warms, a command is typed at the DOS prompt below the name of the game, the video mode changes,
//! and the soup is held for a moment before it runs.

use std::time::Duration;

use crate::geom::VgaPos;
use crate::monitor_state::Beam;
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, colour};

const BANNER: &str = "Conway's Game of Life";
const PROMPT: &str = "C:\\>";
const COMMAND: &str = "LIFE13H";
const BANNER_LINE: VgaPos = VgaPos::new(4, 6);
const COMMAND_LINE: VgaPos = VgaPos::new(4, 26);
const LINE_AFTER_COMMAND: VgaPos = VgaPos::new(4, 36);

// The times are in milliseconds from the start.
const FIRST_KEY_AT: u64 = 280;
const TIME_PER_KEY: u64 = 55;
const PROMPT_BRIGHT_AT: u64 = 350;
const ENTER_AT: u64 = 760;
/// The tube is dark from here until the cells appear, as a real one is while it finds the new mode's timing.
const MODE_CHANGE_AT: u64 = 820;
const CELLS_AT: u64 = 900;
const CELLS_BRIGHT_AT: u64 = 1020;
const END_AT: u64 = 1500;

#[derive(Default)]
pub struct Intro {
    elapsed: Duration,
}

impl Intro {
    /// The intro a little later, unless it is over.
    pub fn after(self, elapsed: Duration) -> Option<Self> {
        let later = Self { elapsed: self.elapsed + elapsed };
        if later.milliseconds() < END_AT { Some(later) } else { None }
    }

    pub fn time_left(&self) -> Duration {
        Duration::from_millis(END_AT) - self.elapsed
    }

    fn milliseconds(&self) -> u64 {
        self.elapsed.as_millis() as u64
    }

    pub fn shows_cells(&self) -> bool {
        self.milliseconds() >= CELLS_AT
    }

    pub fn paint_prompt(&self, screen: &mut Framebuffer) {
        let now = self.milliseconds();
        if now >= MODE_CHANGE_AT {
            return;
        }
        screen.text_in(&WIDE, BANNER_LINE, BANNER, colour::WHITE);
        let keys_pressed = now.checked_sub(FIRST_KEY_AT).map_or(0, |time| time / TIME_PER_KEY + 1);
        let typed = &COMMAND[..COMMAND.len().min(keys_pressed as usize)];
        let line_end = screen.text_in(&WIDE, COMMAND_LINE, &format!("{PROMPT}{typed}"), colour::GREY);
        let cursor = if now < ENTER_AT { line_end } else { LINE_AFTER_COMMAND };
        screen.text_in(&WIDE, cursor, "_", colour::GREY);
    }

    /// The beam comes up twice: for the prompt, and again for the cells.
    pub fn beam(&self) -> Beam {
        let rise = if self.shows_cells() { CELLS_AT..CELLS_BRIGHT_AT } else { 0..PROMPT_BRIGHT_AT };
        let progress = (self.milliseconds() - rise.start) as f32 / (rise.end - rise.start) as f32;
        Beam { strength: progress.min(1.0).powi(2), ..Beam::STEADY }
    }
}
