//! The opening: the tube warms, a command is typed at the DOS prompt, the mode changes, and the soup is held for a
//! moment before it runs.

use std::time::Duration;

use crate::geom::VgaPos;
use crate::panel::Beam;
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, colour};

const PROMPT: &str = "C:\\>";
const COMMAND: &str = "LIFE13H";

// In milliseconds from the start.
const WARM: u64 = 350;
const FIRST_KEY: u64 = 280;
const KEY_TIME: u64 = 55;
const ENTER: u64 = 760;
/// The tube is dark between this and the picture, as a real one is while it finds the new mode's timing.
const SWITCH: u64 = 820;
const PICTURE: u64 = 900;
const SETTLED: u64 = 1020;
const END: u64 = 1500;

#[derive(Default)]
pub struct Intro {
    elapsed: Duration,
}

impl Intro {
    /// A little later, unless it is over.
    pub fn after(self, elapsed: Duration) -> Option<Self> {
        Some(Self { elapsed: self.elapsed + elapsed }).filter(|intro| intro.now() < END)
    }

    pub fn left(&self) -> Duration {
        Duration::from_millis(END) - self.elapsed
    }

    fn now(&self) -> u64 {
        self.elapsed.as_millis() as u64
    }

    /// The screen, unless it is time for the cells.
    pub fn prompt(&self) -> Option<Framebuffer> {
        let (now, mut screen) = (self.now(), Framebuffer::default());
        if now < SWITCH {
            let typed = ((now + KEY_TIME).saturating_sub(FIRST_KEY) / KEY_TIME).min(COMMAND.len() as u64);
            let line = format!("{PROMPT}{}", &COMMAND[..typed as usize]);
            let end = screen.text_in(&WIDE, VgaPos::new(4, 6), &line, colour::GREY);
            screen.text_in(&WIDE, if now < ENTER { end } else { VgaPos::new(4, 16) }, "_", colour::GREY);
        }
        (now < PICTURE).then_some(screen)
    }

    pub fn beam(&self) -> Beam {
        let (from, to) = if self.now() < PICTURE { (0, WARM) } else { (PICTURE, SETTLED) };
        Beam { strength: ((self.now() - from) as f32 / (to - from) as f32).min(1.0).powi(2), ..Beam::STEADY }
    }
}
