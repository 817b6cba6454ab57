//! Video memory, and the few ways of drawing in it. All drawing is clipped to the screen.

use std::borrow::Cow;

use super::dac::{Dac, colour};
use super::font::{Font, GLYPH_COLUMNS, GLYPH_ROWS, NARROW};
use super::resolution::Resolution;
use crate::geom::{Size, VgaPos, VgaRect};

/// Everything that the monitor is sent.
#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    resolution: Resolution,
    /// The DAC entry of each pixel, in reading order.
    pub bytes: Box<[u8]>,
    pub dac: Dac,
    /// The DAC entry of the overscan, which is the glass round the picture.
    pub border: u8,
    /// The side of the square that each position stands for. It is 1 except within [`Self::paint_interface`].
    scale: i32,
}

impl Default for Framebuffer {
    fn default() -> Self {
        Self::new(Resolution::default())
    }
}

impl Framebuffer {
    pub fn new(resolution: Resolution) -> Self {
        let bytes = vec![colour::BLACK; resolution.area().pixel_count()].into();
        Self { resolution, bytes, dac: Dac::default(), border: colour::BLACK, scale: 1 }
    }

    pub fn resolution(&self) -> Resolution {
        self.resolution
    }

    /// Lets `paint` draw in interface pixels: for it, every position that the methods below take or give counts those.
    pub fn paint_interface(&mut self, paint: impl FnOnce(&mut Self)) {
        let old_scale = std::mem::replace(&mut self.scale, self.resolution.scale());
        paint(self);
        self.scale = old_scale;
    }

    /// All that can be drawn on.
    pub fn area(&self) -> VgaRect {
        if self.scale == 1 { self.resolution.area() } else { self.resolution.interface_area() }
    }

    /// The bytes, stretched or shrunk if the picture is of another size.
    pub fn bytes_at_size(&self, size: Size) -> Cow<'_, [u8]> {
        let own_size = self.resolution.size();
        if size == own_size {
            return Cow::Borrowed(&self.bytes);
        }
        let mut bytes = Vec::with_capacity(size.area() as usize);
        for y in 0..size.height {
            let row = &self.bytes[(y * own_size.height / size.height * own_size.width) as usize..];
            bytes.extend((0..size.width).map(|x| row[(x * own_size.width / size.width) as usize]));
        }
        Cow::Owned(bytes)
    }

    pub fn get(&self, pixel: VgaPos) -> Option<u8> {
        let pixel = VgaPos::new(pixel.x * self.scale, pixel.y * self.scale);
        self.resolution.area().contains(pixel).then(|| self.bytes[self.resolution.area().offset_of(pixel)])
    }

    pub fn put(&mut self, pixel: VgaPos, colour: u8) {
        self.fill(VgaRect::new(pixel.x, pixel.y, 1, 1), colour);
    }

    pub fn fill(&mut self, rect: VgaRect, colour: u8) {
        self.change_rows(rect, |row| row.fill(colour));
    }

    /// Gives each pixel within `rect` the entry that `new_entry` makes of its present one.
    pub fn recolour(&mut self, rect: VgaRect, new_entry: impl Fn(u8) -> u8) {
        self.change_rows(rect, |row| {
            for entry in row {
                *entry = new_entry(*entry);
            }
        });
    }

    /// Copies a rectangle from another picture of the same resolution.
    pub fn copy_from(&mut self, other: &Self, rect: VgaRect) {
        let rect = rect.times(self.scale).clipped(self.resolution.area());
        for y in rect.y..rect.bottom() {
            let start = self.resolution.area().offset_of(VgaPos::new(rect.x, y));
            let row = start..start + rect.width as usize;
            self.bytes[row.clone()].copy_from_slice(&other.bytes[row]);
        }
    }

    fn change_rows(&mut self, rect: VgaRect, change: impl Fn(&mut [u8])) {
        let rect = rect.times(self.scale).clipped(self.resolution.area());
        for y in rect.y..rect.bottom() {
            let start = self.resolution.area().offset_of(VgaPos::new(rect.x, y));
            change(&mut self.bytes[start..][..rect.width as usize]);
        }
    }

    /// Draws the outermost pixels of `rect`.
    pub fn outline(&mut self, rect: VgaRect, colour: u8) {
        self.bevel(rect, colour, colour);
    }

    /// Draws an outline in two colours, which makes `rect` look raised or sunken.
    pub fn bevel(&mut self, rect: VgaRect, top_and_left: u8, bottom_and_right: u8) {
        self.fill(VgaRect { height: 1, ..rect }, top_and_left);
        self.fill(VgaRect { width: 1, ..rect }, top_and_left);
        self.fill(VgaRect { y: rect.bottom() - 1, height: 1, ..rect }, bottom_and_right);
        self.fill(VgaRect { x: rect.right() - 1, width: 1, ..rect }, bottom_and_right);
    }

    /// Draws one line in the narrow font over what is there, and returns where the next character would go.
    pub fn text(&mut self, top_left: VgaPos, text: &str, colour: u8) -> VgaPos {
        self.text_in(&NARROW, top_left, text, colour)
    }

    /// Does the same in any font.
    pub fn text_in(&mut self, font: &Font, top_left: VgaPos, text: &str, colour: u8) -> VgaPos {
        let mut corner = top_left;
        for character in text.chars() {
            let glyph = font.glyph(character);
            for y in 0..GLYPH_ROWS {
                for x in 0..GLYPH_COLUMNS {
                    if glyph.is_inked(x, y) {
                        self.put(VgaPos::new(corner.x + x, corner.y + y), colour);
                    }
                }
            }
            corner.x += glyph.advance;
        }
        corner
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::colour::GREY;

    #[test]
    fn memory_is_linear_and_drawing_clips() {
        let mut screen = Framebuffer::default();
        screen.fill(VgaRect::new(318, 198, 50, 50), GREY);
        screen.fill(VgaRect::new(-9, 5, 4, 4), GREY);
        screen.fill(VgaRect::new(400, 190, 4, 40), GREY);
        screen.text(VgaPos::new(320, 0), "hidden", GREY);
        let lit: Vec<usize> = (0..64_000).filter(|&offset| screen.bytes[offset] == GREY).collect();
        assert_eq!(lit, [63_678, 63_679, 63_998, 63_999]);
    }
}
