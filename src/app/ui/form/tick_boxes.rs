//! A row of numbered boxes to tick.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::LINE_HEIGHT;
use crate::vga::{Framebuffer, colour};

pub const HEIGHT: i32 = LINE_HEIGHT + 1;
const LABEL_WIDTH: i32 = 76;
/// The width of a box with its number, all of which can be clicked.
const PITCH: i32 = 24;
const BOX_SIDE: i32 = 7;

pub struct TickBoxes {
    pub(super) label: &'static str,
    /// Whether each box is ticked. They are numbered from 0.
    pub ticks: Vec<bool>,
    /// Boxes that are not enabled are dim, and take no clicks.
    pub is_enabled: bool,
}

impl TickBoxes {
    pub fn new(label: &'static str) -> Self {
        Self { label, ticks: Vec::new(), is_enabled: false }
    }

    /// Returns whether there was such a box to change.
    pub(super) fn toggle(&mut self, number: usize) -> bool {
        if !self.is_enabled || number >= self.ticks.len() {
            return false;
        }
        self.ticks[number] = !self.ticks[number];
        true
    }

    /// Returns whether a box changed.
    pub(super) fn on_click(&mut self, area: VgaRect, pixel: VgaPos) -> bool {
        let x = pixel.x - area.x - LABEL_WIDTH;
        x >= 0 && self.toggle((x / PITCH) as usize)
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        let (ink, box_colour) =
            if self.is_enabled { (colour::BLACK, colour::BLUE) } else { (colour::MIDDLE_GREY, colour::GREY) };
        let y = area.y + 1;
        screen.text(VgaPos::new(area.x, y), self.label, ink);
        let mut x = area.x + LABEL_WIDTH + 2;
        for (number, &is_ticked) in self.ticks.iter().enumerate() {
            chrome::sunken_box(screen, VgaRect::new(x, y, BOX_SIDE, BOX_SIDE), box_colour);
            if is_ticked {
                screen.text(VgaPos::new(x + 1, y), "✓", colour::WHITE);
            }
            screen.text(VgaPos::new(x + BOX_SIDE + 3, y), &number.to_string(), ink);
            x += PITCH;
        }
    }
}
