//! Reads the app's screen as a user would. Even words are found by their pixels.

use super::Rig;
use crate::geom::{CellPos, VgaPos, VgaRect};
use crate::monitor_state::Lamp;
use crate::scene::palette::{DENSITY, LIVE};
use crate::vga::font::{Font, NARROW, WIDE};
use crate::vga::{Framebuffer, VGA_SCREEN};

/// The cell under a pixel, in the view that a rig starts with.
pub fn cell_at(x: i32, y: i32) -> CellPos {
    let origin = VGA_SCREEN.centre();
    CellPos::new((x - origin.x).into(), (y - origin.y).into())
}

/// The pixel of a cell, in the view that a rig starts with.
pub fn pixel_of(cell: CellPos) -> (i32, i32) {
    let origin = VGA_SCREEN.centre();
    (origin.x + cell.x as i32, origin.y + cell.y as i32)
}

impl Rig {
    pub fn screen(&self) -> Framebuffer {
        self.app.frame().screen
    }

    pub fn lamp(&self) -> Lamp {
        self.app.frame().monitor_state.lamp
    }

    pub fn palette_index_at(&self, x: i32, y: i32) -> u8 {
        self.screen().get(VgaPos::new(x, y)).unwrap()
    }

    /// The top left corner of some text, in either font and in any colour.
    pub fn find(&self, text: &str) -> Option<VgaPos> {
        self.find_from_row(0, text)
    }

    pub fn find_from_row(&self, row: i32, text: &str) -> Option<VgaPos> {
        let mut screen = self.screen();
        let mut found = None;
        screen.paint_interface(|screen| {
            found = find_text(screen, row, &NARROW, text).or_else(|| find_text(screen, row, &WIDE, text))
        });
        let scale = screen.resolution().scale();
        found.map(|corner| VgaPos::new(corner.x * scale, corner.y * scale))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "{text:?} is not on the screen");
    }

    #[track_caller]
    pub fn assert_does_not_show(&self, text: &str) {
        assert!(!self.shows(text), "{text:?} is on the screen");
    }

    /// The smallest rectangle round the pixels that have certain palette indexes.
    pub fn area_of(&self, is_wanted: impl Fn(u8) -> bool) -> Option<VgaRect> {
        let screen = self.screen();
        let mut pixels = Vec::new();
        for pixel in screen.area().pixels() {
            if is_wanted(screen.get(pixel).unwrap()) {
                pixels.push(pixel);
            }
        }
        let left = pixels.iter().map(|pixel| pixel.x).min()?;
        let right = pixels.iter().map(|pixel| pixel.x).max()?;
        let top = pixels.first()?.y;
        let bottom = pixels.last()?.y;
        Some(VgaRect::new(left, top, right + 1 - left, bottom + 1 - top))
    }

    /// The smallest rectangle round the pixels that show live cells.
    pub fn area_of_live_cells(&self) -> VgaRect {
        self.area_of(|index| LIVE.contains(&index) || DENSITY.contains(&index)).expect("cells are in view")
    }
}

/// Writes the text on a blank sample, and looks for a place on the screen that has one colour exactly where the sample
/// has ink.
fn find_text(screen: &Framebuffer, first_row: i32, font: &Font, text: &str) -> Option<VgaPos> {
    const INK: u8 = 1;

    let mut sample = Framebuffer::default();
    let end = sample.text_in(font, VgaPos::default(), text, INK);
    // The top row and the last column are left out, because a frame or other text may touch them.
    let compared_area = VgaRect::new(0, 1, end.x - 1, 7);
    let is_ink = |pixel: VgaPos| sample.get(pixel) == Some(INK);
    let first_ink = compared_area.pixels().find(|&pixel| is_ink(pixel))?;

    screen.area().pixels().filter(|corner| corner.y >= first_row).find(|corner| {
        let index_at = |pixel: VgaPos| screen.get(VgaPos::new(corner.x + pixel.x, corner.y + pixel.y));
        let text_index = index_at(first_ink);
        compared_area.pixels().all(|pixel| (index_at(pixel) == text_index) == is_ink(pixel))
    })
}
